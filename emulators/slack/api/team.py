"""team.* and bots.info: the workspace and its app."""

from typing import Any, Literal

from sqlalchemy import select

from ...core import Call, unix
from ..declaration import api, method
from ..domain import access
from ..errors import SlackError
from ..models import SLACKBOT, App, Team, User
from ..paging import Page, paginate

_APP_ICONS = {
    "image_36": "https://a.slack-edge.com/80588/img/plugins/app/bot_36.png",
    "image_48": "https://a.slack-edge.com/80588/img/plugins/app/bot_48.png",
    "image_72": "https://a.slack-edge.com/80588/img/plugins/app/service_72.png",
}


@api.renders(Team)
def render_team(call: Call, team: Team) -> dict[str, Any]:
    avatar = "https://a.slack-edge.com/80588/img/avatars-teams/ava_0001"
    icon = {f"image_{size}": f"{avatar}-{size}.png" for size in (34, 44, 68, 88, 102, 132, 230)}
    return {
        "id": team.id,
        "name": team.name,
        "url": team.url,
        "domain": team.domain,
        "email_domain": team.email_domain,
        "icon": icon | {"image_default": True},
        "avatar_base_url": "https://ca.slack-edge.com/",
        "is_verified": False,
    }


@api.renders(App)
def render_bot_profile(call: Call, app: App) -> dict[str, Any]:
    return {
        "id": app.bot_id,
        "app_id": app.id,
        "user_id": app.user_id,
        "name": app.name,
        "icons": _APP_ICONS,
        "deleted": False,
        "updated": unix(app.updated),
        "team_id": app.team_id,
    }


@method("team.profile.get", scope="users.profile:read", json=False)
def get_profile_fields(call: Call, visibility: Literal["all", "visible", "hidden"] = "all") -> dict[str, Any]:
    labels = {} if visibility == "hidden" else access.caller(call).team.profile_fields
    plain = {"field_name": "", "hint": "", "type": "text", "is_hidden": False}
    fields = [{"id": id, "ordering": n, "label": label, **plain} for n, (id, label) in enumerate(labels.items())]
    return {"profile": {"fields": fields, "sections": []}}


@method("team.billableInfo", scope="admin", json=False)
def get_billable(call: Call, page: Page, user: str | None = None, team_id: str | None = None) -> dict[str, Any]:
    admin = access.admin(call, "no_permission")
    query = select(User).where(User.team_id == admin.team_id, User.role != "bot", User.id != SLACKBOT)
    leaf = paginate(call, query.filter_by(id=user) if user else query, page, User.id, "user", default=None)
    if user and not leaf.rows:
        raise SlackError("user_not_found")
    return {"billable_info": {one.id: {"billing_active": not one.deleted} for one in leaf.rows}, **leaf.metadata}


@method("team.info", scope="team:read")
def get_team(call: Call, team: str | None = None, domain: str | None = None) -> dict[str, Any]:
    user = access.caller(call)
    named = Team.domain == domain if domain and not team else Team.id == (team or user.team_id)
    found = call.first(select(Team).join(User).where(named, access.users_seen_by(user)))
    if found is None:
        raise SlackError("team_not_found")
    return {"team": found}


@method("bots.info", scope="users:read", json=False)
def get_bot(call: Call, bot: str | None = None, team_id: str | None = None) -> dict[str, Any]:
    """`team_id`, here and elsewhere, matters only to the tokens of an Enterprise organisation."""
    if bot is None:
        return {}
    app = call.first(select(App).filter_by(bot_id=bot))
    if app is None:
        raise SlackError("bot_not_found")
    return {"bot": {name: value for name, value in call.render(app).items() if name != "team_id"}}
