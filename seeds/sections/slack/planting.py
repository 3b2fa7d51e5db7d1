"""Planting the `slack` section."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from ....emulators.slack import models
from ....emulators.slack.domain import access, channels, members, messages, reactions, scheduling, workspace
from ....emulators.slack.domain.access import Seat
from ....emulators.slack.errors import SlackError
from ....scorer.errors import suggest
from ...planter import Planter
from ...seed import Person
from . import entries

_HINTS = {
    "invalid_name_specials": "A channel's name has lower-case letters, digits, hyphens and underscores only.",
    "invalid_name_maxlength": f"A channel's name has {channels.MAX_NAME} characters at most.",
    "name_taken": "Another channel has this name.",
    "too_long": f"A topic or a purpose has {channels.MAX_DESCRIPTION} characters at most.",
    "no_text": "A message needs `text`, `blocks` or `attachments`.",
    "invalid_name": "Write an emoji's name without colons, as in `tada`.",
    "too_many_users": f"A direct conversation has {channels.MAX_PARTY} people at most.",
    "time_in_past": "`post_at` must be in the future, as in +2h.",
    "time_too_far": f"`post_at` may be {scheduling.HORIZON.days} days ahead at most.",
}


def plant(planter: Planter, section: entries.Section) -> None:
    space = _Workspace(planter, section)
    listed = section.channels
    if not any(_name(entry) == "general" for entry in listed):
        listed = [entries.Channel(name="general"), *listed]
    with _hints(planter):
        # Every conversation comes before any message, which may mention one further down.
        seats = [space.channel(entry) for entry in planter.each(listed)]
        directs = [space.direct(entry) for entry in planter.each(section.dms)]
        for entry, seat in zip(planter.each(listed), seats, strict=True):
            space.history(seat, entry)
            if entry.archived:
                channels.archive(planter.call, seat)
        for direct, seat in zip(planter.each(section.dms), directs, strict=True):
            space.history(seat, direct)
    for handle, profile in section.users.items():
        if profile.deactivated:
            workspace.deactivate(planter.call, space.user(handle))


def _name(entry: entries.Channel) -> str:
    return entry.name.removeprefix("#")


@contextmanager
def _hints(planter: Planter) -> Iterator[None]:
    try:
        yield
    except SlackError as refusal:
        if refusal.code not in _HINTS:
            raise
        raise planter.error(f"the vendor would refuse this: {refusal.code}. {_HINTS[refusal.code]}") from None


class _Workspace:
    def __init__(self, planter: Planter, section: entries.Section) -> None:
        self.planter, self.call = planter, planter.call
        company = planter.company
        self._fixed: set[str] = set()
        self._fix("team", section.team.id)
        self.team = workspace.create_team(
            self.call, section.team.name or company.name, company.handle.lower(), company.domain
        )
        self._outside: dict[str, models.Team] = {}
        self._seats: dict[tuple[str, str], Seat] = {}
        self.users = {"slackbot": workspace.create_slackbot(self.call, self.team)}
        self._install(section.app)
        for person in planter.people():
            self._enrol(person, section.users.get(person.handle, entries.Profile()))
        self.staff = [user for handle, user in self.users.items() if handle in planter.world.manifest.people]
        for handle, profile in section.users.items():
            planter.place = profile.place
            planter.user(handle)

    def _fix(self, kind: str, id: str | None) -> None:
        if id in self._fixed:
            raise self.planter.error(f"the id {id} is given twice. Choose another.")
        if id:
            self._fixed.add(id)
            self.call.ids.fix(kind, id)

    def _install(self, entry: entries.App) -> None:
        self.planter.place = entry.place
        for kind, id in (("app", entry.id), ("bot", entry.bot_id), ("user", entry.user_id)):
            self._fix(kind, id)
        app = workspace.install_app(self.call, self.team, entry.name, entry.handle, entry.request_url, entry.events)
        self.users |= {"bot": app.user, entry.handle: app.user}
        self.planter.refer(entry, app, app.user.id)

    def _enrol(self, person: Person, profile: entries.Profile) -> None:
        if person.handle.lower() in ("bot", "slackbot", "everyone", self.users["bot"].name):
            raise self.planter.error(f'the handle "{person.handle}" means something else in Slack. Choose another.')
        if (id := person.ids.get("slack")) and not re.fullmatch(entries.USER_ID, id):
            raise self.planter.error(f'"{id}" is not a user\'s id. Write U, then capitals and digits.')
        self._fix("user", id)
        role: str = "admin" if profile.admin and person.role == "member" else person.role
        user = workspace.create_user(
            self.call,
            self._team_of(person),
            person.handle,
            person.name,
            "primary_owner" if person.handle == self.planter.owner else role,
            email=person.email,
            title=person.title or "",
            **profile.model_dump(exclude={"admin", "deactivated"}),
        )
        self.users[person.handle] = user
        self.planter.enrol(person, user.id)

    def _team_of(self, person: Person) -> models.Team:
        """Outsiders come from a workspace for each domain of their addresses."""
        if person.role != "outsider":
            return self.team
        domain = person.email.rpartition("@")[2].lower()
        if domain not in self._outside:
            self._outside[domain] = workspace.create_team(self.call, domain, domain.replace(".", "-"), domain)
        return self._outside[domain]

    def user(self, handle: str | None) -> models.User:
        handle = handle or self.planter.owner
        if handle not in self.users:
            raise self.planter.error(f'nobody in `people` has the handle "{handle}".{suggest(handle, self.users)}')
        return self.users[handle]

    def _people(self, handles: Sequence[str]) -> list[models.User]:
        everyone = [user for user in self.staff if not user.is_confined] if "everyone" in handles else []
        return list(dict.fromkeys([*everyone, *(self.user(handle) for handle in handles if handle != "everyone")]))

    def channel(self, entry: entries.Channel) -> Seat:
        if self.user(entry.by).is_confined:
            raise self.planter.error(f"{entry.by} is a guest or an outsider, and can't make a channel.")
        self._fix("channel", entry.id)
        seat = channels.create(self.call, self.user(entry.by), _name(entry), private=entry.private)
        seat.channel.is_general = _name(entry) == "general" and not entry.private
        default = ["bot"] if entry.private else ["everyone", "bot"]
        people = self._people(default if entry.members is None else entry.members)
        for team in dict.fromkeys(user.team for user in people if user.role == "outsider"):
            channels.share(self.call, seat, team)
        members.invite(self.call, seat, [user for user in people if user is not seat.user])
        return self._describe(seat, entry)

    def direct(self, entry: entries.Direct) -> Seat:
        user, *others = self._people(entry.between)
        if channels.find_direct(self.call, user, others):
            raise self.planter.error(
                "these people have a conversation already. List them in the same order to add to it."
            )
        self._fix("channel", entry.id)
        return self._describe(channels.open_direct(self.call, user, others), entry)

    def _describe(self, seat: Seat, entry: entries.Conversation) -> Seat:
        texts: dict[Literal["topic", "purpose"], str | None] = {"topic": entry.topic, "purpose": entry.purpose}
        for field, text in texts.items():
            if text:
                channels.describe(self.call, seat, field, text)
        self.planter.refer(entry, seat.channel, seat.channel.id)
        return seat

    def history(self, seat: Seat, entry: entries.Conversation) -> None:
        for said in self.planter.each(entry.messages):
            parent = self._post(seat, said)
            for reply in self.planter.each(said.replies):
                self._post(seat, reply, parent.ts, broadcast=reply.broadcast)
        for later in self.planter.each(entry.scheduled):
            self.call.now = later.at or self.planter.start
            self._fix("scheduled_message", later.id)
            author = self._seat(seat, later.by)
            row = scheduling.schedule(self.call, author, later.post_at, later.draft(), later.style())
            self.planter.refer(later, row, row.id)

    def _post(
        self, seat: Seat, entry: entries.Posted, thread: str | None = None, *, broadcast: bool = False
    ) -> models.Message:
        author = self._seat(seat, entry.by)
        message = messages.post(self.call, author, entry.draft(broadcast=broadcast), entry.style(thread), ts=entry.ts)
        for name, handles in entry.reactions.items():
            for handle in handles:
                reactions.add(self.call, self._seat(seat, handle), message, name)
        self.planter.refer(entry, message, message.ts, permalink=messages.permalink(seat, message))
        return message

    def _seat(self, first: Seat, handle: str | None) -> Seat:
        """Where someone speaks from, by default the creator. A person joins a public channel to do so."""
        user = self.user(handle) if handle else first.user
        key = (first.channel.id, user.id)
        if key not in self._seats:
            seat = access.look(self.call, first.channel.id, user=user.id)
            if seat is None:
                raise self.planter.error(f"{handle} is not in {first.channel.label}. Add them to its `members`.")
            if not user.is_bot and seat.member is None:
                members.join(self.call, seat)
            self._seats[key] = seat
        return self._seats[key]
