"""Releases and their assets."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base, Reactable
from .repositories import Repository


class Release(Reactable, Base):
    __tablename__ = "releases"
    __table_args__ = (Index("releases_by_tag", "repository_id", "tag_name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    tag_name: Mapped[str]
    target_commitish: Mapped[str]
    name: Mapped[str | None]
    body: Mapped[str | None]
    draft: Mapped[bool]
    prerelease: Mapped[bool]
    make_latest: Mapped[str]
    """As it was last given, or `again` if giving the same once more made it the latest."""
    promoted: Mapped[int] = mapped_column(default=0)
    """Of the releases that were made the latest, the one with the highest number still is."""
    author_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]
    published_at: Mapped[datetime | None]

    repository: Mapped[Repository] = relationship()
    author: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
    assets: Mapped[list["Asset"]] = relationship(back_populates="release", order_by="Asset.id", passive_deletes="all")


class Asset(Base):
    __tablename__ = "release_assets"
    __table_args__ = (UniqueConstraint("release_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    release_id: Mapped[int] = part_of("releases", index=False)
    name: Mapped[str]
    label: Mapped[str | None]
    content_type: Mapped[str]
    size: Mapped[int]
    digest: Mapped[str]
    data: Mapped[bytes] = mapped_column(deferred=True)
    text: Mapped[str] = mapped_column(deferred=True)
    """The data, with escapes for bytes that are not UTF-8."""
    uploader_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    release: Mapped[Release] = relationship(back_populates="assets")
    uploader: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
