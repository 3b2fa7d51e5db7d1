"""What a create, an edit or a transition does beside setting fields."""

from typing import Any

from typing_extensions import TypedDict

from ...core import Call
from ..domain import properties
from ..errors import BadFields
from ..models import Issue
from . import comments, links, worklogs
from .forms import Verbs


class Property(TypedDict):
    key: str
    value: Any


def apply(
    call: Call, issue: Issue, extras: dict[str, Verbs], kept: list[Property] | None, *, new: bool = False
) -> None:
    for field, verbs in extras.items():
        allowed = ("add", "edit", "remove") if field == "comment" and not new else ("add",)
        for verb, given in (pair for one in verbs for pair in one.items()):
            if verb not in allowed or not isinstance(given, dict):
                raise BadFields(**{field: f"Field '{field}' takes an object under one of: {', '.join(allowed)}."})
            if field == "comment":
                comments.apply(call, issue, verb, given)
            else:
                (links.add_to if field == "issuelinks" else worklogs.add_to)(call, issue, given)
    for one in kept or ():
        properties.put(call, issue, one["key"], one["value"])
    if any(extras.values()):  # A webhook for the same call may have loaded them.
        call.db.expire(issue, ["comments", "worklogs", "links_in", "links_out"])
