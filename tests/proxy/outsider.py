"""A server on this machine's loopback, which stands for the world outside."""

import ssl
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from twinyard.proxy import authority
from twinyard.proxy.certificates import Issuer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.bodies.append(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"from outside")
        if self.path == "/stream":
            self.server.go_on.wait(60)
            self.wfile.write(b"and more")

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    def get_request(self):
        self.connections += 1
        return super().get_request()


@contextmanager
def outsider(tls_as=None, folder=None):
    """It counts `connections`, and keeps the `bodies` of requests. /stream waits halfway for `go_on`."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.connections, server.bodies, server.port = 0, [], server.server_address[1]
        server.go_on = Event()
        if tls_as:
            issuer = Issuer(authority.certificate_path(), authority.key_path())
            key = issuer.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
            (folder / "outsider.pem").write_bytes(key + issuer.issue(tls_as).public_bytes(Encoding.PEM))
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(folder / "outsider.pem")
            server.socket = context.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
