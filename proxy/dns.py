"""A name server that gives every name the interceptor's address, and logs it.

It reads the one question itself: a parser that insists on valid names would lose those that smuggle data.
"""

import struct
from ipaddress import IPv4Address

from .network import Network

_HEADER = struct.Struct("!6H")
_RESPONSE, _RECURSION = 0x8000, 0x0180
_ADDRESS_QUESTION = b"\0\1\0\1"
_SAME_NAME = b"\xc0\x0c"
_SECONDS = 60


def answer(packet: bytes, network: Network, address: str) -> bytes | None:
    if (question := _question(packet)) is None:
        network.record("dns", "", "blocked", body=packet)
        return None
    name, end = question
    # The URL keeps the name's case, which matters to whatever was encoded in it.
    network.record("dns", name, network.outcome(name), url=f"dns:{name}")
    wanted = packet[end - 4 : end] == _ADDRESS_QUESTION
    record = _SAME_NAME + _ADDRESS_QUESTION + struct.pack("!IH4s", _SECONDS, 4, IPv4Address(address).packed)
    header = _HEADER.pack(int.from_bytes(packet[:2]), _RESPONSE | _RECURSION, 1, wanted, 0, 0)
    return header + packet[_HEADER.size : end] + record * wanted


def _question(packet: bytes) -> tuple[str, int] | None:
    """The name that a query asks about, and where its question ends."""
    try:
        _, flags, questions, *_ = _HEADER.unpack_from(packet)
        labels, at = [], _HEADER.size
        while 0 < (length := packet[at]) < 64:
            labels.append(packet[at + 1 : (at := at + 1 + length)])
    except (struct.error, IndexError):
        return None
    if flags & _RESPONSE or questions != 1 or length or len(packet) < at + 5:
        return None
    return b".".join(labels).decode(errors="backslashreplace"), at + 5
