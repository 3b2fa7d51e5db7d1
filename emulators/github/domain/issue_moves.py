"""Taking an issue out of its repository: for good, or into another."""

from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call
from ..errors import Error, Forbidden
from ..models import Comment, Issue, IssueEvent, Reaction, Repository
from . import access, events, issues, labels, milestones, relations, timeline
from .access import Role


def delete(call: Call, issue: Issue) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=issue.full_name)
    access.require_to_change(call, issue.repository, Role.ADMIN, Forbidden)
    events.emit_for(call, issue, "deleted")
    related = relations.neighbours(call, issue)
    issues.count(issue, -1)
    call.delete(issue)
    relations.recount(call, *related)


def transfer(call: Call, issue: Issue, to: Repository, *, create_labels: bool = False) -> Issue:
    """Its labels and its milestone go with it where the other repository has those of the same names."""
    former, number = issue.repository, to.last_number + 1
    call.effect(WRITE | DESTRUCTIVE, resource=issue.full_name)
    call.effect(access.writing(to), resource=f"{to.full_name}#{number}")
    for repository in (former, to):
        access.require_to_change(call, repository, Role.WRITE, Forbidden)
    if to is former or to.owner is not former.owner:
        raise Error(422, "New repository must be another one, with the same owner as the current repository")
    if former.private and not to.private:
        raise Error(422, "Old issue cannot be transferred from private repository to public repository")
    if not to.has_issues:
        raise Error(422, "New repository must have issues enabled")
    events.emit_for(call, issue, "transferred", changes={"new_repository": to})
    issues.count(issue, -1)
    kept = [label for label in issue.labels if create_labels or labels.named(call, to, label.name)]
    issue.labels = [
        labels.named(call, to, one.name) or labels.create(call, to, one.name, one.color, one.description)
        for one in kept
    ]
    issue.milestone = issue.milestone and milestones.named(call, to, issue.milestone.title)
    issue.assignees = [user for user in issue.assignees if issues.assignable(call, to, user.login)]
    for reaction in call.all(select(Reaction).filter_by(issue_id=issue.id)):
        reaction.repository, reaction.subject = to, reaction.subject.replace(f"#{issue.number}", f"#{number}")
    for comment in call.all(select(Comment).filter_by(issue_id=issue.id)):
        comment.repository = to
    for event in call.all(select(IssueEvent).filter_by(issue_id=issue.id)):
        event.repository_id = to.id
    issue.repository, issue.number, issue.pinned, issue.updated_at, to.last_number = to, number, False, call.now, number
    issues.count(issue, 1)
    timeline.record(call, issue, "transferred")
    return issue
