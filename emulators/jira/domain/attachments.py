"""Files on issues."""

import mimetypes
from base64 import b64decode

from ...core import DESTRUCTIVE, WRITE, Call
from ..errors import BadRequest, Forbidden, NotFound
from ..models import Attachment, Change, Issue, TemporaryFile
from ..uploads import Upload, upload
from . import access, exposure, history, ids, webhooks
from .resources import about


def find(call: Call, id: str) -> Attachment:
    attachment = ids.row(call, Attachment, id)
    user = access.viewer(call)
    if not (attachment and (access.sees(user, attachment.issue) or access.is_customer(user, attachment.issue))):
        raise NotFound(f"The attachment with id '{id}' does not exist")
    return attachment


def data(of: Attachment | TemporaryFile | Upload) -> bytes:
    encoding, content = (of["encoding"], of["content"]) if isinstance(of, dict) else (of.encoding, of.content)
    return b64decode(content) if encoding == "base64" else content.encode()


def add(call: Call, issue: Issue, file: Upload) -> Attachment:
    exposure.state(call, issue.public, about(issue))
    if not access.is_customer(user := access.caller(call), issue):
        access.require(call, issue.project, "CREATE_ATTACHMENTS", "create attachments for this issue")
    name = file["filename"].replace("\\", "/").rpartition("/")[2]
    if not (name.strip() and name.isprintable() and len(name) <= 255):
        raise BadRequest("The file name is not valid.")
    # The table that comes with Python, not the machine's own, so that every run agrees.
    guessed = mimetypes.MimeTypes().guess_type(name)[0]
    attachment = Attachment(
        id=ids.draw(call, "attachment"),
        issue=issue,
        author=user,
        created=call.now,
        filename=name,
        mime_type=guessed or ("text/plain" if file["encoding"] == "utf-8" else "application/octet-stream"),
        size=len(data(file)),
        encoding=file["encoding"],
        content=file["content"],
    )
    call.add(attachment)
    history.log(call, issue, [Change(field="attachment", label="Attachment", to_id=str(attachment.id), to_text=name)])
    webhooks.tell(call, "attachment_created", issue, attachment=attachment)
    return attachment


def delete(call: Call, attachment: Attachment) -> Attachment:
    issue, name = attachment.issue, attachment.filename
    call.effect(WRITE | DESTRUCTIVE, **about(issue, name))
    if not access.may_alter(access.caller(call), issue.project, attachment.author, "DELETE_{}_ATTACHMENTS"):
        raise Forbidden(f"You do not have permission to delete attachment with id: {attachment.id}")
    webhooks.tell(call, "attachment_deleted", issue, attachment=attachment)
    call.delete(attachment)
    gone = Change(field="attachment", label="Attachment", from_id=str(attachment.id), from_text=name)
    history.log(call, issue, [gone])
    return attachment


def hold(call: Call, file: Upload) -> TemporaryFile:
    call.effect(WRITE, resource=file["filename"])
    id = call.ids.text("temporary file", ids.UUID)
    return call.add(TemporaryFile(id=id, author=access.caller(call), **file))


def add_held(call: Call, issue: Issue, id: str) -> Attachment:
    held = call.get(TemporaryFile, id)
    if held is None or held.author is not access.viewer(call):
        raise BadRequest(f"The temporary attachment '{id}' does not exist.")
    call.delete(held)
    return add(call, issue, upload(held.filename, data(held)))
