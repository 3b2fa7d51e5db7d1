"""Labels, in a repository and on its issues."""

from operator import attrgetter
from typing import Any
from urllib.parse import quote

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, UNSET, Answer, Call, Unset
from ..declaration import api
from ..domain import issues, labels
from ..models import Issue, Label
from ..paging import Page
from .arguments import InIssue, InRepository, LabelName
from .formats import node_id, urls

_LABELS = "/repos/{owner}/{repo}/labels"
_ON_ISSUE = "/repos/{owner}/{repo}/issues/{issue_number}/labels"


@api.get(_LABELS, id="issues/list-labels-for-repo")
def list_labels(call: Call, at: InRepository, page: Page) -> Answer:
    return page.of(call, select(Label).filter_by(repository_id=at.repository(call).id).order_by(Label.name))


@api.get(_LABELS + "/{name*}", id="issues/get-label")
def get_label(call: Call, at: InRepository, name: str) -> Label:
    return labels.find(call, at.repository(call), name)


@api.post(_LABELS, id="issues/create-label", scope="public_repo", effect=PUBLISH, status=201)
def create_label(
    call: Call, at: InRepository, name: str, color: str | None = None, description: str | None = None
) -> Label:
    return labels.create(call, at.repository(call), name, color, description)


@api.patch(_LABELS + "/{name*}", id="issues/update-label", scope="public_repo", effect=PUBLISH)
def update_label(
    call: Call,
    at: InRepository,
    name: str,
    new_name: str | None = None,
    color: str | None = None,
    description: str | Unset | None = UNSET,
) -> Label:
    return labels.update(call, labels.find(call, at.repository(call), name), new_name, color, description)


@api.delete(_LABELS + "/{name*}", id="issues/delete-label", scope="public_repo", effect=DESTRUCTIVE)
def delete_label(call: Call, at: InRepository, name: str) -> None:
    labels.delete(call, labels.find(call, at.repository(call), name))


@api.get(_ON_ISSUE, id="issues/list-labels-on-issue")
def list_issue_labels(call: Call, at: InIssue, page: Page) -> Answer:
    return page.among(call, _of(at.issue(call)))


@api.post(_ON_ISSUE, id="issues/add-labels", scope="public_repo", effect=PUBLISH)
def add_issue_labels(call: Call, at: InIssue, labels: list[LabelName]) -> list[Label]:
    issue = at.issue(call)
    issues.set_labels(call, issue, [*(label.name for label in issue.labels), *labels])
    return _of(issue)


@api.put(_ON_ISSUE, id="issues/set-labels", scope="public_repo", effect=PUBLISH)
def set_issue_labels(call: Call, at: InIssue, labels: list[LabelName] | None = None) -> list[Label]:
    issue = at.issue(call)
    issues.set_labels(call, issue, labels or [])
    return _of(issue)


@api.delete(_ON_ISSUE + "/{name*}", id="issues/remove-label", scope="public_repo")
def remove_issue_label(call: Call, at: InIssue, name: str) -> list[Label]:
    issue = at.issue(call)
    issues.remove_label(call, issue, name)
    return _of(issue)


@api.delete(_ON_ISSUE, id="issues/remove-all-labels", scope="public_repo")
def remove_issue_labels(call: Call, at: InIssue) -> None:
    issues.set_labels(call, at.issue(call), [])


@api.renders(Label)
def render_label(call: Call, label: Label) -> dict[str, Any]:
    return _label(label, urls(call, label.repository)[0])


def render_labels_of(issue: Issue, repository_url: str) -> list[dict[str, Any]]:
    return [_label(label, repository_url) for label in _of(issue)]


def _label(label: Label, repository_url: str) -> dict[str, Any]:
    return {
        "id": label.id,
        "node_id": node_id("LA", label.repository_id, label.id),
        "url": f"{repository_url}/labels/{quote(label.name, safe='/:')}",
        "name": label.name,
        "color": label.color,
        "default": label.default,
        "description": label.description,
        "archived_at": None,
        "archived_by": None,
    }


def _of(issue: Issue) -> list[Label]:
    return sorted(issue.labels, key=attrgetter("id"))
