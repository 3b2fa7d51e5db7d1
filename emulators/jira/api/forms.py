"""Reading the `fields` and `update` of a request into the values of an issue."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar, cast

from ...core import Bundle, Call, Unsupported
from ..domain import documents, issues, projects, vocabulary
from ..domain.documents import Document, adf
from ..domain.fields import FIELDS
from ..errors import BadFields, BadRequest, off_screen
from ..models import Issue, IssueType, Priority, Project, Resolution, Term, User
from .formats import speaks_adf
from .screens import Screen

T = TypeVar("T", bound=Term)

_LACKING = {id for id, field in FIELDS.items() if "o" in field.traits} - {"comment"}


@dataclass
class Form(Bundle):
    fields: dict[str, Any] | None = None
    update: dict[str, list[dict[str, Any]]] | None = None

    def given(self, name: str) -> Any:
        """The value that a field is set to, in either way."""
        verbs = (self.update or {}).get(name) or [{}]
        return (self.fields or {}).get(name, verbs[-1].get("set"))

    def take_comments(self) -> list[dict[str, Any]]:
        """The verbs on comments, which are no value of the issue's."""
        self.update = dict(self.update or {})
        return self.update.pop("comment", [])


def project_of(call: Call, form: Form) -> Project:
    named = _named(form.given("project"), "id", "key") or ""
    if (project := projects.look_up(call, named, for_new_issues=True)) is None:
        raise BadFields(project="Specify a valid project ID or key")
    return project


def read(call: Call, form: Form, screen: Screen, project: Project, issue: Issue | None = None) -> issues.Values:
    """The values for the fields on a screen. All that is wrong with them is refused at once."""
    fields, update = form.fields or {}, form.update or {}
    if both := sorted(fields.keys() & update.keys()):
        raise BadRequest(f"Field '{both[0]}' cannot appear in both 'fields' and 'update'.")
    values, errors = {}, {}
    for name, verbs in ({name: [{"set": value}] for name, value in fields.items()} | update).items():
        try:
            if name == "project" and _is_named(project, form.given(name)):
                continue  # Clients send it back unchanged with an edit.
            if name in _READERS and name in screen:
                if verbs:
                    values[name] = _READERS[name](call, project, _outcome(name, verbs, issue))
            elif name in _READERS or name not in _LACKING:
                errors[name] = off_screen(name)
            elif any(value for verb in verbs for value in verb.values()):
                raise Unsupported(f"the field {name}")
        except BadFields as refusal:
            errors |= refusal.errors
    if issue is None and "issuetype" not in values:
        errors.setdefault("issuetype", "Specify an issue type")
    if errors:
        raise BadRequest(errors=errors)
    return cast(issues.Values, values)


def _outcome(name: str, verbs: list[dict[str, Any]], issue: Issue | None) -> Any:
    """What a field comes to after its verbs, as `fields` would give it."""
    steps = [step for one in verbs for step in one.items() or [("", None)]]
    allowed = ("add", "set", "remove") if name == "labels" else ("set",)
    if wrong := [verb for verb, _ in steps if verb not in allowed]:
        supported = f"Supported operation(s) are: '{','.join(allowed)}'"
        raise BadFields(**{name: f"Field '{name}' does not support operation '{wrong[0]}' {supported}"})
    if name != "labels":
        return steps[-1][1]
    labels = set(issue.label_names if issue else ())
    for verb, operand in steps:
        if verb == "set":
            labels = set(_labels(operand))
        elif verb == "add":
            labels.update(_labels([operand]))
        else:
            labels.difference_update(_labels([operand]))
    return sorted(labels)


def _named(value: Any, *keys: str) -> str | None:
    """The first of the keys that an object such as `{"name": "High"}` has."""
    found = (value[key] for key in keys if isinstance(value, dict) and isinstance(value.get(key), str | int))
    return next(map(str, found), None)


def _is_named(project: Project, value: Any) -> bool:
    return (_named(value, "id", "key") or "").upper() in (str(project.id), project.key)


def _summary(call: Call, project: Project, value: Any) -> str:
    if not isinstance(value, str | None):
        raise BadFields(summary="Operation value must be a string")
    return value or ""


def _description(call: Call, project: Project, value: Any) -> Document | None:
    if value is None:
        return None
    if speaks_adf(call) and not adf.is_document(value):
        raise BadFields(description="Operation value must be an Atlassian Document (see the Atlassian Document Format)")
    if not speaks_adf(call) and not isinstance(value, str):
        raise BadFields(description="Operation value must be a string")
    return documents.read(value, "description")


def _term(field: str, terms: Iterable[T], value: Any, message: str) -> T:
    if (named := _named(value, "id", "name")) is None:
        raise BadFields(**{field: f"Could not find valid 'id' or 'name' in {field} object."})
    if (term := vocabulary.pick(terms, named)) is None:
        raise BadFields(**{field: message})
    return term


def _issuetype(call: Call, project: Project, value: Any) -> IssueType:
    return _term("issuetype", project.issuetypes, value, "Specify a valid issue type")


def _priority(call: Call, project: Project, value: Any) -> Priority:
    if value is None:
        return project.default_priority
    return _term("priority", vocabulary.every(call, Priority), value, "Specify a valid priority")


def _resolution(call: Call, project: Project, value: Any) -> Resolution:
    return _term("resolution", vocabulary.every(call, Resolution), value, "Specify a valid resolution")


def assignee(call: Call, project: Project, value: Any) -> User | None:
    """An id of null is nobody, and one of -1 whoever the project assigns to by default."""
    if value is None or (isinstance(value, dict) and not any(value.values())):
        return None
    if _named(value, "accountId", "id") == "-1":
        return issues.default_assignee(project)
    return _user(call, "assignee", value)


def _user(call: Call, field: str, value: Any) -> User:
    if (user := call.get(User, _named(value, "accountId", "id"))) is None:
        raise BadFields(**{field: f"Specify a valid value for {field}"})
    return user


def _labels(value: Any) -> list[str]:
    if not isinstance(value, list | None) or not all(isinstance(label, str) for label in value or ()):
        raise BadFields(labels="Specify the value for labels in an array of strings")
    return value or []


def _parent(call: Call, project: Project, value: Any) -> Issue | None:
    if value in (None, {"none": True}):
        return None
    if (parent := issues.look_up(call, _named(value, "id", "key") or "")) is None:
        raise BadFields(parent="Could not find issue by id or key.")
    return parent


def _duedate(call: Call, project: Project, value: Any) -> date | None:
    if value in (None, ""):
        return None
    if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d(?:$|[T ])", value):
        with suppress(ValueError):
            return date.fromisoformat(value[:10])
    raise BadFields(duedate=f"Error parsing date string: {value}")


_READERS: dict[str, Callable[[Call, Project, Any], Any]] = {
    "summary": _summary,
    "description": _description,
    "issuetype": _issuetype,
    "priority": _priority,
    "resolution": _resolution,
    "assignee": assignee,
    "reporter": lambda call, project, value: _user(call, "reporter", value),
    "labels": lambda call, project, labels: labels,
    "parent": _parent,
    "duedate": _duedate,
}
