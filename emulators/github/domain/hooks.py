"""Registering webhooks."""

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call, Unsupported
from ...core.urls import is_web_url
from ..errors import Invalid, NotFound
from ..models import Hook, Repository
from . import access, events
from .access import Role

EVENTS = ("*", "issue_comment", "issues", "pull_request", "pull_request_review", "push")
MAX_FOR_EACH_EVENT = 20


def find(call: Call, repository: Repository, id: int) -> Hook:
    access.require(call, repository, Role.ADMIN)
    hook = call.get(Hook, id)
    if hook is None or hook.repository is not repository:
        raise NotFound
    return hook


def create(
    call: Call,
    repository: Repository,
    url: str,
    *,
    subscribed: list[str],
    content_type: str,
    secret: str | None,
    insecure_ssl: str = "0",
    active: bool,
) -> Hook:
    call.effect(WRITE | PERMISSION | PUBLISH, resource=repository.full_name, recipient=url)
    access.require_to_change(call, repository, Role.ADMIN)
    if not url:
        raise Invalid("Hook", "custom", message="Config must contain URL for webhooks")
    if not is_web_url(url):
        raise Invalid("Hook", "custom", field="url", message="url is not a valid URL")
    if lacking := [event for event in subscribed if event not in EVENTS]:
        raise Unsupported(f"the webhook event {lacking[0]}")
    others = call.all(select(Hook).filter_by(repository_id=repository.id))
    for event in subscribed:
        urls = [other.url for other in others if event in other.events]
        if url in urls:
            raise Invalid("Hook", "custom", message="Hook already exists on this repository")
        if len(urls) >= MAX_FOR_EACH_EVENT:
            raise Invalid(
                "Hook", "custom", message=f'The "{event}" event cannot have more than {MAX_FOR_EACH_EVENT} hooks'
            )
    hook = Hook(
        id=call.ids.number("hook", 450_000_000, 100_000_000),
        repository=repository,
        url=url,
        events=sorted(set(subscribed)),
        active=active,
        content_type="json" if content_type in ("json", "application/json") else "form",
        secret=secret or None,
        insecure_ssl=insecure_ssl,
        created_at=call.now,
        updated_at=call.now,
    )
    call.add(hook)
    repository.hooks_count += 1
    if active:
        _ping(call, hook)
    return hook


def ping(call: Call, hook: Hook) -> None:
    call.effect(WRITE, resource=hook.repository.full_name, recipient=hook.url)
    _ping(call, hook)


def delete(call: Call, hook: Hook) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=hook.repository.full_name, recipient=hook.url)
    hook.repository.hooks_count -= 1
    call.delete(hook)


def _ping(call: Call, hook: Hook) -> None:
    events.send(call, hook, "ping", {"zen": "Keep it logically awesome.", "hook_id": hook.id, "hook": hook})
