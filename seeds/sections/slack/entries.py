"""What a seed can say of Slack."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Base64Bytes, Field, model_validator

from ....emulators.slack.domain import events
from ....emulators.slack.domain.contents import Draft, Style
from ....emulators.slack.domain.timestamps import PATTERN
from ....scorer.errors import suggest
from ...entry import Entry, Part, When
from ...validation import Untyped
from ..short import Short

if TYPE_CHECKING:
    from faker import Faker

USER_ID = r"^[UW][A-Z0-9]+$"
Url = Annotated[str, Field(pattern=r"^https?://[!-~]+$")]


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
    request_url: Url | None = None
    interactivity_url: Url | None = None
    socket_mode: bool = False
    commands: list[Annotated[str, Field(pattern=r"^/[a-z0-9_-]{1,31}$")]] = Field(default_factory=list)
    unfurl_domains: list[Annotated[str, Field(pattern=r"^[a-z0-9.-]+$")]] = Field(default_factory=list)
    rate_limits: bool = False
    events: list[Annotated[str, AfterValidator(_event)]] = Field(default_factory=lambda: list(events.SCOPES))


class Profile(Part):
    """What Slack knows of one of `people`, beyond what all services do."""

    display_name: str = ""
    phone: str = ""
    status_text: str = ""
    status_emoji: str = ""
    tz: Annotated[str, AfterValidator(_zone)] = "UTC"
    pronouns: str = ""
    fields: dict[str, str] = Field(default_factory=dict)
    """Custom ones, by their labels."""
    presence: Literal["auto", "away"] = "auto"
    status_until: When | None = None
    snooze_until: When | None = None
    home: list[dict[str, Untyped]] | None = None
    """The blocks of the app's home tab."""
    admin: bool = False
    deactivated: bool = False


class File(Short):
    main, identity = "name", ("name",)

    name: str
    by: str | None = None
    title: str | None = None
    content: Annotated[str, Field(min_length=1)] = "\n"
    base64: Base64Bytes | None = None
    alt_txt: str | None = None
    public: bool = False

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"name": f"{fake.word().lower()}-{n}.txt", "content": fake.paragraph()}


class Canvas(Entry):
    identity = ("title",)

    title: str = "Untitled"
    by: str | None = None
    markdown: str = ""
    access: dict[str, Literal["read", "write"]] = Field(default_factory=dict)
    """For each handle or `#channel`."""


class Bookmark(Entry):
    identity = ("title",)

    title: str
    link: str
    emoji: str | None = None
    by: str | None = None


class SharedInvite(Short):
    main, identity = "email", ("email",)

    email: str
    by: str | None = None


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
    files: list[File] = Field(default_factory=list)
    pinned: bool = False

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


class Ephemeral(Said):
    to: str


class Conversation(Entry):
    id: Annotated[str, Field(pattern=r"^[CDG][A-Z0-9]+$")] | None = None
    topic: str | None = None
    purpose: str | None = None
    messages: list[Message] = Field(default_factory=list)
    scheduled: list[Scheduled] = Field(default_factory=list)
    ephemeral: list[Ephemeral] = Field(default_factory=list)
    bookmarks: list[Bookmark] = Field(default_factory=list)
    canvas: Canvas | None = None
    webhooks: list[Entry] = Field(default_factory=list)


class Channel(Conversation, Short):
    main, identity = "name", ("name",)

    name: str
    by: str | None = None
    private: bool = False
    archived: bool = False
    invites: list[SharedInvite] = Field(default_factory=list)
    members: list[str] | None = None
    """Handles, `bot` and `everyone`. By default the bot, and in a public channel everyone too."""

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"name": f"{fake.word().lower()}-{fake.word().lower()}-{n}", "purpose": fake.sentence()}


class Direct(Conversation):
    identity = ("between",)

    between: Annotated[list[str], Field(min_length=1)]


class Usergroup(Short):
    main, identity = "name", ("name",)

    name: str
    by: str | None = None
    handle: str | None = None
    description: str | None = None
    users: list[str] = Field(default_factory=list)
    channels: list[str] = Field(default_factory=list)
    disabled: bool = False


class Emoji(Short):
    main, identity = "name", ("name",)

    name: str
    by: str | None = None
    url: str | None = None
    alias_for: str | None = None


class Reminder(Entry):
    text: str
    time: When
    by: str | None = None
    recurrence: dict[str, Untyped] | None = None
    complete: bool = False


class Invitation(Short):
    main, identity = "email", ("email",)

    email: str
    by: str | None = None
    channels: list[str] = Field(default_factory=lambda: ["general"])
    real_name: str | None = None
    message: str | None = None
    guest: bool = False


class Section(Part):
    team: Team = Field(default_factory=Team)
    app: App = Field(default_factory=App)
    users: dict[str, Profile] = Field(default_factory=dict)
    channels: list[Channel] = Field(default_factory=list)
    dms: list[Direct] = Field(default_factory=list)
    files: list[File] = Field(default_factory=list)
    canvases: list[Canvas] = Field(default_factory=list)
    usergroups: list[Usergroup] = Field(default_factory=list)
    emoji: list[Emoji] = Field(default_factory=list)
    reminders: list[Reminder] = Field(default_factory=list)
    invitations: list[Invitation] = Field(default_factory=list)
