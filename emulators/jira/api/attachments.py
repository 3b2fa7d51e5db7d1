"""Attachments."""

from typing import Any
from urllib.parse import quote

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call
from ...core.bodies import MAX_BYTES
from ..declaration import ISSUE, REST, api
from ..domain import attachments, issues
from ..errors import JiraError
from ..models import Attachment
from ..scopes import READ_WORK, WRITE_WORK
from ..times import stamp
from ..uploads import Upload
from .formats import link


@api.renders(Attachment)
def render_attachment(call: Call, attachment: Attachment) -> dict[str, Any]:
    return {
        "self": link(call, f"attachment/{attachment.id}"),
        "id": str(attachment.id),
        "filename": attachment.filename,
        "author": attachment.author,
        "created": stamp(attachment.created),
        "size": attachment.size,
        "mimeType": attachment.mime_type,
        "content": link(call, f"attachment/content/{attachment.id}"),
    }


@api.post(f"{ISSUE}/attachments", id="addAttachment", scope=WRITE_WORK, effect=PUBLISH)
def add_attachments(call: Call, issue_id_or_key: str, file: list[Upload]) -> list[Attachment]:
    issue = issues.find(call, issue_id_or_key)
    return [attachments.add(call, issue, upload) for upload in file]


@api.get(f"{REST}/attachment/meta", id="getAttachmentMeta", scope=READ_WORK)
def get_attachment_settings(call: Call) -> dict[str, Any]:
    return {"enabled": True, "uploadLimit": MAX_BYTES}


@api.get(f"{REST}/attachment/{{id}}", id="getAttachment", scope=READ_WORK)
def get_attachment(call: Call, id: str) -> dict[str, Any]:
    attachment = attachments.find(call, id)
    return render_attachment(call, attachment) | {"id": attachment.id, "properties": {}}


@api.get(f"{REST}/attachment/content/{{id}}", id="getAttachmentContent", scope=READ_WORK)
def download_attachment(call: Call, id: str, redirect: bool = True) -> Answer:
    """Jira would redirect to its media host. The twin always answers as for `redirect=false`."""
    attachment = attachments.find(call, id)
    data = attachments.data(attachment)
    headers = {
        "Content-Type": attachment.mime_type,
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(attachment.filename)}",
        "X-Content-Type-Options": "nosniff",
    }
    if not (call.request and call.request.range):
        return Answer(data, 200, headers)
    if (span := call.request.range.range_for_length(len(data))) is None:
        raise JiraError("The range is not satisfiable.", status=416)
    return Answer(data[slice(*span)], 206, headers | {"Content-Range": f"bytes {span[0]}-{span[1] - 1}/{len(data)}"})


@api.delete(f"{REST}/attachment/{{id}}", id="removeAttachment", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_attachment(call: Call, id: str) -> Attachment:
    return attachments.delete(call, attachments.find(call, id))
