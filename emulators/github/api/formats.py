"""How GitHub writes columns, addresses and node ids."""

import struct
from base64 import urlsafe_b64encode
from typing import Any

from ...core import Call
from ..models import Repository
from ..models.base import Reactable
from ..times import stamp

SITE = "https://github.com"
_NO_REACTIONS = dict.fromkeys(("total_count", "+1", "-1", "laugh", "hooray", "confused", "heart", "rocket", "eyes"), 0)


def stamps(row: object, names: str = "created_at updated_at") -> dict[str, Any]:
    return {name: stamp(getattr(row, name)) for name in names.split()}


def columns(row: object, names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names.split()}


def rollup(subject: Reactable, url: str) -> dict[str, Any]:
    """The counts of the reactions to what is at `url`."""
    return {"url": f"{url}/reactions", **_NO_REACTIONS, **(subject.reaction_counts or {})}


def urls(call: Call, repository: Repository) -> tuple[str, str]:
    """A repository's address in the API, and on the site."""
    name = repository.full_name
    return f"{call.base_url}/repos/{name}", f"{SITE}/{name}"


def node_id(prefix: str, *parts: int | str) -> str:
    """The global id of GraphQL: a MessagePack array of a zero and the ids that lead to the object."""
    packed = bytes((0x91 + len(parts), 0))
    for part in parts:
        if isinstance(part, str):
            packed += struct.pack(">BH", 0xDA, len(part.encode())) + part.encode()
        else:
            packed += struct.pack(">BI", 0xCE, part) if part < 2**32 else struct.pack(">BQ", 0xCF, part)
    return f"{prefix}_{urlsafe_b64encode(packed).decode().rstrip('=')}"
