"""users.* and dnd.*: who is around, and who wants no notifications."""

from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select

from ...core import WRITE, Call, unix
from ..declaration import method
from ..domain import access, profiles
from ..errors import SlackError
from ..models import User
from .arguments import Words


@method("users.getPresence", scope="users:read", json=False)
def get_presence(call: Call, user: str | None = None) -> dict[str, Any]:
    subject = access.subject(call, user)
    away = subject.deleted or subject.presence == "away"
    shown = {"presence": "away" if away else "active"}
    if subject is not access.caller(call):
        return shown
    return shown | {"online": True, "auto_away": False, "manual_away": away, "connection_count": 1}


@method("users.setPresence", scope="users:write", effect=WRITE, kind="users")
def set_presence(call: Call, presence: str) -> None:
    profiles.set_presence(call, access.caller(call), presence)


def _dnd(call: Call, user: User) -> dict[str, Any]:
    """Slack gives 1 for a time that there is none of."""
    until = profiles.snoozes_until(call, user)
    start, end = (unix(call.now), unix(until)) if until else (1, 1)
    return {"dnd_enabled": until is not None, "next_dnd_start_ts": start, "next_dnd_end_ts": end}


def _snooze(call: Call, user: User) -> dict[str, Any]:
    until = profiles.snoozes_until(call, user)
    if until is None:
        return {"snooze_enabled": False}
    times = {"snooze_endtime": unix(until), "snooze_remaining": int((until - call.now).total_seconds())}
    return {"snooze_enabled": True, **times, "snooze_is_indefinite": False}


@method("dnd.info", scope="dnd:read", json=False)
def get_dnd(call: Call, user: str | None = None, team_id: str | None = None) -> dict[str, Any]:
    subject = access.subject(call, user)
    return _dnd(call, subject) | (_snooze(call, subject) if subject is access.caller(call) else {})


@method("dnd.teamInfo", scope="dnd:read", json=False)
def get_teams_dnd(
    call: Call, users: Annotated[Words, Field(max_length=50)], team_id: str | None = None
) -> dict[str, Any]:
    if not users:
        raise SlackError("no_users_provided")
    found = call.all(select(User).where(User.id.in_(users), access.users_seen_by(access.caller(call))))
    if len(found) < len(set(users)):
        raise SlackError("user_not_visible")
    return {"users": {user.id: _dnd(call, user) for user in found}}


@method("dnd.setSnooze", scope="dnd:write", effect=WRITE, kind="users")
def start_snooze(call: Call, num_minutes: int = 0) -> dict[str, Any]:
    if num_minutes <= 0:
        raise SlackError("missing_duration")
    profiles.snooze(call, user := access.caller(call), num_minutes)
    return _snooze(call, user)


def _wake(call: Call, error: str) -> User:
    if not profiles.snoozes_until(call, user := access.caller(call)):
        raise SlackError(error)
    profiles.snooze(call, user, 0)
    return user


@method("dnd.endSnooze", scope="dnd:write", effect=WRITE, kind="users")
def end_snooze(call: Call) -> dict[str, Any]:
    user = _wake(call, "snooze_end_failed")
    return _dnd(call, user) | _snooze(call, user)


@method("dnd.endDnd", scope="dnd:write", effect=WRITE, kind="users")
def end_dnd(call: Call) -> None:
    _wake(call, "not_in_dnd")
