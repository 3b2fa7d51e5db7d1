"""Moving an issue through its project's workflow."""

from ...core import Call
from ..errors import BadFields, BadRequest, off_screen
from ..models import Issue, Project, Resolution, Status, Transition
from . import access, exposure, fields, history, issues, vocabulary
from .resources import about

_ATTRIBUTES = {
    "fixVersions": "fix_versions",
    "timetracking": "original_estimate",
    fields.SPRINT: "sprint",
    fields.EPIC_LINK: "parent",
}


def statuses(project: Project) -> list[Status]:
    return list(dict.fromkeys(transition.to for transition in project.transitions))


def leading_on(issue: Issue) -> list[Transition]:
    return [one for one in issue.project.transitions if not one.sources or issue.status in one.sources]


def available(call: Call, issue: Issue) -> list[Transition]:
    user, project = access.viewer(call), issue.project
    if not (user and access.may(user, project, "TRANSITION_ISSUES")):
        return []
    return [
        one
        for one in leading_on(issue)
        if (not one.role_ids or any(access.in_role(user, project, role) for role in one.role_ids))
        and (not resolves(one) or all(access.may(user, project, to) for to in ("RESOLVE_ISSUES", "CLOSE_ISSUES")))
    ]


def find(call: Call, issue: Issue, number: int) -> Transition:
    for transition in available(call, issue):
        if transition.number == number:
            return transition
    raise BadRequest(f"Transition id '{number}' is not valid for this issue.")


def resolves(transition: Transition) -> bool:
    return transition.to.category == "Done"


def perform(
    call: Call, issue: Issue, transition: Transition, values: issues.Values, *, commented: bool = False
) -> Issue:
    exposure.state(call, issue.public and bool(values.keys() - {"assignee", "resolution"}), about(issue))
    issues.state_access(call, issue, values)
    if "resolution" in values and not resolves(transition):
        raise BadFields(resolution=off_screen("resolution"))
    with history.recording(call, issue, "issue_generic", lists=values):
        rest = values.copy()
        resolution = rest.pop("resolution", None)
        issues.change(call, issue, rest)
        if transition.required and not call.seeding:
            _check_required(
                call, issue, transition, {"resolution": resolution or issue.resolution, "comment": commented}
            )
        enter(call, issue, transition.to, resolution)
    return issue


def enter(call: Call, issue: Issue, status: Status, resolution: Resolution | None) -> None:
    """Reaching a finished status resolves the issue, and leaving one reopens it."""
    if status.category == "Done":
        resolution = resolution or issue.resolution or call.get(Resolution, vocabulary.DEFAULT_RESOLUTION)
    if issue.status.category != status.category:
        issue.category_changed = call.now
    if issue.resolution is not resolution:
        issue.resolutiondate = call.now if resolution else None
    issue.status, issue.resolution = status, resolution


def _check_required(call: Call, issue: Issue, transition: Transition, given: dict[str, object]) -> None:
    known, errors = fields.every(call), {}
    for id in transition.required:
        name = known[id].name
        held = given[id] if id in given else getattr(issue, _ATTRIBUTES.get(id, id), issue.custom.get(name))
        if held is None or held is False or held == []:
            errors[id] = f"{name} is required."
    if errors:
        raise BadFields(**errors)
