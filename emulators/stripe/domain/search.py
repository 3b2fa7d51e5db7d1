"""The search query language, compiled to SQL with bound parameters."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from sqlalchemy import ColumnElement, and_, false, func, not_, or_, select

from ..errors import InvalidRequest
from ..paging import Range, within
from ..stamps import moment

if TYPE_CHECKING:
    from lark import Lark, Token

MAX_CLAUSES = 10

_GRAMMAR = r"""
    start: clause (JOIN? clause)*
    clause: [NOT] FIELD ["[" STRING "]"] OPERATOR (STRING | WORD)
    JOIN.2: /(and|or)(?=\s)/i
    NOT: "-"
    FIELD: /[A-Za-z_][\w.]*/
    OPERATOR: /[<>]=?|[:~=]/
    STRING: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/s
    WORD: /[^\s"']+/
    %ignore /\s+/
"""
_RANGES: dict[str, Callable[[int], Range]] = {
    ":": lambda n: {"gte": n, "lte": n},
    "=": lambda n: {"gte": n, "lte": n},
    ">": lambda n: {"gt": n},
    ">=": lambda n: {"gte": n},
    "<": lambda n: {"lt": n},
    "<=": lambda n: {"lte": n},
}
_DOCS = "See https://stripe.com/docs/search#search-query-language."


@dataclass(frozen=True)
class Field:
    """A `token` matches whole, and a `string` by its words or by a substring. Letter case never matters.

    A `word` is a string that never holds a space, so that an index can find it.
    """

    type: Literal["token", "string", "word", "boolean", "number", "time"]
    column: Any


def compile_query(query: str, fields: Mapping[str, Field], metadata: Any) -> ColumnElement[bool]:
    from lark import Tree, UnexpectedInput

    try:
        parts = _parser().parse(query).children
    except UnexpectedInput:
        raise _refusal(
            'We were unable to parse your search query. Try using the format `metadata["key"]:"value"` to query for'
            ' metadata or key:"value" to query for other fields.'
        ) from None
    clauses = [part.children for part in parts if isinstance(part, Tree)]
    ors = sum(str(part).lower() == "or" for part in parts if not isinstance(part, Tree))
    if len(clauses) > MAX_CLAUSES:
        raise _refusal(f"A search query can have at most {MAX_CLAUSES} clauses.")
    if 0 < ors < len(clauses) - 1:
        raise _refusal("A search query cannot combine AND and OR.")
    conditions = (_clause(fields, metadata, *clause) for clause in clauses)  # type: ignore[arg-type]
    return (or_ if ors else and_)(*conditions)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


def _clause(
    fields: Mapping[str, Field],
    metadata: Any,
    negated: str | None,
    name: str,
    key: str | None,
    operator: str,
    value: "Token",
) -> ColumnElement[bool]:
    name = str(name)
    if name == "metadata" and key:
        entry = func.json_each(metadata).table_valued("key", "value")
        field = Field("token", select(entry.c.value).where(entry.c.key == _unquoted(key)).scalar_subquery())
    elif name in fields and not key:
        field = fields[name]
    else:
        raise _refusal(f"Field `{name[:100]}` is an unsupported search field for this resource.")
    if value.type == "WORD" and value.lower() == "null" and operator == ":":
        condition = func.coalesce(field.column, "") == "" if field.type == "string" else field.column.is_(None)
    elif field.type in ("number", "time"):
        condition = _numeric(field, name, str(operator), _unquoted(value))
    elif value.type == "WORD" and not (field.type == "boolean" or value.isdigit()):
        raise _refusal(f'The value for `{name}` must be in quotation marks, as in {name}:"value".')
    else:
        condition = _textual(field, name, str(operator), _unquoted(value).casefold())
    # A comparison with null is null, and so would its negation be.
    return not_(func.coalesce(condition, False)) if negated else condition


def _numeric(field: Field, name: str, operator: str, value: str) -> ColumnElement[bool]:
    if operator not in _RANGES:
        raise _misused(operator, name)
    if not re.fullmatch(r"-?[0-9]{1,18}", value):
        raise _refusal(f"The value for `{name}` must be an integer.")
    return and_(*within(field.column, _RANGES[operator](int(value)), moment if field.type == "time" else int))


def _textual(field: Field, name: str, operator: str, value: str) -> ColumnElement[bool]:
    if operator != ":" and not (operator == "~" and field.type in ("string", "word")):
        raise _misused(operator, name)
    if field.type == "boolean":
        return field.column == (value == "true") if value in ("true", "false") else false()
    # SQLite's own function is much quicker, and knows only ASCII.
    text = func.lower(field.column) if value.isascii() else func.casefold(field.column)
    if operator == "~":
        if len(value) < 3:
            raise _refusal("A substring to search for must have at least 3 characters.")
        return func.instr(text, value) > 0
    if field.type != "string":
        return text == value
    return func.instr(func.printf(" %s ", text), f" {' '.join(value.split())} ") > 0


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1], flags=re.S) if value[0] in "\"'" else str(value)


def _misused(operator: str, name: str) -> InvalidRequest:
    return _refusal(f"The operator `{operator}` is not supported for the field `{name}`.")


def _refusal(message: str) -> InvalidRequest:
    return InvalidRequest(f"{message} {_DOCS}", param="query")
