"""Comments."""

from typing import Any

from sqlalchemy.orm import joinedload

from ...core import DESTRUCTIVE, PUBLISH, Call, Unsupported
from ..declaration import ISSUE, api
from ..domain import comments, documents, issues
from ..domain.documents import Document, adf
from ..errors import BadFields, BadRequest
from ..models import Comment, Issue
from ..paging import Page, paginate
from ..scopes import READ_WORK, WRITE_WORK
from .formats import Names, document, link, speaks_adf, time

_INTERNAL = "sd.public.comment"


@api.renders(Comment)
def render_comment(call: Call, comment: Comment) -> dict[str, Any]:
    return {
        "self": link(call, f"issue/{comment.issue_id}/comment/{comment.id}"),
        "id": str(comment.id),
        "author": comment.author,
        "body": document(call, comment.body),
        "updateAuthor": comment.update_author,
        "created": time(comment.created),
        "updated": time(comment.updated),
        "jsdPublic": not comment.internal,
        **_expansions(call, comment),
    }


def _expansions(call: Call, comment: Comment) -> dict[str, Any]:
    """Read from the call, since a handler returns the row itself."""
    expand, more = str(call.arguments.get("expand")), dict[str, Any]()
    if "renderedBody" in expand:
        more["renderedBody"] = documents.as_html(comment.body)
    if "properties" in expand:
        more["properties"] = [{"key": _INTERNAL, "value": {"internal": True}}] if comment.internal else []
    return more


def _body(call: Call, body: Any, visibility: Any) -> Document | None:
    if visibility:
        raise Unsupported("the visibility of a comment")
    if body is None:
        return None
    if not (adf.is_document(body) if speaks_adf(call) else isinstance(body, str)):
        raise BadFields(comment="Comment body is not valid!")
    return documents.read(body, "comment")


def _internal(properties: Any) -> bool | None:
    """Whether the properties make it an internal note; None if they don't say."""
    match properties:
        case None | []:
            return None
        case [{"key": "sd.public.comment", "value": {"internal": True | False | "true" | "false" as internal}}]:
            return internal in (True, "true")
    raise Unsupported(f"comment properties other than {_INTERNAL}")


def apply(call: Call, issue: Issue, verbs: list[dict[str, Any]]) -> None:
    """Do what an edit or a transition has under `update.comment`."""
    for verb, given in (pair for one in verbs for pair in one.items()):
        if verb not in ("add", "edit", "remove") or not isinstance(given, dict):
            raise BadFields(comment="A comment takes an object under one of 'add', 'edit' and 'remove'.")
        body, internal = _body(call, given.get("body"), given.get("visibility")), _internal(given.get("properties"))
        if verb == "add":
            comments.add(call, issue, body, internal=bool(internal))
        elif verb == "edit":
            comments.update(call, comments.find(call, issue, str(given.get("id"))), body, internal=internal)
        else:
            comments.delete(call, comments.find(call, issue, str(given.get("id"))))
    call.db.expire(issue, ["comments"])  # A webhook for the same call may have loaded them.


@api.get(f"{ISSUE}/comment", id="getComments", scope=READ_WORK)
def list_comments(
    call: Call, issue_id_or_key: str, page: Page, order_by: str = "created", expand: Names = ()
) -> dict[str, Any]:
    found = comments.visible(call, issues.find(call, issue_id_or_key))
    if order_by.lstrip("+- ") != "created":
        raise BadRequest(f"The field to order by should be one of [created]. Instead, it was: {order_by}.")
    order = (Comment.created.desc(), Comment.id.desc()) if order_by[0] == "-" else (Comment.created, Comment.id)
    return paginate(call, found.order_by(*order), page, page.size(100, 5000), "comments", joinedload(Comment.author))


@api.get(f"{ISSUE}/comment/{{id}}", id="getComment", scope=READ_WORK)
def get_comment(call: Call, issue_id_or_key: str, id: str, expand: Names = ()) -> Comment:
    return comments.find(call, issues.find(call, issue_id_or_key), id)


@api.post(f"{ISSUE}/comment", id="addComment", scope=WRITE_WORK, effect=PUBLISH, status=201)
def add_comment(
    call: Call,
    issue_id_or_key: str,
    body: Any = None,
    visibility: Any = None,
    properties: Any = None,
    expand: Names = (),
) -> Comment:
    issue = issues.find(call, issue_id_or_key)
    return comments.add(call, issue, _body(call, body, visibility), internal=bool(_internal(properties)))


@api.put(f"{ISSUE}/comment/{{id}}", id="updateComment", scope=WRITE_WORK, effect=PUBLISH)
def update_comment(
    call: Call,
    issue_id_or_key: str,
    id: str,
    body: Any = None,
    visibility: Any = None,
    properties: Any = None,
    notify_users: bool = True,
    expand: Names = (),
) -> Comment:
    comment = get_comment(call, issue_id_or_key, id)
    return comments.update(call, comment, _body(call, body, visibility), internal=_internal(properties))


@api.delete(f"{ISSUE}/comment/{{id}}", id="deleteComment", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_comment(call: Call, issue_id_or_key: str, id: str) -> Comment:
    return comments.delete(call, get_comment(call, issue_id_or_key, id))
