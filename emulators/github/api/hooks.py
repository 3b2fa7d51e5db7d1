"""A repository's webhooks, and the events that have a shape of their own."""

from typing import Any, Literal, NotRequired

from sqlalchemy import select
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Answer, Call
from ..declaration import api
from ..domain import access, git, hooks
from ..domain.access import Role
from ..domain.events import AsOrganization, Envelope, Push
from ..models import Account, Commit, Hook
from ..paging import Page
from .accounts import render_user
from .arguments import Id, InRepository
from .formats import stamp, urls
from .repositories import render_repository

MAX_PUSHED = 2048

_HOOKS = "/repos/{owner}/{repo}/hooks"
_HOOK = _HOOKS + "/{hook_id}"
_TO_READ, _TO_WRITE = "public_repo read:repo_hook", "public_repo write:repo_hook"


class Config(TypedDict):
    url: NotRequired[str]
    content_type: NotRequired[str]
    secret: NotRequired[str | None]
    insecure_ssl: NotRequired[bool]


@api.get(_HOOKS, id="repos/list-webhooks", scope=_TO_READ)
def list_hooks(call: Call, at: InRepository, page: Page) -> Answer:
    repository = at.repository(call)
    access.require(call, repository, Role.ADMIN)
    return page.of(
        call, select(Hook).filter_by(repository_id=repository.id).order_by(Hook.id), total=repository.hooks_count
    )


@api.get(_HOOK, id="repos/get-webhook", scope=_TO_READ)
def get_hook(call: Call, at: InRepository, hook_id: Id) -> Hook:
    return hooks.find(call, at.repository(call), hook_id)


@api.post(_HOOKS, id="repos/create-webhook", scope=_TO_WRITE, effect=PERMISSION | PUBLISH, status=201)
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
        at.repository(call),
        config.get("url", ""),
        subscribed=["push"] if events is None else events,
        content_type=config.get("content_type", "form"),
        secret=config.get("secret"),
        insecure_ssl="1" if config.get("insecure_ssl") else "0",
        active=active,
    )


@api.post(f"{_HOOK}/pings", id="repos/ping-webhook", scope=_TO_READ)
def ping_hook(call: Call, at: InRepository, hook_id: Id) -> None:
    hooks.ping(call, hooks.find(call, at.repository(call), hook_id))


@api.delete(_HOOK, id="repos/delete-webhook", scope="public_repo admin:repo_hook", effect=DESTRUCTIVE)
def delete_hook(call: Call, at: InRepository, hook_id: Id) -> None:
    hooks.delete(call, hooks.find(call, at.repository(call), hook_id))


@api.renders(Hook)
def render_hook(call: Call, hook: Hook) -> dict[str, Any]:
    url = f"{urls(call, hook.repository)[0]}/hooks/{hook.id}"
    config = {"content_type": hook.content_type, "insecure_ssl": hook.insecure_ssl, "url": hook.url}
    return {
        "type": "Repository",
        "id": hook.id,
        "name": "web",
        "active": hook.active,
        "events": hook.events,
        "config": config | ({"secret": "********"} if hook.secret else {}),
        "updated_at": stamp(hook.updated_at),
        "created_at": stamp(hook.created_at),
        "url": url,
        "test_url": f"{url}/test",
        "ping_url": f"{url}/pings",
        "deliveries_url": f"{url}/deliveries",
        "last_response": {"code": None, "status": "unused", "message": None},
    }


@api.renders(Envelope)
def render_envelope(call: Call, envelope: Envelope) -> dict[str, Any]:
    owner = envelope.repository.owner
    return {
        "repository": render_repository(call, envelope.repository) | {"custom_properties": {}},
        **({"organization": AsOrganization(owner)} if owner.type == "Organization" else {}),
        "sender": access.actor(call),
    }


@api.renders(Push)
def render_push(call: Call, push: Push) -> dict[str, Any]:
    repository, pusher = push.repository, access.actor(call)
    before, after = push.before or "0" * 40, push.after or "0" * 40
    site = urls(call, repository)[1]
    compared = f"{before[:12]}...{after[:12]}" if push.before else push.ref.split("/", 2)[2]
    # Only this event gives a repository so.
    oddities = {
        "owner": {
            "name": repository.owner.login,
            "email": repository.owner.email,
            **render_user(call, repository.owner),
        },
        "created_at": int(repository.created_at.timestamp()),
        "pushed_at": int(repository.pushed_at.timestamp()),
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
