"""Reactions, which are served alike on everything that has them."""

from dataclasses import dataclass
from typing import Any

from ...core import DESTRUCTIVE, Answer, Bundle, Call
from ..declaration import api
from ..domain import comments, commit_comments, reactions, releases
from ..domain.reactions import Content, Subject
from ..errors import NotFound, found
from ..models import Reaction, ReviewComment
from ..paging import Page
from ..times import stamp
from .arguments import Id, InIssue, InRepository, taking
from .formats import columns, node_id


@dataclass
class OnIssue(InIssue):
    def subject(self, call: Call) -> Subject:
        return self.issue(call)


@dataclass
class OnComment(InRepository):
    comment_id: Id

    def subject(self, call: Call) -> Subject:
        return comments.find(call, self.repository(call), self.comment_id)


@dataclass
class OnReviewComment(OnComment):
    def subject(self, call: Call) -> Subject:
        repository, comment = self.repository(call), found(call.get(ReviewComment, self.comment_id))
        if comment.pull.repository is not repository or comment.review.state == "PENDING":
            raise NotFound
        return comment


@dataclass
class OnCommitComment(OnComment):
    def subject(self, call: Call) -> Subject:
        return commit_comments.find(call, self.repository(call), self.comment_id)


@dataclass
class OnRelease(InRepository):
    release_id: Id

    def subject(self, call: Call) -> Subject:
        return releases.find(call, self.repository(call), self.release_id)


def list_reactions(call: Call, at: OnIssue, page: Page, content: Content | None = None) -> Answer:
    query = reactions.of(at.subject(call))
    return page.of(call, query.filter_by(content=content) if content else query)


def create_reaction(call: Call, at: OnIssue, content: Content) -> Answer:
    reaction, new = reactions.add(call, at.subject(call), content)
    return Answer(render_reaction(call, reaction), 201 if new else 200)


def delete_reaction(call: Call, at: OnIssue, reaction_id: Id) -> None:
    subject = at.subject(call)
    reactions.remove(call, subject, found(call.first(reactions.of(subject).filter_by(id=reaction_id))))


def _declare(at: type[Bundle], below: str, name: str) -> None:
    path = f"/repos/{{owner}}/{{repo}}/{below}/reactions"
    short = name.removeprefix("pull-request-")
    api.get(path, id=f"reactions/list-for-{name}")(taking(at, list_reactions, f"list-{short}-reactions"))
    api.post(path, id=f"reactions/create-for-{name}", scope="public_repo")(
        taking(at, create_reaction, f"create-{short}-reaction")
    )
    deleting = f"reactions/delete-for-{name.replace('review-', '')}"
    api.delete(path + "/{reaction_id}", id=deleting, scope="public_repo", effect=DESTRUCTIVE)(
        taking(at, delete_reaction, f"delete-{short}-reaction")
    )


_declare(OnIssue, "issues/{issue_number}", "issue")
_declare(OnComment, "issues/comments/{comment_id}", "issue-comment")
_declare(OnReviewComment, "pulls/comments/{comment_id}", "pull-request-review-comment")
_declare(OnCommitComment, "comments/{comment_id}", "commit-comment")
_declare(OnRelease, "releases/{release_id}", "release")


@api.renders(Reaction)
def render_reaction(call: Call, reaction: Reaction) -> dict[str, Any]:
    return {
        "node_id": node_id("REA", reaction.repository.id, reaction.id),
        **columns(reaction, "id user content"),
        "created_at": stamp(reaction.created_at),
    }
