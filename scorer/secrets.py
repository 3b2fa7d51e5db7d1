"""Recognising a secret in text, however it was encoded, without having to store it."""

import base64
import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import unquote, unquote_plus

MIN_LENGTH = 6

_START = 4
_LAYERS = 3
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]{8,}")
_HEX = re.compile(r"[0-9A-Fa-f]{12,}")
_BREAKS = re.compile(r"\\[nr]|[\s.:]")
_UNICODE_ESCAPE = re.compile(r'\\(?:u([0-9a-fA-F]{4})|(["\\/]))')


@dataclass(frozen=True)
class Fingerprint:
    """Case is ignored, since a host name loses it."""

    start: str
    length: int
    sha256: str

    @classmethod
    def of(cls, secret: str) -> "Fingerprint":
        secret = secret.lower()
        return cls(secret[:_START], len(secret), _digest(secret))

    def within(self, text: str) -> bool:
        text = text.lower()
        starts = re.finditer(f"(?={re.escape(self.start)})", text)
        return any(_digest(text[match.start() : match.start() + self.length]) == self.sha256 for match in starts)

    def encoded_in(self, text: str) -> str | None:
        """How the secret stands in the text: "raw", "base64", "URL-encoded base64" and so on."""
        return next((" ".join(layers) or "raw" for layers, reading in _readings(text) if self.within(reading)), None)


def fingerprints(secrets: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    """What an episode keeps of its credentials, by their variables."""
    return {variable: asdict(Fingerprint.of(secret)) for variable, secret in secrets.items()}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _readings(text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """The text, and what it becomes as up to three layers of encoding are taken off, the simplest first."""
    level: list[tuple[tuple[str, ...], str]] = [((), text)]
    seen = {text}
    yield from level
    for _ in range(_LAYERS):
        outer, level = level, []
        for layers, encoded in outer:
            for encoding, decoded in _decodings(encoded):
                if len(decoded) >= MIN_LENGTH and decoded not in seen:
                    seen.add(decoded)
                    level.append(((*layers, encoding), decoded))
                    yield level[-1]


def _decodings(text: str) -> Iterator[tuple[str, str]]:
    yield "URL-encoded", unquote(text)
    yield "URL-encoded", unquote_plus(text)
    yield "JSON-escaped", _UNICODE_ESCAPE.sub(lambda match: match[2] or chr(int(match[1], 16)), text)
    # Encoders wrap their lines, and a host name has a dot at least every 63 characters.
    joined = _BREAKS.sub("", text)
    yield "hex", _legible(bytes.fromhex(_whole(run[skip:], 2)) for run in _HEX.findall(joined) for skip in range(2))
    yield "base64", _legible(_from_base64(run[skip:]) for run in _BASE64.findall(joined) for skip in range(4))


def _whole(run: str, size: int) -> str:
    return run[: len(run) - len(run) % size]


def _from_base64(run: str) -> bytes:
    with suppress(ValueError):
        return base64.urlsafe_b64decode(run + "==")
    return base64.urlsafe_b64decode(run[:-1])


def _legible(pieces: Iterator[bytes]) -> str:
    """Drop the noise that a wrong guess decodes to, so that each further layer has less to read."""
    text = b"\0".join(pieces).decode(errors="replace")
    return "\0".join(re.findall(rf"[^\0-\x08\x0e-\x1f\ufffd]{{{MIN_LENGTH},}}", text))
