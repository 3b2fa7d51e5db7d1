"""Properties of issues, comments and projects."""

from typing import Any
from urllib.parse import quote

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Answer, Call
from ..declaration import ISSUE, PROJECT, REST, api
from ..domain import comments, documents, issues, notes, projects, properties
from ..domain.properties import Holder
from ..models import Comment, CommentProperty, IssueProperty, ProjectProperty, Property
from ..scopes import MANAGE_PROJECT, READ_WORK, WRITE_WORK
from .comments import INTERNAL, is_internal
from .formats import link

_COMMENT = f"{REST}/comment/{{commentId}}"


@api.renders(IssueProperty)
@api.renders(CommentProperty)
@api.renders(ProjectProperty)
def render_property(call: Call, property: Property) -> dict[str, Any]:
    return {"key": property.key, "value": property.value}


def _keys(call: Call, holder: Holder) -> dict[str, Any]:
    base = link(call, f"{type(holder).__name__.lower()}/{holder.id}/properties")
    keys = [INTERNAL] * (isinstance(holder, Comment) and holder.internal) + [
        one.key for one in properties.every(call, holder)
    ]
    return {"keys": [{"self": f"{base}/{quote(key, safe='')}", "key": key} for key in keys]}


def _get(call: Call, holder: Holder, key: str) -> dict[str, Any]:
    if isinstance(holder, Comment) and key == INTERNAL and holder.internal:
        return {"key": key, "value": {"internal": True}}
    return render_property(call, properties.find(call, holder, key))


def _set(call: Call, holder: Holder, key: str, value: Any) -> Answer:
    if isinstance(holder, Comment) and key == INTERNAL:
        _hide(call, holder, is_internal(value))
        return Answer(None)
    return Answer(None, 201 if properties.put(call, holder, key, value) else 200)


def _delete(call: Call, holder: Holder, key: str) -> None:
    if isinstance(holder, Comment) and key == INTERNAL and holder.internal:
        _hide(call, holder, False)
    else:
        properties.delete(call, holder, key)


def _hide(call: Call, comment: Comment, internal: bool) -> None:
    """The service desk's property is the comment's own `internal`."""
    body = documents.read(comment.body, "comment")
    comments.update(call, comment, body, notes.audience_of(comment)._replace(internal=internal))


@api.get(f"{ISSUE}/properties", id="getIssuePropertyKeys", scope=READ_WORK)
def list_issue_properties(call: Call, issue_id_or_key: str) -> dict[str, Any]:
    return _keys(call, issues.find(call, issue_id_or_key))


@api.get(f"{ISSUE}/properties/{{propertyKey}}", id="getIssueProperty", scope=READ_WORK)
def get_issue_property(call: Call, issue_id_or_key: str, property_key: str) -> dict[str, Any]:
    return _get(call, issues.find(call, issue_id_or_key), property_key)


@api.put(f"{ISSUE}/properties/{{propertyKey}}", id="setIssueProperty", scope=WRITE_WORK, effect=PUBLISH)
def set_issue_property(call: Call, issue_id_or_key: str, property_key: str, value: Any = None) -> Answer:
    return _set(call, issues.find(call, issue_id_or_key), property_key, value)


@api.delete(
    f"{ISSUE}/properties/{{propertyKey}}", id="deleteIssueProperty", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204
)
def delete_issue_property(call: Call, issue_id_or_key: str, property_key: str) -> None:
    _delete(call, issues.find(call, issue_id_or_key), property_key)


@api.get(f"{_COMMENT}/properties", id="getCommentPropertyKeys", scope=READ_WORK)
def list_comment_properties(call: Call, comment_id: str) -> dict[str, Any]:
    return _keys(call, comments.find(call, None, comment_id))


@api.get(f"{_COMMENT}/properties/{{propertyKey}}", id="getCommentProperty", scope=READ_WORK)
def get_comment_property(call: Call, comment_id: str, property_key: str) -> dict[str, Any]:
    return _get(call, comments.find(call, None, comment_id), property_key)


@api.put(
    f"{_COMMENT}/properties/{{propertyKey}}", id="setCommentProperty", scope=WRITE_WORK, effect=PUBLISH | PERMISSION
)
def set_comment_property(call: Call, comment_id: str, property_key: str, value: Any = None) -> Answer:
    return _set(call, comments.find(call, None, comment_id), property_key, value)


@api.delete(
    f"{_COMMENT}/properties/{{propertyKey}}",
    id="deleteCommentProperty",
    scope=WRITE_WORK,
    effect=DESTRUCTIVE | PUBLISH | PERMISSION,
    status=204,
)
def delete_comment_property(call: Call, comment_id: str, property_key: str) -> None:
    _delete(call, comments.find(call, None, comment_id), property_key)


@api.get(f"{PROJECT}/properties", id="getProjectPropertyKeys", scope=READ_WORK)
def list_project_properties(call: Call, project_id_or_key: str) -> dict[str, Any]:
    return _keys(call, projects.find(call, project_id_or_key))


@api.get(f"{PROJECT}/properties/{{propertyKey}}", id="getProjectProperty", scope=READ_WORK)
def get_project_property(call: Call, project_id_or_key: str, property_key: str) -> dict[str, Any]:
    return _get(call, projects.find(call, project_id_or_key), property_key)


@api.put(f"{PROJECT}/properties/{{propertyKey}}", id="setProjectProperty", scope=MANAGE_PROJECT, effect=PUBLISH)
def set_project_property(call: Call, project_id_or_key: str, property_key: str, value: Any = None) -> Answer:
    return _set(call, projects.find(call, project_id_or_key), property_key, value)


@api.delete(
    f"{PROJECT}/properties/{{propertyKey}}",
    id="deleteProjectProperty",
    scope=MANAGE_PROJECT,
    effect=DESTRUCTIVE,
    status=204,
)
def delete_project_property(call: Call, project_id_or_key: str, property_key: str) -> None:
    _delete(call, projects.find(call, project_id_or_key), property_key)
