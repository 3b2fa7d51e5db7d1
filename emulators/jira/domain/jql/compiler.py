"""From a parsed query to SQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, and_, literal, or_, select, true

from ....core import Call, Unsupported
from ...errors import BadQuery
from ...models import Issue, User
from ..fields import FIELDS
from .searchers import ORDERINGS, SEARCHERS, Condition, Context, Searcher
from .syntax import Clause, Function, Group, Sort

MAX_SORTS = 7

_NEGATIVE = ("!=", "!~", "not in", "is not")
_ELSEWHERE = (
    "category,filter,request,savedfilter,searchrequest,sprint,parentepic,parent link,watcher,voter,"
    "issuelinktype,hierarchylevel,projecttype,worklogauthor,worklogcomment,worklogdate"
)
_FIELD_IDS = {
    **{name: name for name in (*SEARCHERS, *_ELSEWHERE.split(","))},
    **{clause.lower(): field.id for field in FIELDS.values() for clause in field.clauses.split()},
}
"""By each name that Jira knows, in lower case."""


@dataclass
class Search:
    where: Condition
    order: list[tuple[Any, bool]]
    """Each key, and whether it descends. The last is unique."""
    bounded: bool

    def select(self, what: Any, after: Sequence[int | str] | None) -> Select[Any]:
        """Rows of `what` and its position in the order, from just after an earlier row's."""
        query = select(what, *(key.label(f"key_{n}") for n, (key, _) in enumerate(self.order))).where(self.where)
        if after:
            query = query.where(self._beyond(after))
        return query.order_by(*(key.desc() if descending else key for key, descending in self.order))

    def _beyond(self, position: Sequence[int | str]) -> Condition:
        ties: list[Condition] = []
        choices = []
        for (key, descending), value in zip(self.order, map(literal, position), strict=True):
            choices.append(and_(*ties, key < value if descending else key > value))
            ties.append(key == value)
        # The bound on the first key says nothing more, but it lets an index start at the right place.
        (key, descending), value = self.order[0], literal(position[0])
        return and_(key <= value if descending else key >= value, or_(*choices))


def compile(call: Call, jql: str, user: User | None) -> Search:
    """The search as this user would make it."""
    from .parser import parse  # lark is slow to import

    query, context = parse(jql), Context(call, user)
    where = _condition(context, query.condition) if query.condition else true()
    if not (user and user.role == "owner"):
        where = and_(context.visible, where)
    return Search(where, _order(query.order), bounded=query.condition is not None)


def _condition(context: Context, node: Clause | Group) -> Condition:
    if isinstance(node, Clause):
        return _clause(context, node)
    parts = [_condition(context, part) for part in node.parts]
    return ~parts[0] if node.word == "not" else and_(*parts) if node.word == "and" else or_(*parts)


def _clause(context: Context, clause: Clause) -> Condition:
    name, operator = clause.field, clause.operator
    searcher = _searcher(name, f"Field '{name}' does not exist or you do not have permission to view it.")
    _check_operands(searcher, clause)
    values: list[Any] = []
    for value in dict.fromkeys(clause.values):
        if isinstance(value, Function):
            values += searcher.call(context, name, value)
        else:
            values += [None] if value is None else searcher.resolve(context, name, value)
    if operator in ORDERINGS:
        return searcher.compare(context, operator, values[0])
    present = [value for value in values if value is not None]
    tests = [searcher.among(context, present)] if present or not values else []
    condition = or_(*tests, *([searcher.empty()] if None in values else []))
    return ~condition if operator in _NEGATIVE else condition


def _check_operands(searcher: Searcher, clause: Clause) -> None:
    name, operator, first = clause.field, clause.operator, clause.values[0]
    if operator not in searcher.operators:
        raise BadQuery(f"The operator '{operator}' is not supported by the '{name}' field.")
    if clause.listed and not operator.endswith("in") and clause.values[1:]:
        raise BadQuery(f"Operator '{operator}' does not support a list value for field '{name}'.")
    if operator.endswith("in") and not clause.listed and not isinstance(first, Function):
        raise BadQuery(
            f"Operator '{operator}' does not support the non-list value '{first or 'EMPTY'}' for field '{name}'."
        )
    if operator.startswith("is") and first is not None:
        raise BadQuery(f"Operator '{operator}' supports only EMPTY for field '{name}'.")
    if first is None and (operator in ORDERINGS or "is" not in searcher.operators):
        raise BadQuery(f"The field '{name}' does not support searching for EMPTY values with '{operator}'.")


def _order(sorts: Sequence[Sort]) -> list[tuple[Any, bool]]:
    if len(sorts) > MAX_SORTS:
        raise BadQuery(f"The query can be ordered by {MAX_SORTS} fields at most.")
    order = []
    for sort in sorts:
        searcher = _searcher(sort.field, f"Not able to sort using field '{sort.field}'.")
        if not (keys := searcher.sort_keys()):
            raise BadQuery(f"Field '{sort.field}' does not support sorting.")
        order += [(key, searcher.descending if sort.descending is None else sort.descending) for key in keys]
    return [*order, (Issue.id, order[-1][1] if order else True)]


def _searcher(name: str, if_unknown: str) -> Searcher:
    if searcher := SEARCHERS.get(_FIELD_IDS.get(name.lower(), "")):
        return searcher
    if name.lower() in _FIELD_IDS or name.lower().startswith("issue.property["):
        raise Unsupported(f"the JQL field {name}")
    raise BadQuery(if_unknown)
