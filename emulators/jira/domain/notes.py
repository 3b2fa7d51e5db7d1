"""What comments and worklogs share: who reads them, and who may change them."""

from typing import NamedTuple, TypeVar

from sqlalchemy import Select, select

from ...core import PERMISSION, WRITE, Call
from ..errors import BadFields, BadRequest
from ..models import Group, Issue, Note, Role
from . import access, exposure, word_index
from .documents import Document
from .resources import about

N = TypeVar("N", bound=Note)


class Audience(NamedTuple):
    internal: bool = False
    role: Role | None = None
    group: Group | None = None


EVERYONE = Audience()


def audience_of(note: Note) -> Audience:
    return Audience(note.internal, note.role, note.group)


def begin_edit(call: Call, note: Note, audience: Audience) -> None:
    """To lift or change a restriction lets others read it."""
    lifts = any(old and old is not new for old, new in zip(audience_of(note), audience, strict=True))
    exposure.state(
        call, exposure.of_note(type(note), note.issue, *audience), about(note.issue), PERMISSION if lifts else WRITE
    )
    call.effect(WRITE, **about(note.issue, type(note).__name__.lower(), note.id))
    require_author(call, note, "edit")


def visible(call: Call, model: type[N], issue: Issue) -> Select[N]:
    return select(model).join(model.issue).where(Issue.id == issue.id, access.read_by(access.viewer(call), model))


def columns(
    call: Call, model: type[Note], issue: Issue, body: Document | None, audience: Audience
) -> dict[str, object]:
    """Those that adding and editing both write. Nobody writes for an audience that they are not in."""
    user, (internal, role, group) = access.caller(call), audience
    if internal and not access.works_on(user, issue.project):
        raise BadRequest(f"{user.name}, you do not have the permission to add an internal comment.")
    # What a seed gives no author is the owner's.
    if not (call.seeding and user.role == "owner"):
        if role and not access.in_role(user, issue.project, role.id):
            raise BadFields(commentLevel=f"You are currently not a member of the project role: {role.name}.")
        if group and user not in group.members:
            raise BadFields(commentLevel=f"You are currently not a member of the group: {group.name}.")
    public = exposure.of_note(model, issue, *audience)
    if body:
        word_index.add(call, issue, body.text)
    content = {"body": body and body.source, "text": body and body.text}
    return content | audience._asdict() | {"public": public, "update_author": user, "updated": call.now}


def require_author(call: Call, note: Note, verb: str) -> None:
    noun = type(note).__name__
    permission = f"{verb}_{{}}_{noun}S".upper()
    if not access.may_alter(access.caller(call), note.issue.project, note.author, permission):
        raise BadRequest(f"You do not have the permission to {verb} this {noun.lower()}.")
