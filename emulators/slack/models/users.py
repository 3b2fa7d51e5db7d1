"""Workspaces, their people and their apps."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base

SLACKBOT = "USLACKBOT"


class Team(Base):
    """The company's workspace, or one that outsiders come from."""

    __tablename__ = "teams"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    domain: Mapped[str]
    email_domain: Mapped[str]


class User(Base):
    __tablename__ = "users"
    __table_args__ = (Index("users_by_team", "team_id", "id"),)
    id: Mapped[str] = mapped_column(primary_key=True)
    team_id: Mapped[str] = mapped_column(ForeignKey("teams.id"))
    name: Mapped[str] = mapped_column(String(collation="NOCASE"), unique=True)
    role: Mapped[str]
    """primary_owner, owner, admin, member, guest, outsider or bot."""
    deleted: Mapped[bool] = mapped_column(default=False)
    real_name: Mapped[str]
    display_name: Mapped[str] = mapped_column(default="")
    email: Mapped[str | None] = mapped_column(String(collation="NOCASE"), index=True)
    title: Mapped[str] = mapped_column(default="")
    phone: Mapped[str] = mapped_column(default="")
    status_text: Mapped[str] = mapped_column(default="")
    status_emoji: Mapped[str] = mapped_column(default="")
    tz: Mapped[str] = mapped_column(default="UTC")
    updated: Mapped[datetime]
    team: Mapped[Team] = relationship()
    app: Mapped["App | None"] = relationship(back_populates="user")

    @property
    def is_bot(self) -> bool:
        return self.role == "bot"

    @property
    def is_admin(self) -> bool:
        return self.role in ("primary_owner", "owner", "admin")

    @property
    def is_confined(self) -> bool:
        """Guests and outsiders know only the conversations that they were put in."""
        return self.role in ("guest", "outsider")


class App(Base):
    __tablename__ = "apps"
    id: Mapped[str] = mapped_column(primary_key=True)
    bot_id: Mapped[str] = mapped_column(unique=True)
    team_id: Mapped[str] = mapped_column(ForeignKey("teams.id"))
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"), unique=True)
    name: Mapped[str]
    is_own: Mapped[bool] = mapped_column(default=True)
    """The world's tokens belong to this app."""
    request_url: Mapped[str | None]
    events: Mapped[list[str]] = mapped_column(default=list)
    verification_token: Mapped[str]
    updated: Mapped[datetime]
    team: Mapped[Team] = relationship()
    user: Mapped[User] = relationship(back_populates="app")
