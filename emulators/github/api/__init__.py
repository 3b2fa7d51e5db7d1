"""GitHub's REST API: a module for each subject, with its handlers and its renderers."""

from ..declaration import api
from . import (
    accounts,
    collaborators,
    comments,
    commits,
    contents,
    hooks,
    issues,
    labels,
    pulls,
    refs,
    repositories,
    reviews,
)

__all__ = [
    "accounts",
    "api",
    "collaborators",
    "comments",
    "commits",
    "contents",
    "hooks",
    "issues",
    "labels",
    "pulls",
    "refs",
    "repositories",
    "reviews",
]
