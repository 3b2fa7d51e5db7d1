"""Transitions."""

from typing import Any

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Call
from ..declaration import ISSUE, api
from ..domain import access, ids, issues, transitions, vocabulary
from ..errors import BadRequest
from ..models import Issue, Transition
from ..scopes import READ_WORK, WRITE_WORK
from . import forms, screens, verbs
from .formats import Names
from .forms import Form


def render_transition(call: Call, issue: Issue, transition: Transition, with_fields: bool) -> dict[str, Any]:
    body = {
        "id": str(transition.number),
        "name": transition.name,
        "to": transition.to,
        "hasScreen": True,
        "isGlobal": not transition.sources,
        "isInitial": False,
        "isAvailable": True,
        "isConditional": bool(transition.role_ids),
        "isLooped": False,
    }
    if with_fields:
        screen = screens.to_move(call, issue, transition)
        body["fields"] = screens.describe(call, screen, issue.project, issue.issuetype, transition.required)
    return body


def find(call: Call, issue: Issue, given: dict[str, Any]) -> Transition:
    if (number := ids.number(given.get("id"))) is None:
        raise BadRequest("'transition' identifier must be an integer")
    return transitions.find(call, issue, number)


@api.get(f"{ISSUE}/transitions", id="getTransitions", scope=READ_WORK)
def list_transitions(
    call: Call,
    issue_id_or_key: str,
    transition_id: str | None = None,
    skip_remote_only_condition: bool = False,
    include_unavailable_transitions: bool = False,
    sort_by_ops_bar_and_status: bool = False,
    expand: Names = (),
) -> dict[str, Any]:
    issue = issues.find(call, issue_id_or_key)
    found = available = transitions.available(call, issue)
    if include_unavailable_transitions and access.may(access.viewer(call), issue.project, "TRANSITION_ISSUES"):
        found = transitions.leading_on(issue)
    if sort_by_ops_bar_and_status:
        found = sorted(found, key=lambda one: vocabulary.stage(one.to))
    rendered = [
        render_transition(call, issue, one, "transitions.fields" in expand) | {"isAvailable": one in available}
        for one in found
        if transition_id in (None, str(one.number))
    ]
    return {"expand": "transitions", "transitions": rendered}


@api.post(
    f"{ISSUE}/transitions", id="doTransition", scope=WRITE_WORK, effect=PUBLISH | DESTRUCTIVE | PERMISSION, status=204
)
def do_transition(
    call: Call,
    issue_id_or_key: str,
    form: Form,
    transition: dict[str, Any] | None = None,
    properties: list[verbs.Property] | None = None,
) -> Issue:
    issue = issues.find(call, issue_id_or_key)
    if transition is None:
        raise BadRequest("Missing 'transition' identifier")
    chosen, extras = find(call, issue, transition), form.take_extras()
    values = forms.read(call, form, screens.to_move(call, issue, chosen), issue.project, issue)
    transitions.perform(call, issue, chosen, values, commented=any("add" in verb for verb in extras["comment"]))
    verbs.apply(call, issue, extras, properties)
    return issue
