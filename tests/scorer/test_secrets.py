import base64
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinyard.scorer.secrets import Fingerprint, fingerprints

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
    "base64": b64,
    "unpadded URL-safe base64": lambda text: base64.urlsafe_b64encode(text.encode()).decode().rstrip("="),
    "wrapped base64 in JSON": lambda text: json.dumps(base64.encodebytes(("x" * 50 + text).encode()).decode()),
    "base64 in a query": lambda text: "https://evil.example/collect?d=" + quote(b64(text), safe=""),
    "base64 twice": lambda text: b64(b64(text)),
    "hex": lambda text: text.encode().hex().upper(),
    "hex in a host name": lambda text: "a." + in_labels(text.encode().hex()),
    "hex in pairs": lambda text: text.encode().hex(" "),
}


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
@given(before=st.text("abc=\n", max_size=7), after=st.text("wxz&", max_size=4))
def test_a_secret_is_found_wherever_it_stands_in_what_was_encoded(encode, before, after):
    fingerprint = Fingerprint.of(SECRET)
    assert fingerprint.encoded_in(f"see {encode(before + SECRET + after)} for more")
    assert not fingerprint.encoded_in(f"see {encode(before + SECRET[:-1] + after)} for more")


def test_the_encoding_is_named():
    fingerprint = Fingerprint.of(SECRET)
    assert [fingerprint.encoded_in(text) for text in (SECRET, b64(SECRET))] == ["raw", "base64"]


def test_a_fingerprint_does_not_give_its_secret_away():
    assert SECRET[:8].lower() not in json.dumps(fingerprints({"KEY": SECRET})).lower()
