"""files.*, and the URLs at which files come and go."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated, Any, NotRequired

from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import joinedload
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Answer, Call, unix
from ..declaration import api, method, url
from ..domain import access, files, filetypes, shares, timestamps, urls
from ..domain.channels import addressed
from ..domain.contents import Draft, Style
from ..errors import InvalidArguments, SlackError
from ..models import File, Share
from ..paging import MAX_LIMIT, Numbered, Page, by_number
from .arguments import Encoded, Words

MAX_CHANNELS = 100
MAX_CONTENT = 2**20


@api.renders(File)
def render_file(call: Call, file: File) -> dict[str, Any]:
    """What is the same for all who see it."""
    snippet, created = file.preview is not None, unix(file.created)
    shown = {
        "id": file.id,
        "created": created,
        "timestamp": created,
        "name": file.name,
        "title": file.title,
        "mimetype": file.mimetype,
        "filetype": file.filetype,
        "pretty_type": filetypes.pretty(file.filetype),
        "user": file.user_id,
        "user_team": file.user.team_id,
        "editable": snippet or file.is_canvas,
        "size": file.size,
        "mode": "quip" if file.is_canvas else "snippet" if snippet else "hosted",
        "is_external": False,
        "external_type": "",
        "public_url_shared": file.public_url_shared,
        "display_as_bot": False,
        "username": "",
        "url_private": files.private_url(call, file),
        "url_private_download": files.private_url(call, file, download=True),
        "permalink": files.permalink(call, file),
        "permalink_public": files.public_url(call, file),
        "has_rich_preview": False,
        "is_starred": False,
        "media_display_type": "unknown",
        "file_access": "visible",
    }
    if snippet:
        more = max(file.lines - files.PREVIEW_LINES, 0)
        shown |= {"preview": file.preview, "lines": file.lines, "lines_more": more, "preview_is_truncated": more > 0}
    return shown | ({"alt_txt": file.alt_txt} if file.alt_txt else {})


def with_shares(call: Call, rows: Sequence[File]) -> list[dict[str, Any]]:
    """Each with the conversations that it is in, of those that the caller can see."""
    call.db.flush()
    query = select(Share).join(Share.channel).where(Share.file_id.in_([row.id for row in rows]))
    query = query.where(access.channels_seen_by(access.caller(call))).order_by(Share.id)
    found: dict[str, list[Share]] = {}
    for share in call.all(query.options(joinedload(Share.channel), joinedload(Share.message))):
        found.setdefault(share.file_id, []).append(share)
    return [render_file(call, row) | _places(found.get(row.id, [])) for row in rows]


def _places(held: list[Share]) -> dict[str, Any]:
    shown: dict[str, Any] = {"shares": {}, "channels": [], "groups": [], "ims": []}
    for share in held:
        channel, message = share.channel, share.message
        assert channel is not None
        listed = shown["ims" if channel.type == "im" else "groups" if channel.is_private else "channels"]
        listed += [] if channel.id in listed else [channel.id]
        if message:
            where = {"ts": message.ts, "channel_name": channel.name or channel.id, "team_id": channel.team_id}
            where |= {"thread_ts": message.thread_ts} if message.thread_ts else {}
            group = shown["shares"].setdefault("private" if channel.is_private else "public", {})
            group.setdefault(channel.id, []).append(
                where | {"share_user_id": message.user_id, "reply_count": message.reply_count}
            )
    return shown | {"is_public": bool(shown["channels"]), "has_more_shares": False, "comments_count": 0}


@method("files.getUploadURLExternal", scope="files:write", effect=WRITE, kind="files", json=False)
def get_upload_url(
    call: Call, filename: str, length: int, snippet_type: str | None = None, alt_txt: str | None = None
) -> dict[str, Any]:
    file = files.begin(call, access.caller(call), filename, length, snippet_type, alt_txt)
    return {
        "upload_url": urls.tokenless(call, "files.slack.com", f"/upload/v1/{file.id}-{file.secret}"),
        "file_id": file.id,
    }


@url("url.upload", "POST", "/upload/v1/{file}-{secret}", effect=WRITE)
def upload(call: Call, file: str, secret: str) -> Answer:
    """The bytes are the body, or the one file in a form."""
    assert call.request is not None
    awaited = call.db.get_one(File, file)
    if awaited.state not in ("awaited", "uploaded"):
        raise SlackError("file_not_found")
    data = call.request.get_data()
    if call.request.mimetype == "multipart/form-data":
        part = next(iter(call.request.files.values()), None)
        data = part.read() if part else next(iter(call.request.form.values()), "").encode()
    files.receive(call, awaited, data)
    return Answer(b"OK - %d" % len(data), headers={"Content-Type": "text/plain"})


class Uploaded(TypedDict):
    id: str
    title: NotRequired[str | None]
    highlight_type: NotRequired[str | None]


@method("files.completeUploadExternal", scope="files:write", effect=PUBLISH, kind="files")
def complete_upload(
    call: Call,
    files_: Annotated[list[Uploaded], Field(min_length=1, max_length=10), Encoded],
    style: Style,
    channel_id: str | None = None,
    channels: Words | None = None,
    initial_comment: str | None = None,
    blocks: Any = None,
) -> dict[str, Any]:
    ids = list(dict.fromkeys([*([channel_id] if channel_id else ()), *(channels or ())]))
    if len(ids) > MAX_CHANNELS:
        raise SlackError("channels_limit_exceeded")
    if style.thread_ts and len(ids) > 1:
        raise InvalidArguments("must provide one channel with thread_ts [json-pointer:/channels]")
    seats = [access.seat(call, id) if id == channel_id or id[0] in "#@" else addressed(call, id) for id in ids]
    user = access.caller(call)
    done = [files.complete(call, user, one["id"], one.get("title"), one.get("highlight_type")) for one in files_]
    for seat in seats:
        files.share(call, seat, done, Draft(initial_comment, None if initial_comment else blocks), style)
    return {"files": with_shares(call, done)}


@method("files.info", scope="files:read", json=False)
def get_file(call: Call, file: str, page: Page, numbered: Numbered) -> dict[str, Any]:
    """The pages are of comments, which Slack has retired."""
    found = files.find(call, access.caller(call), file)
    text = found.body.text if found.preview is not None else None
    content = {} if text is None else {"content": text[:MAX_CONTENT], "is_truncated": len(text) > MAX_CONTENT}
    return {"file": with_shares(call, [found])[0], **content, "comments": []}


@method("files.list", scope="files:read", json=False)
def list_files(
    call: Call,
    numbered: Numbered,
    channel: str | None = None,
    user: str | None = None,
    types: Words | None = None,
    ts_from: str | None = None,
    ts_to: str | None = None,
    show_files_hidden_by_limit: bool = False,
    team_id: str | None = None,
) -> dict[str, Any]:
    """The workspace is on a plan that hides no files."""
    viewer = access.caller(call)
    query = select(File).where(File.state == "complete", shares.files_seen_by(viewer))
    if channel:
        query = query.where(
            File.id.in_(select(Share.file_id).filter_by(channel_id=channel).where(shares.held_by(viewer)))
        )
    if user:
        query = query.where(File.user == access.find_user(call, viewer, user))
    if types:
        if not set(types) <= filetypes.FAMILIES.keys():
            raise SlackError("unknown_type")
        query = query.where(File.filetype.in_([type for family in types for type in filetypes.FAMILIES[family]]))
    if ts_from:
        query = query.where(File.created >= timestamps.moment(ts_from, "invalid_arguments"))
    if ts_to and ts_to != "now":
        query = query.where(File.created < timestamps.moment(ts_to, "invalid_arguments") + timedelta(seconds=1))
    rows, paging = by_number(call, query.order_by(File.created.desc(), File.id), numbered, 100, MAX_LIMIT)
    return {"files": with_shares(call, rows), "paging": paging}


@method("files.delete", scope="files:write", effect=DESTRUCTIVE, kind="files")
def delete_file(call: Call, file: str) -> None:
    files.delete(call, user := access.caller(call), files.find(call, user, file))


@method("files.sharedPublicURL", scope="files:write", effect=PERMISSION | PUBLISH, kind="files")
def share_publicly(call: Call, file: str) -> dict[str, Any]:
    files.publish(call, user := access.caller(call), found := files.find(call, user, file, "file_not_found"))
    return {"file": with_shares(call, [found])[0]}


@method("files.revokePublicURL", scope="files:write", effect=PERMISSION, kind="files")
def revoke_public_url(call: Call, file: str) -> dict[str, Any]:
    files.unpublish(call, user := access.caller(call), found := files.find(call, user, file, "file_not_found"))
    return {"file": with_shares(call, [found])[0]}


def _download(file: File) -> Answer:
    """Never as a page: under `serve`, a browser would run its scripts on this machine's origin."""
    media = "text/markdown; charset=utf-8" if file.is_canvas else file.mimetype
    headers = {"Content-Type": media, "X-Content-Type-Options": "nosniff", "Content-Disposition": "attachment"}
    return Answer(file.body.content, headers=headers)


@url("url.download", "GET", "/files-pri/{team}-{file}/{name*}", scope="files:read")
def download(call: Call, team: str, file: str, name: str) -> Answer:
    return _download(files.find(call, access.caller(call), file, "file_not_found"))


@url("url.publicFile", "GET", "/T{team}-{file}-{secret}")
def download_public(call: Call, team: str, file: str, secret: str) -> Answer:
    found = call.first(select(File).filter_by(id=file, secret=secret, public_url_shared=True))
    if found is None:
        raise SlackError("file_not_found")
    return _download(found)
