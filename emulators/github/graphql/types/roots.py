"""Where a query begins."""

import re
from datetime import UTC, datetime
from typing import Any

from ....core import Call, Refusal, Unsupported
from ...api.search import MAX_RESULTS
from ...dialect import rate
from ...domain import access, accounts
from ...domain.issues import numbered
from ...domain.search import directory, issues
from ...models import Account, Issue, Repository
from .. import nodes, sight
from ..connections import MAX_PAGE, Listing
from ..definitions import Resolver, define, enums, unions
from ..errors import Problem, Unresolved

_ADDRESS = re.compile(r"(?:https://github\.com)?/([\w-]+/[\w.-]+)(?:/(?:issues|pull)/([0-9]{1,9}))?/?(?:[#?].*)?")
_SEARCHES: dict[str, tuple[Any, str]] = {
    "ISSUE": (issues.search, "issue"),
    "ISSUE_ADVANCED": (issues.search, "issue"),
    "REPOSITORY": (directory.repositories, "repository"),
    "USER": (directory.users, "user"),
}


def _repository(call: Call, root: None, owner: str, name: str, follow_renames: bool = True) -> Repository:
    found: Repository | None = sight.shown(call, access.repository_named(call, full_name := f"{owner}/{name}"))
    if found is None or not (follow_renames or found.full_name.lower() == full_name.lower()):
        raise Unresolved(f"a Repository with the name '{full_name}'.")
    return found


def _account(type: str, what: str) -> Resolver:
    def find(call: Call, root: None, login: str) -> Account:
        if account := accounts.named(call, login, type):
            return account
        raise Unresolved(f"{what} with the login of '{login}'.")

    return find


def _nodes(call: Call, root: None, ids: list[str]) -> list[Any]:
    def find(id: str) -> Any:
        try:
            return nodes.find(call, id)
        except Refusal as refusal:
            return refusal

    if len(ids) > MAX_PAGE:
        raise Problem("ARGUMENT_LIMIT", f"You may not provide more than {MAX_PAGE} node ids; you provided {len(ids)}.")
    return list(map(find, ids))


def _resource(call: Call, root: None, url: str) -> Issue | Repository | None:
    if (found := _ADDRESS.fullmatch(url)) is None:
        raise Unsupported("a resource that is no repository, issue or pull request")
    repository = access.repository_named(call, found[1])
    if repository is None or not access.role(call, repository):
        return None
    return numbered(call, repository, int(found[2])) if found[2] else repository


def _search(call: Call, root: None, query: str, type: str) -> Listing:
    search, counted = _SEARCHES[type]
    return Listing(search(call, query)[0], {"counts": counted}, MAX_RESULTS)


def _count(counted: str) -> Resolver:
    return lambda call, page: page.total_count if page.listing.facts["counts"] == counted else 0


def _rate(call: Call, root: None) -> dict[str, Any]:
    allowance = rate(call, "graphql")
    return {**allowance, "cost": 1, "reset_at": datetime.fromtimestamp(allowance["reset"], UTC)}


enums(SearchType=" ".join(_SEARCHES))
unions(SearchResultItem="Issue Organization PullRequest Repository User")
define("type RateLimit", "limit: Int! remaining: Int! used: Int! cost: Int! resetAt: DateTime!")
define("type SearchResultItemConnection", "", {f"{one}Count: Int!": _count(one) for _, one in _SEARCHES.values()})
define(
    "type Query",
    "",
    {
        "viewer: User!": lambda call, root: access.caller(call),
        "repository(owner: String! name: String! followRenames: Boolean = true): Repository": _repository,
        "repositoryOwner(login: String!): RepositoryOwner": lambda call, root, login: (
            accounts.named(call, login, "User") or accounts.named(call, login, "Organization")
        ),
        "user(login: String!): User": _account("User", "a User"),
        "organization(login: String!): Organization": _account("Organization", "an Organization"),
        "node(id: ID!): Node": lambda call, root, id: nodes.find(call, id),
        "nodes(ids: [ID!]!): [Node]!": _nodes,
        "search(query: String! type: SearchType!): SearchResultItemConnection!": _search,
        "resource(url: URI!): UniformResourceLocatable": _resource,
        "rateLimit: RateLimit": _rate,
    },
)
