"""Making, moving and deleting branches and tags."""

import re

from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call, Unsupported
from ..errors import Error, Invalid
from ..models import Commit, Ref, Repository
from . import access, events, files, git, issues, pulls
from .access import Role

# The rules of git-check-ref-format.
_MALFORMED = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|/\.|\.lock(/|$)|[/.]$|^refs/heads/HEAD$")


def require_history(call: Call, repository: Repository) -> None:
    if git.history(call, repository).branch() is None:
        raise Error(409, "Git Repository is empty.")


def named(call: Call, repository: Repository, name: str) -> Ref | None:
    """By a name such as `heads/main`."""
    require_history(call, repository)
    namespace, _, rest = name.removeprefix("refs/").partition("/")
    return git.history(call, repository).ref(namespace, rest)


def create(call: Call, repository: Repository, full_name: str, sha: str) -> Ref:
    call.effect(access.writing(repository), resource=f"{repository.full_name}@{full_name.split('/', 2)[-1]}")
    access.require_to_change(call, repository, Role.WRITE)
    require_history(call, repository)
    return start(call, repository, full_name, _commit(call, repository, sha))


def update(call: Call, repository: Repository, name: str, sha: str, *, force: bool) -> Ref:
    ref, commit = _existing(call, repository, name), _commit(call, repository, sha)
    loses = not git.history(call, repository).contains(commit.sha, ref.sha)
    effect = access.writing(repository)
    call.effect(effect | DESTRUCTIVE if loses and force else effect, resource=f"{repository.full_name}@{ref.name}")
    access.require_to_change(call, repository, Role.WRITE)
    if loses and not force:
        raise Error(422, "Update is not a fast forward")
    before = ref.sha
    move(call, ref, commit)
    if ref.fork_sha:
        ref.synced_commits += len(git.history(call, repository).between([before], ref.fork_sha))
    return ref


def delete(call: Call, repository: Repository, name: str) -> None:
    ref = _existing(call, repository, name)
    call.effect(WRITE | DESTRUCTIVE, resource=f"{repository.full_name}@{ref.name}")
    access.require_to_change(call, repository, Role.WRITE)
    if ref.ref == f"refs/heads/{repository.default_branch}":
        raise Error(422, "Cannot delete the default branch")
    if ref.namespace == "heads":
        pulls.lose_branch(call, ref)
    repository.pushed_at = max(repository.pushed_at, call.now)
    events.emit(call, repository, "push", events.Push(repository, ref.ref, ref.sha, None, [], forced=False))
    call.delete(ref)


def make_default(call: Call, repository: Repository, name: str) -> None:
    history = git.history(call, repository)
    old, new = history.branch(), history.branch(name)
    if old is None or new is None:
        message = f"The branch {name} was not found. Please push that ref first or create it via the Git Data API."
        raise Invalid("Repository", "invalid", field="default_branch", message=message)
    repository.default_branch = new.name
    if old is not new:
        files.start_over(call, new, None)
        files.start_over(call, old, history.left_mainline_at(new.sha, old.sha))


def start(call: Call, repository: Repository, full_name: str, commit: Commit) -> Ref:
    """Make a ref, where that has been allowed."""
    if not full_name.startswith("refs/") or full_name.count("/") < 2:
        raise Error(422, "Reference name must start with 'refs/' and have at least two slashes.")
    if _MALFORMED.search(full_name) or len(full_name.encode()) > 255:
        raise Error(422, f"{full_name} is not a valid ref name.")
    _, namespace, name = full_name.split("/", 2)
    if namespace not in ("heads", "tags"):
        raise Unsupported(f"refs under refs/{namespace}")
    siblings = select(Ref.name).filter_by(repository_id=repository.id, namespace=namespace)
    above = [name.rsplit("/", n)[0] for n in range(name.count("/") + 1)]
    # Refs are files to git, so `a` and `a/b` can't both be.
    clash = call.first(siblings.where(Ref.name.in_(above))) or call.first(
        siblings.where(Ref.name >= f"{name}/", Ref.name < f"{name}0")
    )
    if clash:
        raise Error(422, "Reference already exists" if clash == name else "Reference update failed")
    ref = call.add(Ref(repository=repository, namespace=namespace, name=name, sha=commit.sha))
    call.db.flush()
    move(call, ref, commit, new=True)
    return ref


def move(call: Call, ref: Ref, commit: Commit, *, new: bool = False) -> None:
    """The one way in which a ref comes to point at a commit, with all that follows from it."""
    repository, before = ref.repository, None if new else ref.sha
    if before == commit.sha:
        return
    history = git.history(call, repository)
    lost = history.between([commit.sha], before) if before else []
    ref.sha = commit.sha
    ref.lost_commits += len(lost)
    repository.pushed_at = max(repository.pushed_at, call.now)
    arrived: list[Commit] = []
    if ref.namespace == "heads":
        files.follow(call, ref, before)
        arrived = history.between(filter(None, [before or ref.fork_sha]), commit.sha)
    events.emit(call, repository, "push", events.Push(repository, ref.ref, before, ref.sha, arrived, forced=bool(lost)))
    if ref.namespace == "heads" and before:
        pulls.follow_branch(call, ref, before, arrived)
        for one in arrived if ref.name == repository.default_branch else ():
            issues.close_mentioned(call, repository, one.message)


def _existing(call: Call, repository: Repository, name: str) -> Ref:
    if ref := named(call, repository, name):
        return ref
    raise Error(422, "Reference does not exist")


def _commit(call: Call, repository: Repository, sha: str) -> Commit:
    if not re.fullmatch("[0-9a-fA-F]{40}", sha):
        raise Error(422, "The sha parameter must be exactly 40 characters and contain only [0-9a-f].")
    if commit := git.history(call, repository).commit(sha):
        return commit
    raise Error(422, "Object does not exist")
