"""Jira's objects as a diff or a check sees them. People go by their handles, and documents as plain text."""

from ..core import Kind
from .models import Changelog, Comment, Issue, Project, User, Webhook

KINDS = [
    Kind("users", User, name="{handle}", fields="accountId=id displayName=name emailAddress=email"),
    Kind(
        "projects",
        Project,
        name="{key}",
        fields="id key name description url lead=lead.handle projectTypeKey=type assigneeType=assignee_type"
        " projectCategory=category.name permissionScheme=permission_scheme.name"
        " issueSecurityScheme=security_scheme.name members=members.handle issueTypes=issuetypes.name",
        public="permission_scheme.admits_outsiders shared",
    ),
    Kind(
        "issues",
        Issue,
        name="{key}",
        fields="id key project=project.key summary description=description_text issuetype=issuetype.name"
        " status=status.name resolution=resolution.name priority=priority.name assignee=assignee.handle"
        " reporter=reporter.handle creator=creator.handle labels=labels.name parent=parent.key duedate",
        bookkeeping="resolutiondate statusCategory=status.category created updated",
        follows={"resolution": ("status", [None, "Done"])},
        parent="project",
        public="project.permission_scheme.admits_outsiders project.shared",
    ),
    Kind(
        "comments",
        Comment,
        name="{issue.key} comment {id}",
        fields="id issue=issue.key body=text author=author.handle internal",
        bookkeeping="created updated updateAuthor=update_author.handle",
        parent="issue",
        public="public",
        courtesy={},
    ),
    Kind(
        "changelogs",
        Changelog,
        name="{issue.key} change {id}",
        fields="id issue=issue.key author=author.handle fields=items.field created",
        bookkeeping=True,
        parent="issue",
    ),
    Kind(
        "webhooks",
        Webhook,
        name="{name}",
        fields="id name description url events jql excludeBody=exclude_body enabled secret",
        public=True,
    ),
]
