"""The JSON that apps keep on issues, comments and projects."""

from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call
from ..errors import BadRequest, found
from ..models import Comment, CommentProperty, Issue, IssueProperty, Project, ProjectProperty, Property
from . import access, exposure, notes
from .resources import about

Holder = Issue | Comment | Project

MAX_KEY, MAX_VALUE = 255, 32_768

_MODELS: dict[type, type[Property]] = {Issue: IssueProperty, Comment: CommentProperty, Project: ProjectProperty}


def every(call: Call, holder: Holder) -> Sequence[Property]:
    model = _MODELS[type(holder)]
    return call.all(select(model).filter_by(holder_id=holder.id).order_by(model.key))


def look_up(call: Call, holder: Holder, key: str) -> Property | None:
    return call.first(select(_MODELS[type(holder)]).filter_by(holder_id=holder.id, key=key))


def find(call: Call, holder: Holder, key: str) -> Property:
    return found(look_up(call, holder, key), f"The property with key '{key}' does not exist.")


def put(call: Call, holder: Holder, key: str, value: Any) -> bool:
    """Whether it is new."""
    exposure.state(call, _is_public(holder), about(_keyed(holder)))
    _require_writer(call, holder)
    if not 0 < len(key) <= MAX_KEY:
        raise BadRequest(f"The property key must have between 1 and {MAX_KEY} characters.")
    if value is None:
        raise BadRequest("The property value can not be empty.")
    if len(orjson.dumps(value)) > MAX_VALUE:
        raise BadRequest(f"The property value is too long. The maximum is {MAX_VALUE} bytes.")
    if held := look_up(call, holder, key):
        held.value = value
    else:
        call.add(_MODELS[type(holder)](holder=holder, key=key, value=value))
    return held is None


def delete(call: Call, holder: Holder, key: str) -> None:
    within = ("comment", holder.id) if isinstance(holder, Comment) else ()
    call.effect(WRITE | DESTRUCTIVE, **about(_keyed(holder), *within, key))
    _require_writer(call, holder)
    call.delete(find(call, holder, key))


def _is_public(holder: Holder) -> bool:
    if isinstance(holder, Project):
        return exposure.of_project(holder)
    return holder.browsed if isinstance(holder, Issue) else holder.public


def _keyed(holder: Holder) -> Issue | Project:
    return holder.issue if isinstance(holder, Comment) else holder


def _require_writer(call: Call, holder: Holder) -> None:
    if isinstance(holder, Comment):
        notes.require_author(call, holder, "edit")
    elif isinstance(holder, Issue):
        access.require(call, holder.project, "EDIT_ISSUES", "edit issues in this project")
    else:
        access.require_administrator(call, holder)
