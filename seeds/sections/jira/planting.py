"""Planting the `jira` section."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from sqlalchemy import select

from ....emulators.core import Call
from ....emulators.jira import models
from ....emulators.jira.domain import (
    access,
    comments,
    documents,
    issues,
    projects,
    transitions,
    users,
    vocabulary,
    webhooks,
)
from ....scorer.errors import suggest
from ...entry import Entry
from ...planter import Planter
from . import entries

T = TypeVar("T", bound=models.Term)


def plant(planter: Planter, section: entries.Section) -> None:
    call = planter.call
    _reserve_ids(call, section)
    vocabulary.install(call, _term_ids(planter, section))
    for person in planter.people():
        if not re.fullmatch(r"[\w:-]{1,128}", person.ids.get("jira", "any"), re.ASCII):
            raise planter.error("an account id has letters, digits, colons and hyphens, 128 at most.")
        call.ids.fix("account", person.ids.get("jira"))
        planter.enrol(person, users.create(call, person.handle, person.name, person.email, person.role).id)
    call.db.flush()
    site = _Site(planter)
    for project in planter.each(section.projects):
        site.plant_project(project)
    for webhook in planter.each(section.webhooks):
        site.plant_webhook(webhook)


def _reserve_ids(call: Call, section: entries.Section) -> None:
    """Keep an id that a later entry fixes from being drawn for an earlier one."""
    for entry in section.entries():
        if id := getattr(entry, "id", None):
            call.world.manifest.reserved.add(f"{_ID_KINDS[type(entry)]}={id}")


def _term_ids(planter: Planter, section: entries.Section) -> dict[tuple[str, str], int]:
    """The id that each type and status is first given."""
    ids: dict[tuple[str, str], int] = {}
    names: dict[tuple[str, int], str] = {}
    for entry in section.entries():
        if isinstance(entry, entries.IssueType | entries.Status) and entry.id:
            table = _ID_KINDS[type(entry)]
            if (other := names.setdefault((table, entry.id), entry.name)).lower() != entry.name.lower():
                planter.place = entry.place
                raise planter.error(f'"{other}" has the id {entry.id} too. Give each its own.')
            ids.setdefault((table, entry.name.lower()), entry.id)
    return ids


_ID_KINDS: dict[type[Entry], str] = {
    entries.Project: "project",
    entries.Issue: "issue",
    entries.Comment: "comment",
    entries.Webhook: "webhook",
    entries.IssueType: "issuetypes",
    entries.Status: "statuses",
}


class _Site:
    """Holds the users and terms, so that planting an issue makes no query."""

    _LEVELS: ClassVar[dict[str, int]] = {"epic": 1, "standard": 0, "subtask": -1}

    def __init__(self, planter: Planter) -> None:
        self.planter, self.call = planter, planter.call
        self.users = {user.id: user for user in self.call.all(select(models.User))}
        self.priorities = vocabulary.every(self.call, models.Priority)
        self.resolutions = vocabulary.every(self.call, models.Resolution)
        self.issues: dict[str, models.Issue] = {}

    def user(self, handle: str | None) -> models.User:
        return self.users[self.planter.user(handle or self.planter.owner)]

    def choose(self, terms: Sequence[T], name: str, what: str) -> T:
        if (term := vocabulary.pick(terms, name)) is None:
            names = [term.name for term in terms]
            raise self.planter.error(f'"{name}" is no {what} here ({", ".join(names)}).{suggest(name, names)}')
        return term

    def term(self, model: type[T], name: str, id: int | None, **values: Any) -> T:
        """The site's term of this name, which is added if there is none."""
        if term := vocabulary.find(self.call, model, name):
            if id and id != term.id:
                raise self.planter.error(f'"{name}" already has the id {term.id}. Use that, or another name.')
            return term
        self.call.ids.fix(model.__tablename__, id)
        return vocabulary.add(self.call, model, name, **values)

    def plant_project(self, entry: entries.Project) -> None:
        call = self.planter.act_as(None)
        types = [self.issuetype(one) for one in self.planter.each(entry.types)]
        category = self.term(models.ProjectCategory, entry.category, None) if entry.category else None
        workflow = self.workflow(entry.statuses)
        call.ids.fix("project", entry.id)
        project = projects.create(
            call,
            entry.key,
            entry.name or entry.key,
            self.user(entry.lead),
            type=entry.type,
            description=entry.description,
            url=entry.url,
            assignee_type="PROJECT_LEAD" if entry.assign_to_lead else "UNASSIGNED",
            category=category,
            permission_scheme=call.db.get_one(models.PermissionScheme, vocabulary.SCHEMES[entry.access]),
            members=list(dict.fromkeys(map(self.user, entry.members))),
            issuetypes=list(dict.fromkeys(types)),
            workflow=workflow,
        )
        self.planter.refer(entry, project, project.key)
        for issue in self.planter.each(entry.issues):
            self.plant_issue(project, issue, None)

    def issuetype(self, entry: entries.IssueType) -> models.IssueType:
        issuetype = self.term(models.IssueType, entry.name, entry.id, level=self._LEVELS[entry.level])
        if "level" in entry.model_fields_set and issuetype.level != self._LEVELS[entry.level]:
            raise self.planter.error(f'the type "{entry.name}" is already of another level. Choose another name.')
        self.planter.refer(entry, issuetype, issuetype.name)
        return issuetype

    def workflow(self, given: Sequence[entries.Status]) -> list[models.Transition]:
        statuses = []
        for entry in self.planter.each(given):
            status = self.term(models.Status, entry.name, entry.id, category=entry.category or "In Progress")
            if entry.category not in (None, status.category):
                raise self.planter.error(f'the status "{entry.name}" is already in the category {status.category}.')
            self.planter.refer(entry, status, status.name)
            statuses.append(status)
        workflow: dict[int, models.Transition] = {}
        for n, entry in enumerate(self.planter.each(given)):
            if (number := entry.transition_id or 10 * n + 11) in workflow:
                raise self.planter.error(f"two transitions have the id {number}. Give each its own.")
            sources = list(dict.fromkeys(self.choose(statuses, name, "status") for name in entry.sources))
            name = entry.transition or statuses[n].name
            workflow[number] = models.Transition(number=number, name=name, to=statuses[n], sources=sources)
        return list(workflow.values())

    def plant_issue(self, project: models.Project, entry: entries.Issue, parent: models.Issue | None) -> None:
        values = self.values(project, entry, parent)
        call = self.planter.act_as(entry.by)
        if entry.key and not re.fullmatch(rf"{project.key}-[1-9][0-9]{{0,8}}", entry.key):
            raise self.planter.error(f'"{entry.key}" is no key in this project. Write one like {project.key}-7.')
        if entry.key in self.issues:
            raise self.planter.error(f"the key {entry.key} is taken. Choose another, or move this issue up.")
        call.ids.fix("issue", entry.id)
        issue = issues.create(call, project, values, number=int(entry.key.rpartition("-")[2]) if entry.key else None)
        self.issues[issue.key] = issue
        # Once now, for its own comments and children to mention, and again when it has its status.
        self.planter.refer(entry, issue, issue.key)
        for comment in self.planter.each(entry.comments):
            call.ids.fix("comment", comment.id)
            body = documents.read(comment.body, "comment")
            row = comments.add(self.planter.act_as(comment.by), issue, body, internal=comment.internal)
            self.planter.refer(comment, row, str(row.id))
        for child in self.planter.each(entry.children):
            self.plant_issue(project, child, issue)
        if entry.status or entry.resolution:
            self.move(issue, entry)
            self.planter.refer(entry, issue, issue.key)

    def values(self, project: models.Project, entry: entries.Issue, parent: models.Issue | None) -> issues.Values:
        if entry.parent and (parent := self.issues.get(entry.parent)) is None:
            raise self.planter.error(f'no issue above this one has the key "{entry.parent}".')
        level = parent.issuetype.level - 1 if parent else 0
        fitting = next((one for one in project.issuetypes if one.level == level), project.issuetypes[0])
        values = issues.Values(
            summary=entry.summary,
            description=documents.read(entry.description, "description"),
            issuetype=self.choose(project.issuetypes, entry.type, "issue type") if entry.type else fitting,
            labels=entry.labels,
            parent=parent,
            duedate=entry.due.date() if entry.due else None,
        )
        if entry.priority:
            values["priority"] = self.choose(self.priorities, entry.priority, "priority")
        if entry.assignee:
            values["assignee"] = self.user(entry.assignee)
            if not access.works_on(values["assignee"], project):
                raise self.planter.error(f"{entry.assignee} is not on {project.key}'s team. Add them to `members`.")
        return values

    def move(self, issue: models.Issue, entry: entries.Issue) -> None:
        """Straight to its status, wherever the workflow would have led it on the way."""
        ways = {transition.to: transition for transition in issue.project.transitions}
        finished = next((status.name for status in ways if status.category == "Done"), "Done")
        transition = ways[self.choose(list(ways), entry.status or finished, "status")]
        values = issues.Values()
        if entry.resolution:
            if not transitions.resolves(transition):
                raise self.planter.error(
                    f"an issue in {transition.to.name} has no resolution. Write `status: {finished}`."
                )
            values["resolution"] = self.choose(self.resolutions, entry.resolution, "resolution")
        call = self.planter.act_as((issue.assignee or issue.project.lead).handle)
        call.now = max(entry.moved or issue.updated, issue.created)
        transitions.perform(call, issue, transition, values)

    def plant_webhook(self, entry: entries.Webhook) -> None:
        if unknown := [event for event in entry.events if event not in webhooks.EVENTS]:
            raise self.planter.error(f'"{unknown[0]}" is no event that is sent.{suggest(unknown[0], webhooks.EVENTS)}')
        self.call.ids.fix("webhook", entry.id)
        options = entry.model_dump(include={"description", "secret", "exclude_body", "enabled"})
        row = webhooks.register(
            self.planter.act_as(None), entry.name, entry.url, entry.events, filter=entry.jql, **options
        )
        self.planter.refer(entry, row, str(row.id))
