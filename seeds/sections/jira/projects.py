"""Planting a project, with its workflow, roles, plans and service desk."""

from datetime import timedelta

from ....emulators.jira import models
from ....emulators.jira.domain import (
    access,
    agile,
    desks,
    filters,
    ids,
    planning,
    projects,
    properties,
    teams,
    vocabulary,
)
from ....scorer.errors import suggest
from . import entries
from .site import Site

_LEVELS = {"epic": 1, "standard": 0, "subtask": -1}
_SPRINT = timedelta(days=14)


def plant(site: Site, entry: entries.Project) -> models.Project:
    planter = site.planter
    call = planter.act_as(None)
    types = [_issuetype(site, one) for one in planter.each(entry.types)]
    cast = entry.roles | {"Members": [*entry.members, *entry.roles.get("Members", ())]}
    roles = {name: site.term(models.Role, name, None) for name in cast}
    actors = [teams.new_actor(roles[name], who) for name in cast for who in dict.fromkeys(map(site.party, cast[name]))]
    scheme, security, workflow = _permissions(site, entry), _security(site, entry), _workflow(site, entry)
    call.ids.fix("project", entry.id)
    project = site.projects[entry.key] = projects.create(
        call,
        entry.key,
        entry.name or entry.key,
        site.user(entry.lead),
        type=entry.type,
        description=entry.description,
        url=entry.url,
        assignee_type="PROJECT_LEAD" if entry.assign_to_lead else "UNASSIGNED",
        category=site.term(models.ProjectCategory, entry.category, None) if entry.category else None,
        permission_scheme=scheme,
        security_scheme=security,
        actors=actors,
        issuetypes=list(dict.fromkeys(types)),
        workflow=workflow,
    )
    planter.refer(entry, project, project.key)
    for key, value in entry.properties.items():
        properties.put(call, project, key, value)
    _plans(site, project, entry)
    if entry.type == "service_desk":
        _request_types(site, project, entry)
    elif entry.request_types or entry.queues:
        raise planter.error("only a service desk has request types and queues. Write `type: service_desk`.")
    for board in planter.each(entry.boards):
        _board(site, project, board)
    return project


def _issuetype(site: Site, entry: entries.IssueType) -> models.IssueType:
    issuetype = site.term(models.IssueType, entry.name, entry.id, level=_LEVELS[entry.level])
    if "level" in entry.model_fields_set and issuetype.level != _LEVELS[entry.level]:
        raise site.planter.error(f'the type "{entry.name}" is already of another level. Choose another name.')
    site.planter.refer(entry, issuetype, issuetype.name)
    return issuetype


def _permissions(site: Site, entry: entries.Project) -> models.PermissionScheme:
    usual = site.call.db.get_one(models.PermissionScheme, vocabulary.SCHEMES[entry.access])
    if not entry.permissions:
        return usual
    known = [name for name in access.PERMISSIONS if name != "BROWSE_PROJECTS"]
    if unknown := [name for name in entry.permissions if name not in known]:
        raise site.planter.error(
            f'"{unknown[0]}" is no permission that a role can be given.{suggest(unknown[0], known)}'
        )
    grants = {name: [site.role(role).id for role in roles] for name, roles in entry.permissions.items()}
    admits = {"admits_staff": usual.admits_staff, "admits_outsiders": usual.admits_outsiders}
    return vocabulary.add(site.call, models.PermissionScheme, f"{entry.key} Permission Scheme", grants=grants, **admits)


def _security(site: Site, entry: entries.Project) -> models.SecurityScheme | None:
    if not entry.security_levels:
        return None
    scheme = vocabulary.add(site.call, models.SecurityScheme, f"{entry.key} Security Scheme")
    for one in site.planter.each(entry.security_levels):
        values = {"name": one.name, "description": one.description, "members": site.people(one.members)}
        level = site.call.add(models.SecurityLevel(id=ids.draw(site.call, "level"), scheme=scheme, **values))
        site.planter.refer(one, level, level.name)
    site.call.db.flush()
    site.call.db.expire(scheme, ["levels"])
    return scheme


def _workflow(site: Site, project: entries.Project) -> list[models.Transition]:
    planter, statuses = site.planter, []
    given = project.statuses or [entries.Status.model_validate(name) for name in vocabulary.CATEGORIES]
    for entry in planter.each(given):
        status = site.term(models.Status, entry.name, entry.id, category=entry.category or "In Progress")
        if entry.category not in (None, status.category):
            raise planter.error(f'the status "{entry.name}" is already in the category {status.category}.')
        planter.refer(entry, status, status.name)
        statuses.append(status)
    workflow: dict[int, models.Transition] = {}
    ways: list[entries.Status | entries.Transition] = [*given, *project.transitions]
    for n, way in enumerate(planter.each(ways)):
        if isinstance(way, entries.Status):
            number, name, to = way.transition_id, way.transition, statuses[n]
        else:
            number, name, to = way.id, way.name, site.choose(statuses, way.to, "status")
        if (number := number or 10 * n + 11) in workflow:
            raise planter.error(f"two transitions have the id {number}. Give each its own.")
        more = ("comment", "resolution") if to.category == "Done" else ("comment",)
        workflow[number] = models.Transition(
            number=number,
            name=name or to.name,
            to=to,
            sources=list(dict.fromkeys(site.choose(statuses, name, "status") for name in way.sources)),
            screen=site.field_ids(way.fields, *more),
            required=site.field_ids(way.requires, *more),
            role_ids=[site.role(name).id for name in way.roles],
        )
    return list(workflow.values())


def _plans(site: Site, project: models.Project, entry: entries.Project) -> None:
    planter, call = site.planter, site.call
    for one in planter.each(entry.components):
        rule = "COMPONENT_LEAD" if one.assign_to_lead else "PROJECT_DEFAULT"
        values = {"description": one.description, "lead": one.lead and site.user(one.lead), "assignee_type": rule}
        component = planning.save(call, models.Component, project, None, one.name, **values)
        planter.refer(one, component, component.name)
    for each in planter.each(entry.versions):
        days = {
            f"{name}_date": at and at.date().isoformat()
            for name, at in (("start", each.start), ("release", each.release))
        }
        settings = each.model_dump(include={"description", "released", "archived"})
        version = planning.save(call, models.Version, project, None, each.name, **settings, **days)
        planter.refer(each, version, version.name)


def _request_types(site: Site, desk: models.Project, entry: entries.Project) -> None:
    for one in site.planter.each(entry.request_types):
        issuetype = site.choose(desk.issuetypes, one.type, "issue type") if one.type else desk.usual_issuetype
        form = list(dict.fromkeys(["summary", *site.field_ids(one.fields)]))
        row = desks.add_type(site.call, desk, one.name, issuetype, one.description, form)
        site.planter.refer(one, row, row.name)
    for queue in site.planter.each(entry.queues):
        site.planter.refer(queue, made := desks.add_queue(site.call, desk, queue.name, queue.jql), made.id)
    desks.furnish(site.call, desk)


def _board(site: Site, project: models.Project, entry: entries.Board) -> None:
    """Its sprints stay in the future until their issues are in them."""
    call, planter = site.call, site.planter
    filter = filters.save(
        call, None, f"Filter for {entry.name}", entry.jql or f'project = "{project.key}" ORDER BY Rank ASC'
    )
    filters.share(call, filter, [project])
    call.ids.fix("board", entry.id)
    board = agile.create_board(call, entry.name, entry.type, filter, project)
    planter.refer(entry, board, board.id)
    for one in planter.each(entry.sprints):
        usual = {"future": None, "active": planter.start - _SPRINT / 2, "closed": planter.start - _SPRINT * 1.5}[
            one.state
        ]
        start = one.start or (one.end - _SPRINT if one.end else usual)
        call.ids.fix("sprint", one.id)
        sprint = agile.create_sprint(call, board, one.name, one.goal, start, one.end or (start and start + _SPRINT))
        site.sprints.append((sprint, one))
        planter.refer(one, sprint, sprint.id)


def run_sprints(site: Site) -> None:
    call = site.planter.act_as(None)
    for sprint, entry in site.sprints:
        for state in ("active", "closed")[: ("future", "active", "closed").index(entry.state)]:
            call.now = sprint.end or call.now
            agile.update_sprint(call, sprint, state)
        site.planter.refer(entry, sprint, sprint.id)
    call.now = site.planter.founded
