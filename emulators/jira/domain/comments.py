"""Comments on issues."""

from ...core import DESTRUCTIVE, WRITE, Call, assign
from ..errors import BadFields, BadRequest, NotFound
from ..models import Comment, Issue
from . import access, exposure, history, ids, notes, webhooks
from .documents import Document
from .notes import EVERYONE, Audience
from .resources import about


def find(call: Call, issue: Issue | None, id: str) -> Comment:
    """On this issue, or on any that the caller sees."""
    comment, user = ids.row(call, Comment, id), access.viewer(call)
    within = comment and (comment.issue is issue if issue else access.sees(user, comment.issue))
    if not (comment and within and access.reads(user, comment)):
        raise NotFound(f"Can not find a comment for the id: {id}.")
    return comment


def add(call: Call, issue: Issue, body: Document | None, audience: Audience = EVERYONE) -> Comment:
    exposure.state(call, exposure.of_note(Comment, issue, *audience), about(issue))
    user = access.caller(call)
    if not (access.may(user, issue.project, "ADD_COMMENTS") or access.is_customer(user, issue)):
        raise BadRequest(f"{user.name}, you do not have the permission to comment on this issue.")
    values = notes.columns(call, Comment, issue, _required(body), audience)
    comment = call.add(Comment(id=ids.draw(call, "comment"), issue=issue, author=user, created=call.now, **values))
    history.touch(call, issue)
    webhooks.tell_of_comment(call, "comment_created", comment)
    return comment


def update(call: Call, comment: Comment, body: Document | None, audience: Audience) -> Comment:
    notes.begin_edit(call, comment, audience)
    assign(comment, **notes.columns(call, Comment, comment.issue, _required(body), audience))
    history.touch(call, comment.issue)
    webhooks.tell_of_comment(call, "comment_updated", comment)
    return comment


def delete(call: Call, comment: Comment) -> Comment:
    call.effect(WRITE | DESTRUCTIVE, **about(comment.issue, "comment", comment.id))
    notes.require_author(call, comment, "delete")
    history.touch(call, comment.issue)
    webhooks.tell_of_comment(call, "comment_deleted", comment)
    call.delete(comment)
    return comment


def _required(body: Document | None) -> Document:
    if body is None:
        raise BadFields(comment="Comment body can not be empty!")
    return body
