"""Reminders, which Slackbot delivers on the clock."""

import re
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

from ...core import DESTRUCTIVE, WRITE, Call
from ..errors import InvalidArguments, SlackError
from ..models import SLACKBOT, Message, Reminder, User
from . import channels, markup, messages, unfurling
from .contents import Draft, Style

JOB = "reminders.send"
HORIZON = timedelta(days=5 * 365)
MAX_TEXT = 3000

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FREQUENCIES = ("daily", "weekly", "monthly", "yearly")
_SPAN = re.compile(r"in (an?|[0-9]{1,6}) (second|minute|hour|day|week)s?")
_PHRASE = re.compile(
    rf"(?:(?P<every>every )|on |next )?(?P<day>today|tomorrow|day|weekday|{'|'.join(_DAYS)})? ?"
    r"(?:(?:at )?(?P<hour>[01]?[0-9]|2[0-3])(?::(?P<minute>[0-5][0-9]))? ?(?P<half>am|pm)?)?"
)

Recurrence = dict[str, Any]


def add(call: Call, user: User, text: str, when: str, recurrence: Recurrence | None = None) -> Reminder:
    call.effect(WRITE, resource=f"@{user.name}")
    if not 0 < len(text) <= MAX_TEXT:
        raise InvalidArguments(f"must be from 1 to {MAX_TEXT} characters [json-pointer:/text]")
    time, implied = _parse(when.strip().lower(), call.now.astimezone(ZoneInfo(user.tz)))
    if not call.now < time <= call.now + HORIZON:
        raise SlackError("cannot_parse")
    repeats = _checked(recurrence) if recurrence else implied
    reminder = Reminder(id=call.ids.text("reminder", "Rm0{9U}"), user=user, text=text, time=time, recurrence=repeats)
    call.schedule(time, JOB, id=reminder.id)
    unfurling.fetch_all(call, Message(text=markup.rewrite(text)))
    return call.add(reminder)


def _checked(recurrence: Recurrence) -> Recurrence:
    frequency, days = recurrence.get("frequency"), recurrence.get("weekdays") or []
    known = isinstance(days, list) and all(day in _DAYS for day in days)
    if frequency not in _FREQUENCIES or not known or (frequency == "weekly" and not days):
        raise InvalidArguments("invalid value [json-pointer:/recurrence]")
    return {"frequency": frequency} | ({"weekdays": days} if frequency == "weekly" else {})


def _parse(when: str, now: datetime) -> tuple[datetime, Recurrence | None]:
    """A time in seconds, a number of seconds within a day, or a phrase such as `every Thursday at 3pm`."""
    if re.fullmatch(r"[0-9]{1,10}(\.[0-9]*)?", when):
        seconds = int(float(when))
        return now + timedelta(seconds=seconds) if seconds <= 86400 else datetime.fromtimestamp(seconds, UTC), None
    if span := _SPAN.fullmatch(when):
        return now + timedelta(**{f"{span[2]}s": int(span[1]) if span[1].isdecimal() else 1}), None
    phrase = _PHRASE.fullmatch(when)
    if not (phrase and (phrase["day"] or phrase["hour"])):
        raise SlackError("cannot_parse")
    day, hour = phrase["day"], int(phrase["hour"] or 9)
    hour = hour % 12 + 12 * (phrase["half"] == "pm") if phrase["half"] else hour
    today = now.replace(hour=hour, minute=int(phrase["minute"] or 0), second=0, microsecond=0)
    if day in ("today", "tomorrow"):
        return today + timedelta(days=day == "tomorrow"), None
    days = list(_DAYS[:5]) if day == "weekday" else [day] if day in _DAYS else None
    rule = {"frequency": "weekly", "weekdays": days} if days else {"frequency": "daily"}
    return _next(today, rule, now), rule if phrase["every"] else None


def _next(first: datetime, rule: Recurrence, after: datetime) -> datetime:
    """At the same time on the person's own clock."""
    start = datetime.combine(after.astimezone(first.tzinfo).date(), first.timetz())
    for moment in (start + timedelta(days=n) for n in count()):
        fits = {
            "daily": True,
            "weekly": _DAYS[moment.weekday()] in rule.get("weekdays", ()),
            "monthly": moment.day == first.day,
            "yearly": (moment.month, moment.day) == (first.month, first.day),
        }
        if moment > after and fits[rule["frequency"]]:
            break
    return moment


def find(call: Call, user: User, id: str) -> Reminder:
    reminder = call.get(Reminder, id)
    if reminder is None or reminder.user_id != user.id:
        raise SlackError("not_found")
    return reminder


def complete(call: Call, reminder: Reminder) -> None:
    call.effect(WRITE, resource=f"@{reminder.user.name}/{reminder.id}")
    if reminder.recurrence:
        raise SlackError("cannot_complete_recurring")
    reminder.completed = reminder.completed or call.now


def delete(call: Call, reminder: Reminder) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=f"@{reminder.user.name}/{reminder.id}")
    call.delete(reminder)


def send(call: Call, reminder: Reminder) -> None:
    user, slackbot = reminder.user, call.db.get_one(User, SLACKBOT)
    if reminder.completed or user.deleted:
        return
    messages.post(call, channels.direct(call, slackbot, [user]), Draft(f"Reminder: {reminder.text}"), Style())
    if reminder.recurrence:
        due = _next(reminder.time.astimezone(ZoneInfo(user.tz)), reminder.recurrence, call.now)
        call.schedule(due, JOB, id=reminder.id)
