"""Modals, and the app's home tab."""

from datetime import timedelta
from typing import Any

import orjson
from sqlalchemy import select

from ...core import PUBLISH, WRITE, Call, assign, unix
from ..errors import InvalidArguments, InvalidBlocks, SlackError
from ..models import Interaction, User, View
from . import access, contents, unfurling

MAX_BLOCKS = 100
MAX_BYTES = 250_000
MAX_DEPTH = 3
TRIGGER_LIFE = timedelta(seconds=3)

_LABELS = ("title", "submit", "close")
_TEXTS = {"callback_id": 255, "external_id": 255, "private_metadata": 3000}
_FLAGS = ("clear_on_close", "notify_on_close", "submit_disabled")
_NO_SCHEMA = "failed to match all allowed schemas [json-pointer:/view]"

Definition = dict[str, Any]


def define(call: Call, given: Any, type: str | None = None) -> Definition:
    """A view as Slack keeps it. `type` is the one that it must have."""
    view: Definition = contents.decoded(given, dict, "invalid_arguments")
    if len(orjson.dumps(view)) > MAX_BYTES:
        raise SlackError("view_too_large")
    if problems := _problems(view, type):
        raise InvalidArguments(_NO_SCHEMA, *problems)
    try:
        blocks = contents.Editor(call, access.own_app(call).user).blocks(view["blocks"], "/view/blocks", MAX_BLOCKS)
    except InvalidBlocks as refusal:
        raise InvalidArguments(_NO_SCHEMA, *refusal.body["errors"]) from None
    if view["type"] == "modal" and not view.get("submit") and any(block["type"] == "input" for block in blocks):
        raise InvalidArguments("must define `submit` to use an input block in modals [json-pointer:/view]")
    labels = {name: {"emoji": True} | view[name] for name in _LABELS if view.get(name)}
    settings = {name: view.get(name) or "" for name in _TEXTS} | {name: bool(view.get(name)) for name in _FLAGS}
    return {"type": view["type"], "blocks": blocks, **labels, **settings}


def _problems(view: Definition, type: str | None) -> list[str]:
    if "type" not in view:
        return ["missing required field: type [json-pointer:/view]"]
    required = ("blocks",) if view["type"] == "home" else ("title", "blocks")
    found = [
        f"missing required field: {name} [json-pointer:/view]"
        for name in required
        if not view.get(name) and view.get(name) != []
    ]
    if view["type"] not in ([type] if type else ["modal", "home"]):
        found.append(f"unsupported type: {view['type']} [json-pointer:/view/type]")
    if not isinstance(view.get("blocks", []), list):
        found.append("must provide an array [json-pointer:/view/blocks]")
    for name in filter(view.get, _LABELS):
        match view[name]:
            case {"type": "plain_text", "text": str(text)}:
                found += [f"must be less than 25 characters [json-pointer:/view/{name}/text]"] * (len(text) > 24)
            case _:
                found.append(f"must provide a plain_text object [json-pointer:/view/{name}]")
    for name, most in _TEXTS.items():
        if not isinstance(text := view.get(name) or "", str) or len(text) > most:
            found.append(f"must be less than {most + 1} characters [json-pointer:/view/{name}]")
    known = {"type", "blocks", *_LABELS, *_TEXTS, *_FLAGS}
    return found + [f"invalid additional property: {name} [json-pointer:/view]" for name in view if name not in known]


def exchange(call: Call, trigger_id: str | None) -> Interaction:
    """Only a real clock says how long the app took. Another moves with the number of calls."""
    interaction = call.first(select(Interaction).filter_by(trigger_id=trigger_id))
    if interaction is None:
        raise SlackError("invalid_trigger_id")
    if interaction.is_exchanged:
        raise SlackError("exchanged_trigger_id")
    if call.world.clock.mode == "real" and call.now - interaction.created > TRIGGER_LIFE:
        raise SlackError("expired_trigger_id")
    interaction.is_exchanged = True
    return interaction


def open(call: Call, user: User, definition: Definition) -> View:
    """A person has one modal at a time."""
    close_all(call, user)
    return _create(call, user, definition, None)


def push(call: Call, below: View | None, definition: Definition) -> View:
    if below is None or below.type != "modal" or not below.is_open:
        raise SlackError("not_found")
    if below.depth >= MAX_DEPTH:
        raise SlackError("push_limit_reached")
    return _create(call, below.user, definition, below)


def publish(call: Call, user: User, definition: Definition, hash: str | None = None) -> View:
    view = home_of(call, user)
    return update(call, view, definition, hash) if view else _create(call, user, definition, None)


def update(call: Call, view: View, definition: Definition, hash: str | None = None) -> View:
    call.effect(WRITE | PUBLISH if view.user.is_outsider else WRITE, resource=f"@{view.user.name}")
    if hash and hash != view.hash:
        raise SlackError("hash_conflict")
    external_id = definition["external_id"]
    if external_id and call.first(
        select(View.id).filter_by(external_id=external_id, is_open=True).where(View.id != view.id)
    ):
        raise SlackError("duplicate_external_id")
    words = contents.words({"text": "", "blocks": [*map(definition.get, _LABELS), definition["blocks"]]})
    stamp = f"{unix(call.now)}.{call.ids.text('view_hash', '{8}')}"
    assign(view, definition=definition, words=words, hash=stamp, errors=None)
    assign(view, callback_id=definition["callback_id"], external_id=external_id)
    unfurling.fetch_images_in(call, definition["blocks"])
    return view


def _create(call: Call, user: User, definition: Definition, below: View | None) -> View:
    id = call.ids.text("view", "V0{9U}")
    stack = {"root_id": below.root_id, "previous_id": below.id, "depth": below.depth + 1} if below else {"root_id": id}
    return call.add(update(call, View(id=id, user=user, type=definition["type"], **stack), definition))


def home_of(call: Call, user: User) -> View | None:
    return call.first(select(View).filter_by(user=user, type="home"))


def modal_of(call: Call, user: User) -> View | None:
    """The one on top."""
    return call.first(select(View).filter_by(user=user, type="modal", is_open=True).order_by(View.depth.desc()))


def close_all(call: Call, user: User) -> None:
    for view in call.all(select(View).filter_by(user=user, type="modal", is_open=True)):
        view.is_open = False
