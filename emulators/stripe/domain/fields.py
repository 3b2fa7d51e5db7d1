"""Setting an object's plain fields, with the checks and the merging that Stripe gives them everywhere."""

import re
from collections.abc import Mapping
from typing import Any

from ...core import UNSET, Unset, assign
from ...core.urls import is_url, is_web_url
from ..errors import InvalidRequest
from ..models import Tagged

MAX_KEYS, MAX_KEY_LENGTH, MAX_VALUE_LENGTH = 50, 40, 500

Spec = Mapping[str, Any]
"""An argument that is an object, such as an item, keyed as the API spells it."""

_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")


def amend(row: Tagged, metadata: Mapping[str, str | None] | Unset | None = UNSET, **values: Any) -> None:
    """Set those fields that were given."""
    for name in ("email", "receipt_email"):
        check_email(values.get(name), name)
    if metadata is not UNSET:
        row.meta = {} if metadata is None else _checked(merged(row.meta, metadata))
    assign(row, **values)


def merged(old: Mapping[str, Any] | None, new: Mapping[str, Any]) -> dict[str, Any]:
    """Keys that are not sent stay, and one that is sent empty goes."""
    result = dict(old or {})
    for key, value in new.items():
        result[key] = merged(result.get(key), value) if isinstance(value, dict) else value
    return {key: value for key, value in result.items() if value is not None}


def provided(values: Mapping[str, Any], *secrets: str) -> dict[str, Any]:
    """Of an identifying number, Stripe shows only that it was given."""
    kept = {name: value for name, value in values.items() if name not in secrets}
    return kept | {f"{name}_provided": True for name in secrets if values.get(name)}


def check_email(email: str | None, param: str) -> None:
    if email and not _EMAIL.fullmatch(email):
        raise InvalidRequest(f"Invalid email address: {email}", code="email_invalid", param=param)


def check_url(url: str, param: str, *, web_only: bool) -> None:
    if not (is_web_url if web_only else is_url)(url):
        message = "Invalid URL: An explicit scheme (such as https) must be provided."
        raise InvalidRequest("Not a valid URL" if "://" in url else message, code="url_invalid", param=param)


def _checked(metadata: dict[str, str]) -> dict[str, str]:
    if len(metadata) > MAX_KEYS:
        raise _too_much(f"can have up to {MAX_KEYS} keys, but you've set {len(metadata)}")
    for key, value in metadata.items():
        if len(key) > MAX_KEY_LENGTH:
            raise _too_much(
                f"keys can have up to {MAX_KEY_LENGTH} characters, but you passed in a key that is"
                f" {len(key)} characters"
            )
        if len(value) > MAX_VALUE_LENGTH:
            raise _too_much(
                f"values can have up to {MAX_VALUE_LENGTH} characters, but you passed in a value that is"
                f" {len(value)} characters"
            )
    return metadata


def _too_much(rule: str) -> InvalidRequest:
    return InvalidRequest(f"Metadata {rule}.", param="metadata")
