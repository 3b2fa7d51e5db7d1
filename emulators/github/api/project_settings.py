"""What only GraphQL's mutations can do to a project."""

from dataclasses import dataclass

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Bundle, Call, Unset
from ..declaration import api
from ..domain import accounts, project_fields, project_items, projects, repositories
from ..domain.project_fields import KeptOption
from ..models import Project, ProjectField, ProjectItem
from .arguments import Id

_PATH = "/orgs/{org}/projectsV2"


@dataclass
class InProject(Bundle):
    login: str
    project_number: Id

    def project(self, call: Call) -> Project:
        return projects.find(call, accounts.find(call, self.login), self.project_number)


@api.inner(_PATH, id="projects/create", scope="project", effect=PUBLISH)
def create_project(call: Call, login: str, title: str, repository: str | None = None) -> Project:
    project = projects.create(call, accounts.find(call, login), title)
    if repository:
        projects.link(call, project, repositories.find(call, repository), linked=True)
    return project


@api.inner(_PATH, id="projects/update", scope="project", effect=PUBLISH | PERMISSION)
def update_project(call: Call, at: InProject, details: projects.Details) -> Project:
    return projects.update(call, at.project(call), details)


@api.inner(_PATH, id="projects/delete", scope="project", effect=DESTRUCTIVE)
def delete_project(call: Call, at: InProject) -> None:
    projects.delete(call, at.project(call))


@api.inner(_PATH, id="projects/link-repository", scope="project")
def link_project(call: Call, at: InProject, repository: str, linked: bool) -> None:
    projects.link(call, at.project(call), repositories.find(call, repository), linked=linked)


@api.inner(_PATH, id="projects/update-field", scope="project", effect=PUBLISH | DESTRUCTIVE)
def update_project_field(
    call: Call,
    at: InProject,
    field_id: Id,
    name: str | None = None,
    single_select_options: list[KeptOption] | None = None,
) -> ProjectField:
    return project_fields.update(call, project_fields.find(at.project(call), field_id), name, single_select_options)


@api.inner(_PATH, id="projects/delete-field", scope="project", effect=DESTRUCTIVE)
def delete_project_field(call: Call, at: InProject, field_id: Id) -> None:
    project_fields.delete(call, project_fields.find(at.project(call), field_id))


@api.inner(_PATH, id="projects/update-draft", scope="project", effect=PUBLISH)
def update_project_draft(
    call: Call, at: InProject, item_id: Id, title: str | Unset = UNSET, body: str | Unset = UNSET
) -> ProjectItem:
    return project_items.edit(call, project_items.find(call, at.project(call), item_id), title, body)


@api.inner(_PATH, id="projects/archive-item", scope="project", effect=DESTRUCTIVE)
def archive_project_item(call: Call, at: InProject, item_id: Id, archived: bool) -> ProjectItem:
    return project_items.archive(call, project_items.find(call, at.project(call), item_id), archived=archived)
