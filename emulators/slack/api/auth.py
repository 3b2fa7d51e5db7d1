"""api.test and auth.*: who is calling."""

from typing import Any

from ...core import DESTRUCTIVE, PERMISSION, Call
from ..declaration import method
from ..domain import access, workspace
from ..domain.tokens import APP_TOKEN
from ..errors import SlackError


@method("api.test")
def test_api(call: Call, error: str | None = None) -> dict[str, Any]:
    if error:
        raise SlackError(error, args=call.arguments)
    return {"args": call.arguments}


@method("auth.test")
def test_auth(call: Call) -> dict[str, Any]:
    if call.token and call.token.like == APP_TOKEN:
        app = access.own_app(call)
        return {"app_name": app.name, "app_id": app.id}
    user = access.caller(call)
    return {
        "url": user.team.url,
        "team": user.team.name,
        "user": user.name,
        "team_id": user.team_id,
        "user_id": user.id,
        **({"bot_id": user.app.bot_id} if user.app else {}),
        "is_enterprise_install": False,
    }


@method("auth.revoke", effect=PERMISSION | DESTRUCTIVE, kind="apps", json=False)
def revoke(call: Call, test: bool = False) -> dict[str, Any]:
    if not test:
        workspace.revoke_token(call)
    return {"revoked": not test}
