"""The fields that JQL can search: which operators each takes, what its values mean, and how it sorts."""

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from sqlalchemy import (
    ColumnElement,
    Integer,
    SQLColumnExpression,
    and_,
    func,
    literal,
    literal_column,
    or_,
    select,
    true,
    type_coerce,
)

from ....core import Call
from ...errors import BadQuery
from ...models import FormerKey, Issue, Label, Note, Priority, Project, Resolution, Status, Term, User
from .. import access, custom_fields, durations, ids, vocabulary
from . import dates, text
from .syntax import Function

Condition = ColumnElement[bool]
T = TypeVar("T", bound=Term)

ORDERINGS: dict[str, Callable[[Any, Any], Condition]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
MEMBERSHIP = ("=", "!=", "in", "not in")
EQUALITY = (*MEMBERSHIP, "is", "is not")
LAST = "\U0010ffff"
"""Sorts after any text, and in SQLite after any number."""


@dataclass
class Context:
    call: Call
    user: User | None
    """Whose permissions hold, and who `currentUser()` is."""
    cleared: bool = False
    named_projects: list[int] = field(default_factory=list)
    within: list[int] = field(default_factory=list)
    """The saved filters that have been expanded on the way to the clause at hand."""
    expansions: int = 0
    _terms: dict[type[Term], Sequence[Any]] = field(default_factory=dict)

    def terms(self, model: type[T]) -> Sequence[T]:
        if model not in self._terms:
            self._terms[model] = vocabulary.every(self.call, model)
        return self._terms[model]

    @cached_property
    def projects(self) -> Sequence[Any]:
        """The id, key and name of each that the user can browse."""
        return self.call.db.execute(
            select(Project.id, Project.key, Project.name).where(access.browsed_by(self.user))
        ).all()

    @property
    def visible(self) -> Condition:
        browsed = true() if self.user and self.user.role == "owner" else Issue.project_id.in_(self.project_ids)
        return browsed if self.cleared else and_(browsed, access.cleared_for(self.user))

    @property
    def project_ids(self) -> list[int]:
        return [project.id for project in self.projects]


@dataclass
class Searcher(ABC):
    """A condition is NULL for an issue whose field is empty, so that, as in Jira, neither `=` nor `!=` finds it."""

    operators: ClassVar[tuple[str, ...]] = EQUALITY
    takes: ClassVar[str] = ""
    """What its values are, which tells the functions that fit it."""
    descending: ClassVar[bool] = False
    """How it sorts where the query doesn't say."""

    column: SQLColumnExpression[Any]

    @abstractmethod
    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        """The column's values that a word in the query stands for. None among them is EMPTY."""

    def call(self, context: Context, name: str, function: Function) -> Sequence[Any] | None:
        """The values of a function that only this field knows."""
        return None

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        return self.column.in_(values)

    def empty(self) -> Condition:
        return self.column.is_(None)

    def compare(self, context: Context, sign: str, value: Any) -> Condition:
        return ORDERINGS[sign](self.column, value)

    def sort_keys(self) -> list[Any]:
        """Never NULL, so that a page token can hold them."""
        return []


def unknown(name: str, value: str) -> BadQuery:
    return BadQuery(f"The value '{value}' does not exist for the field '{name}'.")


def in_notes(context: Context, model: type[Note], condition: Condition) -> Condition:
    """Whether any of an issue's comments, or worklogs, that the user can read meets the condition."""
    readable = access.read_by(context.user, model)
    return select(model.id).where(model.issue_id == Issue.id, readable, condition).correlate(Issue).exists()


def _of(column: Any, id: Any) -> Any:
    """A column of the row that the issue points at."""
    return func.coalesce(select(column).where(column.class_.id == id).scalar_subquery(), LAST)


class Exact(Searcher):
    def resolve(self, context: Context, name: str, value: str) -> list[str]:
        return [value]

    def sort_keys(self) -> list[Any]:
        return [func.coalesce(self.column, LAST)]


class Projects(Searcher):
    takes = "project"

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        by_key = [id for id, key, _ in context.projects if value.upper() in (key, str(id))]
        if found := by_key or [id for id, _, title in context.projects if title.lower() == value.lower()]:
            context.named_projects += found
            return found
        raise unknown(name, value)

    def sort_keys(self) -> list[Any]:
        return [_of(Project.name, self.column)]


@dataclass
class Terms(Searcher):
    model: type[Term]

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        if self.model is Resolution and value.lower() == "unresolved":
            return [None]
        if (term := vocabulary.pick(context.terms(self.model), value)) is None:
            raise unknown(name, value)
        return [term.id]

    def sort_keys(self) -> list[Any]:
        return [_of(self.model.name, self.column)]


class IssueTypes(Terms):
    takes = "issuetype"


class Priorities(Terms):
    operators = (*EQUALITY, *ORDERINGS)
    descending = True

    def compare(self, context: Context, sign: str, value: Any) -> Condition:
        weights = {priority.id: priority.weight for priority in context.terms(Priority)}
        return self.among(context, [id for id, weight in weights.items() if ORDERINGS[sign](weight, weights[value])])

    def sort_keys(self) -> list[Any]:
        return [_of(Priority.weight, self.column)]


class Categories(Searcher):
    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        for category, (id, key, _) in vocabulary.CATEGORIES.items():
            if value.lower() in (category.lower(), str(id), key):
                return [status.id for status in context.terms(Status) if status.category == category]
        raise unknown(name, value)

    def sort_keys(self) -> list[Any]:
        return [func.instr(" ".join(vocabulary.CATEGORIES), _of(Status.category, self.column))]


class People(Searcher):
    takes = "user"

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        """Jira doesn't tell who has no account: such a name just finds nothing."""
        named = (func.lower(column) == func.lower(value) for column in (User.email, User.name))
        return context.call.all(select(User.id).where(or_(User.id == value, *named))) or [value]

    def sort_keys(self) -> list[Any]:
        return [_of(User.name, self.column)]


class Labels(Searcher):
    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        return [value]

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        return self._over_labels(func.max(Label.name.collate("NOCASE").in_(values), type_=Integer)) == 1

    def empty(self) -> Condition:
        return ~Issue.labels.any()

    def sort_keys(self) -> list[Any]:
        return [func.coalesce(self._over_labels(func.min(Label.name)), LAST)]

    def _over_labels(self, aggregate: ColumnElement[Any]) -> ColumnElement[Any]:
        return select(aggregate).where(Label.issue_id == Issue.id).scalar_subquery()


class Issues(Searcher):
    takes = "issue"

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        former = select(FormerKey.issue_id).filter_by(key=value.upper())
        named = or_(Issue.key == value.upper(), Issue.id == ids.number(value), Issue.id.in_(former))
        if found := context.call.all(select(Issue.id).where(named, context.visible)):
            return found
        raise BadQuery(f"An issue with key '{value}' does not exist for field '{name}'.")

    def sort_keys(self) -> list[Any]:
        return [func.coalesce(self.column, LAST)]


class Keys(Issues):
    operators = (*EQUALITY, *ORDERINGS)

    def compare(self, context: Context, sign: str, value: Any) -> Condition:
        project, number = context.call.db.execute(select(Issue.project_id, Issue.number).filter_by(id=value)).one()
        return and_(Issue.project_id == project, ORDERINGS[sign](Issue.number, number))

    def sort_keys(self) -> list[Any]:
        # Spelt as in the index `issues_by_key`, which a bound parameter would not match.
        return [func.rtrim(Issue.key, literal_column("'0123456789'")), Issue.number]


@dataclass
class Times(Searcher):
    operators = (*EQUALITY, *ORDERINGS)
    descending = True

    optional: bool = False

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        try:
            return [self._stored(dates.literal(value.strip(), context.call.now))]
        except (ValueError, OverflowError):
            raise BadQuery(
                f"Date value '{value}' for field '{name}' is invalid. Valid formats include: 'yyyy/MM/dd HH:mm',"
                " 'yyyy-MM-dd HH:mm', 'yyyy/MM/dd', 'yyyy-MM-dd', or a period format e.g. '-5d', '4w 2d'."
            ) from None

    def call(self, context: Context, name: str, function: Function) -> Sequence[Any] | None:
        if not dates.FUNCTION.fullmatch(function.name.lower()):
            return None
        try:
            return [self._stored(dates.function(function.name.lower(), function.arguments, context.call.now))]
        except (ValueError, OverflowError):
            raise BadQuery(
                f"Duration for function '{function.name}' should have the format (+/-)n(yMwdm), e.g -1M for 1 month"
                " earlier."
            ) from None

    def sort_keys(self) -> list[Any]:
        stored = type_coerce(self.column, Integer)
        return [func.coalesce(stored, literal(LAST)) if self.optional else stored]

    def _stored(self, moment: datetime) -> datetime | str:
        return moment


class Days(Times):
    def _stored(self, moment: datetime) -> datetime | str:
        return moment.date().isoformat()


class Texts(Searcher):
    operators: ClassVar[tuple[str, ...]] = ("~", "!~", "is", "is not")

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        return [text.parse(value, name)]

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        return self.column.regexp_match(values[0].pattern)

    def sort_keys(self) -> list[Any]:
        return [func.lower(func.substr(func.coalesce(self.column, LAST), 1, 255))]


@dataclass
class Notes(Texts):
    operators: ClassVar[tuple[str, ...]] = ("~", "!~")

    model: type[Note]

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        return in_notes(context, self.model, self.column.regexp_match(values[0].pattern))

    def sort_keys(self) -> list[Any]:
        return []


@dataclass
class AllTexts(Notes):
    operators = ("~",)

    with_comments: bool

    def among(self, context: Context, values: Sequence[Any]) -> Condition:
        own: SQLColumnExpression[str] = Issue.summary
        for column in (Issue.description_text, Issue.environment_text, custom_fields.free_text(context.call)):
            own = own + "\n" + func.coalesce(column, "")
        found = own.regexp_match(values[0].pattern)
        return or_(found, super().among(context, values)) if self.with_comments else found


class Ranks(Issues):
    operators = (*EQUALITY, *ORDERINGS)

    def compare(self, context: Context, sign: str, value: Any) -> Condition:
        return ORDERINGS[sign](Issue.rank, context.call.first(select(Issue.rank).filter_by(id=value)))

    def sort_keys(self) -> list[Any]:
        return [Issue.rank]


class Numbers(Searcher):
    operators = (*EQUALITY, *ORDERINGS)
    descending = True

    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        if not re.fullmatch(r"-?\d{1,15}(\.\d{1,15})?", value, re.ASCII):
            raise BadQuery(f"Value '{value}' is invalid for the '{name}' field. It must be a number.")
        return [float(value)]

    def sort_keys(self) -> list[Any]:
        return [func.coalesce(self.column, LAST)]


class Durations(Numbers):
    def resolve(self, context: Context, name: str, value: str) -> Sequence[Any]:
        if (seconds := durations.parse(value)) is None:
            raise BadQuery(
                f"The value '{value}' for field '{name}' is invalid. Please specify a positive duration format;"
                " for example: 1h 30m, 2d."
            )
        return [seconds]
