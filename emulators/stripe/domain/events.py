"""Recording what happened, and telling the webhook endpoints. Every write comes here, so it goes around the ORM."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, TypeVar

import orjson

from ...core import Call, unix
from ...core.clock import to_micros
from ..dialect import idempotency
from ..stamps import API_VERSION, request_id

F = TypeVar("F", bound=Callable[[Call, Any], None])

_reactions: dict[str, list[Callable[[Call, Any], None]]] = defaultdict(list)
_RETENTION = timedelta(days=30)
_HEADERS = {
    "Accept": "*/*; q=0.5, application/xml",
    "Cache-Control": "no-cache",
    "Content-Type": "application/json; charset=utf-8",
    "User-Agent": "Stripe/1.0 (+https://stripe.com/docs/webhooks)",
}


def horizon(call: Call) -> datetime:
    """Stripe shows no event from before this."""
    return call.world.clock.now() - _RETENTION


def after(*types: str) -> Callable[[F], F]:
    """Declare what Stripe itself does upon an event, as a function of `(call, row)`: a payment pays its invoice."""

    def declare(reaction: F) -> F:
        for type in types:
            _reactions[type].append(reaction)
        return reaction

    return declare


def emit(call: Call, type: str, row: object, previous: dict[str, Any] | None = None) -> None:
    call.db.flush()
    if call.now >= horizon(call):
        _record(call, type, row, previous)
    for react in _reactions[type]:
        react(call, row)


def _record(call: Call, type: str, row: object, previous: dict[str, Any] | None) -> None:
    subject = row if isinstance(row, dict) else call.render(row)
    endpoints = [] if call.seeding else _listeners(call, type)
    event = {
        "id": call.ids.text("event", "evt_1{23}"),
        "object": "event",
        **({"account": call.tenant} if call.tenant else {}),
        "api_version": API_VERSION,
        "created": unix(call.now),
        "data": {"object": subject} | ({"previous_attributes": previous} if previous else {}),
        "livemode": False,
        "pending_webhooks": len(endpoints),
        "request": {"id": request_id(call) if call.request else None, "idempotency_key": idempotency.claimed(call)},
        "type": type,
    }
    body = call.dump(event)
    call.database.connection.execute(
        "INSERT INTO events (id, created, type, object_id, body, tenant) VALUES (?, ?, ?, ?, ?, ?)",
        (event["id"], to_micros(call.now), type, subject.get("id"), body.decode(), call.tenant),
    )
    for url, secret in endpoints:
        call.deliver(url, type, body, headers=_HEADERS, secret=secret)


@contextmanager
def changing(call: Call, type: str, row: object) -> Iterator[None]:
    """Emit an event with `previous_attributes`, if the block changes how the row reads."""
    call.db.flush()
    before = call.render(row)
    yield
    call.db.flush()
    if previous := _previous(before, call.render(row)):
        emit(call, type, row, previous)


def _previous(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    pairs = ((key, before.get(key), after.get(key)) for key in before | after)
    return {
        key: _previous(old, new) if isinstance(old, dict) and isinstance(new, dict) else old
        for key, old, new in pairs
        if old != new
    }


def _listeners(call: Call, type: str) -> list[tuple[str, str]]:
    sql = "SELECT url, secret, enabled_events FROM webhook_endpoints WHERE status = 'enabled' AND connect = ?"
    rows = call.database.connection.execute(sql, (call.tenant is not None,))
    return [(url, secret) for url, secret, enabled in rows if not {type, "*"}.isdisjoint(orjson.loads(enabled))]
