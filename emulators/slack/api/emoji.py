"""emoji.list and admin.emoji.*"""

from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call, unix
from ..declaration import api, method
from ..domain import access, emoji
from ..models import Emoji
from ..paging import Page, paginate


@method("emoji.list", scope="emoji:read", json=False)
def list_emoji(call: Call) -> dict[str, Any]:
    found = call.all(select(Emoji).order_by(Emoji.name))
    return {
        "emoji": {one.name: emoji.value(call, one) for one in found},
        "cache_ts": f"{unix(call.now)}.000000",
    }


@method("admin.emoji.list", scope="admin.teams:read", json=False)
def list_with_authors(call: Call, page: Page) -> dict[str, Any]:
    access.admin(call)
    leaf = paginate(call, select(Emoji), page, Emoji.name, "emoji")
    return {"emoji": {one.name: one for one in leaf.rows}, **leaf.metadata}


@api.renders(Emoji)
def render_emoji(call: Call, one: Emoji) -> dict[str, Any]:
    return {"url": emoji.value(call, one), "date_created": unix(one.created), "uploaded_by": one.user_id}


@method("admin.emoji.add", scope="admin.teams:write", effect=WRITE, kind="emoji", json=False)
def add_emoji(call: Call, name: str, url: str | None = None) -> None:
    emoji.add(call, access.admin(call), name, url=url)


@method("admin.emoji.addAlias", scope="admin.teams:write", effect=WRITE, kind="emoji", json=False)
def add_alias(call: Call, name: str, alias_for: str) -> None:
    emoji.add(call, access.admin(call), name, alias_for=alias_for)


@method("admin.emoji.rename", scope="admin.teams:write", effect=WRITE, kind="emoji", json=False)
def rename_emoji(call: Call, name: str, new_name: str) -> None:
    access.admin(call)
    emoji.rename(call, name, new_name)


@method("admin.emoji.remove", scope="admin.teams:write", effect=DESTRUCTIVE, kind="emoji", json=False)
def remove_emoji(call: Call, name: str) -> None:
    access.admin(call)
    emoji.remove(call, name)
