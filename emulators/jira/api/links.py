"""Links between issues, their types, and remote links."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, select
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PUBLISH, Answer, Bundle, Call
from ..declaration import ISSUE, REST, api
from ..domain import access, ids, issues, links, vocabulary
from ..errors import NotFound, found
from ..models import Issue, Link, LinkType, RemoteLink
from ..scopes import CONFIGURE, READ_WORK, WRITE_WORK
from . import comments
from .formats import link, named, present, relative

_TYPE = f"{REST}/issueLinkType/{{issueLinkTypeId}}"
_REMOTE = f"{ISSUE}/remotelink"


class Icon(TypedDict, total=False):
    url16x16: str
    title: str
    link: str


class Status(TypedDict, total=False):
    resolved: bool
    icon: Icon


class Target(TypedDict, total=False):
    url: str
    title: str
    summary: str | None
    icon: Icon | None
    status: Status | None


class Application(TypedDict, total=False):
    type: str
    name: str


@dataclass
class Remote(Bundle):
    object: Target | None = None
    global_id: str | None = None
    relationship: str | None = None
    application: Application | None = None

    def save(self, call: Call, issue: Issue, held: RemoteLink | None) -> RemoteLink:
        target: dict[str, Any] = {"url": "", "title": "", **(self.object or {})}
        more: dict[str, Any] = {
            "global_id": self.global_id,
            "relation": self.relationship,
            "application": self.application,
        }
        return links.save_remote(call, issue, held, **target, **more)


@api.renders(LinkType)
def render_link_type(call: Call, type: LinkType) -> dict[str, Any]:
    self = link(call, f"issueLinkType/{type.id}")
    return {"id": str(type.id), "name": type.name, "inward": type.inward, "outward": type.outward, "self": self}


def _render(call: Call, one: Link, **ends: Issue) -> dict[str, Any]:
    body = {"id": str(one.id), "self": link(call, f"issueLink/{one.id}"), "type": one.type}
    return body | {side: relative(call, issue) for side, issue in ends.items()}


def of_issue(call: Call, issue: Issue) -> list[dict[str, Any]]:
    """Each with its other end alone."""
    ends = [(one, "outwardIssue", one.outward) for one in issue.links_out]
    ends += [(one, "inwardIssue", one.inward) for one in issue.links_in]
    return [_render(call, one, **{side: other}) for one, side, other in ends if access.sees(access.viewer(call), other)]


def _end(call: Call, given: Any) -> Issue:
    return issues.find(call, named(given, "key", "id") or "")


def add_to(call: Call, issue: Issue, given: dict[str, Any]) -> None:
    """As an edit has it under `update.issuelinks`."""
    type = links.find_type(call, named(given.get("type"), "id", "name"))
    if "inwardIssue" in given:
        links.create(call, type, _end(call, given["inwardIssue"]), issue)
    else:
        links.create(call, type, issue, _end(call, given.get("outwardIssue")))


@api.post(f"{REST}/issueLink", id="linkIssues", scope=WRITE_WORK, effect=PUBLISH, status=201)
def link_issues(
    call: Call,
    type: dict[str, Any],
    inward_issue: dict[str, Any],
    outward_issue: dict[str, Any],
    comment: dict[str, Any] | None = None,
) -> Answer:
    inward, outward = _end(call, inward_issue), _end(call, outward_issue)
    made = links.create(call, links.find_type(call, named(type, "id", "name")), inward, outward)
    if comment:
        comments.apply(call, inward, "add", comment)
    return Answer(None, 201, {"Location": link(call, f"issueLink/{made.id}")})


@api.get(f"{REST}/issueLink/{{linkId}}", id="getIssueLink", scope=READ_WORK)
def get_link(call: Call, link_id: str) -> dict[str, Any]:
    found = links.find(call, link_id)
    return _render(call, found, inwardIssue=found.inward, outwardIssue=found.outward)


@api.delete(f"{REST}/issueLink/{{linkId}}", id="deleteIssueLink", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_link(call: Call, link_id: str) -> Link:
    return links.delete(call, links.find(call, link_id))


@api.get(f"{REST}/issueLinkType", id="getIssueLinkTypes", scope=READ_WORK)
def list_link_types(call: Call) -> dict[str, Any]:
    return {"issueLinkTypes": vocabulary.every(call, LinkType) if access.viewer(call) else []}


@api.get(_TYPE, id="getIssueLinkType", scope=READ_WORK)
def get_link_type(call: Call, issue_link_type_id: str) -> LinkType:
    if not (access.viewer(call) and (type := ids.row(call, LinkType, issue_link_type_id))):
        raise NotFound(f"No issue link type with id '{issue_link_type_id}' found.")
    return type


@api.post(f"{REST}/issueLinkType", id="createIssueLinkType", scope=CONFIGURE, effect=PUBLISH, status=201)
def create_link_type(call: Call, name: str = "", inward: str = "", outward: str = "") -> LinkType:
    return links.save_type(call, None, name, inward, outward)


@api.put(_TYPE, id="updateIssueLinkType", scope=CONFIGURE, effect=PUBLISH)
def update_link_type(
    call: Call, issue_link_type_id: str, name: str = "", inward: str = "", outward: str = ""
) -> LinkType:
    held = get_link_type(call, issue_link_type_id)
    return links.save_type(call, held, name or held.name, inward or held.inward, outward or held.outward)


@api.delete(_TYPE, id="deleteIssueLinkType", scope=CONFIGURE, effect=DESTRUCTIVE, status=204)
def delete_link_type(call: Call, issue_link_type_id: str) -> LinkType:
    return links.delete_type(call, get_link_type(call, issue_link_type_id))


def _identity(call: Call, remote: RemoteLink) -> dict[str, Any]:
    return {"id": remote.id, "self": link(call, f"issue/{remote.issue.key}/remotelink/{remote.id}")}


@api.renders(RemoteLink)
def render_remote_link(call: Call, remote: RemoteLink) -> dict[str, Any]:
    target = present(url=remote.url, title=remote.title, summary=remote.summary)
    return _identity(call, remote) | {
        **present(globalId=remote.global_id, relationship=remote.relation),
        "application": remote.application,
        "object": target | {"icon": remote.icon, "status": {"icon": {}} | remote.status},
    }


def _remotes(issue: Issue, **values: object) -> Select[RemoteLink]:
    return select(RemoteLink).filter_by(issue_id=issue.id, **values).order_by(RemoteLink.id)


def _find(call: Call, issue_id_or_key: str, **values: object) -> RemoteLink:
    return found(
        call.first(_remotes(issues.find(call, issue_id_or_key), **values)), "The remote issue link does not exist."
    )


@api.get(_REMOTE, id="getRemoteIssueLinks", scope=READ_WORK)
def list_remote_links(call: Call, issue_id_or_key: str, global_id: str = "") -> Sequence[RemoteLink] | RemoteLink:
    if global_id:
        return _find(call, issue_id_or_key, global_id=global_id)
    return call.all(_remotes(issues.find(call, issue_id_or_key)))


@api.get(f"{_REMOTE}/{{linkId}}", id="getRemoteIssueLinkById", scope=READ_WORK)
def get_remote_link(call: Call, issue_id_or_key: str, link_id: str) -> RemoteLink:
    return _find(call, issue_id_or_key, id=ids.number(link_id))


@api.post(_REMOTE, id="createOrUpdateRemoteIssueLink", scope=WRITE_WORK, effect=PUBLISH, status=201)
def save_remote_link(call: Call, issue_id_or_key: str, remote: Remote) -> Answer:
    issue = issues.find(call, issue_id_or_key)
    held = call.first(_remotes(issue, global_id=remote.global_id)) if remote.global_id else None
    return Answer(_identity(call, remote.save(call, issue, held)), 200 if held else 201)


@api.put(f"{_REMOTE}/{{linkId}}", id="updateRemoteIssueLink", scope=WRITE_WORK, effect=PUBLISH, status=204)
def update_remote_link(call: Call, issue_id_or_key: str, link_id: str, remote: Remote) -> RemoteLink:
    held = get_remote_link(call, issue_id_or_key, link_id)
    return remote.save(call, held.issue, held)


@api.delete(f"{_REMOTE}/{{linkId}}", id="deleteRemoteIssueLinkById", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_remote_link(call: Call, issue_id_or_key: str, link_id: str) -> RemoteLink:
    return links.delete_remote(call, get_remote_link(call, issue_id_or_key, link_id))


@api.delete(_REMOTE, id="deleteRemoteIssueLinkByGlobalId", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_remote_link_by_global_id(call: Call, issue_id_or_key: str, global_id: str) -> RemoteLink:
    return links.delete_remote(call, _find(call, issue_id_or_key, global_id=global_id))
