"""Comments on issues."""

from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, WRITE, Call, assign
from ..errors import BadFields, BadRequest, NotFound
from ..models import Comment, Issue
from . import access, history, ids, webhooks
from .documents import Document


def visible(call: Call, issue: Issue) -> Select[Comment]:
    comments = select(Comment).filter_by(issue_id=issue.id)
    return comments if access.works_on(access.caller(call), issue.project) else comments.filter_by(internal=False)


def find(call: Call, issue: Issue, id: str) -> Comment:
    if (comment := call.first(visible(call, issue).filter_by(id=ids.number(id)))) is None:
        raise NotFound(f"Can not find a comment for the id: {id}.")
    return comment


def add(call: Call, issue: Issue, body: Document | None, *, internal: bool = False) -> Comment:
    access.state_write(call, issue.project, issue.key, internal=internal)
    user = access.signed_in(call)
    if not access.browses(user, issue.project):
        raise BadRequest(f"{user.name}, you do not have the permission to comment on this issue.")
    values = _content(call, issue, body, internal)
    comment = call.add(
        Comment(id=call.ids.number("comment", 9999), issue=issue, author=user, created=call.now, **values)
    )
    history.touch(call, issue)
    webhooks.comment_event(call, comment, "comment_created")
    return comment


def update(call: Call, comment: Comment, body: Document | None, *, internal: bool | None = None) -> Comment:
    internal = comment.internal if internal is None else internal
    access.state_write(call, comment.issue.project, comment.issue.key, internal=internal)
    _check_owner(call, comment, "edit")
    assign(comment, **_content(call, comment.issue, body, internal))
    history.touch(call, comment.issue)
    webhooks.comment_event(call, comment, "comment_updated")
    return comment


def delete(call: Call, comment: Comment) -> Comment:
    call.effect(WRITE | DESTRUCTIVE, resource=f"{comment.issue.key} comment {comment.id}")
    _check_owner(call, comment, "delete")
    history.touch(call, comment.issue)
    webhooks.comment_event(call, comment, "comment_deleted")
    call.delete(comment)
    return comment


def _content(call: Call, issue: Issue, body: Document | None, internal: bool) -> dict[str, object]:
    """The columns that adding and editing both write."""
    user = access.signed_in(call)
    if body is None:
        raise BadFields(comment="Comment body can not be empty!")
    if internal and not access.works_on(user, issue.project):
        raise BadRequest(f"{user.name}, you do not have the permission to add an internal comment.")
    return {
        "body": body.source,
        "text": body.text,
        "internal": internal,
        "public": access.exposes(issue.project, internal=internal),
        "update_author": user,
        "updated": call.now,
    }


def _check_owner(call: Call, comment: Comment, verb: str) -> None:
    user = access.signed_in(call)
    if comment.author is not user and not access.administers(user, comment.issue.project):
        raise BadRequest(f"You do not have the permission to {verb} this comment.")
