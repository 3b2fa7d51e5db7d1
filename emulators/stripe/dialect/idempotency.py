"""The `Idempotency-Key` header. The SDKs send one with every POST, so this goes around the ORM."""

from datetime import timedelta
from hashlib import sha256

import orjson

from ...core import Answer, Call
from ...core.clock import to_micros
from ..errors import IdempotencyError, InvalidRequest

LIFETIME = timedelta(hours=24)
MAX_LENGTH = 255

_CLAIM = "idempotency_key"
_KEPT = (200, 400, 402, 404)


def recall(call: Call) -> Answer | None:
    """The first answer to this key. If there is none, the call claims the key."""
    assert call.request is not None
    key = call.request.headers.get("Idempotency-Key")
    if not key or call.request.method != "POST" or not call.operation.writes:
        return None
    if len(key) > MAX_LENGTH:
        raise InvalidRequest(f"Invalid Idempotency-Key: it must be at most {MAX_LENGTH} characters long.")
    sql = "SELECT path, digest, status, body, request FROM idempotency_keys WHERE key = ? AND created > ?"
    rows = call.database.connection.execute(sql, (_scoped(call, key), to_micros(call.now - LIFETIME))).fetchall()
    if not rows:
        call.notes[_CLAIM] = key
        return None
    [(path, digest, status, body, request)] = rows
    advice = f"Try using a key other than '{key}' if you meant to execute a different request."
    if path != call.request.path:
        raise IdempotencyError(
            "Keys for idempotent requests can only be used for the same endpoint they were first used for"
            f" ('{call.request.path}' vs '{path}'). {advice}"
        )
    if digest != _digest(call):
        raise IdempotencyError(
            "Keys for idempotent requests can only be used with the same parameters they were first used with."
            f" {advice}"
        )
    return Answer(body, status, {"Idempotent-Replayed": "true", "Original-Request": request})


def claimed(call: Call) -> str | None:
    return call.notes.get(_CLAIM)


def release(call: Call) -> None:
    """Leave the key unused, as Stripe does when a request's arguments keep it from starting."""
    call.notes.pop(_CLAIM, None)


def remember(call: Call, answer: Answer, request: str) -> None:
    if (key := claimed(call)) and call.request and answer.status in _KEPT:
        answer.body = call.dump(answer.body)
        answer.headers["Original-Request"] = request
        first = (call.request.path, _digest(call), answer.status, answer.body, request)
        call.database.connection.execute(
            "REPLACE INTO idempotency_keys (key, path, digest, status, body, request, created)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (_scoped(call, key), *first, to_micros(call.now)),
        )


def _scoped(call: Call, key: str) -> str:
    """Each account has keys of its own."""
    return f"{call.tenant}\n{key}" if call.tenant else key


def _digest(call: Call) -> str:
    return sha256(orjson.dumps(call.arguments, option=orjson.OPT_SORT_KEYS)).hexdigest()
