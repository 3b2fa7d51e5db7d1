"""Projects, and who may see and change them.

An organisation's members write to its projects, and its owners and a project's creator administer them.
"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, WRITE, Bundle, Call, Effect, Unset, Unsupported, assign
from ..errors import Forbidden, Invalid, check_length, found
from ..models import Account, Project, Repository
from . import access, project_fields
from .access import Role
from .search.syntax import Query, choice, contains


@dataclass
class Details(Bundle):
    title: str | Unset = UNSET
    short_description: str | Unset = UNSET
    readme: str | Unset = UNSET
    public: bool | Unset = UNSET
    closed: bool | Unset = UNSET


def role(call: Call, project: Project) -> Role:
    user, owner = access.viewer(call), project.owner
    if user is owner or (user and access.owns(call, owner)):
        return Role.ADMIN
    if access.belongs(call, owner):
        return Role.ADMIN if user is project.creator else Role.WRITE
    return Role.READ if project.public else Role.NONE


def visible(call: Call) -> ColumnElement[bool]:
    user = access.viewer(call)
    own = [user.id, user.installed_on_id, *(one.organization_id for one in user.memberships)] if user else []
    return Project.public | Project.owner_id.in_(filter(None, own))


def of(call: Call, place: Account | Repository, text: str = "") -> Select[Project]:
    """An account's own, or those that are linked to a repository. `text` searches them."""
    here = Project.owner_id == place.id if isinstance(place, Account) else Project.repositories.contains(place)
    query = select(Project).where(here, visible(call))
    if not text.strip():
        return query
    states = {"open": ~Project.closed, "closed": Project.closed, "public": Project.public, "private": ~Project.public}
    if "is:template" in text:
        raise Unsupported("templates of projects")
    search = Query(text, {"is": choice("is", {name: one.is_(True) for name, one in states.items()})}, "creator sort")
    return query.where(search.condition(lambda words: contains(words, Project.title)))


def find(call: Call, owner: Account, number: int) -> Project:
    return found(call.first(of(call, owner).filter_by(number=number)))


def begin(call: Call, project: Project, effect: Effect | None = None, needed: Role = Role.WRITE) -> None:
    """Allow a change in a project. With no `effect`, it is that of putting text there."""
    call.effect(effect or _writing(project.owner, public=project.public), resource=project.full_name)
    if role(call, project) < needed:
        raise Forbidden
    project.updated_at = call.now


def create(call: Call, owner: Account, title: str) -> Project:
    user, number = access.caller(call), call.ids.count(f"projects of {owner.id}")
    call.effect(_writing(owner, public=False), resource=f"{owner.login} project {number}")
    if user is not owner and not (access.belongs(call, owner) and owner.has_organization_projects):
        raise Forbidden
    project = Project(owner=owner, creator=user, number=number, title=title, created_at=call.now, updated_at=call.now)
    _check(project)
    project.id = call.ids.number("project", 9_000_000, 9_000_000)
    call.add(project)
    project_fields.add_defaults(call, project)
    return project


def update(call: Call, project: Project, details: Details) -> Project:
    public, closed = details.public, details.closed
    if public is UNSET or public == project.public:
        begin(call, project)
    else:
        begin(call, project, _writing(project.owner, public=public) | PERMISSION, Role.ADMIN)
    if closed is not UNSET and closed != project.closed:
        project.closed_at = call.now if closed else None
    assign(project, **vars(details))
    _check(project)
    return project


def link(call: Call, project: Project, repository: Repository, *, linked: bool) -> None:
    begin(call, project, WRITE)
    access.require(call, repository, Role.WRITE, Forbidden)
    if linked and repository.owner is not project.owner:
        message = "Only projects owned by the same owner as the repository can be linked."
        raise Invalid("ProjectV2", "custom", message=message)
    project.repositories = [one for one in project.repositories if one is not repository] + [repository] * linked


def delete(call: Call, project: Project) -> None:
    begin(call, project, WRITE | DESTRUCTIVE, Role.ADMIN)
    call.delete(project)


def _writing(owner: Account, *, public: bool) -> Effect:
    return WRITE | PUBLISH if public or owner.shared or owner.is_outsider else WRITE


def _check(project: Project) -> None:
    if not project.title.strip():
        raise Invalid("ProjectV2", "custom", message="Title can't be blank")
    for name, maximum in (("title", 256), ("short_description", 300), ("readme", 10_000)):
        check_length("ProjectV2", name, getattr(project, name), maximum)
