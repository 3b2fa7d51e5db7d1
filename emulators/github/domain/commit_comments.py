"""Comments on commits."""

from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call, Effect
from ..errors import check_required, found
from ..models import CommitComment, Repository
from . import access, checks, contents, events, issues
from .access import Role


def find(call: Call, repository: Repository, id: int) -> CommitComment:
    return found(call.first(select(CommitComment).filter_by(id=id, repository_id=repository.id)))


def create(
    call: Call,
    repository: Repository,
    sha: str,
    body: str,
    path: str | None = None,
    position: int | None = None,
    line: int | None = None,
) -> CommitComment:
    call.effect(access.writing(repository), resource=repository.full_name)
    access.require_to_change(call, repository, Role.READ)
    commit, user = checks.commit_at(call, repository, sha), access.caller(call)
    check_required("CommitComment", "body", body, issues.MAX_BODY)
    if path and position:
        patch = next((diff.lines for diff in contents.changes(call, commit) if diff.change.path == path), [])
        line = patch[position].right or patch[position].left if 0 < position < len(patch) else line
    comment = CommitComment(
        id=call.ids.number("commit_comment", 140_000_000, 20_000_000),
        repository=repository,
        commit_id=commit.sha,
        user=user,
        author_association=access.association(user, repository),
        body=body,
        path=path,
        position=position,
        line=line,
        created_at=call.now,
        updated_at=call.now,
    )
    call.add(comment)
    events.emit(call, repository, "commit_comment", {"action": "created", "comment": comment})
    return comment


def update(call: Call, comment: CommitComment, body: str) -> CommitComment:
    _begin_change(call, comment, access.writing(comment.repository))
    check_required("CommitComment", "body", body, issues.MAX_BODY)
    comment.body, comment.updated_at = body, call.now
    return comment


def delete(call: Call, comment: CommitComment) -> None:
    _begin_change(call, comment, WRITE | DESTRUCTIVE)
    call.delete(comment)


def _begin_change(call: Call, comment: CommitComment, effect: Effect) -> None:
    call.effect(effect, resource=f"{comment.repository.full_name}@{comment.commit_id} comment {comment.id}")
    access.require_author(call, comment.repository, comment.user)
