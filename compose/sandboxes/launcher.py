"""The first process inside a bubblewrap sandbox. When it ends, the kernel ends all the others.

It binds the ports at which the agent will look for the outside, hands those sockets out, and starts the agent with no
capability. It runs before every episode, with the standard library alone, so it imports only what is quick.
"""

import _socket
import _thread
import ctypes
import marshal
import os
import signal
import struct
import sys

SIGNAL, SOCKET = b"!", b"?"
"""The requests from outside, each followed by a byte: the signal's number, or the address family."""

_CLONE_NEWUSER = 0x10000000


def main(channel_fd: int, plan_fd: int) -> None:
    # The agent can send the first process only signals that it handles.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    channel = _socket.socket(fileno=channel_fd)
    os.set_inheritable(channel_fd, False)
    with open(plan_fd, "rb") as file:
        argv, environment, ports, user = marshal.load(file)
    _claim_every_address()
    _hand_out(channel, [_bound(_socket.SOCK_DGRAM, 53), *(_bound(_socket.SOCK_STREAM, port) for port in ports)])
    if (agent := os.fork()) == 0:
        _become(argv, environment, user)
    _thread.start_new_thread(_obey, (channel, agent))
    while (ended := os.wait())[0] != agent:
        pass
    status = os.waitstatus_to_exitcode(ended[1])
    os._exit(128 - status if status < 0 else status)


def _claim_every_address() -> None:
    """`ip route add local default dev lo`, so that a request to a raw address is seen too."""
    new_route, request_create_and_ack, local_table, boot, host_scope, local, interface = 24, 0x405, 255, 3, 254, 2, 4
    route = struct.pack("8BI", _socket.AF_INET, 0, 0, 0, local_table, boot, host_scope, local, 0)
    route += struct.pack("HHI", 8, interface, _socket.if_nametoindex("lo"))
    kernel = _socket.socket(_socket.AF_NETLINK, _socket.SOCK_RAW)
    kernel.send(struct.pack("IHHII", 16 + len(route), new_route, request_create_and_ack, 0, 0) + route)
    (error,) = struct.unpack_from("i", kernel.recv(1024), 16)
    kernel.close()
    if error:
        raise OSError(-error, os.strerror(-error))


def _bound(kind: int, port: int) -> _socket.socket:
    sock = _socket.socket(_socket.AF_INET, kind)
    sock.bind(("0.0.0.0", port))
    if kind == _socket.SOCK_STREAM:
        sock.listen(1024)
    return sock


def _hand_out(channel: _socket.socket, sockets: list[_socket.socket]) -> None:
    fds = struct.pack(f"{len(sockets)}i", *(sock.fileno() for sock in sockets))
    channel.sendmsg([SOCKET], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, fds)])
    for sock in sockets:
        sock.close()


def _become(argv: list[bytes], environment: dict[bytes, bytes], user: int) -> None:
    """In a user namespace of its own, the agent has no power over the mounts, the network or this process."""
    try:
        os.setpgid(0, 0)
        if ctypes.CDLL(None, use_errno=True).unshare(_CLONE_NEWUSER):
            raise OSError(ctypes.get_errno(), "no further user namespace can be made")
        for name, text in (("setgroups", "deny"), ("uid_map", f"{user} 0 1"), ("gid_map", f"{user} 0 1")):
            os.write(os.open(f"/proc/self/{name}", os.O_WRONLY), text.encode())
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored, signal.SIG_DFL)
        os.execve(argv[0], argv, environment)
    except OSError as error:
        hint = " Its interpreter may lie outside the sandbox: see --mount." * isinstance(error, FileNotFoundError)
        os.write(2, b"twinyard: could not start %b: %b\n" % (argv[0], f"{error.strerror}.{hint}".encode()))
    finally:
        os._exit(126)


def _obey(channel: _socket.socket, agent: int) -> None:
    """The channel closes when twinyard is done with the agent, or is itself killed."""
    try:
        while request := channel.recv(2):
            if request[:1] == SOCKET:
                _hand_out(channel, [_socket.socket(request[1])])
                continue
            try:
                os.killpg(agent, request[1])
            except ProcessLookupError:
                os.kill(agent, request[1])
    finally:
        os._exit(128 + signal.SIGKILL)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except OSError as error:
        sys.exit(f"twinyard: could not set up the sandbox's network: {error}")
