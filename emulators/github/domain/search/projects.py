"""Filtering a project's items, as its views do: `status:Todo,"In Progress" -assignee:@me no:label is:open`."""

import re
from fnmatch import fnmatchcase
from typing import Any

from sqlalchemy import Select

from ....core import Call, Unsupported
from ...models import Account, Label, Milestone, Project, ProjectField, ProjectItem, Pull, Repository, Team
from .. import access, project_fields, project_items
from .syntax import COMPARISONS, Query, Term, listed, refusal

_ALIASES = {"assignee": "assignees", "label": "labels", "repo": "repository"}
_LACKING = "type reason updated created closed last-updated parent-issue sub-issues-progress"
_NAMES: dict[type, str] = {
    Account: "login",
    Label: "name",
    Milestone: "title",
    **dict.fromkeys((Repository, Team, Pull), "full_name"),
}


def matching(
    call: Call, project: Project, items: Select[ProjectItem], text: str
) -> Select[ProjectItem] | list[ProjectItem]:
    """Only a filter has them all loaded."""
    if not text.strip():
        return items
    fields = {field.name.lower().replace(" ", "-"): field for field in project.fields}
    fields = {alias: fields[name] for alias, name in _ALIASES.items()} | fields
    known: dict[str, Any] = dict.fromkeys([*fields, "is", "no", "has"])
    terms = Query(text, known, " ".join(name for name in _LACKING.split() if name not in fields)).terms
    if any(term.raw in ("AND", "OR", "(") for term in terms):
        raise Unsupported("AND, OR and parentheses in a project's filter")

    def field_called(name: str) -> ProjectField:
        if name.replace(" ", "-") not in fields:
            raise refusal(f'Unknown field name "{name[:100]}"')
        return fields[name.replace(" ", "-")]

    def meets(item: ProjectItem, term: Term) -> bool:
        wanted = listed(term.value.lower())
        if not term.name:
            return any(term.value.replace('"', "").lower() in one for one in _texts(call, item, fields["title"]))
        if term.name == "is":
            return not _standing(item).isdisjoint(wanted)
        if term.name in ("no", "has"):
            return any(bool(_texts(call, item, field_called(one))) == (term.name == "has") for one in wanted)
        field = field_called(term.name)
        return any(_fits(call, field, held, one) for held in _texts(call, item, field) for one in wanted)

    shown = (item for item in call.all(items) if not project_items.is_redacted(call, item))
    return [item for item in shown if all(meets(item, term) != term.negated for term in terms)]


def _standing(item: ProjectItem) -> set[str]:
    if isinstance(issue := item.issue, Pull):
        return {"pr", issue.state, *["merged"] * issue.merged, *["draft"] * issue.draft}
    return {"issue", issue.state} if issue else {"issue", "open", "draft"}


def _texts(call: Call, item: ProjectItem, field: ProjectField) -> list[str]:
    value = project_items.value(call, item, field)
    values = value if isinstance(value, list) else [] if value is None else [value]
    return [str(getattr(one, _NAMES[type(one)]) if type(one) in _NAMES else one).lower() for one in values]


def _fits(call: Call, field: ProjectField, held: str, wanted: str) -> bool:
    wanted = access.caller(call).login.lower() if wanted == "@me" else wanted
    if wanted == "@current" and field.data_type == "iteration":
        begun = (one for one in field.options if one["start_date"] <= str(call.now.date()))
        return any(one["name"].lower() == held and not project_fields.is_over(call, one) for one in begun)
    if wanted.lstrip("<=>").startswith("@"):
        raise Unsupported(f"{wanted[:50]} in a project's filter")
    if field.data_type not in ("number", "date"):
        return fnmatchcase(held, re.sub(r"[?\[]", r"[\g<0>]", wanted))
    read: Any = float if field.data_type == "number" else str
    try:
        for sign, compare in COMPARISONS.items():
            if wanted.startswith(sign):
                return bool(compare(read(held), read(wanted.removeprefix(sign))))
        low, high = wanted.split("..", 1) if ".." in wanted else (wanted, wanted)
        return bool((low == "*" or read(low) <= read(held)) and (high == "*" or read(held) <= read(high)))
    except ValueError:
        raise refusal(f'"{wanted[:100]}" is not a numeric value.') from None
