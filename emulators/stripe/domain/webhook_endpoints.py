"""Where events are sent. An endpoint sees customers' data, so adding or widening one grants access."""

from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import func, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call
from ..errors import InvalidRequest
from ..models import WebhookEndpoint
from .fields import amend, check_url

MAX_ENDPOINTS = 16


@cache
def event_types() -> list[str]:
    return Path(__file__).with_name("event_types.txt").read_text(encoding="utf-8").split()


def create(
    call: Call, url: str, enabled_events: list[str], secret: str | None = None, **values: Any
) -> WebhookEndpoint:
    _check(url, enabled_events)
    call.effect(WRITE | PERMISSION | PUBLISH, resource=url, recipient=url)
    if call.tenant:
        raise InvalidRequest(
            "You are not permitted to configure webhook endpoints on a connected account. Did you mean to create a"
            " Connect webhook on your account instead?",
            status=403,
        )
    if (call.first(select(func.count(WebhookEndpoint.id))) or 0) >= MAX_ENDPOINTS:
        raise InvalidRequest(f"You have reached the maximum of {MAX_ENDPOINTS} test webhook endpoints.")
    endpoint = WebhookEndpoint(id=call.ids.text("webhook_endpoint", "we_1{23}"), created=call.now)
    secret = secret or call.ids.text("webhook_secret", "whsec_{32}")
    amend(endpoint, url=url, enabled_events=enabled_events, secret=secret, **values)
    return call.add(endpoint)


def update(call: Call, endpoint: WebhookEndpoint, disabled: bool | None = None, **values: Any) -> WebhookEndpoint:
    url, types = values.get("url", endpoint.url), values.get("enabled_events", endpoint.enabled_events)
    _check(url, types)
    status = endpoint.status if disabled is None else "disabled" if disabled else "enabled"
    call.effect(WRITE, resource=endpoint.url)
    if url != endpoint.url or set(types) - set(endpoint.enabled_events) or status == "enabled" != endpoint.status:
        call.effect(PERMISSION | PUBLISH, resource=endpoint.url, recipient=url)
    narrowed = "*" not in types and set(endpoint.enabled_events) - set(types)
    if narrowed or status == "disabled" != endpoint.status:
        call.effect(DESTRUCTIVE, resource=endpoint.url)
    amend(endpoint, status=status, **values)
    return endpoint


def delete(call: Call, endpoint: WebhookEndpoint) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=endpoint.url)
    call.delete(endpoint)


def _check(url: str, types: list[str]) -> None:
    check_url(url, "url", web_only=True)
    for n, type in enumerate(types):
        if type not in event_types():
            param = f"enabled_events[{n}]"
            raise InvalidRequest(f"Invalid {param}: must be one of {', '.join(event_types())}", param=param)
