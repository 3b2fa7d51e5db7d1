"""Versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import false, or_

from ...core import DESTRUCTIVE, PUBLISH, UNSET, Bundle, Call, Unset
from ..declaration import PROJECT, REST, api
from ..domain import planning, projects
from ..errors import BadFields
from ..models import Issue, Project, Version
from ..paging import Page, bean, narrow, ordered
from ..scopes import MANAGE_PROJECT, READ_WORK
from .components import count_issues
from .formats import Names, day, link, present

_ONE = f"{REST}/version/{{id}}"
_STATES = {
    "released": Version.released & ~Version.archived,
    "unreleased": ~Version.released & ~Version.archived,
    "archived": Version.archived,
}


@dataclass
class Details(Bundle):
    name: str | None = None
    description: str | Unset | None = UNSET
    released: bool | Unset = UNSET
    archived: bool | Unset = UNSET
    start_date: str | Unset | None = UNSET
    release_date: str | Unset | None = UNSET
    project: str | None = None
    project_id: int | None = None
    expand: Names = ()

    def save(self, call: Call, project: Project, held: Version | None) -> Version:
        days = {
            "start_date": _day(self.start_date, "startDate"),
            "release_date": _day(self.release_date, "releaseDate"),
        }
        name = held.name if held and self.name is None else self.name or ""
        description = "" if self.description is None else self.description
        return planning.save(
            call,
            Version,
            project,
            held,
            name,
            description=description,
            released=self.released,
            archived=self.archived,
            **days,
        )


def _day(given: str | Unset | None, field: str) -> str | Unset | None:
    if given is UNSET:
        return given
    return found.isoformat() if (found := day(given, field)) else None


def brief(call: Call, version: Version) -> dict[str, Any]:
    """As an issue has it."""
    return present(
        self=link(call, f"version/{version.id}"),
        id=str(version.id),
        description=version.description,
        name=version.name,
        archived=version.archived,
        released=version.released,
        releaseDate=version.release_date,
    )


@api.renders(Version)
def render_version(call: Call, version: Version) -> dict[str, Any]:
    start, due = (one and date.fromisoformat(one) for one in (version.start_date, version.release_date))
    body = brief(call, version) | present(
        startDate=version.start_date,
        userStartDate=start and f"{start:%d/%b/%y}",
        userReleaseDate=due and f"{due:%d/%b/%y}",
        overdue=due < call.now.date() if due and not version.released else None,
        projectId=version.project.id,
    )
    if "issuesstatus" in str(call.arguments.get("expand")):
        categories = {"toDo": "To Do", "inProgress": "In Progress", "done": "Done"}
        counts = {
            key: count_issues(call, "fix_versions", version, Issue.status.has(category=name))
            for key, name in categories.items()
        }
        body["issuesStatusForFixVersion"] = {"unmapped": 0, **counts}
    return body


def _heir(call: Call, id_or_link: str | int | None) -> Version | None:
    return planning.find(call, Version, str(id_or_link).rpartition("/")[2]) if id_or_link else None


@api.get(f"{PROJECT}/versions", id="getProjectVersions", scope=READ_WORK)
def list_versions(call: Call, project_id_or_key: str, expand: Names = ()) -> Sequence[Version]:
    return call.all(planning.of(Version, projects.find(call, project_id_or_key)))


@api.get(f"{PROJECT}/version", id="getProjectVersionsPaginated", scope=READ_WORK)
def page_versions(
    call: Call,
    project_id_or_key: str,
    page: Page,
    query: str = "",
    status: Names = (),
    order_by: str = "sequence",
    expand: Names = (),
) -> dict[str, Any]:
    found = narrow(
        planning.of(Version, projects.find(call, project_id_or_key)), query, Version.name, Version.description
    )
    if status:
        found = found.where(or_(*(_STATES.get(one, false()) for one in status)))
    columns = {
        "name": Version.name,
        "description": Version.description,
        "releaseDate": Version.release_date,
        "startDate": Version.start_date,
    }
    return bean(call, ordered(found, order_by, sequence=Version.id, **columns), page)


@api.get(_ONE, id="getVersion", scope=READ_WORK)
def get_version(call: Call, id: str, expand: Names = ()) -> Version:
    return planning.find(call, Version, id)


@api.get(f"{_ONE}/relatedIssueCounts", id="getVersionRelatedIssues", scope=READ_WORK)
def count_version_issues(call: Call, id: str) -> dict[str, Any]:
    version = get_version(call, id)
    return {
        "self": link(call, f"version/{version.id}"),
        "issuesFixedCount": count_issues(call, "fix_versions", version),
        "issuesAffectedCount": count_issues(call, "versions", version),
        "issueCountWithCustomFieldsShowingVersion": 0,
    }


@api.get(f"{_ONE}/unresolvedIssueCount", id="getVersionUnresolvedIssues", scope=READ_WORK)
def count_unresolved_issues(call: Call, id: str) -> dict[str, Any]:
    version = get_version(call, id)
    return {
        "self": link(call, f"version/{version.id}"),
        "issuesUnresolvedCount": count_issues(call, "fix_versions", version, Issue.resolution_id.is_(None)),
        "issuesCount": count_issues(call, "fix_versions", version),
    }


@api.post(f"{REST}/version", id="createVersion", scope=MANAGE_PROJECT, effect=PUBLISH, status=201)
def create_version(call: Call, details: Details) -> Version:
    if not (project := details.project_id or details.project):
        raise BadFields(project="Project must be specified to create a version.")
    return details.save(call, projects.find(call, str(project)), None)


@api.put(_ONE, id="updateVersion", scope=MANAGE_PROJECT, effect=PUBLISH | DESTRUCTIVE)
def update_version(call: Call, id: str, details: Details, move_unfixed_issues_to: str | None = None) -> Version:
    held = get_version(call, id)
    details.save(call, held.project, held)
    if heir := _heir(call, move_unfixed_issues_to):
        planning.hand_over(call, "fix_versions", held, heir, only_unresolved=True)
    return held


@api.delete(_ONE, id="deleteVersion", scope=MANAGE_PROJECT, effect=DESTRUCTIVE, status=204)
@api.post(f"{_ONE}/removeAndSwap", id="deleteAndReplaceVersion", scope=MANAGE_PROJECT, effect=DESTRUCTIVE, status=204)
def delete_version(
    call: Call, id: str, move_fix_issues_to: str | int | None = None, move_affected_issues_to: str | int | None = None
) -> Version:
    heirs = {"fix_versions": _heir(call, move_fix_issues_to), "versions": _heir(call, move_affected_issues_to)}
    return planning.delete(call, get_version(call, id), **heirs)


@api.put(f"{_ONE}/mergeto/{{moveIssuesTo}}", id="mergeVersions", scope=MANAGE_PROJECT, effect=DESTRUCTIVE, status=204)
def merge_versions(call: Call, id: str, move_issues_to: str) -> Version:
    return delete_version(call, id, move_issues_to, move_issues_to)
