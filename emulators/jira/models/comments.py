"""Comments and worklogs."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, declared_attr, mapped_column, relationship

from ...core import part_of
from .base import Base, StoredSource
from .issues import Issue
from .users import Group, User
from .vocabulary import Role


class Note(Base):
    """What somebody wrote on an issue, perhaps for one role or group alone."""

    __abstract__ = True
    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = part_of("issues")
    role_id: Mapped[int | None] = mapped_column(ForeignKey("roles.id"))
    group_id: Mapped[str | None] = mapped_column(ForeignKey("groups.id"))
    internal: Mapped[bool] = mapped_column(default=False)
    """It is for the team, hidden from outsiders."""
    public: Mapped[bool]
    """An outsider can read it."""
    author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    update_author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]
    updated: Mapped[datetime]

    @declared_attr
    def issue(cls) -> Mapped[Issue]:
        return relationship(Issue)

    @declared_attr
    def role(cls) -> Mapped[Role | None]:
        return relationship(Role)

    @declared_attr
    def group(cls) -> Mapped[Group | None]:
        return relationship(Group)

    @declared_attr
    def author(cls) -> Mapped[User]:
        return relationship(User, foreign_keys=lambda: cls.author_id)  # type: ignore[arg-type]

    @declared_attr
    def update_author(cls) -> Mapped[User]:
        return relationship(User, foreign_keys=lambda: cls.update_author_id)  # type: ignore[arg-type]


class Comment(Note):
    __tablename__ = "comments"
    body: Mapped[StoredSource]
    text: Mapped[str]


class Worklog(Note):
    __tablename__ = "worklogs"
    body: Mapped[StoredSource | None]
    text: Mapped[str | None]
    started: Mapped[datetime]
    seconds: Mapped[int]
