"""Merging: pull requests, at once or when they are ready, and branches."""

from contextlib import nullcontext
from typing import Literal, cast

from ...core import DESTRUCTIVE, WRITE, Call
from ...core.guard import before_guard
from ...core.snapshot import Token
from ..errors import Error, Forbidden, NotFound, found
from ..models import Account, Commit, Pull, Ref, Repository
from . import access, contents, events, gates, git, protections, pulls, refs, rulesets
from .access import Role
from .git import merging
from .git.spans import Span
from .git.values import Signature

Method = Literal["merge", "squash", "rebase"]


def merge(
    call: Call,
    pull: Pull,
    method: Method = "merge",
    title: str | None = None,
    message: str | None = None,
    sha: str | None = None,
) -> Commit:
    """`sha` is where the caller believes the head to be."""
    repository = pull.repository
    call.effect(access.writing(repository), resource=pull.full_name)
    call.effect(access.writing(repository), resource=f"{repository.full_name}@{pull.base}")
    access.require_to_change(call, repository, Role.WRITE)
    comparison = pulls.Comparison(call, pull)
    base = comparison.history.branch(pull.base)
    if pull.state != "open" or base is None or comparison.merged_tree is None:
        raise Error(405, "Pull Request is not mergeable")
    if pull.draft:
        raise Error(405, "Pull Request is still a draft")
    _check_head(pull, sha)
    _check_method(repository, method)
    if method == "rebase":
        tip = _rebase(call, comparison)
    else:
        usual_title, usual_message = usual_text(comparison, pull, method)
        text = f"{title or usual_title}\n\n{usual_message if message is None else message}".strip()
        parents = [base.sha] if method == "squash" else [base.sha, pull.head_sha]
        author = contents.signature(call, pull.user if method == "squash" else None)
        tip = comparison.store.commit(comparison.merged_tree, parents, text, author, contents.as_github(call))
    gates.check_merge(call, pull, method, tip)
    pull.merge_method = method
    pulls.mark_merged(call, pull, base.sha, tip.sha)
    refs.move(call, base, tip)
    if repository.delete_branch_on_merge and _is_spare(call, pull):
        refs.delete(call, repository, f"heads/{pull.head}")
    return tip


def _is_spare(call: Call, pull: Pull) -> bool:
    repository = pull.repository
    kept = pull.fork_owner or pull.head == repository.default_branch or protections.of(call, repository, pull.head)
    over = rulesets.over(call, repository, f"refs/heads/{pull.head}")
    return not (kept or any("deletion" in one.rules for one in over) or pulls.needs_branch(call, repository, pull.head))


def _check_head(pull: Pull, sha: str | None) -> None:
    if sha and sha != pull.head_sha:
        raise Error(409, "Head branch was modified. Review and try the merge again.")


def _check_method(repository: Repository, method: str) -> None:
    if not getattr(repository, "allow_merge_commit" if method == "merge" else f"allow_{method}_merge"):
        what = "Merge commits" if method == "merge" else f"{method.title()} merges"
        raise Error(405, f"{what} are not allowed on this repository.")


def enable_auto(
    call: Call,
    pull: Pull,
    method: Method = "merge",
    title: str | None = None,
    message: str | None = None,
    sha: str | None = None,
) -> None:
    """Have a pull request merged in the caller's name, once its base's rules are met."""
    repository = pull.repository
    call.effect(access.writing(repository), resource=pull.full_name)
    call.effect(access.writing(repository), resource=f"{repository.full_name}@{pull.base}")
    if repository.delete_branch_on_merge and not pull.fork_owner:
        call.effect(WRITE | DESTRUCTIVE, resource=f"{repository.full_name}@{pull.head}")
    access.require_to_change(call, repository, Role.WRITE, Forbidden)
    _check_head(pull, sha)
    if not repository.allow_auto_merge:
        raise Error(422, "Pull request Auto merge is not allowed for this repository")
    if pull.state != "open" or pull.draft:
        raise Error(422, f"Pull request Pull request is {'a draft' if pull.state == 'open' else 'closed'}")
    _check_method(repository, method)
    state = gates.mergeable_state(call, pull, pulls.Comparison(call, pull))
    # A seed protects its branches last, so that nothing stands in the way of its history.
    if state in ("clean", "unstable") and not call.seeding:
        raise Error(422, f"Pull request Pull request is in {state} status")
    pull.auto_merge, pull.auto_merge_title, pull.auto_merge_message = method, title, message
    pull.auto_merge_guarded = call.hearing is not None
    pull.auto_merge_by, pull.updated_at = access.caller(call), call.now
    events.emit_for(call, pull, "auto_merge_enabled")


def disable_auto(call: Call, pull: Pull) -> None:
    call.effect(WRITE, resource=pull.full_name)
    access.require_author(call, pull.repository, pull.user)
    pulls.drop_auto_merge(call, pull)


def merge_if_ready(call: Call, pull: Pull) -> None:
    """What the clock does for a pull request with auto-merge, as the one who enabled it."""
    if pull.state != "open" or pull.auto_merge_by is None:
        return
    call.token, method = _token_of(call, pull.auto_merge_by), cast("Method", pull.auto_merge)
    if gates.is_ready(call, pull, method):
        with before_guard(call) if pull.auto_merge_guarded else nullcontext():
            merge(call, pull, method, pull.auto_merge_title, pull.auto_merge_message)


def _token_of(call: Call, user: Account) -> Token:
    people = call.world.manifest.people
    person = next((handle for handle in people if people[handle].ids.get("github") == user.id), next(iter(people)))
    scopes = (f"app={user.login.removesuffix('[bot]')}", "contents=write") if user.type == "Bot" else None
    return Token(variable="auto-merge", like="GITHUB_TOKEN", person=person, scopes=scopes)


def revert(call: Call, pull: Pull, name: str) -> Ref:
    """Make a branch off a merged pull request's base, with a commit that undoes it."""
    repository = pull.repository
    call.effect(access.writing(repository), resource=f"{repository.full_name}@{name}")
    access.require_to_change(call, repository, Role.WRITE, Forbidden)
    history, store = git.history(call, repository), git.store(call, repository)
    if pull.merge_commit_sha is None or (base := history.branch(pull.base)) is None:
        raise Error(422, "Only a merged pull request whose base branch exists can be reverted.")
    after, now, before = (history[sha].tree for sha in (pull.merge_commit_sha, base.sha, pull.base_sha))
    if (tree := merging.merge_trees(store, after, now, before)) is None or tree == now:
        raise Error(422, "Sorry, this pull request couldn't be reverted automatically.")
    message = f'Revert "{pull.title}"\n\nThis reverts commit {pull.merge_commit_sha}.'
    commit = store.commit(tree, [base.sha], message, contents.signature(call), contents.as_github(call))
    return refs.create(call, repository, f"refs/heads/{name}", commit.sha)


def merge_branches(call: Call, repository: Repository, base: str, head: str, message: str | None) -> Commit | None:
    """None if there is nothing to merge."""
    history = git.history(call, repository)
    branch, theirs = history.branch(base), history.resolve(head)
    if branch is None or theirs is None or history.contains(branch.sha, theirs.sha):
        call.effect(WRITE, resource=repository.full_name)
        access.require_to_change(call, repository, Role.WRITE)
        if branch and theirs:
            return None
        raise NotFound(f"{'Head' if branch else 'Base'} does not exist")
    return _merge_into(
        call, branch, theirs, message or f"Merge {head} into {branch.name}", Error(409, "Merge conflict")
    )


def update_branch(call: Call, pull: Pull, expected_sha: str | None = None, *, rebase: bool = False) -> None:
    """Bring a pull request's head up to its base."""
    call.effect(WRITE, resource=pull.full_name)
    head = pulls.head_branch(call, pull)
    if head is None or pull.state != "open":
        raise Error(422, "head ref does not exist" if head is None else "Pull request is closed")
    try:
        refs.require_push(call, head.repository, head.name)
    except NotFound:
        raise Forbidden("user doesn't have permission to update head repository") from None
    if expected_sha not in (None, pull.head_sha):
        raise Error(422, "expected head sha didn\u2019t match current head ref.")
    comparison = pulls.Comparison(call, pull)
    if not comparison.behind_by:
        raise Error(422, "There are no new commits on the base branch.")
    tip = _rebase(call, comparison) if rebase else comparison.base
    tip = git.store(call, head.repository).adopt(comparison.store, tip.sha)
    if rebase:
        refs.advance(call, head, tip, force=True)
    else:
        conflict = Error(422, "merge conflict between base and head")
        _merge_into(call, head, tip, f"Merge branch '{pull.base}' into {pull.head}", conflict)


def merge_upstream(call: Call, fork: Repository, name: str) -> tuple[str, str]:
    """Bring a fork's branch up to its parent's. Gives how, and the label of that branch."""
    call.effect(WRITE, resource=fork.full_name)
    access.require_to_change(call, fork, Role.WRITE)
    history, parent = git.history(call, fork), fork.parent
    branch = found(history.branch(name), "Branch not found")
    upstream = git.history(call, parent) if parent and access.role(call, parent) else None
    if parent is None or upstream is None or (source := upstream.branch(name) or upstream.branch()) is None:
        raise Error(422, "Validation Failed")
    label = f"{parent.owner.login}:{source.name}"
    theirs = git.store(call, fork).adopt(git.store(call, parent), source.sha)
    if history.contains(branch.sha, theirs.sha):
        return "none", label
    if history.contains(theirs.sha, branch.sha):
        refs.advance(call, branch, theirs, syncing=True)
        return "fast-forward", label
    _merge_into(call, branch, theirs, f"Merge branch '{label}' into {name}", Error(409, "There are merge conflicts"))
    return "merge", label


def _merge_into(call: Call, branch: Ref, theirs: Commit, message: str, conflict: Error) -> Commit:
    span = Span(call, branch.repository, branch.sha, theirs.sha)
    if span.merged_tree is None:
        call.effect(access.writing(branch.repository), resource=f"{branch.repository.full_name}@{branch.name}")
        refs.require_push(call, branch.repository, branch.name)
        raise conflict
    author, committer = contents.signature(call), contents.as_github(call)
    commit = span.store.commit(span.merged_tree, [branch.sha, theirs.sha], message, author, committer)
    refs.advance(call, branch, commit)
    return commit


def _rebase(call: Call, comparison: Span) -> Commit:
    if comparison.rebased is None:
        raise Error(405, "This branch can't be rebased")
    tip = comparison.base
    for commit, tree in comparison.rebased:
        author = Signature(commit.author_name, commit.author_email, commit.authored_at)
        tip = comparison.store.commit(tree, [tip.sha], commit.message, author, contents.signature(call))
    return tip


def usual_text(comparison: Span, pull: Pull, method: str) -> tuple[str, str]:
    """The title and the message of a merge that is given none."""
    return _squash_text(pull, comparison.commits) if method == "squash" else _merge_text(pull)


def _merge_text(pull: Pull) -> tuple[str, str]:
    repository = pull.repository
    title = f"Merge pull request #{pull.number} from {pull.head_owner}/{pull.head}"
    if repository.merge_commit_title == "PR_TITLE":
        title = f"{pull.title} (#{pull.number})"
    return title, {"PR_TITLE": pull.title, "PR_BODY": pull.body}.get(repository.merge_commit_message) or ""


def _squash_text(pull: Pull, commits: list[Commit]) -> tuple[str, str]:
    repository = pull.repository
    title, listed = pull.title, "\n\n".join(f"* {commit.message.strip()}" for commit in commits)
    if len(commits) == 1 and repository.squash_merge_commit_title == "COMMIT_OR_PR_TITLE":
        title, _, listed = commits[0].message.partition("\n")
    message = {"COMMIT_MESSAGES": listed.strip(), "PR_BODY": pull.body}.get(repository.squash_merge_commit_message)
    return f"{title} (#{pull.number})", message or ""
