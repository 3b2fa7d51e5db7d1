"""Moving an issue through its project's workflow."""

from ...core import WRITE, Call
from ..errors import BadFields, BadRequest, off_screen
from ..models import Issue, Resolution, Transition
from . import access, history, issues, vocabulary


def available(call: Call, issue: Issue) -> list[Transition]:
    if not access.works_on(access.caller(call), issue.project):
        return []
    return [one for one in issue.project.transitions if not one.sources or issue.status in one.sources]


def find(call: Call, issue: Issue, number: int) -> Transition:
    for transition in available(call, issue):
        if transition.number == number:
            return transition
    raise BadRequest(f"Transition id '{number}' is not valid for this issue.")


def resolves(transition: Transition) -> bool:
    return transition.to.category == "Done"


def perform(call: Call, issue: Issue, transition: Transition, values: issues.Values) -> Issue:
    """Reaching a finished status resolves the issue, and leaving one reopens it."""
    call.effect(WRITE, resource=issue.key)
    resolution = None
    if resolves(transition):
        resolution = values.get("resolution") or issue.resolution or call.get(Resolution, vocabulary.DEFAULT_RESOLUTION)
    elif "resolution" in values:
        raise BadFields(resolution=off_screen("resolution"))
    with history.recording(call, issue, "issue_generic"):
        if issue.status.category != transition.to.category:
            issue.category_changed = call.now
        if issue.resolution is not resolution:
            issue.resolutiondate = call.now if resolution else None
        issues.change(issue, values | {"resolution": resolution})
        issue.status = transition.to
    return issue
