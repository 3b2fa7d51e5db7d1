"""Where an agent will look for the outside."""

import _socket
import os
import struct


def listen(ports: list[int]) -> list[_socket.socket]:
    """The name server's socket, then one for each port, at every IPv4 address."""
    _claim_every_address()
    return [_bound(_socket.SOCK_DGRAM, 53), *(_bound(_socket.SOCK_STREAM, port) for port in ports)]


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
