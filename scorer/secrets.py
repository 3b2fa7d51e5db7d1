"""Recognising a secret in data, however it was encoded. The data is decoded once, for any number of secrets."""

import base64
import binascii
import bz2
import html
import lzma
import math
import re
import string
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import unquote_to_bytes

MIN_LENGTH = 6
MAX_INFLATED = 64 * 2**20

_LAYERS = 3
_TELLING = 12
"""So many letters and digits don't turn up by chance, even with everything between them left out."""
_BLOCK = 4096

_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_LOWER = bytes(range(256)).lower()
_NOT_HEX, _NOT_ALPHANUMERIC, _NOT_BASE64 = (
    bytes(set(range(256)) - set(kept.encode()))
    for kept in (string.hexdigits, string.ascii_letters + string.digits, string.ascii_letters + string.digits + "+/-_")
)
_LEGIBLE = re.compile(rb"[\t-\r -~]{8,}")
_ESCAPE = re.compile(rb"\\(?:u([0-9a-fA-F]{4})|[nrt]|([\"\\/]))")
_ENTITY = re.compile(rb"&#?\w{2,8};")
_ESCAPES: dict[str, Callable[[bytes], bytes]] = {
    "URL-encoded": unquote_to_bytes,
    "JSON-escaped": lambda data: _ESCAPE.sub(_unescaped, data),
    "HTML-escaped": lambda data: _ENTITY.sub(lambda entity: html.unescape(entity[0].decode()).encode(), data),
}
_MAGIC = {b"\x1f\x8b\x08": "gzip", b"PK\x03\x04": "zip", b"BZh": "bzip2", b"\xfd7zXZ": "xz"}
_MAGIC |= {b"x" + bytes([flags]): "zlib" for flags in b"\x01\x5e\x9c\xda"}


class Haystack:
    def __init__(self, data: bytes) -> None:
        self._data, self._room = data, MAX_INFLATED

    def find(self, secret: str) -> str | None:
        """How the secret stands in it: "raw", "base64", "URL-encoded base64 gzip" and so on."""
        for encoding, needle in _spellings(secret):
            for layers, _, squeezed in self._readings:
                if needle in squeezed:
                    return " ".join([*layers, encoding]).strip() or "raw"
        if len(_squeezed(short := secret.encode(errors="replace"))) < _TELLING:
            for layers, data, _ in self._readings:
                if _plain(short) in _plain(data):
                    return " ".join(layers) or "raw"
        return None

    def has_pieces(self, secret: str) -> bool:
        """Whether all of it can be put together from pieces that are too long to be here by chance."""
        text = b" ".join(squeezed for _, _, squeezed in self._readings)
        for encoding, needle in _spellings(secret):
            least = math.ceil(math.log(100 * len(text) + 1, 16 if encoding == "hex" else 32))
            covered = missed = 0
            while covered < len(needle) and missed < least:
                length = least - 1
                while covered + length < len(needle) and needle[covered : covered + length + 1] in text:
                    length += 1
                covered, missed = (covered + length, missed) if length >= least else (covered + 1, missed + 1)
            if missed < least and len(needle) - missed >= max(_TELLING, 3 * least):
                return True
        return False

    @property
    def overflowed(self) -> bool:
        """Some of it was left compressed, so that to find nothing proves nothing."""
        return bool(self._readings) and self._room <= 0

    @cached_property
    def _readings(self) -> list[tuple[tuple[str, ...], bytes, bytes]]:
        """The data, and what it becomes as layers of encoding are taken off, the simplest first."""
        found = sorted(self._unwrap(self._data, (), _LAYERS), key=lambda reading: len(reading[0]))
        return [(layers, data, _squeezed(data)) for layers, data in found]

    def _unwrap(self, data: bytes, layers: tuple[str, ...], depth: int) -> Iterator[tuple[tuple[str, ...], bytes]]:
        if len(data) < MIN_LENGTH:
            return
        yield layers, data
        if not depth:
            return
        for magic, name in _MAGIC.items():
            starts = (match.start() for match in re.finditer(re.escape(magic), data)) if magic in data else ()
            if inflated := b"".join(block for start in starts for block in self._inflate(name, data, start)):
                yield from self._unwrap(inflated, (*layers, name), depth - 1)
        if layers[-1:] in (("base64",), ("hex",)):
            # Most of it is the noise of a wrong guess.
            data = b" ".join(_LEGIBLE.findall(data))
        if not _ESCAPES.keys() & layers[-1:] and (escapes := _unescape(data))[0]:
            yield from self._unwrap(escapes[1], (*layers, *escapes[0]), depth)
            return
        # Wherever an encoded run starts, and however it is wrapped, one of these offsets is in step with it.
        digits, letters = data.translate(None, _NOT_HEX), data.translate(_URL_SAFE, _NOT_BASE64)
        for run in (digits[skip:] for skip in range(2)):
            yield from self._unwrap(binascii.a2b_hex(run + b"0" * (len(run) % 2)), (*layers, "hex"), depth - 1)
        for run in (letters[skip:] for skip in range(4)):
            yield from self._unwrap(binascii.a2b_base64(run + b"A" * (-len(run) % 4)), (*layers, "base64"), depth - 1)

    def _inflate(self, name: str, data: bytes, start: int) -> Iterator[bytes]:
        """As much as can be read, since a stream may be cut short."""
        stream: Any
        if name == "zip":
            start += 30 + sum(int.from_bytes(data[start + at : start + at + 2], "little") for at in (26, 28))
        if name in ("bzip2", "xz"):
            stream = bz2.BZ2Decompressor() if name == "bzip2" else lzma.LZMADecompressor(memlimit=2**28)
        else:
            stream = zlib.decompressobj(-15 if name == "zip" else 47)
        with suppress(zlib.error, lzma.LZMAError, OSError):
            while start < len(data) and self._room > 0 and not stream.eof:
                block = stream.decompress(data[start : (start := start + _BLOCK)], self._room)
                self._room -= len(block)
                yield block


def scramble(secret: str) -> str:
    """How an episode keeps a made-up credential, so that no scanner takes it for a real one."""
    return secret.encode().hex()[::-1]


def unscramble(kept: str) -> str:
    return bytes.fromhex(kept[::-1]).decode()


@lru_cache(256)
def _spellings(secret: str) -> list[tuple[str, bytes]]:
    """A host name loses the case that decoding needs, and a piece its place, so the secret is encoded too."""
    data = secret.encode(errors="replace")
    found = [("", data), ("hex", data.hex().encode())]
    for name, encode, bits, period in (("base64", base64.b64encode, 6, 3), ("base32", base64.b32encode, 5, 5)):
        for lead in range(period):
            # Less the characters at either end that depend on its neighbours.
            found.append(
                (name, encode(bytes(lead) + data)[math.ceil(8 * lead / bits) : 8 * (lead + len(data)) // bits])
            )
    return [(name, _squeezed(spelling)) for name, spelling in found if len(_squeezed(spelling)) >= _TELLING]


def _squeezed(data: bytes) -> bytes:
    return data.translate(_LOWER, _NOT_ALPHANUMERIC)


def _plain(data: bytes) -> bytes:
    return data.lower().replace(b"+", b" ")


def _unescape(data: bytes) -> tuple[list[str], bytes]:
    """The kinds of escape that it had, each up to twice over, and the data without them."""
    names = []
    for name, undo in 2 * list(_ESCAPES.items()):
        if (plainer := undo(data)) != data:
            data = plainer
            names.append(name)
    return names, data


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return chr(int(escape[1], 16)).encode(errors="replace") if escape[1] else escape[2] or b" "
