"""GitHub's tables."""

from .accounts import Account, Membership
from .base import Base
from .git import Commit, File, GitObject, Ref
from .hooks import Hook
from .issues import Comment, Issue, Label
from .pulls import Pull, Review, ReviewComment, ReviewRequest
from .repositories import Collaborator, Repository

__all__ = [
    "Account",
    "Base",
    "Collaborator",
    "Comment",
    "Commit",
    "File",
    "GitObject",
    "Hook",
    "Issue",
    "Label",
    "Membership",
    "Pull",
    "Ref",
    "Repository",
    "Review",
    "ReviewComment",
    "ReviewRequest",
]
