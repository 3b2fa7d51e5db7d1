"""views.*"""

from typing import Any

from sqlalchemy import select

from ...core import PUBLISH, Call
from ..declaration import api, method
from ..domain import access, views
from ..errors import InvalidArguments, SlackError
from ..models import User, View


@api.renders(View)
def render_view(call: Call, view: View) -> dict[str, Any]:
    app = access.own_app(call)
    return {
        "id": view.id,
        "team_id": app.team_id,
        **dict.fromkeys(("title", "submit", "close")),
        **view.definition,
        "state": {"values": {}},
        "hash": view.hash,
        "root_view_id": view.root_id,
        "previous_view_id": view.previous_id,
        "app_id": app.id,
        "app_installed_team_id": app.team_id,
        "bot_id": app.bot_id,
    }


@method("views.open", effect=PUBLISH, kind="views")
def open_view(call: Call, view: Any, trigger_id: str | None = None) -> dict[str, Any]:
    definition = views.define(call, view, "modal")
    return {"view": views.open(call, views.exchange(call, trigger_id).user, definition)}


@method("views.push", effect=PUBLISH, kind="views")
def push_view(call: Call, view: Any, trigger_id: str | None = None) -> dict[str, Any]:
    definition = views.define(call, view, "modal")
    return {"view": views.push(call, views.exchange(call, trigger_id).view, definition)}


@method("views.update", effect=PUBLISH, kind="views")
def update_view(
    call: Call, view: Any, view_id: str | None = None, external_id: str | None = None, hash: str | None = None
) -> dict[str, Any]:
    if not (view_id or external_id):
        raise InvalidArguments("must provide view_id or external_id")
    found = call.first(
        select(View).where(View.is_open, View.id == view_id if view_id else View.external_id == external_id)
    )
    if found is None:
        raise SlackError("not_found")
    return {"view": views.update(call, found, views.define(call, view, found.type), hash)}


@method("views.publish", effect=PUBLISH, kind="views")
def publish_home(call: Call, user_id: str, view: Any, hash: str | None = None) -> dict[str, Any]:
    definition = views.define(call, view, "home")
    user = call.first(select(User).filter_by(id=user_id, team_id=access.own_app(call).team_id, deleted=False))
    if user is None:
        raise InvalidArguments("invalid value [json-pointer:/user_id]")
    return {"view": views.publish(call, user, definition, hash)}
