"""reminders.*"""

from typing import Annotated, Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Call, unix
from ..declaration import api, method
from ..domain import access, reminders
from ..errors import SlackError
from ..models import SLACKBOT, Reminder
from .arguments import Encoded


@api.renders(Reminder)
def render_reminder(call: Call, reminder: Reminder) -> dict[str, Any]:
    shown = {"id": reminder.id, "creator": reminder.user_id, "user": reminder.user_id, "text": reminder.text}
    if reminder.recurrence:
        return shown | {"recurring": True, "recurrence": reminder.recurrence}
    completed = unix(reminder.completed) if reminder.completed else 0
    return shown | {"recurring": False, "time": unix(reminder.time), "complete_ts": completed}


@method("reminders.add", scope="reminders:write", effect=WRITE, kind="reminders")
def add_reminder(
    call: Call,
    text: str,
    time: str,
    user: str | None = None,
    recurrence: Annotated[dict[str, Any], Encoded] | None = None,
    team_id: str | None = None,
) -> dict[str, Any]:
    """Slack no longer lets a token set one for somebody else."""
    caller, other = access.caller(call), access.subject(call, user)
    if other is not caller:
        raise SlackError(
            "cannot_add_bot" if other.is_bot else "cannot_add_slackbot" if user == SLACKBOT else "cannot_add_others"
        )
    return {"reminder": reminders.add(call, caller, text, time, recurrence)}


@method("reminders.list", scope="reminders:read", json=False)
def list_reminders(call: Call, team_id: str | None = None) -> dict[str, Any]:
    return {
        "reminders": call.all(select(Reminder).filter_by(user=access.caller(call)).order_by(Reminder.time, Reminder.id))
    }


@method("reminders.info", scope="reminders:read", json=False)
def get_reminder(call: Call, reminder: str, team_id: str | None = None) -> dict[str, Any]:
    return {"reminder": reminders.find(call, access.caller(call), reminder)}


@method("reminders.complete", scope="reminders:write", effect=WRITE, kind="reminders")
def complete_reminder(call: Call, reminder: str, team_id: str | None = None) -> None:
    reminders.complete(call, reminders.find(call, access.caller(call), reminder))


@method("reminders.delete", scope="reminders:write", effect=DESTRUCTIVE, kind="reminders")
def delete_reminder(call: Call, reminder: str, team_id: str | None = None) -> None:
    reminders.delete(call, reminders.find(call, access.caller(call), reminder))


@api.job(reminders.JOB, effect=PUBLISH)
def send_reminder(call: Call, id: str) -> None:
    if reminder := call.get(Reminder, id):
        reminders.send(call, reminder)
