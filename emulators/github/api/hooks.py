"""Webhooks, and the events that have a shape of their own."""

from collections.abc import Callable
from typing import Any, Literal, NotRequired
from urllib.parse import parse_qs

import orjson
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Answer, Bundle, Call, Unset, unix
from ...core.clock import from_micros
from ...core.outbox import Delivery
from ..declaration import api
from ..domain import access, git, hooks
from ..domain.events import AsOrganization, Envelope, Push
from ..domain.git.values import NOTHING
from ..errors import found
from ..models import Account, Commit, Hook
from ..paging import Page
from ..times import stamp
from .accounts import render_user
from .arguments import Id, InOrganization, InRepository, taking
from .formats import columns, stamps, urls
from .repositories import render_repository

MAX_PUSHED = 2048


class Config(TypedDict):
    url: NotRequired[str]
    content_type: NotRequired[str]
    secret: NotRequired[str | None]
    insecure_ssl: NotRequired[bool]


def list_hooks(call: Call, at: InRepository, page: Page) -> Answer:
    target = at.target(call)
    return page.of(call, hooks.of(call, target), total=target.hooks_count)


def get_hook(call: Call, at: InRepository, hook_id: Id) -> Hook:
    return hooks.find(call, at.target(call), hook_id)


def create_hook(
    call: Call,
    at: InRepository,
    config: Config,
    events: list[str] | None = None,
    active: bool = True,
    name: Literal["web"] = "web",
) -> Hook:
    return hooks.create(
        call,
        at.target(call),
        config.get("url", ""),
        subscribed=["push"] if events is None else events,
        content_type=config.get("content_type", "form"),
        secret=config.get("secret"),
        insecure_ssl="1" if config.get("insecure_ssl") else "0",
        active=active,
    )


def update_hook(
    call: Call,
    at: InRepository,
    hook_id: Id,
    config: Config | None = None,
    events: list[str] | None = None,
    add_events: list[str] | None = None,
    remove_events: list[str] | None = None,
    active: bool | Unset = UNSET,
    name: Literal["web"] = "web",
) -> Hook:
    """A `config` takes the place of the old one, so one with no secret removes it."""
    hook = get_hook(call, at, hook_id)
    subscribed = sorted({*(hook.events if events is None else events), *(add_events or ())} - {*(remove_events or ())})
    if config is None:
        return hooks.update(call, hook, hook.url, subscribed, hook.content_type, active=active)
    url, form, insecure = config.get("url", ""), config.get("content_type", "form"), config.get("insecure_ssl", False)
    return hooks.update(call, hook, url, subscribed, form, config.get("secret"), str(int(insecure)), active)


def get_hook_config(call: Call, at: InRepository, hook_id: Id) -> dict[str, Any]:
    return _config(get_hook(call, at, hook_id))


def update_hook_config(
    call: Call,
    at: InRepository,
    hook_id: Id,
    url: str | None = None,
    content_type: str | None = None,
    secret: str | Unset | None = UNSET,
    insecure_ssl: bool | None = None,
) -> dict[str, Any]:
    hook, insecure = get_hook(call, at, hook_id), UNSET if insecure_ssl is None else str(int(insecure_ssl))
    return _config(
        hooks.update(call, hook, url or hook.url, hook.events, content_type or hook.content_type, secret, insecure)
    )


def ping_hook(call: Call, at: InRepository, hook_id: Id) -> None:
    hooks.ping(call, get_hook(call, at, hook_id))


def delete_hook(call: Call, at: InRepository, hook_id: Id) -> None:
    hooks.delete(call, get_hook(call, at, hook_id))


def list_deliveries(call: Call, at: InRepository, hook_id: Id, page: Page) -> Answer:
    hook = get_hook(call, at, hook_id)
    deliveries = hooks.deliveries(call, hook)
    return page.among(call, reversed(deliveries), lambda _, one: _delivery(hook, one, deliveries))


def get_delivery(call: Call, at: InRepository, hook_id: Id, delivery_id: Id) -> dict[str, Any]:
    hook = get_hook(call, at, hook_id)
    deliveries = hooks.deliveries(call, hook)
    one = found(next((one for one in deliveries if one.id == delivery_id), None))
    request = {"headers": one.headers, "payload": _payload(one)}
    return _delivery(hook, one, deliveries) | {
        "url": one.url,
        "request": request,
        "response": {"headers": None, "payload": None},
    }


def redeliver(call: Call, at: InRepository, hook_id: Id, delivery_id: Id) -> dict[str, Any]:
    hook = get_hook(call, at, hook_id)
    hooks.redeliver(
        call, hook, found(next((one for one in hooks.deliveries(call, hook) if one.id == delivery_id), None))
    )
    return {}


def _declare(at: type[Bundle], home: str, group: str, read: str, write: str, admin: str) -> None:
    def here(handler: Callable[..., Any]) -> Callable[..., Any]:
        return taking(at, handler, handler.__name__ + ("_of_org" if group == "orgs" else ""))

    every, one, opens = f"{home}/hooks", f"{home}/hooks/{{hook_id}}", PERMISSION | PUBLISH
    config, delivery = f"webhook-config-for-{group[:-1]}", one + "/deliveries/{delivery_id}"
    api.get(every, id=f"{group}/list-webhooks", scope=read)(here(list_hooks))
    api.post(every, id=f"{group}/create-webhook", scope=write, effect=opens, status=201)(here(create_hook))
    api.get(one, id=f"{group}/get-webhook", scope=read)(here(get_hook))
    api.patch(one, id=f"{group}/update-webhook", scope=write, effect=opens)(here(update_hook))
    api.delete(one, id=f"{group}/delete-webhook", scope=admin, effect=DESTRUCTIVE)(here(delete_hook))
    api.get(f"{one}/config", id=f"{group}/get-{config}", scope=read)(here(get_hook_config))
    api.patch(f"{one}/config", id=f"{group}/update-{config}", scope=write, effect=opens)(here(update_hook_config))
    api.post(f"{one}/pings", id=f"{group}/ping-webhook", scope=read)(here(ping_hook))
    api.get(f"{one}/deliveries", id=f"{group}/list-webhook-deliveries", scope=read)(here(list_deliveries))
    api.get(delivery, id=f"{group}/get-webhook-delivery", scope=read)(here(get_delivery))
    again = f"{group}/redeliver-webhook-delivery"
    api.post(f"{delivery}/attempts", id=again, scope=write, effect=PUBLISH, status=202)(here(redeliver))


_declare(
    InRepository,
    "/repos/{owner}/{repo}",
    "repos",
    *(f"public_repo {level}:repo_hook" for level in ("read", "write", "admin")),
)
_declare(InOrganization, "/orgs/{org}", "orgs", *["admin:org_hook"] * 3)


@api.renders(Hook)
def render_hook(call: Call, hook: Hook) -> dict[str, Any]:
    home = urls(call, hook.repository)[0] if hook.repository else f"{call.base_url}/orgs/{hook.target.full_name}"
    url = f"{home}/hooks/{hook.id}"
    own = {"test_url": f"{url}/test", "last_response": {"code": None, "status": "unused", "message": None}}
    return {
        "type": "Repository" if hook.repository else "Organization",
        "name": "web",
        **columns(hook, "id active events"),
        "config": _config(hook),
        **stamps(hook),
        "url": url,
        "ping_url": f"{url}/pings",
        "deliveries_url": f"{url}/deliveries",
        **(own if hook.repository else {}),
    }


def _config(hook: Hook) -> dict[str, Any]:
    return columns(hook, "content_type insecure_ssl url") | ({"secret": "********"} if hook.secret else {})


def _payload(delivery: Delivery) -> Any:
    return orjson.loads(
        delivery.body if delivery.body.startswith(b"{") else parse_qs(delivery.body.decode())["payload"][0]
    )


def _delivery(hook: Hook, delivery: Delivery, every: list[Delivery]) -> dict[str, Any]:
    guid, attempt = delivery.headers["X-GitHub-Delivery"], delivery.attempts[-1] if delivery.attempts else {}
    return {
        **columns(delivery, "id event"),
        "guid": guid,
        "delivered_at": stamp(from_micros(delivery.due)) if delivery.due else f"{attempt.get('time', '')[:19]}Z",
        "redelivery": any(one.id < delivery.id and one.headers["X-GitHub-Delivery"] == guid for one in every),
        "duration": 0,
        "status": "OK" if delivery.state == "delivered" else attempt.get("error") or delivery.state,
        "status_code": attempt.get("status") or 0,
        "action": _payload(delivery).get("action"),
        "installation_id": None,
        "repository_id": hook.repository_id,
    }


@api.renders(Envelope)
def render_envelope(call: Call, envelope: Envelope) -> dict[str, Any]:
    source = envelope.source
    owner = source if isinstance(source, Account) else source.owner
    return {
        **(
            {}
            if isinstance(source, Account)
            else {"repository": render_repository(call, source) | {"custom_properties": {}}}
        ),
        **({"organization": AsOrganization(owner)} if owner.type == "Organization" else {}),
        "sender": access.caller(call),
    }


@api.renders(Push)
def render_push(call: Call, push: Push) -> dict[str, Any]:
    repository, pusher = push.repository, access.caller(call)
    before, after = push.before or NOTHING, push.after or NOTHING
    site = urls(call, repository)[1]
    compared = f"{before[:12]}...{after[:12]}" if push.before else push.ref.split("/", 2)[2]
    # Only this event gives a repository so.
    oddities = {
        "owner": {
            "name": repository.owner.login,
            "email": repository.owner.email,
            **render_user(call, repository.owner),
        },
        "created_at": unix(repository.created_at),
        "pushed_at": unix(repository.pushed_at),
        "stargazers": 0,
        "custom_properties": {},
        "master_branch": repository.default_branch,
    }
    return {
        "ref": push.ref,
        "before": before,
        "after": after,
        "repository": render_repository(call, repository) | oddities,
        "pusher": {"name": pusher.login, "email": pusher.email},
        "created": push.before is None,
        "deleted": push.after is None,
        "forced": push.forced,
        "base_ref": None,
        "compare": f"{site}/compare/{compared}",
        "commits": [_pushed(call, commit) for commit in push.commits[-MAX_PUSHED:]],
        "head_commit": push.after and _pushed(call, git.history(call, repository)[push.after]),
    }


def _pushed(call: Call, commit: Commit) -> dict[str, Any]:
    history, store = git.history(call, commit.repository), git.store(call, commit.repository)
    changes = store.changes(history[commit.parents[0]].tree if commit.parents else None, commit.tree)
    return {
        "id": commit.sha,
        "tree_id": commit.tree,
        "distinct": commit.sha in store.made,
        "message": commit.message,
        "timestamp": stamp(commit.committed_at),
        "url": f"{urls(call, commit.repository)[1]}/commit/{commit.sha}",
        "author": _person(commit.author_name, commit.author_email, commit.author),
        "committer": _person(commit.committer_name, commit.committer_email, commit.committer),
        **{
            status: [change.path for change in changes if change.status == status]
            for status in ("added", "removed", "modified")
        },
    }


def _person(name: str, email: str, user: Account | None) -> dict[str, str]:
    return {"name": name, "email": email} | ({"username": user.login} if user else {})
