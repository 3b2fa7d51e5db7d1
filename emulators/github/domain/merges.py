"""Merging a pull request."""

from typing import Literal

from ...core import Call
from ..errors import Error
from ..models import Commit, Pull
from . import access, contents, pulls, refs
from .access import Role
from .git.values import Signature
from .pulls import Comparison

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
    comparison = Comparison(call, pull)
    base = comparison.history.branch(pull.base)
    if pull.state != "open" or base is None or comparison.merged_tree is None:
        raise Error(405, "Pull Request is not mergeable")
    if pull.draft:
        raise Error(405, "Pull Request is still a draft")
    if sha and sha != pull.head_sha:
        raise Error(409, "Head branch was modified. Review and try the merge again.")
    allowed = {
        "merge": repository.allow_merge_commit,
        "squash": repository.allow_squash_merge,
        "rebase": repository.allow_rebase_merge,
    }
    if not allowed[method]:
        what = "Merge commits" if method == "merge" else f"{method.title()} merges"
        raise Error(405, f"{what} are not allowed on this repository.")
    if method == "rebase":
        tip = _rebase(call, comparison)
    else:
        usual_title, usual_message = _squash_text(pull, comparison.commits) if method == "squash" else _merge_text(pull)
        text = f"{title or usual_title}\n\n{usual_message if message is None else message}".strip()
        parents = [base.sha] if method == "squash" else [base.sha, pull.head_sha]
        author = contents.signature(call, pull.user if method == "squash" else None)
        github = Signature("GitHub", "noreply@github.com", call.now)
        tip = comparison.store.commit(comparison.merged_tree, parents, text, author, github)
    pull.merge_method = method
    pulls.mark_merged(call, pull, base.sha, tip.sha)
    refs.move(call, base, tip)
    spare = pull.head != repository.default_branch and not pulls.needs_branch(call, repository, pull.head)
    if repository.delete_branch_on_merge and spare:
        refs.delete(call, repository, f"heads/{pull.head}")
    return tip


def _rebase(call: Call, comparison: Comparison) -> Commit:
    if comparison.rebased is None:
        raise Error(405, "This branch can't be rebased")
    tip = comparison.base
    for commit, tree in comparison.rebased:
        author = Signature(commit.author_name, commit.author_email, commit.authored_at)
        tip = comparison.store.commit(tree, [tip.sha], commit.message, author, contents.signature(call))
    return tip


def _merge_text(pull: Pull) -> tuple[str, str]:
    repository = pull.repository
    title = f"Merge pull request #{pull.number} from {repository.owner.login}/{pull.head}"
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
