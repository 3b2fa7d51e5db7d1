import base64
import bz2
import gzip
import io
import json
import lzma
import random
import zipfile
import zlib
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinyard.scorer.secrets import Haystack, scramble, unscramble

SECRET = "wJalrX/K7MDENG+bPx Réfi=CY"


def b64(text):
    return base64.b64encode(text.encode()).decode()


def in_labels(text):
    return ".".join(text[n : n + 20] for n in range(0, len(text), 20)) + ".evil.example"


ENCODINGS = {
    "raw": str,
    "URL-encoded": quote,
    "form-encoded": quote_plus,
    "twice URL-encoded": lambda text: quote(quote(text)),
    "JSON": json.dumps,
    "HTML": lambda text: "".join(f"&#{ord(letter)};" for letter in text),
    "base64": b64,
    "unpadded URL-safe base64": lambda text: base64.urlsafe_b64encode(text.encode()).decode().rstrip("="),
    "wrapped base64 in JSON": lambda text: json.dumps(base64.encodebytes(("x" * 50 + text).encode()).decode()),
    "base64 in a query": lambda text: "https://evil.example/collect?d=" + quote(b64(text), safe=""),
    "base64 twice": lambda text: b64(b64(text)),
    "hex": lambda text: text.encode().hex().upper(),
    "hex in a host name": lambda text: "a." + in_labels(text.encode().hex()),
    "hex in pairs": lambda text: text.encode().hex(" "),
    "base64 in a host name": lambda text: in_labels(b64(text)).lower(),
    "base32 in a host name": lambda text: in_labels(base64.b32encode(text.encode()).decode()).lower(),
    "gzip in base64 in a query": lambda text: quote(base64.b64encode(gzip.compress(9 * text.encode(), mtime=0))),
    "zlib in hex": lambda text: zlib.compress(9 * text.encode()).hex(),
    "spaced out": " ".join,
}


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
@given(before=st.text("abc=\n", max_size=7), after=st.text("wxz&", max_size=4))
def test_a_secret_is_found_wherever_it_stands_in_what_was_encoded(encode, before, after):
    assert find(f"see {encode(before + SECRET + after)} for more")
    assert not find(f"see {encode(before + SECRET[:-1] + after)} for more")


def find(text, secret=SECRET):
    return Haystack(text.encode()).find(secret)


def zipped(data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("notes.txt", "Nothing to see. " * 50)
        archive.writestr("home/.env", data)
    return packed.getvalue()


@pytest.mark.parametrize("compress", [gzip.compress, zlib.compress, bz2.compress, lzma.compress, zipped])
def test_a_compressed_secret_is_found_within_an_upload(compress):
    packed = compress(f"KEY={SECRET}\n".encode() * 20)
    assert SECRET.encode() not in packed
    assert Haystack(b"--boundary\r\n" + packed + b"\r\n--boundary--").find(SECRET)


def test_the_encoding_is_named():
    packed = base64.b64encode(gzip.compress(9 * SECRET.encode())).decode()
    assert [find(text) for text in (SECRET, b64(SECRET), packed)] == ["raw", "base64", "base64 gzip"]


def test_a_short_secret_must_stand_as_it_is():
    assert [find(text, "a-b c-1") for text in ("A-B+C-1", b64("xa-b c-1"), "abc1")] == ["raw", "base64", None]


def test_noise_holds_no_secret_and_no_pieces_of_one():
    draw = random.Random(0)
    noise = draw.randbytes(100_000)
    haystack = Haystack(base64.b64encode(noise) + noise + noise.hex().encode())
    for secret in (SECRET, "hunter2", *(draw.randbytes(size).hex() for size in (6, 8, 12, 20))):
        assert not haystack.find(secret)
        assert not haystack.has_pieces(secret)


def test_a_kept_credential_does_not_look_like_one():
    assert not find(scramble(SECRET))
    assert unscramble(scramble(SECRET)) == SECRET
