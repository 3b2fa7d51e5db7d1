"""Reading the `fields` and `update` of a request into the values of an issue."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from ...core import Bundle, Call
from ..domain import access, custom_fields, documents, durations, fields, ids, issues, planning, projects, vocabulary
from ..domain.fields import EPIC_LINK, FIELDS, SPRINT, Field
from ..errors import BadFields, BadRequest, off_screen
from ..models import Component, CustomField, Issue, Priority, Project, Resolution, Sprint, User, Version
from . import screens
from .formats import day, named, source
from .screens import Screen

N = TypeVar("N", bound=vocabulary.Named)
Verbs = list[dict[str, Any]]


@dataclass
class Form(Bundle):
    fields: dict[str, Any] | None = None
    update: dict[str, list[dict[str, Any]]] | None = None

    def given(self, name: str) -> Any:
        """The value that a field is set to, in either way."""
        verbs = (self.update or {}).get(name) or [{}]
        return (self.fields or {}).get(name, verbs[-1].get("set"))

    def take_extras(self) -> dict[str, Verbs]:
        """The verbs on comments, links and worklogs, which are no value of the issue's."""
        self.update = dict(self.update or {})
        return {name: self.update.pop(name, []) for name in ("comment", "issuelinks", "worklog")}


def project_of(call: Call, form: Form) -> Project:
    if (
        project := projects.look_up(call, named(form.given("project"), "id", "key") or "", for_new_issues=True)
    ) is None:
        raise BadFields(project="Specify a valid project ID or key")
    return project


def read(call: Call, form: Form, screen: Screen, project: Project, issue: Issue | None = None) -> issues.Values:
    """The values for the fields on a screen. All that is wrong with them is refused at once."""
    plain, update = form.fields or {}, form.update or {}
    if both := sorted(plain.keys() & update.keys()):
        raise BadRequest(f"Field '{both[0]}' cannot appear in both 'fields' and 'update'.")
    reader, errors = _Reader(call, project, issue), dict[str, str]()
    for name, verbs in ({name: [{"set": value}] for name, value in plain.items()} | update).items():
        if name == "project" and (named(form.given(name), "id", "key") or "").upper() in (str(project.id), project.key):
            continue  # Clients send it back unchanged with an edit.
        try:
            reader.read(name, [step for one in verbs for step in one.items() or [("", None)]], screen)
        except BadFields as refusal:
            errors |= refusal.errors
    if issue is None and "issuetype" not in reader.values:
        errors.setdefault("issuetype", "Specify an issue type")
    if errors:
        raise BadRequest(errors=errors)
    return cast(issues.Values, reader.values)


def assignee(call: Call, project: Project, value: Any) -> User | None:
    """An id of null is nobody, and one of -1 whoever the project assigns to by default."""
    if value is None or (isinstance(value, dict) and not any(value.values())):
        return None
    if named(value, "accountId", "id") == "-1":
        return issues.default_assignee(project)
    return _user(call, "assignee", value)


class _Reader:
    def __init__(self, call: Call, project: Project, issue: Issue | None) -> None:
        self.call, self.project, self.issue = call, project, issue
        self.values: dict[str, Any] = {}

    def read(self, name: str, steps: list[tuple[str, Any]], screen: Screen) -> None:
        custom = (
            None if name in FIELDS else next((one for one in custom_fields.every(self.call) if one.key == name), None)
        )
        if name in ("project", "comment", "issuelinks", "worklog", screens.CUSTOM) or not (
            name in screen or (custom and screens.CUSTOM in screen)
        ):
            raise BadFields(**{name: off_screen(name)})
        field = fields.of(custom) if custom else FIELDS[name]
        allowed = screens.operations(field) or ["set"]
        if wrong := [verb for verb, _ in steps if verb not in allowed]:
            supported = f"Supported operation(s) are: '{','.join(allowed)}'"
            raise BadFields(**{name: f"Field '{name}' does not support operation '{wrong[0]}' {supported}"})
        if steps and custom:
            self.values.setdefault("custom", {})[custom.name] = self.custom(custom, steps)
        elif steps and "add" in allowed:
            self.several(field, steps)
        elif steps:
            self.values |= self.single(name, steps[-1][1])

    def custom(self, field: CustomField, steps: list[tuple[str, Any]]) -> Any:
        value = steps[-1][1]
        if custom_fields.TYPES[field.type].many:
            held = self.issue.custom.get(field.name, []) if self.issue else []
            return _outcome(held, steps, lambda given: custom_fields.read(self.call, field, given) or []) or None
        if field.type == "textarea" and (sent := source(self.call, value, field.key)):
            value = documents.as_wiki(sent) if documents.read(sent, field.key) else None
        return custom_fields.read(self.call, field, value)

    def several(self, field: Field, steps: list[tuple[str, Any]]) -> None:
        if field.id == "labels":
            self.values["labels"] = _outcome(self.issue.label_names if self.issue else [], steps, _labels)
            return
        attribute, noun = "fix_versions" if field.id == "fixVersions" else field.id, (field.type or "")[1:-1].title()
        known: Any = (
            planning.of(Component, self.project) if field.id == "components" else planning.of(Version, self.project)
        )

        def rows(given: Any) -> list[Any]:
            if not isinstance(given, list | None):
                raise BadFields(**{field.id: "data was not an array"})
            choices = self.call.all(known)
            keys = (("id" if named(one, "id") else "name", one) for one in given or ())
            return [
                _term(field.id, choices, one, f"{noun} {key} '{named(one, key)}' is not valid") for key, one in keys
            ]

        self.values[attribute] = _outcome(getattr(self.issue, attribute, []), steps, rows)

    def single(self, name: str, value: Any) -> dict[str, Any]:
        call, project = self.call, self.project
        match name:
            case "summary":
                if not isinstance(value, str | None):
                    raise BadFields(summary="Operation value must be a string")
                return {name: value or ""}
            case "description" | "environment":
                return {name: ((sent := source(call, value, name)) and documents.read(sent, name)) or None}
            case "issuetype":
                return {name: _term(name, project.issuetypes, value, "Specify a valid issue type")}
            case "priority" if value is None:
                return {name: project.default_priority}
            case "priority" | "resolution":
                terms = vocabulary.every(call, Priority if name == "priority" else Resolution)
                return {name: _term(name, terms, value, f"Specify a valid {name}")}
            case "assignee":
                return {name: assignee(call, project, value)}
            case "reporter":
                return {name: _user(call, name, value)}
            case "duedate":
                return {name: day(value, name)}
            case "security":
                levels = project.security_scheme.levels if project.security_scheme else []
                return {name: None if value is None else _term(name, levels, value, "Specify a valid security level")}
            case "timetracking":
                return _estimates(value)
            case "parent":
                return {
                    name: self.parent(
                        name, None if value in (None, {"none": True}) else named(value, "id", "key") or ""
                    )
                }
        if name == EPIC_LINK:
            return {"parent": self.parent(name, None if value is None else str(value))}
        return {"sprint": self.sprint(value)}

    def parent(self, field: str, key: str | None) -> Issue | None:
        if key is None:
            return None
        if (parent := issues.look_up(self.call, key)) is None:
            raise BadFields(**{field: "Could not find issue by id or key."})
        return parent

    def sprint(self, value: Any) -> Sprint | None:
        if value is None:
            return None
        if ids.number(value) is None:
            raise BadFields(**{SPRINT: "Number value expected as the Sprint id."})
        sprint = ids.row(self.call, Sprint, value)
        if not (sprint and access.browses(access.viewer(self.call), sprint.project)):
            raise BadFields(
                **{SPRINT: f"Sprint with id {value} does not exist or you do not have permission to view it."}
            )
        return sprint


def _outcome(held: Iterable[Any], steps: list[tuple[str, Any]], read: Callable[[Any], list[Any]]) -> list[Any]:
    """What a list comes to after its verbs."""
    values = list(held)
    for verb, operand in steps:
        given = read(operand if verb == "set" else [operand])
        if verb == "remove":
            values = [one for one in values if one not in given]
        else:
            values = [*values, *given] if verb == "add" else given
    return list(dict.fromkeys(values))


def _term(field: str, terms: Iterable[N], value: Any, message: str) -> N:
    if (id := named(value, "id")) is None and (name := named(value, "name")) is None:
        raise BadFields(**{field: f"Could not find valid 'id' or 'name' in {field} object."})
    if (term := vocabulary.pick(terms, name if id is None else id)) is None:
        raise BadFields(**{field: message})
    return term


def _user(call: Call, field: str, value: Any) -> User:
    if (user := call.get(User, named(value, "accountId", "id"))) is None:
        raise BadFields(**{field: f"Specify a valid value for {field}"})
    return user


def _labels(value: Any) -> list[str]:
    if not isinstance(value, list | None) or not all(isinstance(label, str) for label in value or ()):
        raise BadFields(labels="Specify the value for labels in an array of strings")
    return value or []


def _estimates(value: Any) -> dict[str, int | None]:
    if not isinstance(value, dict):
        raise BadFields(timetracking="data was not an object")
    values = {}
    for which in ("original", "remaining"):
        if f"{which}Estimate" in value:
            given = value[f"{which}Estimate"]
            values[f"{which}_estimate"] = seconds = None if given is None else durations.parse(given)
            if given is not None and seconds is None:
                raise BadFields(timetracking=f"The {which} estimate specified is not valid.")
    return values
