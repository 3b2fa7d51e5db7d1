"""Projects, their schemes and their workflows."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base, link
from .users import User
from .vocabulary import IssueType, Priority, Status, Term


class ProjectCategory(Term):
    __tablename__ = "project_categories"


class PermissionScheme(Term):
    """Who is let into a project, beside the site's owners and the project's own lead and members."""

    __tablename__ = "permission_schemes"
    admits_staff: Mapped[bool]
    admits_outsiders: Mapped[bool]


class SecurityScheme(Term):
    __tablename__ = "security_schemes"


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
        secondary=link("project_members", project_id="projects.id", user_id="users.id")
    )
    issuetypes: Mapped[list[IssueType]] = relationship(
        secondary=link("project_issuetypes", project_id="projects.id", issuetype_id="issuetypes.id"),
        order_by=IssueType.id,
    )
    transitions: Mapped[list["Transition"]] = relationship(order_by="Transition.number")


class Transition(Base):
    __tablename__ = "transitions"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id", ondelete="CASCADE"), index=True)
    number: Mapped[int]
    """Its id in the API, which is unique only within the project's workflow."""
    name: Mapped[str]
    to_id: Mapped[int] = mapped_column(ForeignKey("statuses.id"))

    to: Mapped[Status] = relationship(lazy="joined", innerjoin=True)
    sources: Mapped[list[Status]] = relationship(
        secondary=link("transition_sources", transition_id="transitions.id", status_id="statuses.id"), lazy="selectin"
    )
    """The statuses that it leads from. With none, it leads from every one."""
