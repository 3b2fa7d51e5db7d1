"""GitHub's search syntax: words, phrases, qualifiers, `-`, AND, OR, NOT and parentheses."""

import operator
import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, SQLColumnExpression, and_, func, or_, true

from ....core import Unsupported
from ...errors import Invalid

MAX_TEXT = 256
MAX_TERMS = 100
MAX_DEPTH = 5

Condition = ColumnElement[bool]
Column = SQLColumnExpression[Any]
Qualifier = Callable[[str], Condition]

_TOKEN = re.compile(r'[()]|(-?)(?:([A-Za-z][\w-]*):(?=[^\s)]))?((?:"[^"]*"?|[^\s()"])+)')
COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_ALTERNATIVES = {"repo": "place", "org": "place", "user": "place", "owner": "place", "author": "author"}
"""Side by side, qualifiers of one group mean any of them."""


class Term(NamedTuple):
    raw: str
    negated: bool
    name: str
    value: str


def refusal(message: str) -> Invalid:
    return Invalid("Search", "invalid", field="q", message=message)


def listed(value: str) -> list[str]:
    """The names in a value such as `bug,"help wanted"`."""
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"?|([^,"]+)', value)]


class Query:
    def __init__(self, text: str, qualifiers: Mapping[str, Qualifier], lacking: str = "") -> None:
        """`lacking` names the qualifiers that GitHub has and the twin lacks. Any other unknown one is text."""
        self._qualifiers = qualifiers
        self.terms: list[Term] = []
        for token in _TOKEN.finditer(text[: 2**14]):
            name = (token[2] or "").lower()
            if name and name in lacking.split():
                raise Unsupported(f"the search qualifier {name}")
            known = name in qualifiers or name in ("in", "sort")
            value = token[3] if known else token[0].removeprefix(token[1] or "")
            self.terms.append(Term(token[0], bool(token[1]), name if known else "", value))
        if not self.terms:
            raise Invalid("Search", "missing", field="q")
        if len(self.terms) > MAX_TERMS or len(text) > 2**14 or sum(map(len, self.words)) > MAX_TEXT:
            raise refusal(f"The search is longer than {MAX_TEXT} characters.")

    @property
    def words(self) -> list[str]:
        """The text that results are to hold."""
        plain = (term for term in self.terms if not (term.name or term.negated))
        return [term.value.replace('"', "") for term in plain if term.raw not in ("(", ")", "AND", "OR", "NOT")]

    @property
    def required(self) -> list[str]:
        """Words and phrases that every result holds."""
        if any(term.raw in ("OR", "NOT") for term in self.terms):
            return []
        return [term.value for term in self.terms if not (term.name or term.negated or term.raw == "AND")]

    def values(self, name: str) -> list[str]:
        return [one for term in self.terms if term.name == name for one in term.value.lower().split(",")]

    def order(self, keys: Mapping[str, Column], sort: str | None, order: str) -> list[Column]:
        """By a `sort:` in the query, or else by the parameters."""
        for given in self.values("sort"):
            sort, order = re.sub("-(asc|desc)$", "", given), "asc" if given.endswith("-asc") else "desc"
        return [keys[sort].asc() if order == "asc" else keys[sort].desc()] if sort and sort in keys else []

    def condition(self, holds: Callable[[str], Condition]) -> Condition:
        """`holds` gives the condition for a word or a phrase, which it gets with its quotes."""
        rest = self.terms[::-1]

        def any_of(depth: int) -> Condition:
            if depth > MAX_DEPTH:
                raise refusal(f"Parentheses can be nested up to {MAX_DEPTH} levels deep.")
            choices: list[dict[object, list[Condition]]] = [{}]
            negate = False
            while rest:
                term = rest.pop()
                if term.raw == ")" and depth:
                    break
                if term.raw == "OR":
                    choices.append({})
                elif term.raw == "NOT":
                    negate = True
                elif term.raw not in ("AND", ")") and term.name not in ("in", "sort"):
                    found = (
                        any_of(depth + 1)
                        if term.raw == "("
                        else self._qualifiers.get(term.name, holds)(
                            term.value.replace('"', "") if term.name and term.name != "label" else term.value
                        )
                    )
                    negated, negate = negate != term.negated, False
                    group = len(rest) if negated else _ALTERNATIVES.get(term.name, len(rest))
                    choices[-1].setdefault(group, []).append(~func.coalesce(found, False) if negated else found)
            each = [and_(*(or_(*group) for group in choice.values())) for choice in choices if choice]
            return or_(*each) if each else true()

        return any_of(0)


def pattern(text: str) -> str:
    """A phrase is matched as whole words, and a word by its beginning, less a common ending."""
    words = re.findall(r"\w+", text)
    if '"' in text or len(words) != 1:
        return r"(?i)(?<![^\W_])" + r"[\W_]+".join(words) + r"(?![^\W_])"
    return rf"(?i)(?<![^\W_]){_stem(words[0])}"


def sieve(text: str) -> str:
    """What a word begins with, in every text that matches."""
    return _stem(max(re.findall(r"\w+", text), key=len, default=""))


def has_words(text: str, *columns: Column) -> Condition:
    """SQLite's LIKE sifts the rows first, which is far quicker than the pattern."""
    if not (start := sieve(text)):
        return contains(text, *columns)
    return or_(
        *(
            (column.contains(start) if start.isascii() else true()) & column.regexp_match(pattern(text))
            for column in columns
        )
    )


def contains(text: str, *columns: Column) -> Condition:
    return or_(*(column.contains(text.replace('"', ""), autoescape=True) for column in columns))


def choice(name: str, choices: Mapping[str, Condition]) -> Qualifier:
    def choose(value: str) -> Condition:
        if value.lower() not in choices:
            raise refusal(f'"{value}" is not a valid value for {name}. It can be: {", ".join(choices)}.')
        return choices[value.lower()]

    return choose


def flag(name: str, condition: Condition) -> Qualifier:
    return choice(name, {"true": condition, "false": ~condition})


def number(column: Column) -> Qualifier:
    def span(text: str) -> tuple[int, int]:
        if not re.fullmatch("[0-9]{1,15}", text):
            raise refusal(f'"{text}" is not a numeric value. Please provide an integer value.')
        return int(text), int(text)

    return lambda value: _within(column, value, span)


def date(column: Column) -> Qualifier:
    def span(text: str) -> tuple[datetime, datetime]:
        try:
            start = datetime.fromisoformat(text)
            start = start.replace(tzinfo=start.tzinfo or UTC)
            return start, start + timedelta(**{"seconds" if "T" in text else "days": 1}) - timedelta(microseconds=1)
        except (ValueError, OverflowError):
            raise refusal(
                f'"{text}" is not a recognized date/time format.'
                " Please provide an ISO 8601 date/time value, such as YYYY-MM-DD."
            ) from None

    return lambda value: _within(column, value, span)


def _within(column: Column, value: str, span: Callable[[str], tuple[Any, Any]]) -> Condition:
    """`span` gives the first and the last of what a bound stands for, as a date does for a whole day."""
    for sign, compare in COMPARISONS.items():
        if value.startswith(sign):
            compared: Condition = compare(column, span(value.removeprefix(sign))[sign in (">", "<=")])
            return compared
    low, high = value.split("..", 1) if ".." in value else (value, value)
    return and_(true() if low == "*" else column >= span(low)[0], true() if high == "*" else column <= span(high)[1])


def _stem(word: str) -> str:
    return re.sub(r"(?i)(?<=\w{4})(?:ing|ed|es|s)$", "", word)
