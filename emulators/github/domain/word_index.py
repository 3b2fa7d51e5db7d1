"""Which issues have held each word, in their title, body or comments, so that a search reads those alone."""

import re

from sqlalchemy import ColumnElement, SQLColumnExpression, true

from ...core import Call
from ..models import Issue, words

_WORD = re.compile(r"[^\W_]+")


def add(call: Call, issue: Issue, *texts: str | None) -> None:
    words.add(call, issue.id, (word for text in texts for word in _WORD.findall(text or "")))


def may_hold(text: str, id: SQLColumnExpression[int] = Issue.id) -> ColumnElement[bool]:
    """True at least of each issue in which the text stands at the start of a word."""
    # Beyond ASCII, the index and a pattern differ on which letters are the same.
    start = max(filter(str.isascii, _WORD.findall(text)), key=len, default="")
    return id.in_(words.holders([start])) if start else true()
