"""How GitHub speaks HTTP."""

import base64
import hashlib
import hmac
import json
import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

from werkzeug import Request

from ..core import Answer, Call, Dialect, Malformed, Model, Problem, Refusal, bodies, unix
from ..core.ids import fill
from ..core.operation import Operation
from ..core.outbox import Delivery
from . import permissions, scopes
from .domain import access
from .errors import Error, Forbidden, Invalid, InvalidRequest, Moved, NotFound
from .models import Account, Repository, Team

M = TypeVar("M", bound=Model)

VERSIONS = ("2022-11-28", "2026-03-10")
LIMITS = {"core": (60, 5000), "search": (10, 30), "code_search": (60, 10), "graphql": (0, 5000)}
"""Without a token, and with one."""

_IN_REPOSITORY = "/repos/{owner}/{repo}"
_IN_TEAM = "/orgs/{org}/teams/{team_slug}"
_MEDIA = re.compile(r"application/vnd\.github(?:\.v3)?\.(raw|text|html|full|diff|patch|sha|object)\b")
_MAY_BE_EMPTY = re.compile(r"(.*/(?:contents|tarball|zipball|git/refs|git/matching-refs))/\{\w+\*\}")
_GIVES_MARKDOWN = re.compile(
    r"(issues|pulls)/(?!delete)(get|create|update|list|list-for-repo|.*comment.*|.*reviews?)"
    r"|repos/(get|create|update|list)-(latest-)?release(s|-by-tag)?|(repos|gists)/(?!delete).*comment.*"
    r"|pulls/.*request.*-reviewers"
)
_TYPES = {"string": "a string", "int": "an integer", "bool": "a boolean", "list": "an array", "dict": "an object"}


class GitHub(Dialect):
    shared = frozenset({"repo_id", "org_id", "team_id"})
    scopes = scopes.KNOWN

    def aliases(self, methods: tuple[str, ...], path: str) -> Iterator[tuple[tuple[str, ...], str]]:
        paths = [path]
        if methods == ("GET",) and (whole := _MAY_BE_EMPTY.fullmatch(path)):
            paths.append(whole[1])
        if path.endswith("/commits/{ref*}/statuses"):
            # The older route, which a pull request's `statuses_url` still takes.
            paths.append(f"{_IN_REPOSITORY}/statuses/{{ref*}}")
        if path.startswith(_IN_REPOSITORY):
            paths += [one.replace(_IN_REPOSITORY, "/repositories/{repo_id}") for one in paths]
        if path.startswith(_IN_TEAM):
            paths += [
                path.replace(_IN_TEAM, home) for home in ("/organizations/{org_id}/team/{team_id}", "/teams/{team_id}")
            ]
        elif path.startswith("/orgs/{org}"):
            paths.append(path.replace("/orgs/{org}", "/organizations/{org_id}"))
        # Clients still send the POST that GitHub once asked for.
        old = [(("POST",), path)] if methods == ("PATCH",) and path == "/gists/{gist_id}" else []
        return iter([*((methods, alias) for alias in paths[1:]), *old])

    def credential(self, request: Request) -> str | None:
        scheme, _, value = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() in ("token", "bearer"):
            return value.strip()
        if scheme.lower() != "basic":
            return None
        try:
            user, _, password = base64.b64decode(value).decode().partition(":")
        except ValueError:
            return value
        return user if password in ("", "x-oauth-basic") else password

    def decode(self, call: Call, request: Request) -> dict[str, Any]:
        if (version := request.headers.get("X-GitHub-Api-Version", VERSIONS[0])) not in VERSIONS:
            raise Malformed(
                f'The version you specified in the "X-GitHub-API-Version" request header, "{version}",'
                " is not a supported version."
            )
        arguments = {name: value for name, value in bodies.query_pairs(request) if value}
        if "fields[]" in arguments:
            arguments["fields"] = ",".join(value for name, value in bodies.query_pairs(request) if name == "fields[]")
            del arguments["fields[]"]
        if call.operation.writes or request.method == "POST":
            arguments |= _body(call, request)
        if "repo_id" in call.arguments:
            arguments |= _named_by_id(call, call.arguments["repo_id"])
        if "team_id" in call.arguments:
            team = _by_id(call, Team, call.arguments["team_id"])
            arguments |= {"org": team.organization.login if team else "", "team_slug": team.slug if team else ""}
        elif "org_id" in call.arguments:
            organization = _by_id(call, Account, call.arguments["org_id"])
            arguments["org"] = organization.login if organization else ""
        return arguments

    def authenticate(self, call: Call) -> None:
        if call.secret is not None and access.viewer(call) is None:
            raise Error(401, "Bad credentials")
        if call.operation.writes or call.operation.scope:
            access.caller(call)
        if call.operation.path.startswith(_IN_REPOSITORY):
            _redirect(call)

    def check_scope(self, call: Call) -> None:
        if call.token and call.token.scopes is not None:
            check_reach(call, call.operation, addressed(call))

    def invalid(self, call: Call, problems: list[Problem]) -> Refusal:
        if any(re.search(rf"\{{{re.escape(str(problem.path[0]))}\*?\}}", call.operation.path) for problem in problems):
            return NotFound()
        first = problems[0]
        if not call.operation.writes:
            return Invalid("Search", "invalid", field=first.path[0], value=first.value)
        if missing := sorted({f'"{problem.path[-1]}"' for problem in problems if problem.type == "missing"}):
            return InvalidRequest(f"{', '.join(missing)} {'were' if len(missing) > 1 else 'was'}n't supplied.")
        value = "nil" if first.value is None else json.dumps(first.value)[:200]
        if first.type == "literal_error":
            choices = json.dumps(re.findall(r"'(.*?)'", first.context["expected"]))
            return InvalidRequest(f"{value} is not a member of {choices}.")
        expected = _TYPES.get(first.type.partition("_")[0], "valid")
        where = "items" if isinstance(first.path[-1], int) else f"properties/{first.path[-1]}"
        return InvalidRequest(f"For '{where}', {value} is not {expected}.")

    def encode(self, call: Call, result: Any) -> Answer:
        answer = super().encode(call, call.render(result) if isinstance(result, Model) else result)
        if (media := media_type(call)) in ("text", "html", "full") and _GIVES_MARKDOWN.fullmatch(call.operation.id):
            # The parser is slow to import, and few clients ask for this.
            from .markup import with_bodies

            answer.body = with_bodies(call, answer.body, media)
        if answer.status == 201 and "url" in answer.body:
            answer.headers["Location"] = answer.body["url"]
        return answer

    def finish(self, call: Call, answer: Answer) -> None:
        headers = {f"X-RateLimit-{name.title()}": str(value) for name, value in rate(call).items()}
        headers |= {
            "X-RateLimit-Resource": _resource(call),
            "X-GitHub-Media-Type": "github.v3; format=json",
            "X-GitHub-Api-Version-Selected": VERSIONS[0],
            "X-GitHub-Request-Id": fill("{4x}:{6x}:{7x}:{7x}:{8x}", call.world.manifest.random_seed, call.seq).upper(),
        }
        if call.operation.methods == ("GET",) and answer.status == 200:
            headers |= _revalidate(call, answer)
        if permissions.of(call):
            headers["X-Accepted-GitHub-Permissions"] = _accepted_permissions(call)
        elif call.token:
            headers["X-OAuth-Scopes"] = ", ".join(
                scopes.EVERY if call.token.scopes is None else sorted(call.token.scopes)
            )
            headers["X-Accepted-OAuth-Scopes"] = _accepted(call.operation.scope)
        answer.headers = headers | answer.headers

    def failure(self, call: Call, status: int, message: str) -> Refusal:
        return Error(status, message)

    def malformed(self, call: Call, error: Malformed) -> Refusal:
        unparsed = error.message.startswith("The body is not JSON")
        return Error(error.status, "Problems parsing JSON" if unparsed else error.message)

    def rate_limited(self, call: Call, seconds: int) -> Refusal:
        refusal = Forbidden(f"API rate limit exceeded for {f'user ID {call.actor}' if call.actor else '127.0.0.1'}.")
        refusal.headers |= {
            "Retry-After": str(seconds),
            "X-RateLimit-Remaining": "0",
            "X-RateLimit-Used": str(rate(call)["limit"]),
            "X-RateLimit-Reset": str(unix(call.now) + seconds),
        }
        return refusal

    def sign(self, delivery: Delivery, secret: str | None, wall: datetime) -> dict[str, str]:
        if not secret:
            return {}
        return {
            header: f"{digest}={hmac.new(secret.encode(), delivery.body, digest).hexdigest()}"
            for header, digest in (("X-Hub-Signature", "sha1"), ("X-Hub-Signature-256", "sha256"))
        }


def addressed(call: Call) -> Repository | None:
    """The repository in the request's path, whether or not the caller may see it."""
    if call.operation.host and "repo" in call.arguments:
        return access.repository_named(call, f"{call.arguments['owner']}/{call.arguments['repo']}".removesuffix(".git"))
    if not call.operation.path.startswith(_IN_REPOSITORY) or "repo" not in call.arguments:
        return None
    return access.repository_named(call, f"{call.arguments['owner']}/{call.arguments['repo']}")


def media_type(call: Call) -> str | None:
    """The form that the request asks for in place of plain JSON, such as `raw` or `diff`."""
    asked = _MEDIA.search(call.request.headers.get("Accept", "")) if call.request else None
    return asked[1] if asked else None


def accepts(call: Call, variant: str) -> bool:
    """Whether the request asks for a variant of the JSON, such as `star` or `text-match`."""
    return call.request is not None and f".{variant}" in call.request.headers.get("Accept", "")


def rate(call: Call, resource: str | None = None) -> dict[str, int]:
    """The allowance counts the world's calls, and starts again before it runs out. Only a fault exhausts it."""
    limit = LIMITS[resource or _resource(call)][bool(call.token)]
    used = (call.seq - 1) % max(limit - 1, 1) + 1 if limit else 0
    return {
        "limit": limit,
        "remaining": limit - used,
        "reset": (unix(call.now) // 3600 + 1) * 3600,
        "used": used,
    }


def _resource(call: Call) -> str:
    group = "graphql" if "mutation" in call.notes else call.operation.id.partition("/")[0]
    return "code_search" if call.operation.id == "search/code" else group if group in LIMITS else "core"


def _revalidate(call: Call, answer: Answer) -> dict[str, str]:
    """The headers for caches. An answer that the client has already becomes a 304."""
    if not isinstance(answer.body, bytes):
        answer.body = call.dump(answer.body)
    tag = hashlib.sha1(answer.body, usedforsecurity=False).hexdigest()
    if call.request and "If-None-Match" in call.request.headers and call.request.if_none_match.contains_weak(tag):
        answer.status, answer.body = 304, b""
    return {"ETag": f'W/"{tag}"', "Vary": "Accept, Authorization"}


def _redirect(call: Call) -> None:
    """From a repository's former name."""
    repository, request = addressed(call), call.request
    if repository and request and "repo_id" not in call.arguments:
        asked = f"{call.arguments['owner']}/{call.arguments['repo']}"
        if (
            asked.lower() != repository.full_name.lower()
            and access.role(call, repository)
            and request.path.startswith("/repos/")
        ):
            rest = quote(request.path.removeprefix(f"/repos/{asked}"))
            query = f"?{quote(request.query_string, safe='%&=+,:')}" if request.query_string else ""
            raise Moved(f"{call.base_url}/repositories/{repository.id}{rest}{query}", writes=call.operation.writes)


def check_reach(call: Call, operation: Operation, repository: Repository | None) -> None:
    """Refuse a token whose scopes or permissions don't reach an operation in a repository."""
    if call.token is None or call.token.scopes is None:
        return
    if grant := permissions.of(call):
        _check_permissions(call, grant, operation, repository)
        return
    needed = operation.scope or ""
    if repository and repository.private and not scopes.reach_private(call, operation):
        raise NotFound
    if not needed or scopes.held(call, needed):
        return
    if needed == "delete_repo" and repository and access.role(call, repository):
        raise Forbidden
    if "read:org" in needed:
        raise Forbidden("You need at least read:org scope or user scope to list your organizations.")
    raise NotFound


def _check_permissions(
    call: Call, grant: permissions.Grant, operation: Operation, repository: Repository | None
) -> None:
    needed, writes = permissions.needed(operation), operation.writes
    if repository and not access.role(call, repository):
        raise NotFound
    open_to_all = repository is not None and not (repository.private or writes or operation.scope)
    allowed = needed is not None and (not needed or open_to_all or grant.allows(needed, "write" if writes else "read"))
    elsewhere = writes and repository is not None and not grant.reaches(repository.full_name)
    personal = grant.app and re.match(r"/user(/|$)|/gists", operation.path)
    if not allowed or elsewhere or personal:
        raise Forbidden(grant.refusal)


def _accepted_permissions(call: Call) -> str:
    level = "write" if call.operation.writes else "read"
    return "; ".join(f"{name}={level}" for name in (permissions.needed(call.operation) or "metadata").split())


@cache
def _accepted(needed: str | None) -> str:
    return ", ".join(scopes.granting(needed or ""))


def _body(call: Call, request: Request) -> dict[str, Any]:
    body = bodies.json_body(request)
    if isinstance(body, list) and call.operation.path.endswith("{issue_number}/labels"):
        return {"labels": body}
    if isinstance(body, list) and "/protection/" in call.operation.path:
        return {call.operation.path.rpartition("/")[2]: body}
    if body is not None and not isinstance(body, dict):
        raise Malformed("Body should be a JSON object")
    if body and "name" in body and call.operation.path.endswith(("/{name}", "/{name*}")):
        # A new name for a label or a variable, which the name in the path would hide.
        return {"new_name": body["name"]} | body
    return body or {}


def _by_id(call: Call, model: type[M], id: str) -> M | None:
    return call.get(model, int(id)) if re.fullmatch(r"[0-9]{1,18}", id) else None


def _named_by_id(call: Call, id: str) -> dict[str, str]:
    repository = _by_id(call, Repository, id)
    return {"owner": repository.owner.login, "repo": repository.name} if repository else {"owner": "", "repo": ""}
