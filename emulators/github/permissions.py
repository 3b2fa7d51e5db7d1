"""Fine-grained tokens and those of an App's installation.

A seed gives them as scopes with an equals sign: `issues=write`, `repository=acme/webapp`, `app=release-bot`.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from ..core import Call
from ..core.operation import Operation

_REPOSITORY = r"/repos/\{owner\}/\{repo\}"
_NEEDS = {
    rf"{_REPOSITORY}/(issues|labels|milestones|assignees)": "issues pull_requests",
    rf"{_REPOSITORY}/pulls/[^/]+/merge$": "contents",
    rf"{_REPOSITORY}/pulls": "pull_requests",
    rf"{_REPOSITORY}/(statuses|commits/[^/]+/status)": "statuses",
    rf"{_REPOSITORY}/(commits/[^/]+/)?check-": "checks",
    rf"{_REPOSITORY}/deployments": "deployments",
    rf"{_REPOSITORY}/actions/(organization-)?secrets": "secrets",
    rf"{_REPOSITORY}/actions/(organization-)?variables": "variables",
    rf"{_REPOSITORY}/actions": "actions",
    rf"{_REPOSITORY}/environments/[^/]+/(secrets|variables)": "environments",
    rf"{_REPOSITORY}/dependabot/secrets": "dependabot_secrets",
    rf"{_REPOSITORY}/codespaces": "codespaces_secrets",
    rf"{_REPOSITORY}/hooks": "repository_hooks",
    r".*/dependabot/alerts": "vulnerability_alerts",
    r".*/code-scanning": "security_events",
    r".*/secret-scanning": "secret_scanning_alerts",
    r".*/security-advisories": "repository_advisories",
    rf"{_REPOSITORY}/(branches/.+/protection|keys|autolinks|invitations|teams|vulnerability-alerts)": "administration",
    rf"{_REPOSITORY}/(git|contents|readme|commits|compare|branches|releases|merge|dispatches|\w+ball)": "contents",
    r"/\{owner\}/\{repo\}": "contents",
    r"/orgs/\{org\}/actions/variables": "organization_variables",
    r"/orgs/\{org\}/\w+/secrets": "organization_secrets",
    r"/orgs/\{org\}/rulesets": "organization_administration",
    r".*/projectsV2": "organization_projects",
    r"/orgs/\{org\}/hooks": "organization_hooks",
    r"/orgs/\{org\}/(teams|members|invitations|outside_collaborators)|/user/(teams|memberships)": "members",
    r"/user/keys": "keys",
    r"/user/emails": "emails",
    r"/user/follow": "followers",
    r"/user/starred": "starring",
    r"/user/codespaces": "codespaces_user_secrets",
}
_NEEDS_TO_WRITE = {
    rf"{_REPOSITORY}/comments": "contents",
    r"/repos/|/user/repos|/orgs/\{org\}/repos": "administration",
    r"/orgs/": "organization_administration",
    r"/gists": "gists",
    r"/user$": "profile",
}
_OF_ISSUES_ALONE = re.compile(r"issues/(create|delete|transfer|(un)?pin|.*-sub-issue|.*dependency.*)")
"""Writes that no pull request can take."""
_CLASSIC_ONLY = re.compile(r".*/(notifications|subscription$)")
NAMES = frozenset(name for names in (*_NEEDS.values(), *_NEEDS_TO_WRITE.values()) for name in names.split()) | {
    "metadata",
    "workflows",
}
ADMINISTRATIVE = frozenset({"administration", "repository_hooks", "environments", "secret_scanning_alerts"})
"""With these, an App does what only an admin can."""


@dataclass(frozen=True)
class Grant:
    levels: frozenset[str]
    repositories: frozenset[str]
    """In lower case. With none, it reaches all that its holder does."""
    app: str | None

    def allows(self, names: str, level: str) -> bool:
        return any(not self.levels.isdisjoint({f"{name}={level}", f"{name}=write"}) for name in names.split())

    def reaches(self, full_name: str) -> bool:
        return not self.repositories or full_name.lower() in self.repositories

    @property
    def refusal(self) -> str:
        return f"Resource not accessible by {'integration' if self.app else 'personal access token'}"


def of(call: Call) -> Grant | None:
    """None for a classic token."""
    return parse(call.token.scopes) if call.token and call.token.scopes else None


@lru_cache(maxsize=200)
def parse(scopes: tuple[str, ...]) -> Grant | None:
    pairs = [scope.split("=", 1) for scope in scopes if "=" in scope]
    if not pairs:
        return None
    repositories = frozenset(value.lower() for name, value in pairs if name == "repository")
    return Grant(frozenset(scopes), repositories, next((value for name, value in pairs if name == "app"), None))


@cache
def needed(operation: Operation) -> str | None:
    """The permissions of which any will do. It is empty if any token will, and None if only a classic one."""
    if _CLASSIC_ONLY.match(operation.path):
        return None
    if operation.writes and _OF_ISSUES_ALONE.fullmatch(operation.id):
        return "issues"
    needs = _NEEDS | _NEEDS_TO_WRITE if operation.writes else _NEEDS
    return next((names for path, names in needs.items() if re.match(path, operation.path)), "")
