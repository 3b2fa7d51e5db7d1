"""Events, and where they are sent."""

from sqlalchemy.orm import Mapped, mapped_column

from .base import Resource, Tagged, listed_by


class Event(Resource):
    __tablename__ = "events"
    __table_args__ = listed_by("events", "type")
    noun = "event"

    type: Mapped[str]
    object_id: Mapped[str | None]
    body: Mapped[str]
    """Its JSON, which never changes."""


class WebhookEndpoint(Tagged):
    __tablename__ = "webhook_endpoints"
    noun = "webhook endpoint"

    url: Mapped[str]
    enabled_events: Mapped[list[str]]
    status: Mapped[str] = mapped_column(default="enabled")
    description: Mapped[str | None]
    api_version: Mapped[str | None]
    connect: Mapped[bool] = mapped_column(default=False)
    """It hears of connected accounts' events, and not of the company's own."""
    secret: Mapped[str]
