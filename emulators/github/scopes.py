"""The scopes of classic tokens."""

import re

from ..core import Call
from ..core.operation import Operation
from . import permissions

INCLUDES = {
    "admin:enterprise": "manage_billing:enterprise manage_runners:enterprise read:enterprise",
    "admin:gpg_key": "read:gpg_key write:gpg_key",
    "admin:org": "manage_runners:org read:org write:org",
    "admin:org_hook": "",
    "admin:public_key": "read:public_key write:public_key",
    "admin:repo_hook": "read:repo_hook write:repo_hook",
    "admin:ssh_signing_key": "read:ssh_signing_key write:ssh_signing_key",
    "codespace": "",
    "delete:packages": "",
    "delete_repo": "",
    "gist": "",
    "notifications": "",
    "project": "read:project",
    "repo": "public_repo repo:invite repo:status repo_deployment security_events",
    "user": "read:user user:email user:follow",
    "workflow": "",
    "write:discussion": "read:discussion",
    "write:org": "read:org",
    "write:packages": "read:packages",
    "write:public_key": "read:public_key",
    "write:repo_hook": "read:repo_hook",
}
EVERY = tuple(scope for scope in INCLUDES if not any(scope in included.split() for included in INCLUDES.values()))
_REACHING = {"repo:invite", "repo:status", "repo_deployment", "security_events"} | {
    f"{level}:repo_hook" for level in ("read", "write", "admin")
}
"""These reach into private repositories by themselves, for their own operations."""


class _Known(frozenset[str]):
    def __contains__(self, scope: object) -> bool:
        return super().__contains__(scope) or bool(re.fullmatch(r"app=[\w-]+|repository=[\w-]+/[\w.-]+", str(scope)))


KNOWN = _Known(
    [
        *INCLUDES,
        *(scope for included in INCLUDES.values() for scope in included.split()),
        *(f"{name}={level}" for name in permissions.NAMES for level in ("read", "write")),
    ]
)


def granting(needed: str) -> list[str]:
    """The scopes of which any will do. `needed` names one or more, with spaces between."""
    wanted = set(needed.split())
    return sorted(wanted | {scope for scope, included in INCLUDES.items() if wanted.intersection(included.split())})


def held(call: Call, needed: str) -> bool:
    if grant := permissions.of(call):
        return needed != "workflow" or grant.allows("workflows", "write")
    token = call.token
    return token is not None and (token.scopes is None or not set(token.scopes).isdisjoint(granting(needed)))


def reach_private(call: Call, operation: Operation) -> bool:
    """Whether the token gets into private repositories, for this operation."""
    return held(call, " ".join(["repo", *_REACHING.intersection((operation.scope or "").split())]))
