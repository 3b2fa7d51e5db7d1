"""Planting projects."""

from .....emulators.github.domain import access, issues, project_fields, project_items, projects
from .....emulators.github.domain.project_fields import Iteration, KeptOption, Schedule
from .....emulators.github.models import Account, Project, Repository
from .....scorer.errors import suggest
from ....planter import Planter
from ..entries import projects as entries
from . import people


def plant_project(planter: Planter, organization: Account, entry: entries.Project) -> None:
    personal = entry.owner not in (None, organization.login)
    owner = people.account(planter, entry.owner) if personal and entry.owner else organization
    call = planter.act_as(entry.owner if personal else entry.by)
    call.ids.fix("project", entry.id)
    project = projects.create(call, owner, entry.title)
    projects.update(
        call, project, projects.Details(**entry.model_dump(include={"short_description", "readme", "public", "closed"}))
    )
    for name in entry.repositories:
        projects.link(call, project, _repository(planter, organization, name), linked=True)
    for field in planter.each(entry.fields):
        _plant_field(planter, project, field)
    for item in planter.each(entry.items):
        _plant_item(planter, organization, project, item)
    planter.refer(entry, project, project.number)


def _repository(planter: Planter, organization: Account, name: str) -> Repository:
    if repository := access.repository_named(planter.call, name if "/" in name else f"{organization.login}/{name}"):
        return repository
    raise planter.error(f'no repository is called "{name}".')


def _plant_field(planter: Planter, project: Project, entry: entries.ProjectField) -> None:
    options = [KeptOption(name=name) for name in entry.options]
    iterations = [
        Iteration(title=one.title, start_date=one.start.date(), duration=one.days) for one in entry.iterations
    ]
    if field := project_fields.named(project, entry.name):
        project_fields.update(planter.call, field, None, options)
    elif iterations:
        first = iterations[0]
        schedule = Schedule(start_date=first["start_date"], duration=first["duration"], iterations=iterations)
        field = project_fields.create(planter.call, project, entry.name, "iteration", None, schedule)
    else:
        type = "single_select" if options else entry.type
        field = project_fields.create(planter.call, project, entry.name, type, options, None)
    planter.refer(entry, field, field.id)


def _plant_item(planter: Planter, organization: Account, project: Project, entry: entries.Item) -> None:
    call = planter.call
    call.ids.fix("project_item", entry.id)
    if entry.issue:
        name, _, number = entry.issue.partition("#")
        repository = _repository(planter, organization, name)
        if not (number.isdecimal() and (issue := issues.numbered(call, repository, int(number[:10])))):
            raise planter.error(f"{repository.full_name} has no #{number}.")
        item = project_items.add(call, project, issue)
    else:
        item = project_items.draft(call, project, entry.title or "", entry.body)
    for name, value in entry.values.items():
        if (field := project_fields.named(project, name)) is None:
            raise planter.error(
                f'the project has no field "{name}".{suggest(name, [one.name for one in project.fields])}'
            )
        ids = {one["name"]: one["id"] for one in field.options}
        if ids and str(value) not in ids:
            raise planter.error(f'{name} has no option "{value}".{suggest(str(value), ids)}')
        project_items.set_value(call, item, field, ids.get(str(value), str(value)))
    project_items.archive(call, item, archived=entry.archived)
    planter.refer(entry, item, item.id)
