"""Who is calling: api.test, auth.test, the workspace and its bots."""

from sqlalchemy import select

from ...core import Call
from ..declaration import api, method
from ..domain import access
from ..domain.tokens import APP_TOKEN
from ..errors import SlackError
from ..models import App, Team, User
from .arguments import Json

_APP_ICONS = {
    "image_36": "https://a.slack-edge.com/80588/img/plugins/app/bot_36.png",
    "image_48": "https://a.slack-edge.com/80588/img/plugins/app/bot_48.png",
    "image_72": "https://a.slack-edge.com/80588/img/plugins/app/service_72.png",
}


@api.renders(Team)
def render_team(call: Call, team: Team) -> Json:
    avatar = "https://a.slack-edge.com/80588/img/avatars-teams/ava_0001"
    icon = {f"image_{size}": f"{avatar}-{size}.png" for size in (34, 44, 68, 88, 102, 132, 230)}
    return {
        "id": team.id,
        "name": team.name,
        "url": _url(team),
        "domain": team.domain,
        "email_domain": team.email_domain,
        "icon": icon | {"image_default": True},
        "avatar_base_url": "https://ca.slack-edge.com/",
        "is_verified": False,
    }


@api.renders(App)
def render_bot_profile(call: Call, app: App) -> Json:
    return {
        "id": app.bot_id,
        "app_id": app.id,
        "user_id": app.user_id,
        "name": app.name,
        "icons": _APP_ICONS,
        "deleted": False,
        "updated": int(app.updated.timestamp()),
        "team_id": app.team_id,
    }


def _url(team: Team) -> str:
    return f"https://{team.domain}.slack.com/"


@method("api.test")
def test_api(call: Call, error: str | None = None) -> Json:
    if error:
        raise SlackError(error, args=call.arguments)
    return {"args": call.arguments}


@method("auth.test")
def test_auth(call: Call) -> Json:
    if call.token and call.token.like == APP_TOKEN:
        app = access.own_app(call)
        return {"app_name": app.name, "app_id": app.id}
    user = access.caller(call)
    return {
        "url": _url(user.team),
        "team": user.team.name,
        "user": user.name,
        "team_id": user.team_id,
        "user_id": user.id,
        **({"bot_id": user.app.bot_id} if user.app else {}),
        "is_enterprise_install": False,
    }


@method("team.info", scope="team:read")
def get_team(call: Call, team: str | None = None, domain: str | None = None) -> Json:
    user = access.caller(call)
    named = Team.domain == domain if domain and not team else Team.id == (team or user.team_id)
    found = call.first(select(Team).join(User).where(named, access.users_seen_by(user)))
    if found is None:
        raise SlackError("team_not_found")
    return {"team": found}


@method("bots.info", scope="users:read", json=False)
def get_bot(call: Call, bot: str | None = None, team_id: str | None = None) -> Json:
    """`team_id`, here and elsewhere, matters only to the tokens of an Enterprise organisation."""
    if bot is None:
        return {}
    app = call.first(select(App).filter_by(bot_id=bot))
    if app is None:
        raise SlackError("bot_not_found")
    return {"bot": {name: value for name, value in call.render(app).items() if name != "team_id"}}
