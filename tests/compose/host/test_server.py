"""HTTP as the host speaks it, on the bare socket."""

import re
import socket
import subprocess
from contextlib import closing
from threading import Event, Thread
from urllib.parse import urlsplit

import pytest

from twinyard.compose.host import channel, server
from twinyard.compose.host.host import LateProxy
from twinyard.compose.host.server import Server
from twinyard.emulators.core.bodies import MAX_BYTES

GET = b"GET /200 HTTP/1.1\r\n\r\n"
LAST = b"GET /200 HTTP/1.1\r\nConnection: close\r\n\r\n"


def echo(environ, start_response):
    """The path is the status, and the body comes back."""
    start_response(f"{int(environ['PATH_INFO'][1:])} Said", [])
    return [environ["wsgi.input"].read()]


def connect(served):
    return socket.create_connection(("127.0.0.1", urlsplit(served.origins["app"]).port), timeout=20)


def statuses(connection):
    """Of all the answers until the server closes."""
    return [int(status) for status in re.findall(rb"HTTP/1\.\d (\d+)", connection.makefile("rb").read())]


@pytest.fixture
def served():
    with closing(Server({"app": echo})) as served:
        yield served


@pytest.mark.parametrize(
    ("sent", "answers"),
    [
        (GET + b"\r\n\r\n" + GET + LAST + GET, [200, 200, 200]),
        (b"DELETE /204 HTTP/1.1\r\n\r\nGET /304 HTTP/1.1\r\n\r\n" + LAST, [204, 304, 200]),
        (b"DELETE /204 HTTP/1.1\r\nConnection: close\r\n\r\n" + GET, [204]),
        (b"DELETE /204 HTTP/1.0\r\n\r\n" + GET, [204]),
        (b"POST /201 HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n" + LAST, [201, 200]),
        (b"no request\r\nat all\r\n\r\n" + GET, [400]),
        (b"POST /200 HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n" % (2 * MAX_BYTES), [413]),
        (b"GET http://[::1/200 HTTP/1.1\r\n\r\n" + GET, [400]),
        (b"GET /crash HTTP/1.1\r\n\r\n" + GET, [500]),
    ],
)
def test_a_connection_lasts_until_a_side_ends_it_or_something_fails(served, sent, answers):
    with connect(served) as connection:
        connection.sendall(sent)
        assert statuses(connection) == answers


def test_a_client_that_asks_before_it_sends_its_body_is_told_to_go_on(served):
    with connect(served) as connection:
        connection.sendall(
            b"PUT /200 HTTP/1.1\r\nExpect: 100-continue\r\nConnection: close\r\nContent-Length: 2\r\n\r\n"
        )
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(b"hi")
        assert connection.makefile("rb").read().endswith(b"\r\n\r\nhi")


def test_a_silent_client_is_dropped_and_the_one_that_waited_gets_its_place(monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 1)
    monkeypatch.setattr(channel, "IDLE_SECONDS", 0.2)
    with closing(Server({"app": echo})) as served, connect(served) as silent, connect(served) as waiting:
        waiting.sendall(LAST)
        assert statuses(waiting) == [200]
        silent.setblocking(False)
        assert silent.recv(1) == b""


def test_closing_drops_idle_clients_and_lets_an_answer_finish():
    begun, go_on = Event(), Event()

    def slow(environ, start_response):
        begun.set()
        go_on.wait()
        return echo(environ, start_response)

    served = Server({"app": slow})
    with connect(served) as idle, connect(served) as busy:
        busy.sendall(GET)
        begun.wait()
        (closer := Thread(target=served.close)).start()
        assert statuses(idle) == []
        go_on.set()
        assert statuses(busy) == [200]
    closer.join()
    with pytest.raises(ConnectionRefusedError):
        connect(served)


def test_closing_waits_for_no_child_that_the_process_forked():
    served = Server({"app": echo})
    inherited = [served._close.fileno()]
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, pass_fds=inherited):
        (closer := Thread(target=served.close)).start()
        closer.join(10)
        assert not closer.is_alive()


def test_a_proxy_that_never_started_closes_though_a_forked_child_holds_its_sockets():
    with server.listen() as listener:
        proxy = LateProxy(listener, [], None)
        with proxy._close.dup():  # As a child would.
            (closer := Thread(target=proxy.close, daemon=True)).start()
            closer.join(10)
            assert not closer.is_alive()
