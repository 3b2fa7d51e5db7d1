"""Comments."""

from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, READ, Call
from ..declaration import ISSUE, REST, api
from ..domain import access, comments, documents, issues, notes, properties, users, vocabulary
from ..domain.documents import Document, adf
from ..domain.notes import EVERYONE, Audience
from ..errors import BadFields, BadRequest
from ..models import Comment, Issue, Note, Role
from ..paging import Page, ordered, paginate
from ..scopes import READ_WORK, WRITE_WORK
from ..times import stamp
from .formats import Names, document, link, named, speaks_adf

INTERNAL = "sd.public.comment"


def render_note(call: Call, note: Note) -> dict[str, Any]:
    body = {
        "self": link(call, f"issue/{note.issue_id}/{type(note).__name__.lower()}/{note.id}"),
        "id": str(note.id),
        "author": note.author,
        "updateAuthor": note.update_author,
        "created": stamp(note.created),
        "updated": stamp(note.updated),
    }
    if role := note.role:
        body["visibility"] = {"type": "role", "value": role.name, "identifier": role.name}
    elif group := note.group:
        body["visibility"] = {"type": "group", "value": group.name, "identifier": group.id}
    return body


@api.renders(Comment)
def render_comment(call: Call, comment: Comment) -> dict[str, Any]:
    """The expansions are read from the call, since a handler returns the row itself."""
    body = render_note(call, comment) | {"body": document(call, comment.body), "jsdPublic": not comment.internal}
    expand = str(call.arguments.get("expand"))
    if "renderedBody" in expand:
        body["renderedBody"] = documents.as_html(comment.body)
    if "properties" in expand:
        marks = [{"key": INTERNAL, "value": {"internal": True}}] * comment.internal
        body["properties"] = [*marks, *properties.every(call, comment)]
    return body


def _body(call: Call, body: Any) -> Document | None:
    if body is None:
        return None
    if not (adf.is_document(body) if speaks_adf(call) else isinstance(body, str)):
        raise BadFields(comment="Comment body is not valid!")
    return documents.read(body, "comment")


def audience(call: Call, visibility: Any, held: Audience = EVERYONE) -> Audience:
    """A restriction stays unless another is given."""
    if not visibility:
        return held
    kind, name = named(visibility, "type"), named(visibility, "identifier", "value") or ""
    role = vocabulary.look_up(call, Role, name) if kind == "role" else None
    group = users.look_up_group(call, name) if kind == "group" else None
    if name and not (role or group):
        raise BadFields(commentLevel=f"{(kind or 'role').title()} with id: {name} does not exist.")
    return Audience(held.internal, role, group)


def is_internal(value: Any) -> bool:
    """From the value of the service desk's property."""
    if not isinstance(value, dict) or value.get("internal", False) not in (True, False, "true", "false"):
        raise BadRequest(f"The property {INTERNAL} takes an object with a boolean 'internal'.")
    return value.get("internal") in (True, "true")


def _save(call: Call, issue: Issue, held: Comment | None, body: Any, visibility: Any, kept: Any) -> Comment:
    if not isinstance(kept, list | None) or not all(named(one, "key") for one in kept or ()):
        raise BadFields(properties="Each property needs a key and a value.")
    values = {str(one["key"]): one.get("value") for one in kept or ()}
    readers = audience(call, visibility, notes.audience_of(held) if held else EVERYONE)
    if INTERNAL in values:
        readers = readers._replace(internal=is_internal(values.pop(INTERNAL)))
    text = _body(call, body)
    comment = comments.update(call, held, text, readers) if held else comments.add(call, issue, text, readers)
    for key, value in values.items():
        properties.put(call, comment, key, value)
    return comment


def apply(call: Call, issue: Issue, verb: str, given: dict[str, Any]) -> None:
    """Do one thing that an edit or a transition has under `update.comment`."""
    held = None if verb == "add" else comments.find(call, issue, str(given.get("id")))
    if held and verb == "remove":
        comments.delete(call, held)
    else:
        _save(call, issue, held, given.get("body"), given.get("visibility"), given.get("properties"))


@api.get(f"{ISSUE}/comment", id="getComments", scope=READ_WORK)
def list_comments(
    call: Call, issue_id_or_key: str, page: Page, order_by: str = "created", expand: Names = ()
) -> dict[str, Any]:
    found = notes.visible(call, Comment, issues.find(call, issue_id_or_key))
    found = ordered(found, order_by, created=Comment.created)
    found = found.order_by(Comment.id.desc() if order_by[0] == "-" else Comment.id)
    return paginate(call, found, page, page.size(100, 5000), "comments", joinedload(Comment.author))


@api.post(f"{REST}/comment/list", id="getCommentsByIds", scope=READ_WORK, effect=READ)
def list_comments_by_id(
    call: Call, ids: Annotated[list[int], Field(min_length=1, max_length=1000)], expand: Names = ()
) -> dict[str, Any]:
    user, asked = access.viewer(call), call.all(select(Comment).where(Comment.id.in_(ids)).order_by(Comment.id))
    found = [one for one in asked if access.sees(user, one.issue) and access.reads(user, one)]
    return {"startAt": 0, "maxResults": 1000, "total": len(found), "isLast": True, "values": found}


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
    return _save(call, issues.find(call, issue_id_or_key), None, body, visibility, properties)


@api.put(f"{ISSUE}/comment/{{id}}", id="updateComment", scope=WRITE_WORK, effect=PUBLISH | PERMISSION)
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
    return _save(call, comment.issue, comment, body, visibility, properties)


@api.delete(f"{ISSUE}/comment/{{id}}", id="deleteComment", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_comment(call: Call, issue_id_or_key: str, id: str) -> Comment:
    return comments.delete(call, get_comment(call, issue_id_or_key, id))
