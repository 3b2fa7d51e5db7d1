"""Server-sent events."""

from collections.abc import Iterable, Iterator

import orjson

from .conversation import Json, object_in

DONE = b"data: [DONE]\n\n"


def write(data: Json, *, named: bool = False) -> bytes:
    name = f"event: {data['type']}\n".encode() if named else b""
    return b"%bdata: %b\n\n" % (name, orjson.dumps(data))


def split(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each whole event, as soon as it has come."""
    rest = b""
    for chunk in chunks:
        *events, rest = (rest + chunk).replace(b"\r\n", b"\n").split(b"\n\n")
        yield from (event + b"\n\n" for event in events)
    if rest.strip():
        yield rest + b"\n\n"


def payload(event: bytes) -> bytes:
    return b"\n".join(line[5:].strip() for line in event.split(b"\n") if line.startswith(b"data:"))


def read(event: bytes) -> Json | None:
    """None for a comment, and for anything else that holds no JSON object."""
    return object_in(payload(event))
