"""Opening and changing pull requests, and keeping them in step with their branches."""

import json
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, func, select

from ...core import PERMISSION, WRITE, Call
from ..errors import Error, Forbidden, Invalid, NotFound
from ..models import Commit, Pull, Ref, Repository
from . import access, events, forks, git, issues, reviews
from .access import Role
from .git.spans import Span

AUTO_MERGE = "pulls/auto-merge"


class Comparison(Span):
    """What a pull request would bring to its base; once it is closed, what it would have brought then."""

    def __init__(self, call: Call, pull: Pull, head_sha: str | None = None) -> None:
        branch = git.history(call, pull.repository).branch(pull.base) if pull.state == "open" else None
        super().__init__(call, pull.repository, branch.sha if branch else pull.base_sha, head_sha or pull.head_sha)


def find(call: Call, repository: Repository, number: int) -> Pull:
    pull = issues.numbered(call, repository, number)
    if not isinstance(pull, Pull):
        raise NotFound
    return pull


def create(
    call: Call,
    repository: Repository,
    title: str,
    body: str | None,
    head: str,
    base: str,
    *,
    draft: bool = False,
    number: int | None = None,
    head_repo: str | None = None,
    maintainer_can_modify: bool = True,
) -> Pull:
    """`head` is a branch, or `owner:branch` in a fork."""
    call.effect(access.writing(repository), resource=f"{repository.full_name}#{number or repository.last_number + 1}")
    access.require_to_change(call, repository, Role.READ)
    place, _, head = head.rpartition(":")
    owner, name = place.partition(":")[0] or repository.owner.login, place.partition(":")[2] or None
    if head_repo:
        owner, name = head_repo.partition("/")[::2] if "/" in head_repo else (owner, head_repo)
    history, home = git.history(call, repository), forks.relative(call, repository, owner, name)
    source, target = git.history(call, home).branch(head) if home else None, history.branch(base)
    if target is None:
        raise Invalid("PullRequest", "invalid", field="base")
    if home is None or source is None:
        raise Invalid("PullRequest", "invalid", field="head_repo" if head_repo and not home else "head")
    pull = Pull(head=source.name, base=target.name, base_sha=target.sha, draft=draft, merged=False)
    pull.maintainer_can_modify, pull.pusher_id = False, access.caller(call).id
    if home is not repository:
        if access.role(call, home) < Role.WRITE and home.private:
            raise Invalid("PullRequest", "custom", message="not all refs are readable")
        pull.fork, pull.fork_id, pull.fork_owner = home, home.id, home.owner.login
        pull.maintainer_can_modify = maintainer_can_modify and _may_invite(call, home)
    _refuse_duplicate(call, repository, pull, target.name)
    pull.head_sha = _bring(call, repository, source)
    if not history.between([target.sha], source.sha):
        raise Invalid("PullRequest", "custom", message=f"No commits between {target.name} and {source.name}")
    if history.merge_base(source.sha, target.sha) is None:
        message = f"The {source.name} branch has no history in common with {target.name}"
        raise Invalid("PullRequest", "custom", message=message)
    pull.pull_id = call.ids.number("pull", 1_900_000_000, 200_000_000)
    return issues.enter(call, pull, repository, title, body, number)


def bringing(call: Call, commit: Commit) -> list[Pull]:
    """The open and merged pull requests that have a commit, or were merged as it."""
    history = git.history(call, commit.repository)
    later = select(Commit.sha).filter_by(repository_id=commit.repository_id).where(Commit.id >= commit.id)
    query = select(Pull).where(Pull.repository_id == commit.repository_id, (Pull.state == "open") | Pull.merged)
    query = query.where(Pull.head_sha.in_(later) | (Pull.merge_commit_sha == commit.sha)).order_by(Pull.number)
    return [
        pull
        for pull in call.all(query)
        if pull.merge_commit_sha == commit.sha or commit in history.between([pull.base_sha], pull.head_sha)
    ]


def head_branch(call: Call, pull: Pull) -> Ref | None:
    return git.history(call, home).branch(pull.head) if (home := pull.head_repository) else None


def _bring(call: Call, repository: Repository, head: Ref) -> str:
    """Give a repository the commits of a pull request's head, which it keeps though the fork may go."""
    if head.repository is not repository:
        git.store(call, repository).adopt(git.store(call, head.repository), head.sha)
    return head.sha


def _may_invite(call: Call, fork: Repository) -> bool:
    return fork.owner.type == "User" and access.role(call, fork) >= Role.WRITE


def let_maintainers_modify(call: Call, pull: Pull, allowed: bool) -> None:
    """It is about forks. Within one repository GitHub takes it, and answers false."""
    if pull.fork and allowed != pull.maintainer_can_modify:
        call.effect(PERMISSION, resource=pull.full_name)
        if not _may_invite(call, pull.fork):
            message = "Fork collab can't be granted by someone without permission"
            raise Invalid("PullRequest", "custom", field="fork_collab", message=message)
        pull.maintainer_can_modify = allowed


def lets_modify(call: Call, fork: Repository, branch: str | None) -> bool:
    """Whether a pull request lets the caller, who can write to its base, push to this branch of a fork, or any."""
    inviting = select(Pull).where(Pull.fork_id == fork.id, Pull.state == "open", Pull.maintainer_can_modify)
    return any(
        branch in (None, pull.head) and access.role(call, pull.repository) >= Role.WRITE for pull in call.all(inviting)
    )


def set_draft(call: Call, pull: Pull, draft: bool) -> None:
    call.effect(WRITE, resource=pull.full_name)
    access.require_author(call, pull.repository, pull.user)
    if pull.state != "open":
        raise Error(422, "Pull request is closed")
    if draft != pull.draft:
        pull.draft, pull.updated_at = draft, call.now
        drop_auto_merge(call, pull)
        events.emit_for(call, pull, "converted_to_draft" if draft else "ready_for_review")


def drop_auto_merge(call: Call, pull: Pull) -> None:
    if pull.auto_merge:
        pull.auto_merge = pull.auto_merge_title = pull.auto_merge_message = pull.auto_merge_by = None
        events.emit_for(call, pull, "auto_merge_disabled")


def wake(call: Call, repository: Repository) -> None:
    """Something changed that pull requests may be waiting for, in order to be merged."""
    if repository.allow_auto_merge and not call.seeding:
        for pull in call.all(_open(repository, Pull.auto_merge.is_not(None))):
            call.schedule(call.now, AUTO_MERGE, id=pull.id)


def set_base(call: Call, pull: Pull, name: str) -> None:
    if name == pull.base:
        return
    if pull.user is not access.caller(call):
        access.require(call, pull.repository, Role.WRITE, Forbidden)
    history = git.history(call, pull.repository)
    target = history.branch(name)
    if pull.state == "closed":
        problem = "Cannot change the base branch of a closed pull request."
    elif target is None:
        problem = f"Proposed base branch '{name}' was not found"
    elif not history.between([target.sha], pull.head_sha):
        problem = f"There are no new commits between base branch '{name}' and head branch '{pull.head}'"
    else:
        _refuse_duplicate(call, pull.repository, pull, target.name)
        drop_auto_merge(call, pull)
        changes = {"base": {"ref": {"from": pull.base}, "sha": {"from": pull.base_sha}}}
        pull.base, pull.base_sha, pull.updated_at = target.name, target.sha, call.now
        events.emit_for(call, pull, "edited", changes=changes)
        return
    raise Invalid("PullRequest", "invalid", field="base", message=problem)


def set_state(call: Call, pull: Pull, state: str) -> None:
    """Close or reopen, where that has been allowed."""
    if state == pull.state:
        return
    source, target = head_branch(call, pull), git.history(call, pull.repository).branch(pull.base)
    if state == "open":
        if pull.merged or source is None or target is None:
            gone = f"The {pull.base if source else pull.head} branch has been deleted."
            why = "The pull request cannot be reopened." if pull.merged else gone
            raise Invalid("PullRequest", "custom", field="state", message=f"state cannot be changed. {why}")
        _refuse_duplicate(call, pull.repository, pull, pull.base)
        _move_head(call, pull, source)
    else:
        drop_auto_merge(call, pull)
    pull.base_sha = target.sha if target else pull.base_sha
    issues.set_state(call, pull, state)


def mark_merged(call: Call, pull: Pull, base_sha: str, merge_sha: str) -> None:
    """`base_sha` is where the base stood before it took the pull request in."""
    pull.merged_by, pull.merged, pull.merged_at = access.caller(call), True, call.now
    pull.base_sha, pull.merge_commit_sha = base_sha, merge_sha
    issues.set_state(call, pull, "closed")
    if pull.base == pull.repository.default_branch:
        issues.close_mentioned(call, pull.repository, pull.body or "")


def follow_branch(call: Call, branch: Ref, before: str, arrived: Sequence[Commit]) -> None:
    """A branch moved: its pull requests follow, or close if nothing is left of them. Those it took in are merged."""
    for pull in _from(call, branch):
        history = git.history(call, pull.repository)
        if pull.fork_id:
            call.effect(access.writing(pull.repository), resource=pull.full_name)
        _move_head(call, pull, branch)
        target = history.branch(pull.base)
        pull.base_sha, pull.updated_at = target.sha if target else pull.base_sha, call.now
        events.emit_for(call, pull, "synchronize", before=before, after=branch.sha)
        if history.contains(pull.base_sha, branch.sha):
            call.effect(WRITE, resource=pull.full_name)
            set_state(call, pull, "closed")
    shas = func.json_each(json.dumps([commit.sha for commit in arrived])).table_valued("value")
    for pull in call.all(_open(branch.repository, Pull.base == branch.name, Pull.head_sha.in_(select(shas)))):
        call.effect(WRITE, resource=pull.full_name)
        mark_merged(call, pull, before, branch.sha)


def _move_head(call: Call, pull: Pull, head: Ref) -> None:
    if pull.head_sha != head.sha:
        pull.head_sha, pull.pusher_id = _bring(call, pull.repository, head), access.caller(call).id
        reviews.dismiss_stale(call, pull)
        if access.role(call, pull.repository) < Role.WRITE:
            drop_auto_merge(call, pull)
        wake(call, pull.repository)


def retarget(call: Call, branch: Ref, base: str) -> None:
    """Give the pull requests to a branch another base."""
    for pull in call.all(_open(branch.repository, Pull.base == branch.name)):
        call.effect(WRITE, resource=pull.full_name)
        pull.base, pull.updated_at = base, call.now


def lose_fork(call: Call, fork: Repository) -> None:
    _close(call, call.all(select(Pull).where(Pull.fork_id == fork.id, Pull.state == "open")))


def _close(call: Call, orphans: Sequence[Pull]) -> None:
    for pull in orphans:
        call.effect(WRITE, resource=pull.full_name)
        set_state(call, pull, "closed")


def _from(call: Call, branch: Ref) -> list[Pull]:
    """The open pull requests whose head this is, here or upstream."""
    home = branch.repository
    found = list(call.all(_open(home, Pull.head == branch.name, Pull.fork_id.is_(None))))
    if home.parent_id or home.forks_count:
        found += call.all(select(Pull).where(Pull.fork_id == home.id, Pull.head == branch.name, Pull.state == "open"))
    return found


def lose_branch(call: Call, branch: Ref) -> None:
    """A branch is about to be deleted, which closes the pull requests from it and to it."""
    _close(call, [*_from(call, branch), *call.all(_open(branch.repository, Pull.base == branch.name))])


def needs_branch(call: Call, repository: Repository, name: str) -> bool:
    own_head = (Pull.head == name) & Pull.fork_id.is_(None)
    return call.first(_open(repository, own_head | (Pull.base == name))) is not None


def within(call: Call, repository: Repository, condition: ColumnElement[bool]) -> Sequence[Pull]:
    """The open ones that checks and runs name, which leaves out those from forks."""
    return call.all(_open(repository, Pull.fork_id.is_(None), condition).order_by(Pull.id))


def _open(repository: Repository, *conditions: ColumnElement[bool]) -> Select[Pull]:
    return select(Pull).where(Pull.repository_id == repository.id, Pull.state == "open", *conditions)


def _refuse_duplicate(call: Call, repository: Repository, pull: Pull, base: str) -> None:
    if call.first(_open(repository, Pull.fork_id == pull.fork_id, Pull.head == pull.head, Pull.base == base)):
        label = f"{pull.fork_owner or repository.owner.login}:{pull.head}"
        raise Invalid("PullRequest", "custom", message=f"A pull request already exists for {label}.")
