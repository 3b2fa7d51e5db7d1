"""Projects, their schemes and their workflows."""

from typing import Any

from sqlalchemy import Computed, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from .base import Base
from .users import Group, User
from .vocabulary import IssueType, Priority, Role, Status, Term


class ProjectCategory(Term):
    __tablename__ = "project_categories"


class PermissionScheme(Term):
    """Who is let into a project, beside the site's owners and the project's own lead and members."""

    __tablename__ = "permission_schemes"
    admits_staff: Mapped[bool]
    admits_outsiders: Mapped[bool]
    grants: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """The ids of the roles that alone have a permission, for each that is not given out as usual."""


class SecurityScheme(Term):
    __tablename__ = "security_schemes"
    levels: Mapped[list["SecurityLevel"]] = relationship(viewonly=True, order_by="SecurityLevel.id")


class SecurityLevel(Base):
    __tablename__ = "security_levels"
    id: Mapped[int] = mapped_column(primary_key=True)
    scheme_id: Mapped[int] = part_of("security_schemes")
    name: Mapped[str]
    description: Mapped[str]

    scheme: Mapped[SecurityScheme] = relationship()
    members: Mapped[list[User]] = relationship(
        secondary=joining(Base, "level_members", level_id="security_levels", user_id="users")
    )


class Project(Base):
    __tablename__ = "projects"
    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    description: Mapped[str]
    url: Mapped[str]
    type: Mapped[str]
    assignee_type: Mapped[str]
    shared: Mapped[bool]
    """An outsider is on its team."""
    portal: Mapped[bool] = mapped_column(Computed("type = 'service_desk'"))
    """Anybody with an account can read its name."""
    last_number: Mapped[int] = mapped_column(default=0)
    """The highest that an issue here has had."""
    lead_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    category_id: Mapped[int | None] = mapped_column(ForeignKey("project_categories.id"))
    permission_scheme_id: Mapped[int] = mapped_column(ForeignKey("permission_schemes.id"))
    security_scheme_id: Mapped[int | None] = mapped_column(ForeignKey("security_schemes.id"))
    first_status_id: Mapped[int] = mapped_column(ForeignKey("statuses.id"))
    default_priority_id: Mapped[int] = mapped_column(ForeignKey("priorities.id"))

    lead: Mapped[User] = relationship()
    category: Mapped[ProjectCategory | None] = relationship()
    permission_scheme: Mapped[PermissionScheme] = relationship(lazy="joined", innerjoin=True)
    security_scheme: Mapped[SecurityScheme | None] = relationship()
    first_status: Mapped[Status] = relationship()
    default_priority: Mapped[Priority] = relationship()
    members: Mapped[list[User]] = relationship(
        secondary=joining(Base, "project_members", project_id="projects", user_id="users")
    )
    """Everybody in one of its roles, by name or through a group."""
    actors: Mapped[list["Actor"]] = relationship(
        back_populates="project", cascade="all, delete-orphan", order_by="Actor.id"
    )
    issuetypes: Mapped[list[IssueType]] = relationship(
        secondary=joining(Base, "project_issuetypes", project_id="projects", issuetype_id="issuetypes"),
        order_by=IssueType.id,
    )
    transitions: Mapped[list["Transition"]] = relationship(order_by="Transition.number")

    @property
    def default_assignee(self) -> User | None:
        return self.lead if self.assignee_type == "PROJECT_LEAD" else None

    @property
    def usual_issuetype(self) -> IssueType:
        return min(self.issuetypes, key=lambda one: abs(one.level))


class Actor(Base):
    """A user or a group in one of a project's roles."""

    __tablename__ = "actors"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    role_id: Mapped[int] = part_of("roles")
    user_id: Mapped[str | None] = part_of("users")
    group_id: Mapped[str | None] = part_of("groups")

    project: Mapped[Project] = relationship(back_populates="actors")
    role: Mapped[Role] = relationship(lazy="joined", innerjoin=True)
    user: Mapped[User | None] = relationship(lazy="joined")
    group: Mapped[Group | None] = relationship(lazy="joined")

    @property
    def people(self) -> list[User]:
        return self.group.members if self.group else [self.user] if self.user else []


class Transition(Base):
    __tablename__ = "transitions"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    number: Mapped[int]
    """Its id in the API, which is unique only within the project's workflow."""
    name: Mapped[str]
    to_id: Mapped[int] = mapped_column(ForeignKey("statuses.id"))
    screen: Mapped[list[str]] = mapped_column(default=list)
    """The ids of the fields that it takes, beside an assignee and a resolution."""
    required: Mapped[list[str]] = mapped_column(default=list)
    """The ids of the fields that must have a value after it."""
    role_ids: Mapped[list[Any]] = mapped_column(default=list)
    """If there are any, only those in one of these roles can make it."""

    to: Mapped[Status] = relationship(lazy="joined", innerjoin=True)
    sources: Mapped[list[Status]] = relationship(
        secondary=joining(Base, "transition_sources", transition_id="transitions", status_id="statuses"),
        lazy="selectin",
    )
    """The statuses that it leads from. With none, it leads from every one."""
