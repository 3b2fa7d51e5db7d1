"""Links between issues, their types, and links to the web."""

from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Call, assign
from ...core.urls import is_web_url
from ..errors import BadFields, BadRequest, NotFound, Unauthorized, found
from ..models import Change, Issue, Link, LinkType, RemoteLink
from . import access, exposure, history, ids, vocabulary, webhooks
from .resources import about


def find_type(call: Call, id_or_name: object) -> LinkType:
    """Jira also takes the words that a link reads with."""
    types, wanted = vocabulary.every(call, LinkType), str(id_or_name).lower()
    worded = (one for one in types if wanted in (one.inward.lower(), one.outward.lower()))
    return found(
        vocabulary.pick(types, wanted) or next(worded, None), f"No issue link type with name '{id_or_name}' found."
    )


def save_type(call: Call, held: LinkType | None, name: str, inward: str, outward: str) -> LinkType:
    call.effect(WRITE | PUBLISH, resource=held.name if held else name)
    access.site_admin(call)
    if not (inward.strip() and outward.strip()):
        raise BadRequest("The inward and outward descriptions of the issue link type must not be empty.")
    vocabulary.check_name(vocabulary.every(call, LinkType), held, name, "issue link type")
    if held is None:
        return vocabulary.add(call, LinkType, name, inward=inward, outward=outward)
    assign(held, name=name, inward=inward, outward=outward)
    return held


def delete_type(call: Call, type: LinkType) -> LinkType:
    call.effect(WRITE | DESTRUCTIVE, resource=type.name)
    access.site_admin(call)
    call.delete(type)
    return type


def find(call: Call, id: str) -> Link:
    link, user = ids.row(call, Link, id), access.viewer(call)
    if not (link and access.sees(user, link.inward) and access.sees(user, link.outward)):
        raise NotFound(f"No issue link with id '{id}' exists.")
    return link


def create(call: Call, type: LinkType, inward: Issue, outward: Issue) -> Link:
    """A link that is there already is not made twice."""
    for issue in (inward, outward):
        call.effect(WRITE, **about(issue))
    _require_linker(call, inward)
    if inward is outward:
        raise BadRequest("You cannot link an issue to itself.")
    if held := call.first(select(Link).filter_by(type=type, inward=inward, outward=outward)):
        return held
    link = call.add(Link(id=ids.draw(call, "link"), type=type, inward=inward, outward=outward))
    _log(call, link, "to", "issuelink_created")
    return link


def delete(call: Call, link: Link) -> Link:
    call.effect(WRITE | DESTRUCTIVE, **about(link.inward, link.type.outward, link.outward.key))
    call.effect(WRITE, **about(link.outward))
    _require_linker(call, link.inward)
    _log(call, link, "from", "issuelink_deleted")
    call.delete(link)
    return link


def _require_linker(call: Call, issue: Issue) -> None:
    if not access.may(access.viewer(call), issue.project, "LINK_ISSUES"):
        raise Unauthorized(f"No Link Issue Permission for issue '{issue.key}'")


def _log(call: Call, link: Link, side: str, event: str) -> None:
    type = link.type
    for issue, words, other in ((link.inward, type.outward, link.outward), (link.outward, type.inward, link.inward)):
        values = {f"{side}_id": other.key, f"{side}_text": f"This issue {words} {other.key}"}
        history.log(call, issue, [Change(field="issuelinks", label="Link", **values)])
    named = {"id": type.id, "name": type.name, "outwardName": type.outward, "inwardName": type.inward}
    ends = {"sourceIssueId": link.inward.id, "destinationIssueId": link.outward.id}
    webhooks.tell(call, event, None, issueLink={"id": link.id, **ends, "issueLinkType": named, "systemLink": False})


def save_remote(call: Call, issue: Issue, held: RemoteLink | None, url: str, title: str, **more: Any) -> RemoteLink:
    """What is not given is emptied."""
    exposure.state(call, issue.browsed, about(issue))
    access.require(call, issue.project, "LINK_ISSUES", "link issues")
    errors = {} if title.strip() else {"title": "'title' is required."}
    if not is_web_url(url):
        errors["url"] = f"Invalid 'url': '{url}'." if url else "'url' is required."
    if errors:
        raise BadFields(**errors)
    former = held and _said(held.title)
    link = held or call.add(RemoteLink(id=ids.draw(call, "remote link"), issue=issue))
    assign(link, url=url, title=title, **{name: more.get(name) for name in ("global_id", "summary", "relation")})
    assign(link, **{name: more.get(name) or {} for name in ("application", "icon", "status")})
    sides = {"from_id": held and str(held.id), "from_text": former, "to_id": str(link.id), "to_text": _said(title)}
    history.log(call, issue, [Change(field="RemoteIssueLink", **sides)])
    return link


def delete_remote(call: Call, link: RemoteLink) -> RemoteLink:
    call.effect(WRITE | DESTRUCTIVE, **about(link.issue, link.title))
    access.require(call, link.issue.project, "LINK_ISSUES", "link issues")
    history.log(call, link.issue, [Change(field="RemoteIssueLink", from_id=str(link.id), from_text=_said(link.title))])
    call.delete(link)
    return link


def _said(title: str) -> str:
    return f'This issue links to "{title} (Web Link)"'
