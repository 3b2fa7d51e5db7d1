"""Service desks. Every issue of one is a request, which its reporter and participants follow in the portal."""

from collections.abc import Sequence

from sqlalchemy import Select, select

from ...core import PERMISSION, PUBLISH, WRITE, Call
from ..errors import Forbidden, NotFound, found
from ..models import Issue, IssueType, Project, Queue, RequestType, User
from . import access, exposure, history, ids, issues, jql, vocabulary
from .resources import about

FORM = ("summary", "description")
_QUEUES = {
    "All open": "resolution = Unresolved",
    "Assigned to me": "resolution = Unresolved AND assignee = currentUser()",
    "Unassigned": "resolution = Unresolved AND assignee IS EMPTY",
}


def every(call: Call) -> Select[Project]:
    """A portal is open to anybody with an account."""
    access.caller(call)
    return select(Project).filter_by(type="service_desk").order_by(Project.id)


def find(call: Call, id_or_key: str) -> Project:
    named = (Project.id == ids.number(id_or_key)) | (Project.key == id_or_key.upper())
    return found(call.first(every(call).where(named)), "The service desk you are trying to view does not exist.")


def require_agent(call: Call, desk: Project) -> None:
    if not access.works_on(access.caller(call), desk):
        raise Forbidden("You don't have permission to access this service desk as an agent.")


def types_of(desk: Project) -> Select[RequestType]:
    return select(RequestType).filter_by(project_id=desk.id).order_by(RequestType.id)


def default_type(call: Call, project: Project, issuetype: IssueType) -> RequestType | None:
    return fitting(call.all(types_of(project)), issuetype) if project.type == "service_desk" else None


def fitting(types: Sequence[RequestType], issuetype: IssueType) -> RequestType | None:
    """For a request that did not come through the portal."""
    return min(types, key=lambda one: one.issuetype is not issuetype, default=None)


def add_type(
    call: Call, desk: Project, name: str, issuetype: IssueType, description: str = "", form: Sequence[str] = FORM
) -> RequestType:
    call.effect(WRITE | PUBLISH, **about(desk, name))
    access.require(call, desk, "ADMINISTER_PROJECTS", "administer this service desk")
    vocabulary.check_name(call.all(types_of(desk)), None, name, "request type")
    values = {"name": name, "issuetype": issuetype, "description": description, "form": list(form)}
    return call.add(RequestType(id=call.ids.number("request type"), project=desk, **values))


def add_queue(call: Call, desk: Project, name: str, query: str) -> Queue:
    jql.compile(call, query, access.viewer(call))
    return call.add(Queue(id=call.ids.number("queue"), project=desk, name=name, jql=query))


def furnish(call: Call, desk: Project) -> None:
    """Give it the usual request type and queues, unless it has its own."""
    if not call.first(types_of(desk)):
        add_type(call, desk, "Get help", desk.usual_issuetype)
    if not call.first(select(Queue).filter_by(project_id=desk.id)):
        for name, query in _QUEUES.items():
            query = f'project = "{desk.key}" AND {query} ORDER BY created ASC'
            call.add(Queue(id=call.ids.number("queue"), project=desk, name=name, jql=query))


def find_request(call: Call, id_or_key: str) -> Issue:
    user, issue = access.caller(call), issues.named(call, id_or_key)
    if not (
        issue and issue.project.type == "service_desk" and (access.sees(user, issue) or access.is_customer(user, issue))
    ):
        raise NotFound("The request you are trying to view does not exist, or you do not have permission to view it.")
    return issue


def set_participants(call: Call, issue: Issue, users: Sequence[User]) -> Issue:
    opens = any(user.outsider and user not in issue.participants for user in users)
    exposure.state(call, opens, about(issue), PERMISSION)
    if access.caller(call) is not issue.reporter:
        require_agent(call, issue.project)
    issues.change(call, issue, {"participants": [user for user in dict.fromkeys(users) if user is not issue.reporter]})
    history.touch(call, issue)
    return issue
