"""The one order of all issues. A rank is a fraction in base 36, so there is always room between two."""

from collections.abc import Sequence
from string import ascii_lowercase, digits

from sqlalchemy import func, select

from ...core import WRITE, Call
from ..errors import BadRequest
from ..models import Change, Issue
from . import access, history
from .fields import RANK
from .resources import about

_WIDTH, _FIRST, _STEP = 6, int("i00000", 36), 8


def last(call: Call) -> str:
    """Below every rank that there is."""
    return _write(_FIRST + _STEP * call.ids.count("rank"), _WIDTH)


def lexorank(rank: str) -> str:
    return f"0|{rank[:_WIDTH]}:{rank[_WIDTH:]}"


def move(call: Call, issues: Sequence[Issue], anchor: Issue, *, before: bool) -> None:
    """Put them, in their order, next to the anchor."""
    if anchor in issues:
        raise BadRequest("An issue cannot be ranked relative to itself.")
    for issue in issues if before else reversed(issues):
        call.effect(WRITE, **about(issue))
        access.require(call, issue.project, "SCHEDULE_ISSUES", "rank issues")
        nearest = func.max(Issue.rank) if before else func.min(Issue.rank)
        other = call.db.scalar(select(nearest).where(Issue.rank < anchor.rank if before else Issue.rank > anchor.rank))
        if other != issue.rank:
            old, issue.rank = issue.rank, _between(anchor.rank, other or ("0" if before else last(call)))
            said = "Ranked higher" if issue.rank < old else "Ranked lower"
            history.log(call, issue, [Change(field=RANK, from_text="", to_text=said)])


def _between(one: str, other: str) -> str:
    width = max(len(one), len(other)) + 1
    middle = sum(int(rank.ljust(width, "0"), 36) for rank in (one, other)) // 2
    return _write(middle, width).rstrip("0").ljust(_WIDTH, "0")


def _write(number: int, width: int) -> str:
    return "".join((digits + ascii_lowercase)[number // 36**place % 36] for place in reversed(range(width)))
