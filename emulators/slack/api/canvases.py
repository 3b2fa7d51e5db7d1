"""canvases.*"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Bundle, Call
from ..declaration import method
from ..domain import access, canvases, files
from ..errors import SlackError
from .arguments import Encoded, Words


class Document(TypedDict):
    type: Literal["markdown"]
    markdown: str


class Change(TypedDict):
    operation: Literal[
        "insert_after", "insert_before", "insert_at_start", "insert_at_end", "replace", "delete", "rename"
    ]
    section_id: NotRequired[str]
    document_content: NotRequired[Document]
    title_content: NotRequired[Document]


class Criteria(TypedDict, total=False):
    section_types: list[Literal["any_header", "h1", "h2", "h3"]]
    contains_text: str


Content = Annotated[Document, Encoded]


def _markdown(document: Document | None) -> str:
    return document["markdown"] if document else ""


@method("canvases.create", scope="canvases:write", effect=PUBLISH, kind="canvases")
def create_canvas(
    call: Call, title: str | None = None, document_content: Content | None = None, channel_id: str | None = None
) -> dict[str, Any]:
    text = _markdown(document_content)
    if channel_id:
        return {"canvas_id": canvases.create_in(call, access.seat(call, channel_id), title, text, own=False).id}
    return {"canvas_id": canvases.create(call, access.caller(call), title, text).id}


@method("conversations.canvases.create", scope="canvases:write", effect=PUBLISH, kind="canvases")
def create_channels_canvas(
    call: Call, channel_id: str, title: str | None = None, document_content: Content | None = None
) -> dict[str, Any]:
    seat = access.seat(call, channel_id)
    return {"canvas_id": canvases.create_in(call, seat, title, _markdown(document_content), own=True).id}


@method("canvases.edit", scope="canvases:write", effect=PUBLISH | DESTRUCTIVE, kind="canvases")
def edit_canvas(
    call: Call, canvas_id: str, changes: Annotated[list[Change], Field(min_length=1, max_length=1), Encoded]
) -> None:
    user, [change] = access.caller(call), changes
    content = change.get("title_content") if change["operation"] == "rename" else change.get("document_content")
    text = content["markdown"] if content else None
    canvases.edit(call, user, canvases.find(call, user, canvas_id), change["operation"], change.get("section_id"), text)


@method("canvases.delete", scope="canvases:write", effect=DESTRUCTIVE, kind="canvases")
def delete_canvas(call: Call, canvas_id: str) -> None:
    user = access.caller(call)
    files.delete(call, user, canvases.find(call, user, canvas_id), "restricted_action")


@method("canvases.sections.lookup", scope="canvases:read")
def look_up_sections(call: Call, canvas_id: str, criteria: Annotated[Criteria, Encoded]) -> dict[str, Any]:
    canvas = canvases.find(call, access.caller(call), canvas_id)
    found = canvases.look_up(canvas, criteria.get("section_types", ()), criteria.get("contains_text", ""))
    return {"sections": [{"id": id} for id in found]}


@dataclass
class Holders(Bundle):
    channel_ids: Annotated[Words, Field(max_length=20)] | None = None
    user_ids: Annotated[Words, Field(max_length=20)] | None = None

    def grant(self, call: Call, canvas_id: str, level: str | None) -> None:
        user = access.caller(call)
        canvas = canvases.find(call, user, canvas_id)
        if bool(self.channel_ids) == bool(self.user_ids):
            raise SlackError("invalid_parameters")
        for id in self.channel_ids or ():
            canvases.grant(call, user, canvas, access.seat(call, id).channel, level)
        for id in self.user_ids or ():
            canvases.grant(call, user, canvas, access.find_user(call, user, id), level)


@method("canvases.access.set", scope="canvases:write", effect=PERMISSION | PUBLISH, kind="canvas_access")
def set_access(call: Call, canvas_id: str, access_level: Literal["read", "write", "owner"], holders: Holders) -> None:
    holders.grant(call, canvas_id, access_level)


@method("canvases.access.delete", scope="canvases:write", effect=PERMISSION, kind="canvas_access")
def delete_access(call: Call, canvas_id: str, holders: Holders) -> None:
    holders.grant(call, canvas_id, None)
