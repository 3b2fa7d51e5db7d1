"""Canvases: Markdown in sections, with readers and writers of their own."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call, assign
from ..errors import InvalidArguments, SlackError
from ..models import Channel, File, Share, User
from . import access, files, unfurling
from .access import Seat

MAX_SIZE = 2**20
MAX_SECTIONS = 5000

_SECTION = re.compile(
    r"^```.*?^```[^\n]*|^#{1,3} [^\n]*|^(?:(?!#{1,3} )[^\n]+\n?)(?:(?!#{1,3} |```)[^\n]+\n?)*", re.M | re.S
)
_IMAGE = re.compile(r"!\[[^\]\n]{0,500}\]\((https?://[^\s)]+)")
_HEADER = re.compile("(#{1,3}) ")

Section = dict[str, str]


def create(call: Call, user: User, title: str | None, markdown: str) -> File:
    title = title or "Untitled"
    call.effect(WRITE, resource=title)
    if user.is_confined:
        raise SlackError("restricted_action")
    canvas = files.create(call, user, title, "quip", state="complete", is_canvas=True, size=0)
    _store(canvas, list(_sections(call, markdown)), "canvas_creation_failed")
    return canvas


def create_in(call: Call, seat: Seat, title: str | None, markdown: str, *, own: bool) -> File:
    """One that all in a conversation can write in. It has one that is its `own` at most."""
    call.effect(seat.reach, resource=seat.channel.label)
    if seat.member is None or seat.channel.is_archived:
        raise SlackError("restricted_action")
    if own and seat.channel.canvas_id:
        raise SlackError("channel_canvas_already_exists")
    canvas = create(call, seat.user, title, markdown)
    call.add(Share(file=canvas, channel=seat.channel, access="write"))
    if own:
        seat.channel.canvas_id = canvas.id
    return canvas


def find(call: Call, user: User, id: str) -> File:
    canvas = files.look(call, user, id)
    if canvas is None or not canvas.is_canvas or canvas.state == "deleted":
        raise SlackError("canvas_not_found")
    return canvas


def _require_writer(call: Call, user: User, canvas: File) -> None:
    """To write through a channel one must be in it, and not merely see it."""
    joined = select(Channel.id).where(access.joined_by(user))
    held = (Share.user_id == user.id) | Share.channel_id.in_(joined)
    if canvas.user is not user and not call.first(select(Share.id).filter_by(file=canvas, access="write").where(held)):
        raise SlackError("restricted_action")


def _sections(call: Call, markdown: str) -> Iterator[Section]:
    if len(markdown) > MAX_SIZE:
        raise InvalidArguments(f"must be less than {MAX_SIZE + 1} characters [json-pointer:/document_content/markdown]")
    for url in _IMAGE.findall(markdown):
        unfurling.fetch(call, url)
    stem = call.ids.text("section", "temp:C:{20x}")
    for n, text in enumerate(_SECTION.findall(markdown.replace("\r\n", "\n"))):
        yield {"id": f"{stem}{n:05x}", "markdown": text.rstrip("\n")}


def _store(canvas: File, sections: list[Section], error: str) -> None:
    text = "\n\n".join(section["markdown"] for section in sections)
    if len(text) > MAX_SIZE or len(sections) > MAX_SECTIONS:
        raise SlackError(error, detail=f"A canvas has {MAX_SECTIONS} sections and {MAX_SIZE} characters at most.")
    assign(canvas.body, sections=sections, text=text)
    canvas.size = len(text.encode())


def edit(call: Call, user: User, canvas: File, operation: str, section_id: str | None, markdown: str | None) -> None:
    call.effect(files.reach(call, canvas), resource=canvas.title)
    if operation == "delete" or (operation == "replace" and not section_id):
        call.effect(DESTRUCTIVE, resource=canvas.title)
    _require_writer(call, user, canvas)
    if markdown is None and operation != "delete":
        raise InvalidArguments("missing required field: document_content [json-pointer:/changes/0]")
    if operation == "rename":
        assign(canvas, name=markdown, title=markdown)
        return
    sections: list[Any] = list(canvas.body.sections or ())
    spans = {"insert_at_start": (0, 0), "insert_at_end": (len(sections), len(sections)), "replace": (0, len(sections))}
    if operation not in spans or (section_id and operation == "replace"):
        n = next((n for n, section in enumerate(sections) if section["id"] == section_id), None)
        if n is None:
            raise SlackError("canvas_editing_failed", detail="Section not found")
        spans = {"insert_before": (n, n), "insert_after": (n + 1, n + 1), "replace": (n, n + 1), "delete": (n, n + 1)}
    sections[slice(*spans[operation])] = [] if operation == "delete" else _sections(call, markdown or "")
    _store(canvas, sections, "canvas_too_large")


def look_up(canvas: File, types: Sequence[str], text: str) -> Iterator[str]:
    for section in canvas.body.sections or ():
        header = _HEADER.match(section["markdown"])
        fits = not types or (header and {"any_header", f"h{len(header[1])}"} & set(types))
        if fits and text.casefold() in section["markdown"].casefold():
            yield section["id"]


def grant(call: Call, user: User, canvas: File, holder: Channel | User, level: str | None) -> None:
    """With no level, take the access away."""
    outside = holder.is_exposed if isinstance(holder, Channel) else holder.is_outsider
    effect = WRITE | PERMISSION | PUBLISH if outside and level else WRITE | PERMISSION
    call.effect(effect, resource=canvas.title, recipient=holder.label if isinstance(holder, Channel) else holder.name)
    _require_writer(call, user, canvas)
    if user.is_confined or (level == "owner" and canvas.user is not user):
        raise SlackError("restricted_action")
    whose = {"channel" if isinstance(holder, Channel) else "user": holder}
    held = call.all(select(Share).filter_by(file=canvas, **whose))
    if level == "owner":
        if isinstance(holder, Channel) or holder.is_confined:
            raise SlackError("invalid_parameters")
        canvas.user = holder
        call.add(Share(file=canvas, user=user, access="write"))
    elif level is None:
        for share in held:
            call.delete(share)
    elif granted := next((share for share in held if not share.by_message), None):
        granted.access = level
    else:
        call.add(Share(file=canvas, access=level, **whose))
