"""Uploading files in three steps, and what is done with them afterwards."""

from collections.abc import Sequence
from urllib.parse import quote

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call, Effect, assign
from ...core.bodies import MAX_BYTES
from ..errors import InvalidArguments, SlackError
from ..models import Body, Channel, File, Message, Share, User
from . import access, events, filetypes, messages, shares, urls
from .access import Seat
from .contents import Draft, Style

MAX_SNIPPET = 2**20
MAX_ALT_TEXT = 1000
MAX_NAME = 255
PREVIEW_LINES = 5


def create(call: Call, user: User, name: str, filetype: str, **fields: object) -> File:
    id, secret = call.ids.text("file", "F0{9U}"), call.ids.text("file_secret", "{10x}")
    described = {"name": name, "title": name, "filetype": filetype, "mimetype": filetypes.mimetype(filetype)}
    return call.add(File(id=id, secret=secret, user=user, created=call.now, body=Body(), **described, **fields))


def begin(
    call: Call, user: User, name: str, length: int, snippet_type: str | None = None, alt_txt: str | None = None
) -> File:
    call.effect(WRITE, resource=name)
    if length < 1:
        raise InvalidArguments("must be greater than 0 [json-pointer:/length]")
    if len(name) > MAX_NAME:
        raise InvalidArguments(f"must be less than {MAX_NAME + 1} characters [json-pointer:/filename]")
    if length > MAX_BYTES:
        raise SlackError("file_upload_size_restricted", messages=[f"twinyard takes {MAX_BYTES >> 20} MiB at most."])
    if snippet_type and snippet_type not in filetypes.SNIPPETS:
        raise SlackError("unknown_snippet_type")
    if snippet_type and length > MAX_SNIPPET:
        raise SlackError("snippet_too_large")
    if len(alt_txt or "") > MAX_ALT_TEXT:
        raise SlackError("alt_txt_too_large")
    return create(call, user, name, snippet_type or filetypes.of(name), state="awaited", size=length, alt_txt=alt_txt)


def receive(call: Call, file: File, data: bytes) -> None:
    call.effect(WRITE, resource=file.name)
    text = data.decode(errors="backslashreplace")
    is_text = text.encode() == data and b"\0" not in data
    # SQLite's JSON ends a text at its first NUL, and what follows must still reach the checks.
    assign(file.body, text=text.replace("\0", "\\x00"), data=None if is_text else data)
    if file.filetype == "binary" and is_text:
        assign(file, filetype="text", mimetype="text/plain")
    lines = text.splitlines() if is_text else []
    preview = "\n".join(lines[:PREVIEW_LINES])[:1000] if is_text else None
    assign(file, state="uploaded", size=len(data), preview=preview, lines=len(lines))


def complete(call: Call, user: User, id: str, title: str | None, language: str | None = None) -> File:
    file = call.first(select(File).filter_by(id=id, user=user, state="uploaded"))
    if file is None:
        raise SlackError("file_not_found")
    call.effect(WRITE, resource=file.name)
    assign(file, state="complete", title=title or file.name)
    if language in filetypes.SNIPPETS and file.preview is not None:
        assign(file, filetype=language, mimetype=filetypes.mimetype(language))
    return file


def share(
    call: Call, seat: Seat, files: Sequence[File], draft: Draft, style: Style, *, ts: str | None = None
) -> Message:
    """Unlike a message, a file can't be put in a public channel from outside."""
    call.effect(seat.reach, resource=seat.channel.label)
    if seat.channel.is_archived:
        raise SlackError("posting_to_channel_denied")
    seat.require_member()
    fields = messages.prepare(call, seat, draft, style, files=[file.id for file in files])
    return messages.send(call, seat, fields, ts=ts)


def look(call: Call, user: User, id: str) -> File | None:
    """A deleted one too."""
    query = select(File).where(File.id == id, File.state.in_(("complete", "deleted")))
    return call.first(query.where(shares.files_seen_by(user)))


def find(call: Call, user: User, id: str, deleted: str = "file_deleted") -> File:
    file = look(call, user, id)
    if file is None or file.state == "deleted":
        raise SlackError(deleted if file else "file_not_found")
    return file


def reach(call: Call, file: File) -> Effect:
    """The effect of writing in it."""
    outside = Channel.is_exposed | User.is_outsider
    query = select(Share.id).outerjoin(Share.channel).outerjoin(Share.user).where(Share.file_id == file.id, outside)
    coming = any(message.channel.is_exposed for message in file.scheduled)
    return WRITE | PUBLISH if file.public_url_shared or coming or call.first(query) is not None else WRITE


def delete(call: Call, user: User, file: File, error: str = "cant_delete_file") -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=file.title)
    if file.user is not user and not user.is_admin:
        raise SlackError(error)
    if call.first(select(File.id).where(File.id == file.id, shares.files_seen_by(access.own_app(call).user))):
        events.workspace(call, "file_deleted", file_id=file.id)
    for channel in call.all(select(Channel).filter_by(canvas_id=file.id)):
        channel.canvas_id = None
    assign(file, state="deleted", public_url_shared=False, preview=None)
    assign(file.body, text="", data=None, sections=None)


def publish(call: Call, user: User, file: File) -> None:
    call.effect(WRITE | PERMISSION | PUBLISH, resource=file.title)
    if file.is_canvas:
        raise SlackError("public_file_type_not_allowed")
    if user.is_confined or (file.user is not user and not user.is_admin):
        raise SlackError("not_allowed")
    file.public_url_shared = True


def unpublish(call: Call, user: User, file: File) -> None:
    call.effect(WRITE | PERMISSION, resource=file.title)
    if file.user is not user and not user.is_admin:
        raise SlackError("no_permission")
    file.public_url_shared = False


def permalink(call: Call, file: File) -> str:
    team = access.own_app(call).team
    path = f"docs/{team.id}/{file.id}" if file.is_canvas else f"files/{file.user_id}/{file.id}/{_slug(file)}"
    return team.url + path


def private_url(call: Call, file: File, *, download: bool = False) -> str:
    folder = f"/files-pri/{access.own_app(call).team_id}-{file.id}{'/download' if download else ''}"
    return urls.at(call, "files.slack.com", f"{folder}/{_slug(file)}")


def public_url(call: Call, file: File) -> str:
    return urls.tokenless(call, "slack-files.com", f"/{access.own_app(call).team_id}-{file.id}-{file.secret}")


def _slug(file: File) -> str:
    return "canvas" if file.is_canvas else quote(file.name.lower().replace(" ", "_").replace("/", "_"), safe="")
