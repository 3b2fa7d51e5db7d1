"""SSH keys: a user's, and a repository's deploy keys."""

import base64
import struct

from sqlalchemy import Select, select

from ...core import PERMISSION, PUBLISH, WRITE, Call
from ..errors import Invalid, check_length
from ..models import Account, Key, Repository
from . import access, events, removals
from .access import Role

TYPES = ("ssh-rsa", "ssh-ed25519", *(f"ecdsa-sha2-nistp{bits}" for bits in (256, 384, 521)))


def of_user(user: Account) -> Select[Key]:
    return select(Key).filter_by(type="user", user_id=user.id).order_by(Key.id)


def of_repository(call: Call, repository: Repository) -> Select[Key]:
    access.require(call, repository, Role.ADMIN)
    return select(Key).filter_by(repository_id=repository.id).order_by(Key.id)


def add(call: Call, repository: Repository | None, text: str, title: str | None, *, read_only: bool = False) -> Key:
    """Nothing tells who holds the private half, so it counts as letting an outsider in."""
    user = access.caller(call)
    call.effect(WRITE | PERMISSION | PUBLISH, resource=(repository or user).full_name)
    if repository:
        access.require_to_change(call, repository, Role.ADMIN)
    type, blob, comment = [*text.split(maxsplit=2), "", "", ""][:3]
    if not _well_formed(type, blob):
        message = "key is invalid. You must supply a key in OpenSSH public key format"
        raise Invalid("PublicKey", "custom", field="key", message=message)
    if call.first(select(Key).filter_by(key=f"{type} {blob}")):
        raise Invalid("PublicKey", "custom", field="key", message="key is already in use")
    check_length("PublicKey", "title", title or comment, 255)
    key = Key(
        id=call.ids.number("key", 100_000_000, 20_000_000),
        type="deploy" if repository else "user",
        user=user,
        repository=repository,
        title=title or comment.strip(),
        key=f"{type} {blob}",
        read_only=read_only,
        created_at=call.now,
    )
    call.add(key)
    if repository:
        events.emit(call, repository, "deploy_key", {"action": "created", "key": key})
    return key


def delete(call: Call, key: Key) -> None:
    call.effect(WRITE | PERMISSION, resource=(key.repository or key.user).full_name)
    removals.state(call, key)
    if key.repository:
        events.emit(call, key.repository, "deploy_key", {"action": "deleted", "key": key})
    call.delete(key)


def _well_formed(type: str, blob: str) -> bool:
    try:
        raw = base64.b64decode(blob, validate=True)
    except ValueError:
        return False
    return type in TYPES and 40 < len(raw) < 4096 and raw.startswith(struct.pack(">I", len(type)) + type.encode())
