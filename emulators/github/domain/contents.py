"""Committing files."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime

from sqlalchemy import select

from ...core import DESTRUCTIVE, Call
from .. import scopes
from ..errors import Error, Invalid, InvalidRequest, NotFound, found
from ..models import Account, Commit, Ref, Repository
from . import access, gates, git, refs
from .git import diffs
from .git.values import MAX_DEPTH, REGULAR, Entry, Signature

_MALFORMED = re.compile(r"[\x00-\x1f]|(^|/)(\.{0,2}|\.git)(/|$)", re.IGNORECASE)


def signature(call: Call, user: Account | None = None) -> Signature:
    user = user or access.caller(call)
    return Signature(user.name, user.email or "", call.now)


def as_github(call: Call) -> Signature:
    return Signature("GitHub", "noreply@github.com", call.now)


def fault_of(path: str) -> str | None:
    if _MALFORMED.search(path) or path.count("/") > MAX_DEPTH:
        return "cannot start with a slash" if path.startswith("/") else "contains a malformed path component"
    return None


def judge(call: Call, commit: Commit) -> None:
    """Mark a client's new commit if it is empty, or in another user's name and no copy of a commit of theirs."""
    repository, own = commit.repository, (None, access.caller(call))
    if commit.sha not in git.store(call, repository).made:
        return
    empty = [git.history(call, repository)[parent].tree for parent in commit.parents] == [commit.tree]
    same = {name: getattr(commit, name) for name in ("repository_id", "author_id", "authored_at", "message")}
    originals = select(Commit.id).filter_by(**same).where(Commit.id < commit.id)
    if empty or commit.committer not in own or (commit.author not in own and call.first(originals) is None):
        commit.ordinary = False


def at(call: Call, repository: Repository, revision: str | None) -> Commit:
    """The commit whose files are to be read."""
    history = git.history(call, repository)
    return found(
        history.resolve(revision),
        f"No commit found for the ref {revision}" if history.branch() else "This repository is empty.",
    )


def log(call: Call, tip: Commit, path: str, since: datetime | None, until: datetime | None) -> Iterator[Commit]:
    """The commits up to this one that changed the path, if one is given. Newest first."""
    history, path = git.history(call, tip.repository), path.strip("/")

    def touches(commit: Commit) -> bool:
        store = git.store(call, tip.repository)
        before = [store.entry(history[parent].tree, path) for parent in commit.parents]
        return store.entry(commit.tree, path) not in (before or [None])

    for commit in history.log(tip.sha):
        when = commit.committed_at
        if (since or when) <= when <= (until or when) and (not path or touches(commit)):
            yield commit


def changes(call: Call, commit: Commit) -> list[diffs.Diff]:
    """Against its first parent."""
    before = git.history(call, commit.repository)[commit.parents[0]].tree if commit.parents else None
    return diffs.between(git.store(call, commit.repository), before, commit.tree)


def replace(
    call: Call,
    repository: Repository,
    branch_name: str | None,
    message: str,
    path: str,
    content: bytes | None,
    *,
    sha: str | None,
    author: Signature | None,
    committer: Signature | None,
) -> tuple[Commit, Entry | None]:
    """Write or delete one file, if `sha` is what it holds now. Gives the commit, and what was there before."""
    branch = _begin(call, repository, branch_name, {path: content})
    old = git.store(call, repository).file(git.history(call, repository)[branch.sha].tree if branch else None, path)
    if old is None and content is None:
        raise NotFound
    if old and not sha:
        raise InvalidRequest('"sha" wasn\'t supplied.')
    if old and old.sha != sha:
        raise Error(409, f"{path} does not match {sha}")
    return _commit(call, repository, branch or branch_name, message, {path: content}, author, committer), old


def commit(
    call: Call,
    repository: Repository,
    branch_name: str | None,
    message: str,
    edits: Mapping[str, bytes | None],
    author: Signature | None = None,
) -> Commit:
    """Write and delete files in one commit, whatever they hold now."""
    branch = _begin(call, repository, branch_name, edits)
    return _commit(call, repository, branch or branch_name, message, edits, author, author)


def commit_onto(
    call: Call, repository: Repository, branch_name: str, sha: str, message: str, edits: Mapping[str, bytes | None]
) -> Commit:
    """The same, if `sha` is where the branch stands."""
    history = git.history(call, repository)
    if found(history.branch(branch_name)).sha != sha:
        raise Error(409, f'Expected branch to point to "{sha}" but it did not. Pull and try again.')
    for path, content in edits.items():
        if content is None and not git.store(call, repository).file(history[sha].tree, path):
            raise Error(422, f"A path was requested for deletion which does not exist as of commit oid `{sha}`")
    return commit(call, repository, branch_name, message, edits)


def _begin(
    call: Call, repository: Repository, branch_name: str | None, edits: Mapping[str, bytes | None]
) -> Ref | None:
    """Allow a commit, and give its branch. The first commit of a repository has none yet."""
    effect, name = access.writing(repository), (branch_name or repository.default_branch).removeprefix("refs/heads/")
    for path, content in edits.items():
        call.effect(
            effect | DESTRUCTIVE if content is None else effect, resource=f"{repository.full_name}@{name}:{path}"
        )
    refs.require_push(call, repository, name)
    for path in edits:
        if problem := fault_of(path):
            raise Invalid("Commit", "invalid", field="path", message=f"path {problem}")
        if path.startswith(".github/workflows/") and not scopes.held(call, "workflow"):
            raise NotFound
    history = git.history(call, repository)
    branch = history.branch(name)
    if branch is None and history.branch():
        raise NotFound(f"Branch {name} not found")
    return branch


def _commit(
    call: Call,
    repository: Repository,
    branch: Ref | str | None,
    message: str,
    edits: Mapping[str, bytes | None],
    author: Signature | None,
    committer: Signature | None,
) -> Commit:
    store = git.store(call, repository)
    parents = [branch.sha] if isinstance(branch, Ref) else []
    before = git.history(call, repository)[parents[0]].tree if parents else None
    entries: dict[str, Entry | None] = {}
    for path, content in edits.items():
        old = store.file(before, path)
        if old is None and content is None:
            raise NotFound(f"{path} does not exist")
        entries[path] = None if content is None else store.write(content, old.mode if old else REGULAR)
    if (tree := store.edit(before, entries)) is None:
        raise Error(422, "Sorry, a file and a directory can't have the same path.")
    committer = committer or signature(call)
    made = store.commit(tree, parents, message, author or committer, committer)
    judge(call, made)
    if isinstance(branch, Ref):
        gates.check_push(call, branch, made, status=409)
        refs.move(call, branch, made)
    else:
        repository.default_branch = (branch or repository.default_branch).removeprefix("refs/heads/")
        refs.start(call, repository, f"refs/heads/{repository.default_branch}", made)
    return made
