"""usergroups.*"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from ...core import DESTRUCTIVE, PERMISSION, WRITE, Bundle, Call, unix
from ..declaration import api, method
from ..domain import access, usergroups
from ..errors import SlackError
from ..models import Member, Usergroup
from .arguments import Words


@api.renders(Usergroup)
def render_usergroup(call: Call, group: Usergroup, seen: Container[str] = ()) -> dict[str, Any]:
    """Of its private channels, only those that are `seen`."""
    updated, public = unix(group.updated), [one.id for one in group.channels if not one.is_private]
    private = [one.id for one in group.channels if one.is_private and one.id in seen]
    return {
        "id": group.id,
        "team_id": access.own_app(call).team_id,
        "is_usergroup": True,
        "is_subteam": True,
        "name": group.name,
        "description": group.description,
        "handle": group.handle,
        "is_external": False,
        "date_create": unix(group.created),
        "date_update": updated,
        "date_delete": updated if group.is_disabled else 0,
        "auto_provision": False,
        "enterprise_subteam_id": "",
        "created_by": group.creator_id,
        "updated_by": group.editor_id,
        **({"deleted_by": group.editor_id} if group.is_disabled else {}),
        "prefs": {"channels": public, "groups": private},
        "users": [user.id for user in group.users],
        "user_count": len(group.users),
        "channel_count": len(public + private),
    }


@dataclass
class About(Bundle):
    handle: str | None = None
    description: str | None = None
    channels: Words | None = None


@dataclass
class Showing(Bundle):
    include_count: bool = False
    team_id: str | None = None

    def all(self, call: Call, groups: Sequence[Usergroup], *, users: bool) -> list[dict[str, Any]]:
        seen = set(call.all(select(Member.channel_id).filter_by(user=access.caller(call))))
        hidden = [name for name, shown in (("users", users), ("user_count", self.include_count)) if not shown]
        rendered = (render_usergroup(call, group, seen) for group in groups)
        return [{name: value for name, value in one.items() if name not in hidden} for one in rendered]

    def one(self, call: Call, group: Usergroup) -> dict[str, Any]:
        return {"usergroup": self.all(call, [group], users=True)[0]}


@method("usergroups.list", scope="usergroups:read", json=False)
def list_usergroups(
    call: Call, showing: Showing, include_disabled: bool = False, include_users: bool = False
) -> dict[str, Any]:
    query = select(Usergroup).options(selectinload(Usergroup.users), selectinload(Usergroup.channels))
    query = query if include_disabled else query.filter_by(is_disabled=False)
    groups = [] if access.caller(call).is_confined else call.all(query.order_by(Usergroup.name))
    return {"usergroups": showing.all(call, groups, users=include_users)}


@method("usergroups.create", scope="usergroups:write", effect=WRITE, kind="usergroups")
def create_usergroup(call: Call, name: str, about: About, showing: Showing) -> dict[str, Any]:
    return showing.one(call, usergroups.create(call, access.caller(call), name, **vars(about)))


@method("usergroups.update", scope="usergroups:write", effect=PERMISSION, kind="usergroups")
def update_usergroup(
    call: Call, usergroup: str, about: About, showing: Showing, name: str | None = None
) -> dict[str, Any]:
    user = access.caller(call)
    usergroups.update(call, user, group := usergroups.find(call, user, usergroup), name or None, **vars(about))
    return showing.one(call, group)


@method("usergroups.disable", scope="usergroups:write", effect=DESTRUCTIVE, kind="usergroups")
def disable_usergroup(call: Call, usergroup: str, showing: Showing) -> dict[str, Any]:
    user = access.caller(call)
    usergroups.set_disabled(call, user, group := usergroups.find(call, user, usergroup), True)
    return showing.one(call, group)


@method("usergroups.enable", scope="usergroups:write", effect=WRITE, kind="usergroups")
def enable_usergroup(call: Call, usergroup: str, showing: Showing) -> dict[str, Any]:
    user = access.caller(call)
    usergroups.set_disabled(call, user, group := usergroups.find(call, user, usergroup), False)
    return showing.one(call, group)


@method("usergroups.users.list", scope="usergroups:read", json=False)
def list_members(
    call: Call, usergroup: str, include_disabled: bool = False, team_id: str | None = None
) -> dict[str, Any]:
    group = usergroups.find(call, access.caller(call), usergroup)
    if group.is_disabled and not include_disabled:
        raise SlackError("no_such_subteam")
    return {"users": [user.id for user in group.users]}


@method("usergroups.users.update", scope="usergroups:write", effect=PERMISSION, kind="usergroups")
def set_members(call: Call, usergroup: str, users: Words, showing: Showing) -> dict[str, Any]:
    user = access.caller(call)
    usergroups.set_users(call, user, group := usergroups.find(call, user, usergroup), users)
    return showing.one(call, group)
