"""A twin's answer, cut to what a model can take. What is left is still JSON, and a note says what is not."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import httpx

from .tool import Result

MAX_CHARACTERS = 20_000

_CLUTTER = re.compile(r"node_id|gravatar_id|avatar_url|avatarUrls|iconUrl|image_[0-9]+|_links|self")
_MAX_CUTS = 50


def result(response: httpx.Response, api: str, limit: int = MAX_CHARACTERS) -> Result:
    """`api` is the twin's base URL. Links back to it are left out, as a tool's caller can't follow them."""
    try:
        body = _tidy(response.json(), api)
    except ValueError:
        body = response.text or {"status": response.status_code}
    # Slack refuses with 200.
    failed = response.is_error or (isinstance(body, dict) and body.get("ok") is False)
    text, notes = _cut(body, limit)
    if "next" in response.links:
        notes.append("There are more on the next page.")
    if seconds := response.headers.get("Retry-After"):
        notes.append(f"Try again in {seconds} s.")
    status = f"HTTP {response.status_code}: " if response.is_error else ""
    return Result("\n".join([status + text, *(f"[{note}]" for note in notes)]), failed)


def _tidy(value: Any, api: str) -> Any:
    if isinstance(value, list):
        return [_tidy(item, api) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("encoding") == "base64" and isinstance(value.get("content"), str):
        with suppress(ValueError):
            value = value | {"content": b64decode(value["content"]).decode(), "encoding": "utf-8"}
    return {
        key: member if key == "metadata" else _tidy(member, api)
        for key, member in value.items()
        if not (_CLUTTER.fullmatch(key) or (key.endswith("url") and str(member).startswith(api)))
    }


def _dump(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _cut(body: Any, limit: int) -> tuple[str, list[str]]:
    """Drop the nulls; then shorten the longest list or text, as often as it takes."""
    if len(text := _dump(body)) <= limit:
        return text, []
    root = {"the answer": _without_nulls(body)}
    notes: dict[str | int, str] = {}
    for _ in range(_MAX_CUTS):
        excess = len(text := _dump(root["the answer"])) - limit
        if excess <= 0:
            return text, list(notes.values())
        places = list(_shortenable(root))
        if not places:
            break
        holder, key = max(places, key=lambda place: len(_dump(place[0][place[1]])))
        whole = holder[key]
        holder[key] = kept = _shorten(whole, excess)
        if isinstance(whole, list):
            notes[key] = f"Only the first {len(kept)} of {len(whole)} items in {key} fit. Ask for smaller pages."
        else:
            notes[key] = f"Only the first {len(kept):,} characters of {key} fit."
    return text[:limit], [f"Only the first {limit:,} characters of the answer fit."]


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(member) for key, member in value.items() if member is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _shortenable(holder: Any) -> Iterator[tuple[Any, Any]]:
    for key, member in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if (isinstance(member, list) and len(member) > 1) or (isinstance(member, str) and len(member) > 200):
            yield holder, key
        elif isinstance(member, dict | list):
            yield from _shortenable(member)


def _shorten(whole: str | list[Any], excess: int) -> str | list[Any]:
    if isinstance(whole, str):
        # In proportion, as an escaped character takes more room than one.
        return whole[: max(200, len(whole) - 1 - excess * len(whole) // len(json.dumps(whole, ensure_ascii=False)))]
    kept = list(whole)
    while excess > 0 and len(kept) > 1:
        excess -= len(_dump(kept.pop())) + 1
    return kept
