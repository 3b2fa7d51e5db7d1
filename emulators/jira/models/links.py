"""Links from an issue to another, and to the web."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .issues import Issue
from .vocabulary import LinkType


class Link(Base):
    """It reads: the inward issue, the type's outward words, the outward issue."""

    __tablename__ = "links"
    id: Mapped[int] = mapped_column(primary_key=True)
    type_id: Mapped[int] = part_of("link_types")
    inward_id: Mapped[int] = part_of("issues")
    outward_id: Mapped[int] = part_of("issues")

    type: Mapped[LinkType] = relationship(lazy="joined", innerjoin=True)
    inward: Mapped[Issue] = relationship(foreign_keys=inward_id)
    outward: Mapped[Issue] = relationship(foreign_keys=outward_id)


class RemoteLink(Base):
    __tablename__ = "remote_links"
    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = part_of("issues")
    global_id: Mapped[str | None]
    url: Mapped[str]
    title: Mapped[str]
    summary: Mapped[str | None]
    relation: Mapped[str | None]
    application: Mapped[dict[str, Any]]
    icon: Mapped[dict[str, Any]]
    status: Mapped[dict[str, Any]]

    issue: Mapped[Issue] = relationship()
