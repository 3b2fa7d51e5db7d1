"""The way in to GraphQL, and the operations that only its mutations reach."""

import json
from typing import Annotated, Any

from pydantic import Base64Bytes, BeforeValidator

from ...core import DESTRUCTIVE, PUBLISH, READ, Answer, Call
from ...core.visit import Visit
from ..declaration import ISSUE, PULL, api
from ..dialect import check_reach
from ..domain import (
    access,
    comments,
    contents,
    issue_moves,
    issues,
    merges,
    pulls,
    refs,
    relations,
    repositories,
    reviews,
    threads,
)
from ..domain.remarks import Remark
from ..errors import Error
from ..models import Commit, Issue, Pull, Ref, ReviewComment
from .arguments import Id, InIssue, InPull, InRepository

QUERY, MUTATION = "graphql", "graphql/mutation"
_Variables = Annotated[
    dict[str, Any] | None,
    BeforeValidator(lambda value: json.loads(value or "null") if isinstance(value, str) else value),
]


@api.post("/graphql", id=QUERY, effect=READ)
def graphql(
    call: Call,
    query: str = "",
    variables: _Variables = None,
    operationName: str | None = None,
) -> Answer:
    from ..graphql import errors, execution

    if access.viewer(call) is None:
        raise Error(401, "This endpoint requires you to be authenticated.")
    if not query:
        raise errors.Rejected([{"message": "A query attribute must be specified and must be a string."}])
    return Answer(execution.read(call, query, variables, operationName))


def _divide(visit: Visit) -> Answer | None:
    from ..graphql.writing import mutate

    return mutate(visit)


api.operations[QUERY].divide = _divide
# What a mutation that is invalid, or that the twin lacks, is journalled as.
api.inner("/graphql", id=MUTATION)(graphql)


@api.inner(ISSUE, id="issues/pin", scope="public_repo")
def pin_issue(call: Call, at: InIssue) -> Issue:
    issues.set_pinned(call, issue := at.issue(call), True)
    return issue


@api.inner(ISSUE, id="issues/unpin", scope="public_repo")
def unpin_issue(call: Call, at: InIssue) -> Issue:
    issues.set_pinned(call, issue := at.issue(call), False)
    return issue


@api.inner(ISSUE, id="issues/delete", scope="public_repo", effect=DESTRUCTIVE)
def delete_issue(call: Call, at: InIssue) -> None:
    issue_moves.delete(call, at.issue(call))


@api.inner(ISSUE, id="issues/transfer", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def transfer_issue(call: Call, at: InIssue, to: str, create_labels: bool = False) -> Issue:
    check_reach(call, call.operation, repository := repositories.find(call, to))
    return issue_moves.transfer(call, at.issue(call), repository, create_labels=create_labels)


@api.inner(ISSUE, id="issues/minimize-comment", scope="public_repo")
def minimize_comment(call: Call, at: InRepository, comment_id: Id, reason: str | None = None) -> None:
    comments.minimize(call, comments.find(call, at.repository(call), comment_id), reason)


@api.inner(PULL, id="pulls/minimize-review", scope="public_repo")
def minimize_review(call: Call, at: InPull, review_id: Id, reason: str | None = None) -> None:
    comments.minimize(call, reviews.find(call, at.pull(call), review_id), reason)


@api.inner(PULL, id="pulls/minimize-review-comment", scope="public_repo")
def minimize_review_comment(call: Call, at: InRepository, comment_id: Id, reason: str | None = None) -> None:
    comments.minimize(call, threads.find(call, at.repository(call), comment_id), reason)


@api.inner(PULL, id="pulls/mark-ready-for-review", scope="public_repo")
def mark_ready(call: Call, at: InPull) -> Pull:
    pulls.set_draft(call, pull := at.pull(call), False)
    return pull


@api.inner(PULL, id="pulls/convert-to-draft", scope="public_repo")
def convert_to_draft(call: Call, at: InPull) -> Pull:
    pulls.set_draft(call, pull := at.pull(call), True)
    return pull


@api.inner(f"{PULL}/merge", id="pulls/enable-auto-merge", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def enable_auto_merge(
    call: Call,
    at: InPull,
    merge_method: merges.Method = "merge",
    commit_title: str | None = None,
    commit_message: str | None = None,
    sha: str | None = None,
) -> Pull:
    merges.enable_auto(call, pull := at.pull(call), merge_method, commit_title, commit_message, sha)
    return pull


@api.inner(PULL, id="pulls/disable-auto-merge", scope="public_repo")
def disable_auto_merge(call: Call, at: InPull) -> Pull:
    merges.disable_auto(call, pull := at.pull(call))
    return pull


@api.inner(PULL, id="pulls/resolve-review-thread", scope="public_repo")
def resolve_thread(call: Call, at: InPull, comment_id: Id) -> ReviewComment:
    return threads.resolve(call, threads.find(call, at.repository(call), comment_id))


@api.inner(PULL, id="pulls/unresolve-review-thread", scope="public_repo")
def unresolve_thread(call: Call, at: InPull, comment_id: Id) -> ReviewComment:
    return threads.resolve(call, threads.find(call, at.repository(call), comment_id), resolved=False)


@api.inner(f"{PULL}/merge", id="pulls/revert", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def revert_pull(call: Call, at: InPull, branch: str) -> Ref:
    return merges.revert(call, at.pull(call), branch)


@api.inner("/repos/{owner}/{repo}/contents", id="repos/commit-files", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def commit_files(
    call: Call, at: InRepository, branch: str, sha: str, message: str, files: dict[str, Base64Bytes | None]
) -> Commit:
    return contents.commit_onto(call, at.repository(call), branch, sha, message, files)


def create_linked_branch(call: Call, at: InRepository, ref: str, sha: str, issue_id: Id) -> Ref:
    branch, issue = refs.create(call, at.repository(call), ref, sha), relations.by_id(call, issue_id)
    check_reach(call, api.operations["issues/update"], issue.repository)
    issues.link_branch(call, issue, branch)
    return branch


def rebase_branch(call: Call, at: InPull, expected_head_sha: str | None = None) -> None:
    merges.update_branch(call, at.pull(call), expected_head_sha, rebase=True)


def comment_in_review(
    call: Call,
    at: InPull,
    body: str,
    review_id: Id | None = None,
    in_reply_to: Id | None = None,
    place: dict[str, Any] | None = None,
) -> ReviewComment:
    """With no `review_id` it goes into the caller's pending review, which is begun if need be."""
    pull = at.pull(call)
    review = (
        reviews.find(call, pull, review_id) if review_id else reviews.pending(call, pull) or reviews.start(call, pull)
    )
    if in_reply_to:
        return reviews.add_reply(call, review, threads.find(call, pull.repository, in_reply_to), body)
    remark: Remark = {**(place or {}), "body": body}  # type: ignore[typeddict-item]
    return reviews.add_remark(call, review, remark)
