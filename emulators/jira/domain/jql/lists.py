"""The searchers of fields that hold several values, or whose values are a project's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Integer, Select, and_, case, false, func, or_, select, true

from ...errors import BadQuery
from ...models import (
    Component,
    CustomField,
    Issue,
    Link,
    LinkType,
    Project,
    RequestType,
    Sprint,
    User,
    Version,
    Worklog,
)
from .. import access, custom_fields, ids
from .searchers import (
    EQUALITY,
    LAST,
    MEMBERSHIP,
    ORDERINGS,
    Condition,
    Context,
    Issues,
    People,
    Searcher,
    Times,
    in_notes,
    unknown,
)


@dataclass
class Owned(Searcher):
    """By id, or by a name that several projects may each have."""

    model: Any

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        named = (func.lower(self.model.name) == func.lower(value)) | (self.model.id == ids.number(value))
        if self.model is RequestType:
            keyed = select(Project.key).where(Project.id == RequestType.project_id).scalar_subquery()
            named |= func.lower(RequestType.name + " (" + keyed + ")") == func.lower(value)
        found = select(self.model.id).where(named)
        if self.model in (Component, Version, Sprint, RequestType):
            found = found.where(self.model.project_id.in_(context.project_ids))
        if values := context.call.all(found):
            return values
        raise unknown(name, value)


class Several(Searcher):
    """`column` is a many-to-many relationship of `Issue`."""

    def over(self, aggregate: Any) -> Any:
        through = self.table
        return select(aggregate).where(through.c.issue_id == Issue.id).correlate(Issue).scalar_subquery()

    @property
    def table(self) -> Any:
        relationship: Any = self.column
        return relationship.property.secondary

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        found: Condition = self.over(func.max(self.table.c.other_id.in_(values), type_=Integer)) == 1
        return found

    def empty(self) -> Condition:
        found: Condition = self.over(func.count(self.table.c.other_id)) == 0
        return found

    def sort_keys(self) -> list[Any]:
        return [func.coalesce(self.over(func.min(self.table.c.other_id)), LAST)]


class Components(Several, Owned):
    takes = "component"


class Versions(Several, Owned):
    takes = "version"
    operators = (*EQUALITY, *ORDERINGS, "~", "!~")

    def like(self, context: Context, pattern: str) -> Condition:
        """By their whole names, in which `*` stands for anything."""
        spelt = pattern.replace("/", "//").replace("%", "/%").replace("_", "/_").replace("*", "%")
        return self.among(context, context.call.all(select(Version.id).where(Version.name.like(spelt, escape="/"))))

    def compare(self, context: Context, sign: str, value: Any) -> Condition:
        project = context.call.first(select(Version.project_id).filter_by(id=value))
        others = select(Version.id).where(Version.project_id == project, ORDERINGS[sign](Version.id, value))
        return self.among(context, context.call.all(others))


class Sprints(Several, Owned):
    takes = "sprint"

    def over(self, aggregate: Any) -> Any:
        """A sub-task is in its parent's sprints."""
        planned = case((Issue.issuetype.has(level=-1), Issue.parent_id), else_=Issue.id)
        return select(aggregate).where(self.table.c.issue_id == planned).correlate(Issue).scalar_subquery()


class Followers(Several, People):
    """Others' watching and voting is for the team to see."""

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        if context.user and context.user.outsider:
            values = [value for value in values if value == context.user.id]
        return super().among(context, values)


def _far_ends(context: Context, condition: Any) -> list[Select[Any]]:
    """The issues at either end of the links that meet `condition(near end's side, far end)`, if the far end is seen."""
    seen = select(Issue.id).where(context.visible).correlate(None)
    sides = ((Link.inward_id, Link.outward_id, "outward"), (Link.outward_id, Link.inward_id, "inward"))
    return [select(near).where(far.in_(seen), condition(side, far)) for near, far, side in sides]


def linked(context: Context, condition: Any) -> Condition:
    return or_(*(Issue.id.in_(ends) for ends in _far_ends(context, condition)))


def ways_named(context: Context, field: str) -> list[tuple[int, str]]:
    """Each direction of a link is a field, such as `issueIsBlockedBy`."""
    ways = ((one, side) for one in context.terms(LinkType) for side in ("inward", "outward"))
    return [(one.id, side) for one, side in ways if field == f"issue{getattr(one, side).replace(' ', '').lower()}"]


def _along(ways: Sequence[tuple[int, str]], side: str) -> Condition:
    return Link.type_id.in_([id for id, wanted in ways if wanted == side])


@dataclass
class LinkedIssues(Issues):
    operators = MEMBERSHIP

    ways: Sequence[tuple[int, str]] = ()
    """The types of link that count, each with a side. By default, all."""

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        return linked(
            context, lambda side, far: and_(far.in_(values), _along(self.ways, side) if self.ways else true())
        )


class LinkTypes(Searcher):
    operators = MEMBERSHIP

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        """By its words a link is found in one direction, and by its name in both."""
        types, sides = context.terms(LinkType), ("inward", "outward")
        worded = [(one.id, side) for one in types for side in sides if getattr(one, side).lower() == value.lower()]
        if found := worded or [(one.id, side) for one in types for side in sides if one.name.lower() == value.lower()]:
            return found
        raise unknown(name, value)

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        return linked(context, lambda side, far: _along(values, side))


class EpicTrees(Issues):
    """An epic, its issues, and their sub-tasks."""

    operators = MEMBERSHIP

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        children = select(Issue.id).where(Issue.parent_id.in_(values)).correlate(None)
        parent = func.coalesce(Issue.parent_id, 0)
        return or_(Issue.id.in_(values), parent.in_(values), parent.in_(children))


class Attachments(Searcher):
    operators = ("is", "is not")

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        raise unknown(name, value)

    def empty(self) -> Condition:
        return ~Issue.attachments.any()


class Workers(People):
    operators = MEMBERSHIP

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        return in_notes(context, Worklog, Worklog.author_id.in_(values))

    def sort_keys(self) -> list[Any]:
        return []


class WorkDays(Times):
    operators = (*MEMBERSHIP, *ORDERINGS)

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        days = (and_(Worklog.started >= day, Worklog.started < day + timedelta(days=1)) for day in values)
        return in_notes(context, Worklog, or_(false(), *days))

    def compare(self, context: Context, sign: str, value: Any) -> Condition:
        edge = value + timedelta(days=1, microseconds=-1) if sign in (">", "<=") else value
        return in_notes(context, Worklog, ORDERINGS[sign](Worklog.started, edge))

    def sort_keys(self) -> list[Any]:
        return []

    def _stored(self, moment: datetime) -> datetime:
        return moment.replace(hour=0, minute=0, second=0, microsecond=0)


@dataclass
class Choices(Searcher):
    """A custom field of options or labels."""

    field: CustomField

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        if self.field.type == "labels":
            return [value]
        if found := [one.name for one in self.field.options if value.lower() in (one.name.lower(), str(one.id))]:
            return found
        raise BadQuery(f"The option '{value}' for field '{name}' does not exist.")

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        if not custom_fields.TYPES[self.field.type].many:
            return self.column.in_(values)
        each = func.json_each(self.column).table_valued("value")
        return select(func.max(each.c.value.in_(values), type_=Integer)).correlate(Issue).scalar_subquery() == 1

    def sort_keys(self) -> list[Any]:
        return [func.coalesce(self.column, LAST)]


class Chosen(Choices):
    """A custom field of users, which holds their handles."""

    takes = "user"

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        return People(self.column).resolve(context, name, value)

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        return super().among(context, context.call.all(select(User.handle).where(User.id.in_(values))))


class Filters(Searcher):
    """The compiler puts each filter's own query in its place."""

    operators = MEMBERSHIP

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        saved = context.call.all(access.filters_of(context.user))
        if found := [one for one in saved if value.lower() in (str(one.id), one.name.lower())]:
            return found[:1]
        raise BadQuery(f"A value with ID '{value}' does not exist for the field '{name}'.")
