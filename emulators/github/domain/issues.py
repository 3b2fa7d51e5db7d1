"""Issues, and all that pull requests have in common with them."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from sqlalchemy import select

from ...core import PERMISSION, UNSET, WRITE, Call, Unset
from ..errors import Error, Forbidden, Invalid, NotFound, check_length, check_required, found
from ..models import Account, Issue, Label, Milestone, Pull, Ref, Repository
from . import access, accounts, events, issue_types, labels, milestones, relations, timeline, word_index
from .access import Role

MAX_ASSIGNEES = 10
MAX_LABELS = 100
MAX_PINNED = 3
MAX_BODY = 65536

T = TypeVar("T", Label, Account)
AnyIssue = TypeVar("AnyIssue", bound=Issue)

_CLOSING = re.compile(
    r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+"
    r"(?:([\w-]+/[\w.-]+)?#|GH-|https://github\.com/([\w-]+/[\w.-]+)/issues/)([0-9]{1,9})\b",
    re.IGNORECASE,
)


def numbered(call: Call, repository: Repository, number: int) -> Issue | None:
    return call.first(select(Issue).filter_by(repository_id=repository.id, number=number))


def find(call: Call, repository: Repository, number: int) -> Issue:
    issue = found(numbered(call, repository, number))
    if not isinstance(issue, Pull):
        _require_issues(repository)
    return issue


def create(
    call: Call,
    repository: Repository,
    title: str,
    body: str | None,
    label_names: Sequence[str] = (),
    logins: Sequence[str] = (),
    *,
    number: int | None = None,
) -> Issue:
    """The labels and assignees of someone who may not set them are dropped without a word."""
    call.effect(access.writing(repository), resource=f"{repository.full_name}#{number or repository.last_number + 1}")
    access.require_to_change(call, repository, Role.READ)
    _require_issues(repository)
    may_triage = (label_names or logins) and access.role(call, repository) >= Role.TRIAGE
    chosen = _labels(call, repository, label_names) if may_triage else []
    assignees = _assignees(call, repository, logins) if may_triage else []
    issue = enter(call, Issue(labels=chosen, assignees=assignees), repository, title, body, number)
    _announce(call, issue, "label", [], chosen)
    _announce(call, issue, "assignee", [], assignees)
    return issue


def enter(
    call: Call, issue: AnyIssue, repository: Repository, title: str, body: str | None, number: int | None
) -> AnyIssue:
    """Give a new issue or pull request its number, and open it."""
    _check_text(issue, title, body)
    user = access.caller(call)
    issue.id = call.ids.number("issue", 2_400_000_000, 600_000_000)
    issue.number = number or repository.last_number + 1
    issue.title, issue.body = title.strip(), body or None
    issue.author_association = access.association(user, repository)
    issue.created_at = issue.updated_at = issue.active_at = call.now
    issue.active_by = user.id
    issue.repository, issue.user, issue.closed_by = repository, user, None
    call.add(issue)
    word_index.add(call, issue, title, body)
    repository.last_number = max(repository.last_number, issue.number)
    count(issue, 1)
    events.emit_for(call, issue, "opened")
    return issue


def count(issue: Issue, step: int) -> None:
    """Put it into the counters of its repository and its milestone, as it stands now, or with -1 take it out."""
    repository, opened = issue.repository, step * (issue.state == "open")
    repository.issues_count += step
    repository.open_issues_count += opened
    if isinstance(issue, Pull):
        repository.pulls_count += step
        repository.open_pulls_count += opened
    if issue.milestone:
        _count_in(issue.milestone, issue, step)


def edit(call: Call, issue: Issue, title: str | None = None, body: str | Unset | None = UNSET) -> None:
    """Every change by hand begins here: its author may make one, and so may whoever triages."""
    repository = issue.repository
    new = {
        "title": issue.title if title is None else title.strip(),
        "body": issue.body if body is UNSET else body or None,
    }
    changes = {name: {"from": getattr(issue, name) or ""} for name in new if new[name] != getattr(issue, name)}
    call.effect(access.writing(repository) if changes else WRITE, resource=issue.full_name)
    access.require_author(call, repository, issue.user, Role.WRITE if changes else Role.TRIAGE)
    if changes:
        _check_text(issue, new["title"] or "", new["body"])
        issue.title, issue.body, issue.updated_at = new["title"] or "", new["body"], call.now
        word_index.add(call, issue, issue.title, issue.body)
        events.emit_for(call, issue, "edited", changes=changes)


def set_state(call: Call, issue: Issue, state: str, reason: str | None = None) -> None:
    """Close or reopen, where that has been allowed."""
    closing = state == "closed"
    if state == issue.state and not (closing and reason):
        return
    if not isinstance(issue, Pull):
        issue.state_reason = "reopened" if not closing else "completed" if reason in (None, "reopened") else reason
        if issue.duplicate_of_id and issue.state_reason != "duplicate":
            issue.duplicate_of = None
    issue.updated_at = call.now
    if state != issue.state:
        issue.closed_by, issue.closed_at = (access.caller(call), call.now) if closing else (None, None)
        count(issue, -1)
        issue.state = state
        count(issue, 1)
        relations.recount(call, *relations.neighbours(call, issue))
        events.emit_for(call, issue, "closed" if closing else "reopened")


def mark_duplicate(issue: Issue, original: Issue) -> None:
    """Say which issue one that has been closed as a duplicate repeats."""
    if original is issue or isinstance(original, Pull):
        raise Invalid("Issue", "invalid", field="duplicate_issue_id", value=original.id)
    issue.duplicate_of = original


def fixed_by(call: Call, repository: Repository, text: str, role: Role = Role.READ) -> Iterator[Issue]:
    """What a text says it fixes, in the repositories where the caller has this role."""
    for short, long, number in dict.fromkeys(_CLOSING.findall(text)):
        home = access.repository_named(call, short or long) if short or long else repository
        if home and access.role(call, home) >= role and (issue := numbered(call, home, int(number))):
            yield issue


def close_mentioned(call: Call, repository: Repository, text: str) -> None:
    """Close the issues that a text says it fixes, now that its change is on the default branch."""
    for issue in fixed_by(call, repository, text, Role.TRIAGE):
        if issue.state == "open" and not isinstance(issue, Pull) and not issue.repository.archived:
            call.effect(WRITE, resource=issue.full_name)
            set_state(call, issue, "closed")


def set_labels(call: Call, issue: Issue, names: Sequence[str]) -> None:
    _begin_triage(call, issue)
    before, issue.labels = list(issue.labels), _labels(call, issue.repository, names)
    _announce(call, issue, "label", before, issue.labels)


def remove_label(call: Call, issue: Issue, name: str) -> None:
    unwanted = labels.named(call, issue.repository, name)
    if unwanted not in issue.labels:
        raise NotFound("Label does not exist")
    set_labels(call, issue, [label.name for label in issue.labels if label is not unwanted])


def set_assignees(call: Call, issue: Issue, logins: Sequence[str]) -> None:
    _begin_triage(call, issue)
    before, issue.assignees = list(issue.assignees), _assignees(call, issue.repository, logins, issue)
    _announce(call, issue, "assignee", before, issue.assignees)


def set_milestone(call: Call, issue: Issue, key: int | str | None) -> None:
    """`key` is a milestone's number or its title."""
    _begin_triage(call, issue)
    milestone = milestones.named(call, issue.repository, key) if key else None
    if key and milestone is None:
        raise Invalid("Issue", "invalid", field="milestone", value=key)
    if milestone is not (former := issue.milestone):
        issue.milestone, issue.updated_at = milestone, call.now
        for one, step, action in ((former, -1, "demilestoned"), (milestone, 1, "milestoned")):
            if one:
                _count_in(one, issue, step)
                events.emit_for(call, issue, action, milestone=one)


def set_type(call: Call, issue: Issue, name: str | None) -> None:
    _begin_triage(call, issue)
    type = call.first(issue_types.of(issue.repository.owner).filter_by(name=name, is_enabled=True)) if name else None
    if name and (type is None or isinstance(issue, Pull)):
        raise Invalid("Issue", "invalid", field="type", value=name)
    if type is not (former := issue.issue_type):
        issue.issue_type, issue.updated_at = type, call.now
        sides = (("issue_type", type), ("prev_issue_type", former))
        details = {key: {"id": one.id, "name": one.name, "color": one.color} for key, one in sides if one}
        timeline.record(
            call, issue, f"issue_type_{'changed' if type and former else 'added' if type else 'removed'}", details
        )
        events.emit_for(call, issue, "typed" if type else "untyped", type=type or former)


def set_lock(call: Call, issue: Issue, *, locked: bool, reason: str | None = None) -> None:
    call.effect(WRITE | PERMISSION, resource=issue.full_name)
    access.require_to_change(call, issue.repository, Role.WRITE, Forbidden)
    if locked != issue.locked:
        issue.locked, issue.active_lock_reason, issue.updated_at = locked, reason, call.now
        events.emit_for(call, issue, "locked" if locked else "unlocked")


def locks_out(call: Call, issue: Issue) -> bool:
    return issue.locked and access.role(call, issue.repository) < Role.WRITE


def set_pinned(call: Call, issue: Issue, pinned: bool) -> None:
    call.effect(WRITE, resource=issue.full_name)
    access.require_to_change(call, issue.repository, Role.WRITE, Forbidden)
    if pinned != issue.pinned:
        others = select(Issue.id).filter_by(repository_id=issue.repository.id, pinned=True)
        if pinned and len(call.all(others)) >= MAX_PINNED:
            raise Error(422, f"Maximum {MAX_PINNED} pinned issues per repository")
        issue.pinned = pinned
        events.emit_for(call, issue, "pinned" if pinned else "unpinned")


def link_branch(call: Call, issue: Issue, branch: Ref) -> None:
    _begin_triage(call, issue)
    branch.issue = issue


def assignable(call: Call, repository: Repository, login: str, issue: Issue | None = None) -> Account | None:
    """The user of this name, if they have a role in the repository, or a part in the issue."""
    user = accounts.named(call, login, "User")
    involved = issue is not None and (user is issue.user or user in issue.assignees)
    return user if user and (involved or access.granted(user, repository)) else None


def _begin_triage(call: Call, issue: Issue) -> None:
    call.effect(WRITE, resource=issue.full_name)
    access.require_to_change(call, issue.repository, Role.TRIAGE, Forbidden)


def _require_issues(repository: Repository) -> None:
    if not repository.has_issues:
        raise Error(410, "Issues has been disabled in this repository.")


def _check_text(issue: Issue, title: str, body: str | None) -> None:
    resource = "PullRequest" if isinstance(issue, Pull) else "Issue"
    check_required(resource, "title", title, 256)
    check_length(resource, "body", body, MAX_BODY)


def _count_in(milestone: Milestone, issue: Issue, step: int) -> None:
    milestone.open_issues += step * (issue.state == "open")
    milestone.closed_issues += step * (issue.state == "closed")


def _labels(call: Call, repository: Repository, names: Sequence[str]) -> list[Label]:
    if len(set(names)) > MAX_LABELS:
        raise Invalid("Issue", "invalid", field="labels", message=f"Issues cannot have more than {MAX_LABELS} labels")
    return labels.obtain(call, repository, dict.fromkeys(names))


def _assignees(call: Call, repository: Repository, logins: Sequence[str], issue: Issue | None = None) -> list[Account]:
    distinct = {login.lower(): login for login in logins}
    if len(distinct) > MAX_ASSIGNEES:
        raise Invalid(
            "Issue", "invalid", field="assignees", message=f"Issues cannot have more than {MAX_ASSIGNEES} assignees"
        )
    users = []
    for login in distinct.values():
        if (user := assignable(call, repository, login, issue)) is None:
            raise Invalid("Issue", "invalid", field="assignees", value=login)
        users.append(user)
    return users


def _announce(call: Call, issue: Issue, key: str, before: Sequence[T], after: Sequence[T]) -> None:
    verb = {"label": "labeled", "assignee": "assigned"}[key]
    for action, these, those in ((f"un{verb}", before, after), (verb, after, before)):
        for one in these:
            if one not in those:
                issue.updated_at = call.now
                events.emit_for(call, issue, action, **{key: one})
