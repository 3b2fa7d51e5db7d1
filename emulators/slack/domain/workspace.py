"""Making workspaces, their users and the app."""

from collections.abc import Sequence

from ...core import PERMISSION, WRITE, Call
from ..models import SLACKBOT, App, Team, User


def create_team(call: Call, name: str, domain: str, email_domain: str) -> Team:
    call.effect(WRITE, resource=domain)
    return call.add(Team(id=call.ids.text("team", "T0{9U}"), name=name, domain=domain, email_domain=email_domain))


def create_user(call: Call, team: Team, name: str, real_name: str, role: str, **profile: str) -> User:
    call.effect(WRITE | PERMISSION, resource=f"@{name}")
    user = User(id=call.ids.text("user", "U0{9U}"), name=name, real_name=real_name, role=role, **profile)
    user.team, user.team_id, user.updated = team, team.id, call.now
    return call.add(user)


def create_slackbot(call: Call, team: Team) -> User:
    """Every workspace has it, and Slack does not count it as a bot."""
    call.ids.fix("user", SLACKBOT)
    return create_user(call, team, "slackbot", "Slackbot", "member", display_name="Slackbot")


def deactivate(call: Call, user: User) -> None:
    call.effect(WRITE | PERMISSION, resource=f"@{user.name}")
    user.deleted, user.updated = True, call.now


def install_app(call: Call, team: Team, name: str, handle: str, request_url: str | None, events: Sequence[str]) -> App:
    user = create_user(call, team, handle, name, "bot")
    app = App(
        id=call.ids.text("app", "A0{9U}"),
        bot_id=call.ids.text("bot", "B0{9U}"),
        verification_token=call.ids.text("verification_token", "{24}"),
        team=team,
        user=user,
        name=name,
        request_url=request_url,
        events=list(events) if request_url else [],
        updated=call.now,
    )
    return call.add(app)
