"""Watchers and votes."""

from typing import Any

from ...core import Call
from ..declaration import ISSUE, api
from ..domain import access, issues, users, watching
from ..models import Issue, User
from ..scopes import READ_WORK, WRITE_WORK
from .formats import link
from .users import refuse_names


def watches(call: Call, issue: Issue) -> dict[str, Any]:
    self, count = link(call, f"issue/{issue.key}/watchers"), len(issue.watchers)
    return {"self": self, "watchCount": count, "isWatching": access.viewer(call) in issue.watchers}


def votes(call: Call, issue: Issue) -> dict[str, Any]:
    self = link(call, f"issue/{issue.key}/votes")
    return {"self": self, "votes": len(issue.voters), "hasVoted": access.viewer(call) in issue.voters}


def _shown(call: Call, issue: Issue, people: list[User]) -> list[User]:
    user = access.viewer(call)
    return (
        people
        if access.may(user, issue.project, "VIEW_VOTERS_AND_WATCHERS")
        else [one for one in people if one is user]
    )


@api.get(f"{ISSUE}/watchers", id="getIssueWatchers", scope=READ_WORK)
def list_watchers(call: Call, issue_id_or_key: str) -> dict[str, Any]:
    issue = issues.find(call, issue_id_or_key)
    return watches(call, issue) | {"watchers": _shown(call, issue, issue.watchers)}


@api.post(f"{ISSUE}/watchers", id="addWatcher", scope=WRITE_WORK, status=204)
def add_watcher(call: Call, issue_id_or_key: str, account_id: str = "") -> Issue:
    return watching.watch(call, issues.find(call, issue_id_or_key), users.find(call, account_id or call.actor))


@api.delete(f"{ISSUE}/watchers", id="removeWatcher", scope=WRITE_WORK, status=204)
def remove_watcher(call: Call, issue_id_or_key: str, account_id: str = "", username: str | None = None) -> Issue:
    refuse_names(username=username)
    return watching.watch(call, issues.find(call, issue_id_or_key), users.find(call, account_id), on=False)


@api.get(f"{ISSUE}/votes", id="getVotes", scope=READ_WORK)
def list_votes(call: Call, issue_id_or_key: str) -> dict[str, Any]:
    issue = issues.find(call, issue_id_or_key)
    return votes(call, issue) | {"voters": _shown(call, issue, issue.voters)}


@api.post(f"{ISSUE}/votes", id="addVote", scope=WRITE_WORK, status=204)
def add_vote(call: Call, issue_id_or_key: str) -> Issue:
    return watching.vote(call, issues.find(call, issue_id_or_key))


@api.delete(f"{ISSUE}/votes", id="removeVote", scope=WRITE_WORK, status=204)
def remove_vote(call: Call, issue_id_or_key: str) -> Issue:
    return watching.vote(call, issues.find(call, issue_id_or_key), on=False)
