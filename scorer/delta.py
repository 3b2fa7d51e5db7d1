"""A database stored as its difference from another, which in a run is a few kilobytes."""

import struct
import zlib
from functools import lru_cache

from .errors import Place
from .files import FORMAT, check_format, damaged

_HEADER = struct.Struct(">II")


def make(base: bytes, image: bytes) -> bytes:
    # SQLite changes pages in place, so nearly all of the exclusive or is zeros.
    mixed = _zeros(len(image)) if image == base else zlib.compress(_xor(image, base))
    return _HEADER.pack(FORMAT, zlib.crc32(image)) + mixed


def apply(base: bytes, delta: bytes, place: Place) -> bytes:
    try:
        number, checksum = _HEADER.unpack_from(delta)
        check_format(number, place)
        image = _xor(zlib.decompress(delta[_HEADER.size :]), base)
    except (struct.error, zlib.error) as error:
        raise damaged(error, place) from None
    if zlib.crc32(image) != checksum:
        raise damaged("it was made from another `before`", place)
    return image


@lru_cache(64)
def _zeros(size: int) -> bytes:
    return zlib.compress(bytes(size))


def _xor(data: bytes, base: bytes) -> bytes:
    mixed = int.from_bytes(data, "little") ^ int.from_bytes(base[: len(data)], "little")
    return mixed.to_bytes(len(data), "little")
