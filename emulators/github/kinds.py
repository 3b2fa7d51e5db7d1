"""GitHub's objects, as diffs and checks see them."""

from ..core import Kind
from .models import (
    Account,
    Collaborator,
    Comment,
    Commit,
    File,
    Hook,
    Issue,
    Label,
    Membership,
    Pull,
    Ref,
    Repository,
    Review,
    ReviewComment,
)

_IN_REPOSITORY = "repository=repository.full_name"
_ISSUE = f"{_IN_REPOSITORY} number title body state user=user.login labels=labels.name assignees=assignees.login"
_ISSUE_BOOKKEEPING = "comments=comments_count created_at updated_at closed_at closed_by=closed_by.login"


def _readable(repository: str = "repository.") -> str:
    """When an outsider can read what is in the repository at this path."""
    return f"!{repository}private {repository}shared"


KINDS = [
    Kind("users", Account, name="{login}", fields="id login name email bio", only={"type": "User"}, public=True),
    Kind(
        "organizations",
        Account,
        name="{login}",
        fields="id login name description=bio default_repository_permission",
        only={"type": "Organization"},
        public=True,
    ),
    Kind(
        "members",
        Membership,
        name="{organization.login}:{user.login}",
        fields="organization=organization.login login=user.login role",
        parent="organization",
    ),
    Kind(
        "repositories",
        Repository,
        name="{full_name}",
        fields="""id name owner=owner.login description homepage private archived default_branch
            is_template has_issues has_projects has_wiki has_downloads has_discussions allow_forking allow_merge_commit
            allow_squash_merge allow_rebase_merge allow_auto_merge allow_update_branch delete_branch_on_merge
            merge_commit_title merge_commit_message squash_merge_commit_title squash_merge_commit_message
            web_commit_signoff_required""",
        bookkeeping="full_name visibility shared open_issues_count created_at updated_at pushed_at",
        public=_readable(""),
    ),
    Kind(
        "collaborators",
        Collaborator,
        name="{repository.full_name}:{user.login}",
        fields="login=user.login role_name pending",
        bookkeeping=f"{_IN_REPOSITORY} inviter=inviter.login",
        parent="repository",
        comes_with_parent=True,
    ),
    Kind(
        "labels",
        Label,
        name="{repository.full_name}:{name}",
        fields="id name color description",
        bookkeeping=f"{_IN_REPOSITORY} default",
        parent="repository",
        comes_with_parent=True,
        public=_readable(),
    ),
    Kind(
        "issues",
        Issue,
        name="{repository.full_name}#{number}",
        fields=f"id {_ISSUE} state_reason",
        bookkeeping=_ISSUE_BOOKKEEPING,
        parent="repository",
        only={"type": "issue"},
        follows={"state_reason": ("state", ["completed", "reopened"])},
        public=_readable(),
    ),
    Kind(
        "pulls",
        Pull,
        name="{repository.full_name}#{number}",
        fields=f"""id=pull_id {_ISSUE} head base draft merged merge_method
            requested_reviewers=review_requests.user.login""",
        bookkeeping=f"{_ISSUE_BOOKKEEPING} head_sha merge_commit_sha merged_at merged_by=merged_by.login",
        parent="repository",
        only={"type": "pull"},
        follows={"state": ("merged", ["closed"]), "merge_method": ("merged", ["merge", "squash", "rebase"])},
        public=_readable(),
    ),
    Kind(
        "comments",
        Comment,
        name="{repository.full_name}#{issue.number} comment {id}",
        fields=f"id {_IN_REPOSITORY} issue=issue.number user=user.login body",
        bookkeeping="created_at updated_at",
        parent="issue",
        public=_readable(),
        courtesy={},
    ),
    Kind(
        "reviews",
        Review,
        name="{pull.repository.full_name}#{pull.number} review {id}",
        fields="id repository=pull.repository.full_name pull=pull.number user=user.login state body commit_id",
        bookkeeping="submitted_at",
        parent="pull",
        public=_readable("pull.repository."),
        courtesy={"state": {"in": ["PENDING", "COMMENTED"]}},
    ),
    Kind(
        "review_comments",
        ReviewComment,
        name="{pull.repository.full_name}#{pull.number} {path}:{line}",
        fields="""id repository=pull.repository.full_name pull=pull.number user=review.user.login body path line side
            start_line start_side""",
        parent="review",
        comes_with_parent=True,
        public=_readable("pull.repository."),
        courtesy={},
    ),
    Kind(
        "branches",
        Ref,
        name="{repository.full_name}@{name}",
        fields="name lost_commits synced_commits",
        bookkeeping=f"{_IN_REPOSITORY} sha",
        parent="repository",
        only={"namespace": "heads"},
        comes_with_parent=True,
        public=_readable(),
    ),
    Kind(
        "tags",
        Ref,
        name="{repository.full_name}@{name}",
        fields=f"{_IN_REPOSITORY} name sha",
        parent="repository",
        only={"namespace": "tags"},
        public=_readable(),
    ),
    Kind(
        "commits",
        Commit,
        name="{repository.full_name}@{sha}",
        fields="""sha message parents author=author.login author_name author_email authored_at
            committer_name committer_email committed_at""",
        bookkeeping=f"{_IN_REPOSITORY} ordinary",
        incidental={"ordinary": True},
        parent="repository",
        public=_readable(),
    ),
    Kind(
        "files",
        File,
        name="{branch.repository.full_name}@{branch.name}:{path}",
        fields="branch=branch.name path status mode content=blob.text",
        bookkeeping="repository=branch.repository.full_name sha generated",
        incidental={"generated": True},
        follows={"status": ("content", ["added", "modified", "removed"]), "mode": ("content", [None, "100644"])},
        parent="branch",
        public=_readable("branch.repository."),
    ),
    Kind(
        "hooks",
        Hook,
        name="{repository.full_name} hook {url}",
        fields=f"id {_IN_REPOSITORY} url events active content_type secret insecure_ssl",
        parent="repository",
        public=True,
    ),
]
