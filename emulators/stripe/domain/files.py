"""Uploads, and public links to them."""

from datetime import UTC, datetime
from typing import Any

from ...core import PUBLISH, WRITE, Call
from ..errors import InvalidRequest, no_such
from ..models import File, FileLink
from . import events
from .fields import amend

MEDIA_TYPES = {
    "csv": "text/csv",
    "gif": "image/gif",
    "jpg": "image/jpeg",
    "pdf": "application/pdf",
    "png": "image/png",
}

_SIGNATURES = {b"%PDF-": "pdf", b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"GIF8": "gif"}
_DOCUMENTS, _PICTURES = ("jpg", "pdf", "png"), ("gif", "jpg", "png")
PURPOSES = {
    **dict.fromkeys(("account_requirement", "additional_verification", "identity_document"), _DOCUMENTS),
    **dict.fromkeys(("business_icon", "business_logo", "customer_signature"), _PICTURES),
    "dispute_evidence": _DOCUMENTS,
    "pci_document": ("pdf",),
    "tax_document_user_upload": ("csv", *_DOCUMENTS),
}
"""With the types of file that each takes."""
_NEVER = datetime.max.replace(tzinfo=UTC)
_UNLINKABLE = ("account_requirement", "additional_verification", "identity_document")


def upload(call: Call, purpose: str, filename: str | None, content: bytes) -> File:
    """Stripe goes by a file's first bytes, whatever it is called."""
    id = call.ids.text("file", "file_1{23}")
    call.effect(WRITE, resource=id)
    if purpose not in PURPOSES:
        raise InvalidRequest(f"Invalid purpose: must be one of {', '.join(sorted(PURPOSES))}", param="purpose")
    type = next((type for start, type in _SIGNATURES.items() if content.startswith(start)), "csv")
    if type not in PURPOSES[purpose] or not content:
        accepted = ", ".join(MEDIA_TYPES[type] for type in PURPOSES[purpose])
        raise InvalidRequest(
            "We don't currently support that file type. Try uploading a file with one of the following mimetypes:"
            f" {accepted}",
            param="file",
        )
    file = File(id=id, created=call.now, purpose=purpose, filename=filename, type=type, size=len(content))
    file.content, file.text = content, content.decode(errors="ignore").replace("\0", "")
    events.emit(call, "file.created", call.add(file))
    return file


def for_account(call: Call, id: str, param: str) -> File:
    """A file that the acting account may use: its own, or the company's."""
    file = call.get(File, id)
    if file is None or file.tenant not in (None, call.tenant):
        raise no_such(File.noun, id, param)
    return file


def link(call: Call, file: File, **values: Any) -> FileLink:
    call.effect(WRITE | PUBLISH, resource=file.id)
    if file.purpose in _UNLINKABLE:
        raise InvalidRequest(f"A file with the purpose {file.purpose} cannot be linked to.", param="file")
    link = FileLink(id=call.ids.text("file_link", "link_1{23}"), created=call.now, file=file)
    _set(call, link, **values)
    file.shared = True
    return call.add(link)


def update_link(call: Call, link: FileLink, **values: Any) -> FileLink:
    call.effect(WRITE, resource=link.id)
    if link.expires_at and (values.get("expires_at", link.expires_at) or _NEVER) > link.expires_at:
        call.effect(PUBLISH, resource=link.file_id)
    if link.expired(call.now):
        raise InvalidRequest("You cannot update a file link that has expired.")
    _set(call, link, **values)
    return link


def _set(call: Call, link: FileLink, **values: Any) -> None:
    if (values.get("expires_at") or call.now) < call.now:
        raise InvalidRequest("Invalid timestamp: must be in the future.", param="expires_at")
    amend(link, **values)
