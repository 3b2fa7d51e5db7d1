"""Customer requests."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import or_, select

from ....core import PERMISSION, PUBLISH, Call
from ...declaration import REQUEST, api
from ...dialect import DESKS
from ...domain import access, attachments, desks, documents, fields, ids, issues, jql, transitions, vocabulary
from ...errors import BadRequest
from ...models import Issue, Status, User
from ...paging import narrow
from ...scopes import READ_DESK, WRITE_DESK
from .. import forms, views
from ..formats import Names, link
from . import conversation
from .desks import get_request_type, render_desk
from .formats import Window, date, links, person


def _status(status: Status, since: datetime) -> dict[str, Any]:
    return {
        "status": status.name,
        "statusCategory": vocabulary.CATEGORIES[status.category][1].upper(),
        "statusDate": date(since),
    }


def _statuses(call: Call, issue: Issue) -> list[dict[str, Any]]:
    """The latest first."""
    moves = [(item, log.created) for log in issue.changelogs for item in log.items if item.field == "status"]
    steps = [
        (moves[0][0].from_id if moves else issue.status.id, issue.created),
        *((item.to_id, at) for item, at in moves),
    ]
    return [_status(call.db.get_one(Status, ids.number(id)), at) for id, at in reversed(steps)]


def render_request(call: Call, issue: Issue, expand: Names = ()) -> dict[str, Any]:
    type, known = issue.request_type, fields.every(call)
    form = tuple(type.form) if type else desks.FORM
    shown = views.show(call, issue, views.view(call, form, (), ""))["fields"]
    values = [{"fieldId": id, "label": known[id].name, "value": shown.get(id)} for id in form]
    for one in values:
        if one["fieldId"] == "description":
            one["renderedValue"] = {"html": documents.as_html(issue.description or "")}
    parts: dict[str, tuple[str, Callable[[], Any]]] = {
        "participant": ("participants", lambda: _participants(call, issue, Window())),
        "status": ("status", lambda: Window().of(call, _statuses(call, issue))),
        "requestType": ("requestType", lambda: type),
        "serviceDesk": ("serviceDesk", lambda: render_desk(call, issue.project)),
        "comment": ("comments", lambda: conversation.list_comments(call, issue.key, Window())),
        "attachment": ("attachments", lambda: conversation.list_attachments(call, issue.key, Window())),
    }
    return {
        "_expands": [name for name in parts if name not in expand],
        "issueId": str(issue.id),
        "issueKey": issue.key,
        "summary": issue.summary,
        **({"requestTypeId": str(type.id)} if type else {}),
        "serviceDeskId": str(issue.project.id),
        "createdDate": date(issue.created),
        "reporter": person(call, issue.reporter),
        "requestFieldValues": values,
        "currentStatus": _statuses(call, issue)[0],
        **{key: make() for name, (key, make) in parts.items() if name in expand},
        **links(
            call,
            f"request/{issue.id}",
            jiraRest=link(call, f"issue/{issue.id}"),
            web=f"{call.base_url}/servicedesk/customer/portal/{issue.project.id}/{issue.key}",
        ),
    }


def _customers(call: Call, given: list[str]) -> list[User]:
    """By account id or by address."""
    found = [call.first(select(User).where(or_(User.id == one, User.email == one))) for one in given]
    if None in found:
        raise BadRequest(f"The user '{given[found.index(None)]}' does not exist.")
    return [user for user in found if user]


def _participants(call: Call, issue: Issue, window: Window) -> dict[str, Any]:
    return window.of(call, issue.participants, lambda user: person(call, user))


@api.post(f"{DESKS}/request", id="createCustomerRequest", scope=WRITE_DESK, effect=PUBLISH, status=201)
def create_request(
    call: Call,
    service_desk_id: str | int,
    request_type_id: str | int,
    request_field_values: dict[str, Any],
    raise_on_behalf_of: str | None = None,
    request_participants: list[str] | None = None,
) -> dict[str, Any]:
    type = get_request_type(call, str(service_desk_id), str(request_type_id))
    given, desk = {"issuetype": {"id": type.issuetype_id}} | request_field_values, type.project
    files = given.pop("attachment", [])
    if "issuetype" in request_field_values or not isinstance(files, list):
        raise BadRequest("The request type gives the issue type, and attachments are a list of temporary ids.")
    values = forms.read(call, forms.Form(given), ("issuetype", *type.form), desk)
    values |= {"request_type": type, "participants": list(dict.fromkeys(_customers(call, request_participants or [])))}
    if raise_on_behalf_of:
        desks.require_agent(call, desk)
        [values["reporter"]] = _customers(call, [raise_on_behalf_of])
    issue = issues.create(call, desk, values, portal=True)
    for id in files:
        attachments.add_held(call, issue, str(id))
    return render_request(call, issue)


@api.get(f"{DESKS}/request", id="getCustomerRequests", scope=READ_DESK)
def list_requests(
    call: Call,
    window: Window,
    search_term: str = "",
    request_ownership: Names = ("OWNED_REQUESTS", "PARTICIPATED_REQUESTS"),
    request_status: Literal["OPEN_REQUESTS", "CLOSED_REQUESTS", "ALL_REQUESTS"] = "ALL_REQUESTS",
    service_desk_id: str = "",
    request_type_id: int | None = None,
    expand: Names = (),
) -> dict[str, Any]:
    user = access.caller(call)
    own, joined = Issue.reporter_id == user.id, Issue.participants.any(id=user.id)
    ways = {
        "OWNED_REQUESTS": own,
        "PARTICIPATED_REQUESTS": joined,
        "ALL_REQUESTS": own | joined | jql.compile(call, "", user).where,
    }
    if not request_ownership or set(request_ownership) - ways.keys():
        raise BadRequest(f"The request ownership must be one of {', '.join(ways)}.")
    found = select(Issue).where(Issue.project.has(type="service_desk"), or_(*(ways[one] for one in request_ownership)))
    if request_status != "ALL_REQUESTS":
        found = found.where(Issue.resolution_id.is_(None) == (request_status == "OPEN_REQUESTS"))
    if service_desk_id:
        found = found.filter_by(project_id=desks.find(call, service_desk_id).id)
    if request_type_id:
        found = found.filter_by(request_type_id=request_type_id)
    found = narrow(found, search_term.strip("*"), Issue.summary).order_by(Issue.updated.desc(), Issue.id.desc())
    loaders = views.view(call, ("reporter", "status"), ("changelog",), "").loaders()
    return window.of(call, found.options(*loaders), lambda issue: render_request(call, issue, expand))


@api.get(REQUEST, id="getCustomerRequestByIdOrKey", scope=READ_DESK)
def get_request(call: Call, issue_id_or_key: str, expand: Names = ()) -> dict[str, Any]:
    return render_request(call, desks.find_request(call, issue_id_or_key), expand)


@api.get(f"{REQUEST}/status", id="getCustomerRequestStatus", scope=READ_DESK)
def list_statuses(call: Call, issue_id_or_key: str, window: Window) -> dict[str, Any]:
    return window.of(call, _statuses(call, desks.find_request(call, issue_id_or_key)))


@api.get(f"{REQUEST}/transition", id="getCustomerTransitions", scope=READ_DESK)
def list_transitions(call: Call, issue_id_or_key: str, window: Window) -> dict[str, Any]:
    found = transitions.available(call, desks.find_request(call, issue_id_or_key))
    return window.of(call, found, lambda one: {"id": str(one.number), "name": one.name})


@api.post(f"{REQUEST}/transition", id="performCustomerTransition", scope=WRITE_DESK, effect=PUBLISH, status=204)
def perform_transition(
    call: Call, issue_id_or_key: str, id: int, additional_comment: conversation.Remark | None = None
) -> Issue:
    issue, said = desks.find_request(call, issue_id_or_key), (additional_comment or {}).get("body")
    transitions.perform(call, issue, transitions.find(call, issue, id), {}, commented=bool(said))
    if said:
        conversation.add_comment(call, issue.key, said)
    return issue


@api.get(f"{REQUEST}/participant", id="getRequestParticipants", scope=READ_DESK)
def list_participants(call: Call, issue_id_or_key: str, window: Window) -> dict[str, Any]:
    return _participants(call, desks.find_request(call, issue_id_or_key), window)


@api.post(f"{REQUEST}/participant", id="addRequestParticipants", scope=WRITE_DESK, effect=PERMISSION | PUBLISH)
def add_participants(call: Call, issue_id_or_key: str, account_ids: list[str]) -> dict[str, Any]:
    issue = desks.find_request(call, issue_id_or_key)
    desks.set_participants(call, issue, [*issue.participants, *_customers(call, account_ids)])
    return _participants(call, issue, Window())


@api.delete(f"{REQUEST}/participant", id="removeRequestParticipants", scope=WRITE_DESK, effect=PERMISSION)
def remove_participants(call: Call, issue_id_or_key: str, account_ids: list[str]) -> dict[str, Any]:
    issue, gone = desks.find_request(call, issue_id_or_key), _customers(call, account_ids)
    desks.set_participants(call, issue, [user for user in issue.participants if user not in gone])
    return _participants(call, issue, Window())
