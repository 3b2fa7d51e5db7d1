"""Watching issues, and voting for them."""

from ...core import WRITE, Call
from ..errors import NotFound, Unauthorized
from ..models import Issue, User
from . import access
from .resources import about


def watch(call: Call, issue: Issue, user: User, *, on: bool = True) -> Issue:
    call.effect(WRITE, **about(issue))
    if user is not access.caller(call):
        access.require(call, issue.project, "MANAGE_WATCHERS", "manage the watcher list for this issue")
    if on and not access.sees(user, issue):
        raise Unauthorized(
            f'The user "{user.name}" does not have permission to view this issue. This user will not be added to the'
            " watch list."
        )
    issue.watchers = [one for one in issue.watchers if one is not user] + [user] * on
    return issue


def vote(call: Call, issue: Issue, *, on: bool = True) -> Issue:
    call.effect(WRITE, **about(issue))
    user = access.caller(call)
    if issue.resolution:
        raise NotFound("You cannot vote or change your vote on resolved issues.")
    if user is issue.reporter:
        raise NotFound("You cannot vote for an issue you have reported.")
    if not on and user not in issue.voters:
        raise NotFound("Cannot remove a vote for an issue that the user has not already voted for.")
    issue.voters = [one for one in issue.voters if one is not user] + [user] * on
    return issue
