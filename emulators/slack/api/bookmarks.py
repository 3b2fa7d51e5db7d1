"""bookmarks.*"""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from ...core import DESTRUCTIVE, PUBLISH, Call, unix
from ..declaration import api, method
from ..domain import access, bookmarks
from ..errors import SlackError
from ..models import Bookmark


@api.renders(Bookmark)
def render_bookmark(call: Call, bookmark: Bookmark) -> dict[str, Any]:
    return {
        "id": bookmark.id,
        "channel_id": bookmark.channel_id,
        "title": bookmark.title,
        "link": bookmark.link,
        "emoji": bookmark.emoji or "",
        "type": "link",
        "date_created": unix(bookmark.created),
        "date_updated": unix(bookmark.updated) if bookmark.updated else 0,
        "rank": f"{bookmark.rank:04}",
        "last_updated_by_user_id": bookmark.editor_id,
        "last_updated_by_team_id": bookmark.editor.team_id,
    }


@method("bookmarks.add", scope="bookmarks:write", effect=PUBLISH, kind="bookmarks")
def add_bookmark(
    call: Call, channel_id: str, title: str, type: str, link: str | None = None, emoji: str | None = None
) -> dict[str, Any]:
    seat = access.seat(call, channel_id)
    if type != "link":
        raise SlackError("invalid_bookmark_type")
    return {"bookmark": bookmarks.add(call, seat, title, link, emoji)}


@method("bookmarks.edit", scope="bookmarks:write", effect=PUBLISH, kind="bookmarks")
def edit_bookmark(
    call: Call,
    channel_id: str,
    bookmark_id: str,
    title: str | None = None,
    link: str | None = None,
    emoji: str | None = None,
) -> dict[str, Any]:
    return {"bookmark": bookmarks.edit(call, access.seat(call, channel_id), bookmark_id, title, link, emoji)}


@method("bookmarks.remove", scope="bookmarks:write", effect=DESTRUCTIVE, kind="bookmarks")
def remove_bookmark(call: Call, channel_id: str, bookmark_id: str) -> None:
    bookmarks.remove(call, access.seat(call, channel_id), bookmark_id)


@method("bookmarks.list", scope="bookmarks:read")
def list_bookmarks(call: Call, channel_id: str) -> dict[str, Any]:
    access.seat(call, channel_id).require_reader("no_permission")
    query = select(Bookmark).filter_by(channel_id=channel_id).options(joinedload(Bookmark.editor))
    return {"bookmarks": call.all(query.order_by(Bookmark.rank))}
