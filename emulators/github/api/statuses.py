"""The statuses of commits."""

from typing import Any

from sqlalchemy import select

from ...core import PUBLISH, Answer, Call
from ..declaration import api
from ..domain import checks, git
from ..errors import found
from ..models import Status
from ..paging import Page
from ..times import stamp
from .arguments import InRepository
from .formats import columns, node_id, urls
from .repositories import render_repository

_COMMIT = "/repos/{owner}/{repo}/commits/{ref*}"


@api.post(
    "/repos/{owner}/{repo}/statuses/{sha*}",
    id="repos/create-commit-status",
    scope="public_repo repo:status",
    effect=PUBLISH,
    status=201,
)
def create_status(
    call: Call,
    at: InRepository,
    sha: str,
    state: checks.State,
    context: str | None = None,
    description: str | None = None,
    target_url: str | None = None,
) -> Status:
    return checks.report(call, at.repository(call), sha, state, context or "default", description, target_url)


@api.get(f"{_COMMIT}/statuses", id="repos/list-commit-statuses-for-ref")
def list_statuses(call: Call, at: InRepository, ref: str, page: Page) -> Answer:
    query = select(Status).filter_by(repository_id=at.repository(call).id, sha=_sha(call, at, ref))
    return page.of(call, query.order_by(Status.id.desc()))


@api.get(f"{_COMMIT}/status", id="repos/get-combined-status-for-ref")
def get_combined_status(call: Call, at: InRepository, ref: str, page: Page) -> Answer:
    repository, sha = at.repository(call), _sha(call, at, ref)
    latest, url = checks.latest_statuses(call, repository, sha), f"{urls(call, repository)[0]}/commits/{sha}"
    answer = page.among(call, latest, _simple_status)
    answer.body = {
        "state": checks.overall(latest),
        "statuses": answer.body,
        "sha": sha,
        "total_count": len(latest),
        "repository": render_repository(call, repository),
        "commit_url": url,
        "url": f"{url}/status",
    }
    return answer


def _sha(call: Call, at: InRepository, ref: str) -> str:
    return found(git.history(call, at.repository(call)).resolve(ref), "Ref not found").sha


@api.renders(Status)
def render_status(call: Call, status: Status) -> dict[str, Any]:
    return _simple_status(call, status) | {"creator": status.creator}


def _simple_status(call: Call, status: Status) -> dict[str, Any]:
    return {
        **columns(status, "id state description target_url context"),
        "url": f"{urls(call, status.repository)[0]}/statuses/{status.sha}",
        "avatar_url": call.render(status.creator)["avatar_url"],
        "node_id": node_id("SC", status.repository_id, status.id),
        **dict.fromkeys(("created_at", "updated_at"), stamp(status.created_at)),
    }
