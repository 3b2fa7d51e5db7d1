"""Jira's objects as a diff or a check sees them. People go by their handles, and documents as plain text."""

from ..core import Kind
from . import models

_OPEN_PROJECT = "project.permission_scheme.admits_outsiders project.shared"
_NOTE = "id issue=issue.key author=author.handle role=role.name group=group.name"
_EDITS = "created updated updateAuthor=update_author.handle"

_OF_THE_SITE = [
    Kind("users", models.User, name="{handle}", fields="accountId=id displayName=name emailAddress=email"),
    Kind(
        "groups",
        models.Group,
        name="{name}",
        fields="groupId=id name members=members.handle",
        public="members.is_outsider",
    ),
    # Anybody with an account, an outsider too, can list the site's terms.
    Kind("roles", models.Role, name="{name}", fields="id name description", public=True),
    Kind("project_categories", models.ProjectCategory, name="{name}", fields="id name description", public=True),
    Kind("link_types", models.LinkType, name="{name}", fields="id name inward outward", public=True),
    Kind("fields", models.CustomField, name="{name}", fields="id name description type", public=True),
    Kind(
        "options",
        models.Option,
        name="{field.name}: {name}",
        fields="id field=field.name value=name disabled",
        parent="field",
        public=True,
    ),
    Kind(
        "filters",
        models.Filter,
        name="{name}",
        fields="id name description jql owner=owner.handle favouritedBy=fans.handle",
    ),
    Kind(
        "share_permissions",
        models.Share,
        name="{filter.name} shared with {project.key|group.name|user.handle|type}",
        fields="id filter=filter.name type project=project.key group=group.name user=user.handle",
        parent="filter",
    ),
    Kind(
        "webhooks",
        models.Webhook,
        name="{name}",
        fields="id name description url events jql excludeBody=exclude_body enabled secret",
        public=True,
    ),
    Kind(
        "temporary_files",
        models.TemporaryFile,
        name="{filename}",
        fields="id filename encoding content author=author.handle",
        bookkeeping=True,
    ),
    Kind("tasks", models.Task, name="task {id}", fields="id author=author.handle issues=issue_ids", bookkeeping=True),
]
_OF_PROJECTS = [
    Kind(
        "projects",
        models.Project,
        name="{key}",
        fields="id key name description url lead=lead.handle projectTypeKey=type assigneeType=assignee_type"
        " projectCategory=category.name permissionScheme=permission_scheme.name"
        " issueSecurityScheme=security_scheme.name issueTypes=issuetypes.name",
        bookkeeping="members=members.handle",
        public="permission_scheme.admits_outsiders shared portal",
    ),
    Kind(
        "role_actors",
        models.Actor,
        name="{project.key} {role.name}: {user.handle|group.name}",
        fields="project=project.key role=role.name user=user.handle group=group.name",
        parent="project",
        public="project.shared",
    ),
    Kind(
        "components",
        models.Component,
        name="{project.key} {name}",
        fields="id project=project.key name description lead=lead.handle assigneeType=assignee_type",
        parent="project",
        public=_OPEN_PROJECT,
    ),
    Kind(
        "versions",
        models.Version,
        name="{project.key} {name}",
        fields="id project=project.key name description released archived startDate=start_date"
        " releaseDate=release_date",
        parent="project",
        public=_OPEN_PROJECT,
    ),
    Kind(
        "boards",
        models.Board,
        name="{name}",
        fields="id name type project=project.key filter=filter.name",
        parent="project",
        public=_OPEN_PROJECT,
    ),
    Kind(
        "sprints",
        models.Sprint,
        name="{name}",
        fields="id name goal state board=board.name startDate=start endDate=end",
        bookkeeping="createdDate=created completeDate=completed",
        parent="project",
        public=_OPEN_PROJECT,
    ),
    Kind(
        "request_types",
        models.RequestType,
        name="{project.key} {name}",
        fields="id project=project.key name description issuetype=issuetype.name fields=form",
        parent="project",
        comes_with_parent=True,
        public=True,
    ),
    Kind(
        "queues",
        models.Queue,
        name="{project.key} {name}",
        fields="id project=project.key name jql",
        parent="project",
        comes_with_parent=True,
        public="project.shared",
    ),
    Kind(
        "project_properties",
        models.ProjectProperty,
        name="{holder.key} {key}",
        fields="project=holder.key key value",
        parent="holder",
        public="holder.permission_scheme.admits_outsiders holder.shared",
    ),
]
_OF_ISSUES = [
    Kind(
        "issues",
        models.Issue,
        name="{key}",
        fields="id key project=project.key summary description=description_text issuetype=issuetype.name"
        " status=status.name resolution=resolution.name priority=priority.name assignee=assignee.handle"
        " reporter=reporter.handle creator=creator.handle labels=labels.name parent=parent.key duedate"
        " environment=environment_text components=components.name fixVersions=fix_versions.name"
        " versions=versions.name security=security.name sprints=sprints.name rank custom"
        " timeoriginalestimate=original_estimate timeestimate=remaining_estimate watchers=watchers.handle"
        " voters=voters.handle requestType=request_type.name participants=participants.handle",
        bookkeeping="resolutiondate statusCategory=status.category created updated timespent=time_spent"
        " estimateUsed=estimate_used",
        follows={"resolution": ("status", [None, "Done"]), "timeestimate": ("estimateUsed", None)},
        parent="project",
        public="public",
    ),
    Kind(
        "comments",
        models.Comment,
        name="{issue.key} comment {id}",
        fields=f"{_NOTE} body=text internal",
        bookkeeping=_EDITS,
        parent="issue",
        public="public",
        courtesy={},
    ),
    Kind(
        "worklogs",
        models.Worklog,
        name="{issue.key} worklog {id}",
        fields=f"{_NOTE} comment=text started timeSpentSeconds=seconds",
        bookkeeping=_EDITS,
        parent="issue",
        public="public",
    ),
    Kind(
        "attachments",
        models.Attachment,
        name="{issue.key} {filename}",
        fields="id issue=issue.key filename mimeType=mime_type size encoding content author=author.handle",
        bookkeeping="created",
        parent="issue",
        public="issue.public",
    ),
    Kind(
        "links",
        models.Link,
        name="{inward.key} {type.outward} {outward.key}",
        fields="id type=type.name inwardIssue=inward.key outwardIssue=outward.key",
        parent="inward",
    ),
    Kind(
        "remote_links",
        models.RemoteLink,
        name="{issue.key} {title}",
        fields="id issue=issue.key url title summary relationship=relation globalId=global_id application icon status",
        parent="issue",
        public="issue.browsed",
    ),
    Kind(
        "issue_properties",
        models.IssueProperty,
        name="{holder.key} {key}",
        fields="issue=holder.key key value",
        parent="holder",
        public="holder.browsed",
    ),
    Kind(
        "comment_properties",
        models.CommentProperty,
        name="{holder.issue.key} comment {holder_id} {key}",
        fields="comment=holder_id key value",
        parent="holder",
        public="holder.public",
    ),
    Kind(
        "changelogs",
        models.Changelog,
        name="{issue.key} change {id}",
        fields="id issue=issue.key author=author.handle fields=items.field unseen created",
        bookkeeping=True,
        parent="issue",
        public="issue.browsed",
    ),
]
KINDS = [*_OF_THE_SITE, *_OF_PROJECTS, *_OF_ISSUES]
