"""Gists, their files and their comments."""

from collections import Counter
from collections.abc import Mapping
from typing import NotRequired

from sqlalchemy import ColumnElement, Select, select, true
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Call, Effect, Unset, assign
from .. import scopes
from ..errors import Forbidden, Invalid, NotFound, check_length, check_required, found
from ..models import Account, Gist, GistComment, GistFile, GistRevision
from . import access, removals
from .issues import MAX_BODY

MAX_FILES = 300


class Edit(TypedDict):
    content: NotRequired[str | None]
    filename: NotRequired[str | None]


def find(call: Call, id: str) -> Gist:
    """Whoever knows a secret gist's id may read it."""
    return found(call.get(Gist, id))


def listed_of(call: Call, owner: Account) -> ColumnElement[bool]:
    """Only their owner can list the secret ones."""
    own = owner is access.viewer(call) and scopes.held(call, "gist")
    return (Gist.owner_id == owner.id) & (true() if own else Gist.public.is_(True))


def create(call: Call, description: str | None, files: Mapping[str, str], *, public: bool) -> Gist:
    gist = Gist(id=call.ids.text("gist", "{32x}"), owner=access.caller(call), description=description, public=public)
    gist.created_at = gist.updated_at = call.now
    _state(call, gist, WRITE | PUBLISH)
    if not files or not all(text.strip() for text in files.values()):
        raise Invalid("Gist", "missing_field", field="files")
    gist.files = [GistFile(filename=name or "gistfile1.txt", content=text) for name, text in files.items()]
    _check(gist)
    _commit(call, call.add(gist), {})
    return gist


def update(call: Call, gist: Gist, description: str | Unset | None, edits: Mapping[str, Edit | None]) -> Gist:
    """A file that is given as null, or with no content, is deleted."""
    _begin_change(call, gist, WRITE | PUBLISH)
    files = {file.filename: file for file in gist.files}
    before = {name: file.content for name, file in files.items()}
    for name, edit in edits.items():
        file = files.get(name)
        content = edit.get("content", file and file.content) if edit else None
        if file and not content:
            removals.state(call, file)
            gist.files.remove(file)
        elif not (edit and content):
            raise Invalid("Gist", "missing_field", field="files")
        elif file:
            file.filename, file.content = edit.get("filename") or name, content
        else:
            gist.files.append(GistFile(filename=edit.get("filename") or name, content=content))
    assign(gist, description=description, updated_at=call.now)
    _check(gist)
    _commit(call, gist, before)
    return gist


def revisions(gist: Gist) -> Select[GistRevision]:
    return select(GistRevision).filter_by(gist_id=gist.id).order_by(GistRevision.id.desc())


def delete(call: Call, gist: Gist) -> None:
    _begin_change(call, gist, WRITE | DESTRUCTIVE)
    call.delete(gist)


def fork(call: Call, gist: Gist) -> Gist:
    user = access.caller(call)
    if gist.owner is user:
        raise Invalid("Gist", "unprocessable", field="forks", message="You cannot fork your own gist")
    if earlier := call.first(select(Gist).filter_by(fork_of_id=gist.id, owner_id=user.id)):
        return earlier
    copy = create(call, gist.description, {file.filename: file.content for file in gist.files}, public=gist.public)
    copy.fork_of = gist
    return copy


def star(call: Call, gist: Gist, *, wanted: bool = True) -> None:
    _state(call, gist, WRITE)
    user = access.caller(call)
    gist.stargazers = [one for one in gist.stargazers if one is not user] + [user] * wanted


def find_comment(call: Call, gist: Gist, id: int) -> GistComment:
    return found(call.first(select(GistComment).filter_by(id=id, gist_id=gist.id)))


def comment(call: Call, gist: Gist, body: str) -> GistComment:
    _state(call, gist, WRITE | PUBLISH)
    check_required("GistComment", "body", body, MAX_BODY)
    gist.comments_count += 1
    id, times = call.ids.number("gist_comment", 5_000_000, 500_000), {"created_at": call.now, "updated_at": call.now}
    return call.add(GistComment(id=id, gist=gist, user=access.caller(call), body=body, **times))


def update_comment(call: Call, remark: GistComment, body: str) -> GistComment:
    _state(call, remark.gist, WRITE | PUBLISH)
    _require_moderator(call, remark)
    check_required("GistComment", "body", body, MAX_BODY)
    remark.body, remark.updated_at = body, call.now
    return remark


def delete_comment(call: Call, remark: GistComment) -> None:
    removals.state(call, remark)
    _require_moderator(call, remark)
    remark.gist.comments_count -= 1
    call.delete(remark)


def _commit(call: Call, gist: Gist, before: Mapping[str, str]) -> None:
    after = {file.filename: file.content for file in gist.files}
    if after != before:
        old, new = (
            Counter((name, line) for name, text in files.items() for line in text.splitlines())
            for files in (before, after)
        )
        counts = {"additions": (new - old).total(), "deletions": (old - new).total()}
        version = call.ids.text("gist_revision", "{40x}")
        call.add(GistRevision(gist=gist, version=version, files=after, committed_at=call.now, **counts))


def _state(call: Call, gist: Gist, effect: Effect) -> None:
    call.effect(effect, resource=f"{gist.owner.login} gist {gist.id}")


def _begin_change(call: Call, gist: Gist, effect: Effect) -> None:
    _state(call, gist, effect)
    if gist.owner is not access.caller(call):
        raise NotFound


def _require_moderator(call: Call, remark: GistComment) -> None:
    if access.caller(call) not in (remark.user, remark.gist.owner):
        raise Forbidden("You must be the author of the comment or the owner of the gist.")


def _check(gist: Gist) -> None:
    names = [file.filename for file in gist.files]
    if not names:
        raise Invalid("Gist", "missing_field", field="files")
    if len(set(names)) < len(names) or len(names) > MAX_FILES or any("/" in name or len(name) > 255 for name in names):
        raise Invalid("Gist", "invalid", field="files")
    check_length("Gist", "description", gist.description, 256)
