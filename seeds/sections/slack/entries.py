"""What a seed can say of Slack."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, model_validator

from ....emulators.slack.domain import events
from ....emulators.slack.domain.contents import Draft, Style
from ....emulators.slack.domain.timestamps import PATTERN
from ....scorer.errors import suggest
from ....scorer.validation import Untyped
from ...entry import Entry, Part, When
from ..short import Short

if TYPE_CHECKING:
    from faker import Faker

USER_ID = r"^[UW][A-Z0-9]+$"


def _zone(name: str) -> str:
    try:
        return str(ZoneInfo(name))
    except (KeyError, ValueError, OSError):
        raise ValueError(f'"{name[:60]}" is not a time zone. Write one such as Europe/Berlin.') from None


def _event(name: str) -> str:
    if name not in events.SCOPES:
        raise ValueError(f'no event is called "{name[:60]}".{suggest(name, events.SCOPES)}')
    return name


class Team(Part):
    id: Annotated[str, Field(pattern=r"^T[A-Z0-9]+$")] | None = None
    name: str | None = None


class App(Entry):
    generate: None = None
    id: Annotated[str, Field(pattern=r"^A[A-Z0-9]+$")] | None = None
    bot_id: Annotated[str, Field(pattern=r"^B[A-Z0-9]+$")] | None = None
    user_id: Annotated[str, Field(pattern=USER_ID)] | None = None
    name: str = "Assistant"
    handle: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$")] = "assistant"
    request_url: Annotated[str, Field(pattern=r"^https?://[!-~]+$")] | None = None
    events: list[Annotated[str, AfterValidator(_event)]] = Field(default_factory=lambda: list(events.SCOPES))


class Profile(Part):
    """What Slack knows of one of `people`, beyond what all services do."""

    display_name: str = ""
    phone: str = ""
    status_text: str = ""
    status_emoji: str = ""
    tz: Annotated[str, AfterValidator(_zone)] = "UTC"
    admin: bool = False
    deactivated: bool = False


class Said(Short):
    main = "text"

    text: str | None = None
    by: str | None = None
    blocks: list[dict[str, Untyped]] | None = None
    attachments: list[dict[str, Untyped]] | None = None
    metadata: dict[str, Untyped] | None = None
    username: str | None = None
    icon_emoji: str | None = None
    icon_url: str | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"text": fake.sentence(12)}

    def draft(self, *, broadcast: bool = False) -> Draft:
        parts = self.model_dump(include={"text", "blocks", "attachments", "metadata"}, mode="json")
        return Draft(**parts, link_names=True, reply_broadcast=broadcast)

    def style(self, thread_ts: str | None = None) -> Style:
        return Style(thread_ts, self.username, self.icon_emoji, self.icon_url)


class Posted(Said):
    identity = ("ts",)

    ts: Annotated[str, Field(pattern=f"^{PATTERN}$")] | None = None
    reactions: dict[str, list[str]] = Field(default_factory=dict)
    """For each emoji, who reacted with it."""

    @model_validator(mode="after")
    def _time_from_ts(self) -> "Posted":
        if self.ts:
            self.at = datetime.fromtimestamp(int(self.ts[:10]), UTC)
        return self


class Reply(Posted):
    broadcast: bool = False


class Message(Posted):
    replies: list[Reply] = Field(default_factory=list)


class Scheduled(Said):
    identity = ("id",)

    id: Annotated[str, Field(pattern=r"^Q[A-Z0-9]+$")] | None = None
    post_at: When


class Conversation(Entry):
    id: Annotated[str, Field(pattern=r"^[CDG][A-Z0-9]+$")] | None = None
    topic: str | None = None
    purpose: str | None = None
    messages: list[Message] = Field(default_factory=list)
    scheduled: list[Scheduled] = Field(default_factory=list)


class Channel(Conversation, Short):
    main, identity = "name", ("name",)

    name: str
    by: str | None = None
    private: bool = False
    archived: bool = False
    members: list[str] | None = None
    """Handles, `bot` and `everyone`. By default the bot, and in a public channel everyone too."""

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"name": f"{fake.word().lower()}-{fake.word().lower()}-{n}", "purpose": fake.sentence()}


class Direct(Conversation):
    identity = ("between",)

    between: Annotated[list[str], Field(min_length=1)]


class Section(Part):
    team: Team = Field(default_factory=Team)
    app: App = Field(default_factory=App)
    users: dict[str, Profile] = Field(default_factory=dict)
    channels: list[Channel] = Field(default_factory=list)
    dms: list[Direct] = Field(default_factory=list)
