"""Decoding what clients send, within limits."""

from typing import Any
from urllib.parse import parse_qsl

import orjson
from werkzeug import Request
from werkzeug.exceptions import RequestEntityTooLarge

from .errors import Malformed

MAX_BYTES = 10 * 2**20
MAX_DEPTH = 64
MAX_PARAMETERS = 2000
MAX_VALUES = 100_000


def json_body(request: Request) -> Any:
    """The body as JSON, whatever its declared type; None if it is empty."""
    data = request.get_data()
    if not data.strip():
        return None
    try:
        value = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise Malformed(f"The body is not JSON: {error}") from None
    check_size(value)
    return value


def check_size(value: Any) -> None:
    level, count = [value], 0
    for _ in range(MAX_DEPTH + 1):
        nested = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        level = [child for children in nested for child in children]
        count += len(level)
        if count > MAX_VALUES:
            raise Malformed(f"The body holds more than {MAX_VALUES} values.")
        if not level:
            return
    raise Malformed(f"The body is nested more than {MAX_DEPTH} levels deep.")


def query_pairs(request: Request) -> list[tuple[str, str]]:
    return _pairs(request.query_string)


def form_pairs(request: Request) -> list[tuple[str, str]]:
    """The fields of a URL-encoded or multipart body."""
    data = request.get_data()
    if request.mimetype == "multipart/form-data":
        try:
            return list(request.form.items(multi=True))
        except RequestEntityTooLarge:
            raise _too_many() from None
    return _pairs(data, "latin-1" if request.mimetype_params.get("charset", "").lower() == "iso-8859-1" else "utf-8")


def _pairs(data: bytes, encoding: str = "utf-8") -> list[tuple[str, str]]:
    try:
        text = data.decode(encoding, errors="replace")
        return parse_qsl(text, keep_blank_values=True, encoding=encoding, max_num_fields=MAX_PARAMETERS)
    except ValueError:
        raise _too_many() from None


def _too_many() -> Malformed:
    return Malformed(f"The request has more than {MAX_PARAMETERS} parameters.")
