"""Service desks, their request types and their queues."""

from typing import Any

from sqlalchemy import Select, select

from ....core import PUBLISH, Call
from ...declaration import DESK, api
from ...dialect import DESKS
from ...domain import access, attachments, desks, ids, jql, vocabulary
from ...errors import BadRequest, found
from ...models import Issue, Project, Queue, RequestType
from ...paging import narrow
from ...scopes import MANAGE_PROJECT, READ_DESK, WRITE_DESK
from ...uploads import Upload
from .. import screens, views
from .formats import Window, links

_TYPE = f"{DESK}/requesttype/{{requestTypeId}}"
_QUEUE = f"{DESK}/queue/{{queueId}}"
_COLUMNS = ("issuetype", "issuekey", "summary", "reporter", "assignee", "status", "created")


def render_desk(call: Call, desk: Project) -> dict[str, Any]:
    """It has its project's id."""
    named = {"id": str(desk.id), "projectId": str(desk.id), "projectName": desk.name, "projectKey": desk.key}
    return named | links(call, f"servicedesk/{desk.id}")


@api.renders(RequestType)
def render_request_type(call: Call, type: RequestType) -> dict[str, Any]:
    return {
        "id": str(type.id),
        "name": type.name,
        "description": type.description,
        "helpText": "",
        "issueTypeId": str(type.issuetype.id),
        **dict.fromkeys(("serviceDeskId", "portalId"), str(type.project.id)),
        "groupIds": [],
        **links(call, f"servicedesk/{type.project.id}/requesttype/{type.id}"),
    }


@api.get(f"{DESKS}/servicedesk", id="getServiceDesks", scope=READ_DESK)
def list_desks(call: Call, window: Window) -> dict[str, Any]:
    return window.of(call, desks.every(call), lambda desk: render_desk(call, desk))


@api.get(DESK, id="getServiceDeskById", scope=READ_DESK)
def get_desk(call: Call, service_desk_id: str) -> dict[str, Any]:
    return render_desk(call, desks.find(call, service_desk_id))


@api.get(f"{DESK}/requesttype", id="getRequestTypes", scope=READ_DESK)
def list_request_types(call: Call, service_desk_id: str, window: Window, search_query: str = "") -> dict[str, Any]:
    found = desks.types_of(desks.find(call, service_desk_id))
    return window.of(call, narrow(found, search_query, RequestType.name, RequestType.description))


@api.get(_TYPE, id="getRequestTypeById", scope=READ_DESK)
def get_request_type(call: Call, service_desk_id: str, request_type_id: str) -> RequestType:
    query = desks.types_of(desks.find(call, service_desk_id)).filter_by(id=ids.number(request_type_id))
    return found(call.first(query), "The request type you are trying to view does not exist.")


@api.post(f"{DESK}/requesttype", id="createRequestType", scope=MANAGE_PROJECT, effect=PUBLISH)
def create_request_type(
    call: Call, service_desk_id: str, issue_type_id: str | int, name: str = "", description: str = ""
) -> RequestType:
    desk = desks.find(call, service_desk_id)
    if (issuetype := vocabulary.pick(desk.issuetypes, issue_type_id)) is None or issuetype.subtask:
        raise BadRequest("The issue type is not one of this service desk's.")
    return desks.add_type(call, desk, name, issuetype, description)


@api.get(f"{_TYPE}/field", id="getRequestTypeFields", scope=READ_DESK)
def list_request_fields(call: Call, service_desk_id: str, request_type_id: str) -> dict[str, Any]:
    type = get_request_type(call, service_desk_id, request_type_id)
    described = [
        {
            "fieldId": id,
            "name": field["name"],
            "description": "",
            "required": field["required"],
            "defaultValues": [],
            "validValues": [
                {"value": str(one.id), "label": one.name, "children": []} for one in field.get("allowedValues", ())
            ],
            "jiraSchema": field["schema"],
            "visible": True,
        }
        for id, field in screens.describe(call, tuple(type.form), type.project, type.issuetype).items()
    ]
    agent = access.works_on(access.viewer(call), type.project)
    return {"requestTypeFields": described, "canRaiseOnBehalfOf": agent, "canAddRequestParticipants": True}


@api.post(f"{DESK}/attachTemporaryFile", id="attachTemporaryFile", scope=WRITE_DESK, status=201)
def hold_files(call: Call, service_desk_id: str, file: list[Upload]) -> dict[str, Any]:
    desks.find(call, service_desk_id)
    held = [attachments.hold(call, one) for one in file]
    return {"temporaryAttachments": [{"temporaryAttachmentId": one.id, "fileName": one.filename} for one in held]}


def _queues(call: Call, service_desk_id: str) -> Select[Queue]:
    desks.require_agent(call, desk := desks.find(call, service_desk_id))
    return select(Queue).filter_by(project_id=desk.id).order_by(Queue.id)


def _queue(call: Call, service_desk_id: str, queue_id: str) -> Queue:
    queue = call.first(_queues(call, service_desk_id).filter_by(id=ids.number(queue_id)))
    return found(queue, "The queue you are trying to view does not exist.")


def _waiting(call: Call, queue: Queue) -> Select[Issue]:
    search = jql.compile(call, queue.jql, access.viewer(call))
    return select(Issue).where(search.where, Issue.project_id == queue.project_id).order_by(*search.ordering())


def _render_queue(call: Call, queue: Queue, counted: bool) -> dict[str, Any]:
    body = {"id": str(queue.id), "name": queue.name, "jql": queue.jql, "fields": _COLUMNS}
    waiting = {"issueCount": call.count(_waiting(call, queue))} if counted else {}
    return body | waiting | links(call, f"servicedesk/{queue.project_id}/queue/{queue.id}")


@api.get(f"{DESK}/queue", id="getQueues", scope=READ_DESK)
def list_queues(call: Call, service_desk_id: str, window: Window, include_count: bool = False) -> dict[str, Any]:
    return window.of(call, _queues(call, service_desk_id), lambda queue: _render_queue(call, queue, include_count))


@api.get(_QUEUE, id="getQueue", scope=READ_DESK)
def get_queue(call: Call, service_desk_id: str, queue_id: str, include_count: bool = False) -> dict[str, Any]:
    return _render_queue(call, _queue(call, service_desk_id, queue_id), include_count)


@api.get(f"{_QUEUE}/issue", id="getIssuesInQueue", scope=READ_DESK)
def list_queue_issues(call: Call, service_desk_id: str, queue_id: str, window: Window) -> dict[str, Any]:
    view = views.view(call, _COLUMNS, (), "")
    found = _waiting(call, _queue(call, service_desk_id, queue_id)).options(*view.loaders())
    return window.of(call, found, lambda issue: views.show(call, issue, view))
