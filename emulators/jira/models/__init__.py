"""Jira's tables."""

from .base import Base
from .comments import Comment
from .history import Change, Changelog
from .issues import Issue, Label
from .projects import PermissionScheme, Project, ProjectCategory, SecurityScheme, Transition
from .users import User
from .vocabulary import IssueType, Priority, Resolution, Status, Term
from .webhooks import Webhook

__all__ = [
    "Base",
    "Change",
    "Changelog",
    "Comment",
    "Issue",
    "IssueType",
    "Label",
    "PermissionScheme",
    "Priority",
    "Project",
    "ProjectCategory",
    "Resolution",
    "SecurityScheme",
    "Status",
    "Term",
    "Transition",
    "User",
    "Webhook",
]
