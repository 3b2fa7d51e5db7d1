"""Relations between issues, reactions, and what people did about their notifications."""

from ...core import Kind
from ..models import Dependency, IssueEvent, Reaction, SubIssue, Thread
from .fields import IN_REPOSITORY, readable

_ON_ISSUE = "repository=issue.repository.full_name issue=issue.number"

KINDS = [
    Kind(
        "sub_issues",
        SubIssue,
        name="{issue.repository.full_name}#{issue.number} > {child.repository.full_name}#{child.number}",
        fields=f"{_ON_ISSUE} sub_issue=child.number sub_issue_repository=child.repository.full_name position",
        parent="issue",
    ),
    Kind(
        "dependencies",
        Dependency,
        name="{issue.repository.full_name}#{issue.number} blocked by {blocker.repository.full_name}#{blocker.number}",
        fields=f"{_ON_ISSUE} blocked_by=blocker.number blocked_by_repository=blocker.repository.full_name",
        parent="issue",
    ),
    Kind(
        "issue_events",
        IssueEvent,
        name="{issue.repository.full_name}#{issue.number} {event}",
        fields="id event details",
        bookkeeping=True,
        parent="issue",
        only={"unseen": True},
        public=readable("issue.repository."),
    ),
    Kind(
        "reactions",
        Reaction,
        name="{repository.full_name}{subject} {content} by {user.login}",
        fields=f"""id {IN_REPOSITORY} issue=issue.number comment=comment_id review_comment=review_comment_id
            commit_comment=commit_comment_id release=release_id user=user.login content""",
        parent="repository",
        public=readable(),
        courtesy={},
    ),
    Kind(
        "notifications",
        Thread,
        name="{issue.repository.full_name}#{issue.number} for {user.login}",
        fields=f"{_ON_ISSUE} user=user.login last_read_at done_at subscription",
        parent="issue",
    ),
]
