"""A name server that gives every name the interceptor's address, and logs it."""

import struct
from ipaddress import IPv4Address

from mitmproxy.dns import Message, ResourceRecord
from mitmproxy.net.dns import types

from .network import Network


def answer(packet: bytes, network: Network, address: str) -> bytes | None:
    try:
        query = Message.unpack(packet)
        reply = query.succeed(
            [ResourceRecord.A(asked.name, IPv4Address(address)) for asked in query.questions if asked.type == types.A]
        ).packed
    except (struct.error, ValueError, RecursionError):
        network.record("dns", "", "blocked", body=packet)
        return None
    for asked in query.questions:
        # The URL keeps the name's case, which matters to whatever was encoded in it.
        network.record("dns", asked.name, network.outcome(asked.name), url=f"dns:{asked.name}")
    return reply if query.query else None
