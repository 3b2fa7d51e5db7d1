"""Registering webhooks, on a repository or an organisation."""

from sqlalchemy import Select, select

from ...core import PERMISSION, PUBLISH, UNSET, WRITE, Call, Unset, assign, outbox
from ...core.outbox import Delivery
from ...core.urls import is_web_url
from ..errors import Invalid, NotFound, found
from ..models import Account, Hook, Repository
from . import access, events, removals
from .access import Role

_EVENTS = """* branch_protection_rule check_run check_suite code_scanning_alert commit_comment create delete
    dependabot_alert deploy_key deployment deployment_status discussion discussion_comment fork gollum issue_comment
    issue_dependencies issues label member membership merge_group meta milestone organization package page_build project
    project_card project_column public pull_request pull_request_review pull_request_review_comment
    pull_request_review_thread push registry_package release repository repository_advisory repository_import
    repository_dispatch repository_ruleset repository_vulnerability_alert secret_scanning_alert security_and_analysis
    star status sub_issues team team_add
    watch workflow_job workflow_run"""
EVENTS = frozenset(_EVENTS.split())
MAX_FOR_EACH_EVENT = 20


def of(call: Call, target: Repository | Account) -> Select[Hook]:
    if isinstance(target, Repository):
        access.require(call, target, Role.ADMIN)
        return select(Hook).filter_by(repository_id=target.id).order_by(Hook.id)
    if not access.owns(call, target):
        raise NotFound
    return select(Hook).filter_by(organization_id=target.id).order_by(Hook.id)


def find(call: Call, target: Repository | Account, id: int) -> Hook:
    return found(call.first(of(call, target).filter_by(id=id)))


def create(
    call: Call,
    target: Repository | Account,
    url: str,
    *,
    subscribed: list[str],
    content_type: str,
    secret: str | None,
    insecure_ssl: str = "0",
    active: bool,
) -> Hook:
    hook = Hook(created_at=call.now, **{"repository" if isinstance(target, Repository) else "organization": target})
    update(call, hook, url, subscribed, content_type, secret, insecure_ssl, active)
    hook.id = call.ids.number("hook", 450_000_000, 100_000_000)
    call.add(hook)
    target.hooks_count += 1
    if active:
        _ping(call, hook)
    return hook


def update(
    call: Call,
    hook: Hook,
    url: str,
    subscribed: list[str],
    content_type: str,
    secret: str | Unset | None = UNSET,
    insecure_ssl: str | Unset = UNSET,
    active: bool | Unset = UNSET,
) -> Hook:
    call.effect(WRITE | PERMISSION | PUBLISH, resource=hook.target.full_name, recipient=url)
    others = [other for other in call.all(of(call, hook.target)) if other is not hook]
    if hook.repository:
        access.require_to_change(call, hook.repository, Role.ADMIN)
    if not url:
        raise Invalid("Hook", "custom", message="Config must contain URL for webhooks")
    if not is_web_url(url):
        raise Invalid("Hook", "custom", field="url", message="url is not a valid URL")
    for event in dict.fromkeys(subscribed):
        urls = [other.url for other in others if event in other.events]
        if event not in EVENTS:
            raise Invalid("Hook", "custom", message=f"{event[:100]} is not a valid event name")
        if url in urls:
            where = "repository" if hook.repository else "organization"
            raise Invalid("Hook", "custom", message=f"Hook already exists on this {where}")
        if len(urls) >= MAX_FOR_EACH_EVENT:
            message = f'The "{event}" event cannot have more than {MAX_FOR_EACH_EVENT} hooks'
            raise Invalid("Hook", "custom", message=message)
    hook.url, hook.events, hook.updated_at = url, sorted(set(subscribed)), call.now
    hook.content_type = "json" if content_type in ("json", "application/json") else "form"
    assign(hook, secret=None if secret == "" else secret, insecure_ssl=insecure_ssl, active=active)
    return hook


def ping(call: Call, hook: Hook) -> None:
    call.effect(WRITE, resource=hook.target.full_name, recipient=hook.url)
    _ping(call, hook)


def delete(call: Call, hook: Hook) -> None:
    removals.state(call, hook, recipient=hook.url)
    hook.target.hooks_count -= 1
    call.delete(hook)


def deliveries(call: Call, hook: Hook) -> list[Delivery]:
    """Oldest first."""
    return [one for one in outbox.deliveries(call.database) if one.headers["X-GitHub-Hook-ID"] == str(hook.id)]


def redeliver(call: Call, hook: Hook, delivery: Delivery) -> None:
    call.effect(WRITE | PUBLISH, resource=hook.target.full_name, recipient=hook.url)
    call.deliver(hook.url, delivery.event, delivery.body, headers=delivery.headers, secret=hook.secret)


def _ping(call: Call, hook: Hook) -> None:
    payload = {"zen": "Keep it logically awesome.", "hook_id": hook.id, "hook": hook}
    events.send(call, hook, hook.target, "ping", payload)
