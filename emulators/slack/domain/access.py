"""Who is calling, and which conversations and people they can see."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import aliased

from ...core import PUBLISH, WRITE, Call, Effect
from ..errors import SlackError
from ..models import SLACKBOT, App, Channel, Member, User
from .tokens import is_bot_token


@dataclass
class Seat:
    """One user's place at a conversation that they can see. They need not be in it."""

    user: User
    app: App
    """The world's own app, which hears of what happens here."""
    channel: Channel
    member: Member | None

    def require_member(self) -> Member:
        if self.member is None:
            raise SlackError("not_in_channel")
        return self.member

    def require_unarchived(self) -> None:
        if self.channel.is_archived:
            raise SlackError("is_archived")

    def require_channel(self) -> None:
        if self.channel.is_direct:
            raise SlackError("method_not_supported_for_channel_type")

    def require_reader(self, error: str = "not_in_channel") -> None:
        if not self.may_read:
            raise SlackError(error)

    @property
    def may_read(self) -> bool:
        """People may read a public channel without joining it. Bots may not."""
        return self.member is not None or not self.user.is_bot

    @property
    def reach(self) -> Effect:
        """The effect of saying something here."""
        return WRITE | PUBLISH if self.channel.is_exposed else WRITE


def own_app(call: Call) -> App:
    app = call.find(App, is_own=True)
    assert app is not None
    return app


def _user(call: Call, id: str) -> User:
    user = call.find(User, id=id)
    assert user is not None
    return user


def caller(call: Call) -> User:
    return _user(call, own_app(call).user_id if is_bot_token(call) else call.actor)


def is_admin(call: Call) -> bool:
    """A bot has the powers of the person who installed it."""
    return _user(call, call.actor).is_admin


def admin(call: Call, error: str = "not_an_admin") -> User:
    """The caller of an admin method."""
    user = caller(call)
    if not user.is_admin:
        raise SlackError(error)
    return user


def require_own_team(call: Call, team_id: str | None) -> None:
    if team_id not in (None, own_app(call).team_id):
        raise SlackError("team_not_found")


def seat_of(call: Call, user: User, channel: Channel) -> Seat:
    """For those who act on a conversation whether or not they can see it: an admin, or an incoming webhook."""
    return Seat(user, own_app(call), channel, call.find(Member, channel_id=channel.id, user_id=user.id))


def look(call: Call, channel: str, *, by_name: bool = False, user: str | None = None) -> Seat | None:
    """The caller's seat, or another user's, if the conversation exists and they can see it."""
    found = None if channel.startswith("#") else call.find(Channel, id=channel)
    if found is None and by_name:
        found = call.find(Channel, name=channel.removeprefix("#").lower())
    sitter = call.find(User, id=user) if user else caller(call)
    if found is None or sitter is None:
        return None
    member = call.find(Member, channel_id=found.id, user_id=sitter.id)
    return (
        Seat(sitter, own_app(call), found, member) if member or not (found.is_private or sitter.is_confined) else None
    )


def seat(call: Call, channel: str) -> Seat:
    """What is hidden is refused just as what doesn't exist."""
    found = look(call, channel)
    if found is None:
        raise SlackError("channel_not_found")
    return found


def seats(call: Call, user: User, channels: Sequence[Channel]) -> list[Seat]:
    query = select(Member).where(Member.user_id == user.id, Member.channel_id.in_([one.id for one in channels]))
    members, app = {member.channel_id: member for member in call.all(query)}, own_app(call)
    return [Seat(user, app, channel, members.get(channel.id)) for channel in channels]


def is_member(call: Call, channel: Channel, user_id: str) -> bool:
    return call.first(select(Member.id).filter_by(channel_id=channel.id, user_id=user_id)) is not None


def meets_outsiders(call: Call, user: User) -> bool:
    """Whoever shares a conversation with outsiders shows them their profile."""
    return call.first(select(Channel.id).where(Channel.is_exposed, joined_by(user))) is not None


def joined_by(user: User) -> ColumnElement[bool]:
    return Channel.id.in_(select(Member.channel_id).where(Member.user_id == user.id))


def channels_seen_by(user: User) -> ColumnElement[bool]:
    return joined_by(user) if user.is_confined else or_(~Channel.is_private, joined_by(user))


def channels_read_by(user: User) -> ColumnElement[bool]:
    return joined_by(user) if user.is_bot else channels_seen_by(user)


def users_seen_by(user: User) -> ColumnElement[bool]:
    """Everybody in a conversation that they can see and, unless they are a guest, in their own workspace."""
    theirs = aliased(Member)
    met = select(theirs.id).join(Channel, Channel.id == theirs.channel_id)
    colleague = User.id == user.id if user.role == "guest" else User.team_id == user.team_id
    return or_(colleague, User.id == SLACKBOT, met.where(theirs.user_id == User.id, channels_seen_by(user)).exists())


def find_user(call: Call, viewer: User, id: str | None) -> User:
    user = call.first(select(User).where(User.id == id, users_seen_by(viewer)))
    if user is None:
        raise SlackError("user_not_found")
    return user


def subject(call: Call, id: str | None) -> User:
    """That user if the caller can see them, or with no id the caller."""
    viewer = caller(call)
    return find_user(call, viewer, id) if id else viewer
