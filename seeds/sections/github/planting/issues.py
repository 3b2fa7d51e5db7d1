"""Planting labels and issues, and what pull requests have in common with them."""

from .....emulators.github.domain import (
    access,
    comments,
    git,
    issues,
    labels,
    milestones,
    notifications,
    reactions,
    relations,
)
from .....emulators.github.errors import NotFound
from .....emulators.github.models import Issue
from .....scorer.errors import BadInput
from ..entries import issues as entries
from .plot import Plot


def reserve_numbers(plot: Plot) -> None:
    """Those with no number come after all that have one, so a seed that extends another can't take its numbers."""
    taken: set[int] = set()
    for thread in (*plot.entry.issues, *plot.entry.pulls):
        if thread.number in taken:
            message = f"github: #{thread.number} is given twice. Issues and pull requests share their numbers."
            raise BadInput(message, thread.place)
        taken.update(filter(None, [thread.number]))
    plot.repository.last_number = max(taken, default=0)


def plant_label(plot: Plot, entry: entries.Label) -> None:
    call = plot.act_as(plot.admin)
    color, description = labels.DEFAULTS.get(entry.name, (None, None))
    if color and (default := labels.named(call, plot.repository, entry.name)):
        labels.delete(call, default)
    call.ids.fix("label", entry.id)
    label = labels.create(call, plot.repository, entry.name, entry.color or color, entry.description or description)
    plot.planter.refer(entry, label, label.name)


def plant_milestone(plot: Plot, entry: entries.Milestone) -> None:
    plot.call.ids.fix("milestone", entry.id)
    details = milestones.Details(entry.state, entry.description, entry.due_on)
    milestone = milestones.create(plot.act_as(plot.admin), plot.repository, entry.title, details)
    plot.planter.refer(entry, milestone, milestone.number)


def plant_issue(plot: Plot, entry: entries.Issue) -> None:
    call = plot.act_as(entry.by)
    call.ids.fix("issue", entry.id)
    issue = issues.create(call, plot.repository, entry.title, entry.body, number=entry.number)
    if entry.type:
        issues.set_type(plot.act_as(plot.admin), issue, entry.type)
    if entry.parent:
        relations.add_sub_issue(plot.act_as(plot.admin), _earlier(plot, entry.parent), issue)
    for name in entry.linked_branches:
        call = plot.act_as(plot.admin)
        if (branch := git.history(call, issue.repository).branch(name)) is None:
            raise NotFound(f"Branch {name} not found")
        issues.link_branch(call, issue, branch)
    if entry.pinned:
        issues.set_pinned(plot.act_as(plot.admin), issue, True)
    for blocker in entry.blocked_by:
        relations.add_blocker(plot.act_as(plot.admin), issue, _earlier(plot, blocker))
    discuss(plot, entry, issue)
    reason = "duplicate" if entry.duplicate_of else entry.state_reason
    if entry.state == "closed" or (entry.state is None and (entry.closed_at or entry.closed_by or reason)):
        end(plot, entry, issue)
        issues.set_state(call, issue, "closed", reason)
        if entry.duplicate_of:
            issues.mark_duplicate(issue, _earlier(plot, entry.duplicate_of))
    plot.planter.refer(entry, issue, issue.number)


def discuss(plot: Plot, entry: entries.Thread, issue: Issue) -> None:
    if entry.labels:
        issues.set_labels(plot.act_as(plot.admin), issue, entry.labels)
    if entry.assignees:
        issues.set_assignees(plot.act_as(plot.admin), issue, [plot.user(one).login for one in entry.assignees])
    if entry.milestone:
        issues.set_milestone(plot.act_as(plot.admin), issue, entry.milestone)
    react(plot, issue, entry.reactions)
    for given in plot.planter.each(entry.comments):
        plot.call.ids.fix("comment", given.id)
        comment = comments.create(plot.act_as(given.by), issue, given.body)
        react(plot, comment, given.reactions)
        plot.planter.refer(given, comment, comment.id)
    if entry.locked:
        issues.set_lock(
            plot.act_as(plot.admin), issue, locked=True, reason=None if entry.locked is True else entry.locked
        )
    for handle, what in entry.notifications.items():
        if what in ("read", "done"):
            notifications.mark_read(plot.act_as(handle), issue, plot.planter.start, done=what == "done")
        else:
            notifications.subscribe(plot.act_as(handle), issue, what)


def react(plot: Plot, subject: reactions.Subject, given: entries.Reactions) -> None:
    for content, handles in given.items():
        for handle in handles:
            reactions.add(plot.act_as(handle), subject, content)


def _earlier(plot: Plot, name: int | str) -> Issue:
    """By its number, or as `acme/webapp#7`."""
    home, _, number = str(name).rpartition("#")
    repository = access.repository_named(plot.call, home) if home else plot.repository
    if repository and number.isdecimal() and (issue := issues.numbered(plot.call, repository, int(number[:10]))):
        return issue
    raise plot.planter.error(f'no issue so far is "{name}". Put it before the issues that name it.')


def end(plot: Plot, entry: entries.Thread, issue: Issue) -> None:
    """Become whoever closed or merged it, at that time."""
    if entry.closed_at and entry.closed_at < issue.created_at:
        raise plot.planter.error("`closed_at` is before it was opened. Give it an earlier `at`.")
    call = plot.act_as(entry.closed_by)
    call.now = entry.closed_at or issue.updated_at
    issues.edit(call, issue)
