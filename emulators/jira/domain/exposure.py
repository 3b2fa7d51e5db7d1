"""What outsiders can read. Writing there is publishing, and so is opening what was closed."""

from sqlalchemy import or_, select, update

from ...core import PUBLISH, WRITE, Call, Effect
from ..models import Comment, Group, Issue, Note, Project, Role, User, Worklog
from . import access
from .resources import Details, about


def of_project(project: Project) -> bool:
    return project.shared or project.permission_scheme.admits_outsiders


def of_issue(issue: Issue) -> bool:
    customers = (issue.reporter, *issue.participants) if issue.project.type == "service_desk" else ()
    return any(user.outsider for user in customers) or _is_browsed(issue)


def _is_browsed(issue: Issue) -> bool:
    if issue.security is None:
        return of_project(issue.project)
    cleared = (issue.reporter, issue.assignee, *issue.security.members)
    return any(user and user.outsider and access.browses(user, issue.project) for user in cleared)


def of_note(model: type[Note], issue: Issue, internal: bool, role: Role | None, group: Group | None) -> bool:
    project = issue.project
    if not (issue.public if model is Comment else issue.browsed) or (internal and not project.shared):
        return False
    if role:
        return any(
            user.outsider and access.in_role(user, project, role.id) for user in (project.lead, *project.members)
        )
    return group is None or any(user.outsider for user in group.members)


def state(call: Call, public: bool, details: Details, effect: Effect = WRITE) -> None:
    call.effect(WRITE | effect | PUBLISH if public else WRITE | effect, **details)


def settle(call: Call, issue: Issue) -> None:
    """After a change that may have opened or closed an issue."""
    public = of_issue(issue)
    browsed = public and _is_browsed(issue)
    if (public, browsed) != (issue.public, issue.browsed):
        if public > issue.public or browsed > issue.browsed:
            call.effect(PUBLISH, **about(issue))
        issue.public, issue.browsed = public, browsed
        if issue.comments or issue.worklogs:
            settle_notes(issue)


def settle_notes(issue: Issue) -> None:
    notes: list[Note] = [*issue.comments, *issue.worklogs]
    for note in notes:
        note.public = of_note(type(note), issue, note.internal, note.role, note.group)


def settle_project(call: Call, project: Project) -> None:
    """After a change to who is let into a project."""
    project.members = list(dict.fromkeys(user for actor in project.actors for user in actor.people))
    project.shared = any(user.outsider for user in (project.lead, *project.members))
    outside = Issue.reporter.has(User.role == "outsider") | Issue.participants.any(User.role == "outsider")
    special = or_(Issue.security_id.is_not(None), outside)
    here = select(Issue.id).filter_by(project_id=project.id)
    public = of_project(project)
    turned = update(Issue).where(Issue.id.in_(here), ~special, Issue.public != public)
    call.db.execute(turned.values(public=public, browsed=public))
    for issue in call.all(select(Issue).where(Issue.id.in_(here), special)):
        issue.public, issue.browsed = of_issue(issue), _is_browsed(issue)
    for model in (Comment, Worklog):
        notes = model.issue_id.in_(here)
        open = model.issue.has(Issue.public if model is Comment else Issue.browsed) & (~model.internal | project.shared)
        call.db.execute(update(model).where(notes, model.public != open).values(public=open))
        restricted = select(model).where(notes, model.role_id.is_not(None) | model.group_id.is_not(None))
        for note in call.all(restricted.execution_options(populate_existing=True)):
            note.public = of_note(model, note.issue, note.internal, note.role, note.group)
