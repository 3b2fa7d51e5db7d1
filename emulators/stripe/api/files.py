"""/v1/files and /v1/file_links"""

from datetime import datetime
from typing import Any, Literal, NotRequired

from sqlalchemy import func
from typing_extensions import TypedDict

from ...core import PUBLISH, UNSET, Call, Unset, unix
from ..arguments import Boolean, Clearable, Integer, Maybe, Metadata, Text
from ..declaration import api
from ..dialect.expansion import AS_IS, expandable
from ..domain import files
from ..domain.lookup import find, named
from ..errors import missing
from ..models import File, FileLink
from ..paging import DatedPage, Listing, children, embedded, paginate
from ..stamps import moment, stamp

_LINK = "/v1/file_links/{link}"


class LinkData(TypedDict):
    create: Boolean
    expires_at: NotRequired[Integer]
    metadata: NotRequired[Metadata | None]


@api.post("/v1/files", id="PostFiles", scope="files:write", effect=PUBLISH)
def create_file(call: Call, purpose: Text, file_link_data: Maybe[LinkData] = UNSET) -> File:
    if not (call.request and (upload := call.request.files.get("file")) is not None):
        raise missing("file")
    file = files.upload(call, purpose, upload.filename, upload.read())
    if file_link_data and file_link_data["create"]:
        expiry = _expiry(call, file_link_data.get("expires_at"))
        files.link(call, file, expires_at=expiry, metadata=file_link_data.get("metadata"))
    return file


@api.get("/v1/files", id="GetFiles", scope="files:read")
def list_files(call: Call, page: DatedPage, purpose: Maybe[Text] = UNSET) -> Listing:
    return paginate(call, File, page, purpose=purpose)


@api.get("/v1/files/{file}", id="GetFilesFile", scope="files:read")
def get_file(call: Call, file: str) -> File:
    return find(call, File, file)


@api.post("/v1/file_links", id="PostFileLinks", scope="file_links:write", effect=PUBLISH)
def create_file_link(
    call: Call, file: Text, expires_at: Maybe[Integer] = UNSET, metadata: Clearable[Metadata] = UNSET
) -> FileLink:
    row = named(call, File, file, "file")
    return files.link(call, row, expires_at=_expiry(call, expires_at), metadata=metadata)


@api.get("/v1/file_links", id="GetFileLinks", scope="file_links:read")
def list_file_links(call: Call, page: DatedPage, expired: Maybe[Boolean] = UNSET, file: Maybe[Text] = UNSET) -> Listing:
    state = () if expired is UNSET else (func.coalesce(FileLink.expires_at <= call.now, False) == expired,)
    return paginate(call, FileLink, page, *state, file_id=file)


@api.get(_LINK, id="GetFileLinksLink", scope="file_links:read")
def get_file_link(call: Call, link: str) -> FileLink:
    return find(call, FileLink, link)


@api.post(_LINK, id="PostFileLinksLink", scope="file_links:write", effect=PUBLISH)
def update_file_link(
    call: Call,
    link: str,
    expires_at: Clearable[Literal["now"] | Integer] = UNSET,
    metadata: Clearable[Metadata] = UNSET,
) -> FileLink:
    return files.update_link(call, find(call, FileLink, link), expires_at=_expiry(call, expires_at), metadata=metadata)


def _expiry(call: Call, sent: Literal["now"] | int | Unset | None) -> datetime | Unset | None:
    return call.now if sent == "now" else moment(sent) if isinstance(sent, int) else sent


@api.renders(File)
def render_file(call: Call, file: File) -> dict[str, Any]:
    links = children(call, FileLink, file_id=file.id) if file.shared else []
    listed = embedded(call.render, links, f"/v1/file_links?file={file.id}")
    del listed["total_count"]
    return {
        "id": file.id,
        "object": "file",
        "created": unix(file.created),
        "expires_at": None,
        "filename": file.filename,
        "links": listed,
        "purpose": file.purpose,
        "size": file.size,
        "title": None,
        "type": file.type,
        "url": None,
    }


@api.renders(FileLink)
def render_file_link(call: Call, link: FileLink) -> dict[str, Any]:
    return {
        "id": link.id,
        "object": "file_link",
        "created": unix(link.created),
        "expired": link.expired(call.now),
        "expires_at": stamp(link.expires_at),
        "file": link.file_id,
        "livemode": False,
        "metadata": link.meta,
        "url": call.page_url(f"files.stripe.com/links/{link.id}"),
    }


expandable(File, links=AS_IS)
expandable(FileLink, file=File)
