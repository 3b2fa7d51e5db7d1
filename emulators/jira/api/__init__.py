"""Jira's operations. Importing a module declares those in it."""

from ..declaration import api
from . import comments, history, issues, metadata, projects, search, site, transitions, users, vocabulary, webhooks

__all__ = [
    "api",
    "comments",
    "history",
    "issues",
    "metadata",
    "projects",
    "search",
    "site",
    "transitions",
    "users",
    "vocabulary",
    "webhooks",
]
