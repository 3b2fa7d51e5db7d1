"""Teams, and invitations to an organisation."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from .accounts import Account
from .base import CASELESS, Base
from .repositories import Repository


class Team(Base):
    __tablename__ = "teams"
    __table_args__ = (UniqueConstraint("organization_id", "slug"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    organization_id: Mapped[int] = part_of("accounts", index=False)
    parent_id: Mapped[int | None] = part_of("teams")
    name: Mapped[str]
    slug: Mapped[str] = mapped_column(CASELESS)
    description: Mapped[str | None]
    privacy: Mapped[str] = mapped_column(default="secret")
    notification_setting: Mapped[str] = mapped_column(default="notifications_enabled")
    permission: Mapped[str] = mapped_column(default="pull")
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    organization: Mapped[Account] = relationship()
    parent: Mapped["Team | None"] = relationship(remote_side=id)

    @property
    def full_name(self) -> str:
        return f"{self.organization.login}/{self.slug}"

    @property
    def lineage(self) -> list["Team"]:
        """Itself and the teams above it, whose repositories it inherits."""
        return [self, *(self.parent.lineage if self.parent else ())]


class TeamMember(Base):
    __tablename__ = "team_members"
    __table_args__ = (UniqueConstraint("team_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = part_of("teams", index=False)
    user_id: Mapped[int] = part_of("accounts")
    role: Mapped[str]

    team: Mapped[Team] = relationship(lazy="joined", innerjoin=True)
    user: Mapped[Account] = relationship(back_populates="team_memberships")


class TeamGrant(Base):
    __tablename__ = "team_grants"
    __table_args__ = (UniqueConstraint("team_id", "repository_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = part_of("teams", index=False)
    repository_id: Mapped[int] = part_of("repositories")
    role_name: Mapped[str]

    team: Mapped[Team] = relationship()
    repository: Mapped[Repository] = relationship(back_populates="team_grants")


class Invitation(Base):
    """To an organisation. It grants nothing until it is accepted."""

    __tablename__ = "invitations"

    id: Mapped[int] = mapped_column(primary_key=True)
    organization_id: Mapped[int] = part_of("accounts")
    user_id: Mapped[int | None] = part_of("accounts")
    email: Mapped[str | None] = mapped_column(CASELESS)
    role: Mapped[str]
    is_outsider: Mapped[bool]
    inviter_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]

    organization: Mapped[Account] = relationship(foreign_keys=organization_id)
    user: Mapped[Account | None] = relationship(foreign_keys=user_id)
    inviter: Mapped[Account] = relationship(foreign_keys=inviter_id)
    teams: Mapped[list[Team]] = relationship(
        secondary=joining(Base, "invitation_teams", invitation_id="invitations", team_id="teams"), order_by=Team.id
    )
