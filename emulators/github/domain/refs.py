"""Making, moving and deleting branches and tags."""

import re
from itertools import chain

from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call, Unsupported
from .. import scopes
from ..errors import Error, Forbidden, Invalid, found
from ..models import Commit, Ref, Repository
from . import access, events, files, gates, git, issues, protections, pulls, releases, rules, workflows
from .access import Role

SHA = re.compile("[0-9a-fA-F]{40}")
# The rules of git-check-ref-format.
_MALFORMED = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|/\.|\.lock(/|$)|[/.]$|^refs/heads/HEAD$")


def is_well_formed(full_name: str) -> bool:
    return not _MALFORMED.search(full_name) and len(full_name.encode()) <= 255


def require_history(call: Call, repository: Repository) -> None:
    if git.history(call, repository).branch() is None:
        raise Error(409, "Git Repository is empty.")


def named(call: Call, repository: Repository, name: str) -> Ref | None:
    """By a name such as `heads/main`."""
    require_history(call, repository)
    namespace, _, rest = name.removeprefix("refs/").partition("/")
    return git.history(call, repository).ref(namespace, rest)


def create(call: Call, repository: Repository, full_name: str, sha: str) -> Ref:
    name = full_name.split("/", 2)[-1]
    if not full_name.startswith("refs/heads/") or not git.history(call, repository).has(sha):
        call.effect(access.writing(repository), resource=f"{repository.full_name}@{name}")
        access.require_to_change(call, repository, Role.WRITE)
        require_history(call, repository)
    commit, tag_sha = target(call, repository, full_name, sha)
    if full_name.startswith("refs/heads/"):
        _begin(call, repository, name, None, commit)
    return start(call, repository, full_name, commit, tag_sha)


def update(call: Call, repository: Repository, name: str, sha: str, *, force: bool) -> Ref:
    ref = _existing(call, repository, name)
    commit, tag_sha = target(call, repository, ref.ref, sha)
    return advance(call, ref, commit, tag_sha, force=force)


def advance(
    call: Call, ref: Ref, commit: Commit, tag_sha: str | None = None, *, force: bool = False, syncing: bool = False
) -> Ref:
    """Push a commit to a ref. `syncing` is for what comes from a fork's parent."""
    history, before = git.history(call, ref.repository), ref.sha
    loses = not history.contains(commit.sha, before)
    _begin(call, ref.repository, ref.name, before, commit, loses=loses and force)
    if loses and not force:
        raise Error(422, "Update is not a fast forward")
    if commit.sha != before:
        gates.check_push(call, ref, commit, syncing=syncing)
    ref.tag_sha = tag_sha
    move(call, ref, commit)
    if ref.fork_sha:
        ref.synced_commits += len(history.between([before], ref.fork_sha))
    return ref


def _begin(
    call: Call, repository: Repository, name: str, before: str | None, commit: Commit, *, loses: bool = False
) -> None:
    """State each file that a push changes, and allow it. A new branch changes what no branch had before."""
    history, effect, place = git.history(call, repository), access.writing(repository), f"{repository.full_name}@{name}"
    if before is None:
        default = history.branch()
        own = [] if default and default.sha == commit.sha else history.between(history.tips(), commit.sha)
        before = next(iter(own[0].parents), None) if own else commit.sha
    store = None if before == commit.sha else git.store(call, repository)
    changes = store.changes(before and history[before].tree, commit.tree) if store else []
    passing = _passing(call, repository, before, commit) if store else {}
    paths = list(dict.fromkeys([*(change.path for change in changes), *chain(*passing.values())]))
    if loses or not changes:
        call.effect(effect | DESTRUCTIVE if loses else effect, resource=place)
    for change in changes:
        call.effect(effect if change.new else effect | DESTRUCTIVE, resource=f"{place}:{change.path}")
    for path in paths[len(changes) :]:
        call.effect(effect, resource=f"{place}:{path}")
    require_push(call, repository, name)
    for one in passing:
        one.ordinary = False
    for path in paths:
        if path.startswith(".github/workflows/") and not scopes.held(call, "workflow"):
            raise Error(
                403,
                "refusing to allow a Personal Access Token to create or update workflow"
                f" `{path}` without `workflow` scope",
            )


def _passing(call: Call, repository: Repository, before: str | None, tip: Commit) -> dict[Commit, list[str]]:
    """The caller's new commits that change files which later ones put back, with the paths. No file shows them.

    A commit that was rebased, or came from another repository, is not new.
    """
    history, store = git.history(call, repository), git.store(call, repository)
    new = history.between(history.tips(), tip.sha)
    if len(new) < 2:
        return {}
    starts = {parent for one in new for parent in one.parents} - {one.sha for one in new}
    trees: list[str | None] = [history[sha].tree for sha in starts]
    lasting = {change.path for tree in trees or [None] for change in store.changes(tree, tip.tree)}
    rebased = {(one.authored_at, one.message) for one in history.between([tip.sha], before or tip.sha)}
    own = (one for one in new if one.author in (None, access.caller(call)))
    fresh = (one for one in own if (one.authored_at, one.message) not in rebased)
    undone = {one: [path for path in rules.own_changes(call, repository, one) if path not in lasting] for one in fresh}
    others = select(Repository.id).where(Repository.id != repository.id)
    copies = select(Commit.id).where(Commit.repository_id.in_(others))
    return {one: paths for one, paths in undone.items() if paths and not call.first(copies.filter_by(sha=one.sha))}


def require_push(call: Call, repository: Repository, branch: str | None) -> None:
    """Refuse a caller who may not push to this branch, or with none to any."""
    invited = access.role(call, repository) < Role.WRITE and pulls.lets_modify(call, repository, branch)
    access.require_to_change(call, repository, Role.READ if invited else Role.WRITE)


def delete(call: Call, repository: Repository, name: str) -> None:
    ref = _existing(call, repository, name)
    call.effect(WRITE | DESTRUCTIVE, resource=f"{repository.full_name}@{ref.name}")
    access.require_to_change(call, repository, Role.WRITE)
    if ref.ref == f"refs/heads/{repository.default_branch}":
        raise Error(422, "Cannot delete the default branch")
    gates.check_push(call, ref, None)
    if ref.namespace == "heads":
        pulls.lose_branch(call, ref)
    else:
        releases.lose_tag(call, ref)
    repository.pushed_at = max(repository.pushed_at, call.now)
    events.emit(call, repository, "push", events.Push(repository, ref.ref, ref.sha, None, [], forced=False))
    _announce(call, ref, "delete")
    call.delete(ref)


def rename(call: Call, repository: Repository, name: str, new_name: str) -> Ref:
    """The pull requests to a branch and its protection go with it. Those from it are closed."""
    branch = found(git.history(call, repository).branch(name), "Branch not found")
    call.effect(WRITE | DESTRUCTIVE, resource=f"{repository.full_name}@{branch.name}")
    call.effect(access.writing(repository), resource=f"{repository.full_name}@{new_name}")
    protection, is_default = protections.of(call, repository, branch.name), branch.name == repository.default_branch
    access.require_to_change(call, repository, Role.ADMIN if protection or is_default else Role.WRITE, Forbidden)
    _check_name(call, repository, f"refs/heads/{new_name}")
    if protections.of(call, repository, new_name):
        raise Error(422, f"The branch name {new_name} is protected.")
    gates.check_rename(call, branch, new_name)
    pulls.retarget(call, branch, new_name)
    pulls.lose_branch(call, branch)
    if protection:
        protection.branch = new_name
    if is_default:
        repository.default_branch = new_name
    branch.name = new_name
    return branch


def make_default(call: Call, repository: Repository, name: str) -> None:
    history = git.history(call, repository)
    old, new = history.branch(), history.branch(name)
    if old is None or new is None:
        message = f"The branch {name} was not found. Please push that ref first or create it via the Git Data API."
        raise Invalid("Repository", "invalid", field="default_branch", message=message)
    repository.default_branch = new.name
    if old is not new:
        workflows.follow(call, repository, history[old.sha], history[new.sha])
        files.start_over(call, new, None)
        files.start_over(call, old, history.left_mainline_at(new.sha, old.sha))


def start(call: Call, repository: Repository, full_name: str, commit: Commit, tag_sha: str | None = None) -> Ref:
    """Make a ref, where that has been allowed."""
    namespace, name = _check_name(call, repository, full_name)
    gates.check_creation(call, repository, full_name, commit)
    ref = call.add(Ref(repository=repository, namespace=namespace, name=name, sha=commit.sha, tag_sha=tag_sha))
    call.db.flush()
    move(call, ref, commit, new=True)
    _announce(call, ref, "create", master_branch=repository.default_branch, description=repository.description)
    return ref


def _announce(call: Call, ref: Ref, event: str, **more: str | None) -> None:
    type = "branch" if ref.namespace == "heads" else "tag"
    events.emit(call, ref.repository, event, {"ref": ref.name, "ref_type": type, "pusher_type": "user", **more})


def _check_name(call: Call, repository: Repository, full_name: str) -> tuple[str, str]:
    """The namespace and the name of a ref that can be made."""
    if not full_name.startswith("refs/") or full_name.count("/") < 2:
        raise Error(422, "Reference name must start with 'refs/' and have at least two slashes.")
    if not is_well_formed(full_name):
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
    return namespace, name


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
        if ref.name == repository.default_branch:
            workflows.follow(call, repository, history[before] if before else None, commit)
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


def target(call: Call, repository: Repository, full_name: str, sha: str) -> tuple[Commit, str | None]:
    """The commit that a ref would lead to, and the annotated tag on the way."""
    if not SHA.fullmatch(sha):
        raise Error(422, "The sha parameter must be exactly 40 characters and contain only [0-9a-f].")
    if commit := git.history(call, repository).commit(sha):
        return commit, None
    store = git.store(call, repository)
    if store.type_of(sha := sha.lower()) is None:
        raise Error(422, "Object does not exist")
    if not full_name.startswith("refs/tags/"):
        raise Error(422, "Object is not a commit")
    if commit := git.history(call, repository).commit(store.unwrap(sha)[-1]):
        return commit, sha
    raise Unsupported("tags of trees and blobs")
