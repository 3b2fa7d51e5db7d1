"""Groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from sqlalchemy import false, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Answer, Bundle, Call
from ..declaration import REST, api
from ..domain import access, teams, users
from ..models import Group, User
from ..paging import Page, bean, narrow, paginate
from ..scopes import CONFIGURE, READ_USER
from .formats import Names, link
from .users import refuse_names

_GROUP = f"{REST}/group"


@dataclass
class Named(Bundle):
    groupname: str | None = None
    group_id: str | None = None

    def find(self, call: Call) -> Group:
        access.caller(call)
        users.require_browsing(call)
        return teams.find_group(call, self.group_id or self.groupname)


@api.renders(Group)
def render_group(call: Call, group: Group) -> dict[str, Any]:
    return {"name": group.name, "groupId": group.id, "self": link(call, f"group?groupId={group.id}")}


def _in_full(call: Call, group: Group, expand: Names = ()) -> dict[str, Any]:
    shown = group.members[:50] if any(name.startswith("users") for name in expand) else []
    members = {
        "size": len(group.members),
        "items": shown,
        "max-results": 50,
        "start-index": 0,
        "end-index": max(len(shown) - 1, 0),
    }
    return render_group(call, group) | {"users": members, "expand": "users"}


@api.get(_GROUP, id="getGroup", scope=READ_USER)
def get_group(call: Call, named: Named, expand: Names = ()) -> dict[str, Any]:
    return _in_full(call, named.find(call), expand)


@api.get(f"{_GROUP}/member", id="getUsersFromGroup", scope=READ_USER)
def list_members(call: Call, named: Named, page: Page, include_inactive_users: bool = False) -> dict[str, Any]:
    """Every account here is active."""
    return bean(
        call,
        select(User).join_from(Group, Group.members).where(Group.id == named.find(call).id).order_by(User.name),
        page,
    )


@api.get(f"{_GROUP}/bulk", id="bulkGetGroups", scope=READ_USER)
def list_groups(call: Call, page: Page, group_id: Names = (), group_name: Names = ()) -> dict[str, Any]:
    users.require_browsing(call)
    found = select(Group).order_by(Group.name)
    if group_id or group_name:
        found = found.where(Group.id.in_(group_id) | Group.name.in_(group_name))
    return bean(call, found, page, lambda group: {"name": group.name, "groupId": group.id})


@api.get(f"{REST}/groups/picker", id="findGroups", scope=READ_USER)
def find_groups(call: Call, page: Page, query: str = "", exclude: Names = (), exclude_id: Names = ()) -> dict[str, Any]:
    found = narrow(select(Group), query, Group.name).where(Group.name.not_in(exclude), Group.id.not_in(exclude_id))
    result = paginate(
        call, (found if users.may_browse(call) else found.where(false())).order_by(Group.name), page, page.size()
    )
    groups = [{"name": one.name, "html": escape(one.name), "labels": [], "groupId": one.id} for one in result["values"]]
    return {
        "header": f"Showing {len(groups)} of {result['total']} matching groups",
        "total": result["total"],
        "groups": groups,
    }


@api.get(f"{REST}/user/groups", id="getUserGroups", scope=READ_USER)
def list_groups_of_user(
    call: Call, account_id: str, username: str | None = None, key: str | None = None
) -> Sequence[Group]:
    refuse_names(username=username, key=key)
    users.require_browsing(call)
    return users.groups(call, users.find(call, account_id))


@api.post(_GROUP, id="createGroup", scope=CONFIGURE, status=201)
def create_group(call: Call, name: str = "") -> dict[str, Any]:
    return _in_full(call, teams.create_group(call, name))


@api.delete(_GROUP, id="removeGroup", scope=CONFIGURE, effect=DESTRUCTIVE | PERMISSION | PUBLISH)
def delete_group(call: Call, named: Named, swap_group: str = "", swap_group_id: str = "") -> Answer:
    heir = swap_group_id or swap_group
    teams.delete_group(call, named.find(call), teams.find_group(call, heir) if heir else None)
    return Answer(None)


@api.post(f"{_GROUP}/user", id="addUserToGroup", scope=CONFIGURE, effect=PERMISSION | PUBLISH, status=201)
def add_member(call: Call, named: Named, account_id: str = "", name: str | None = None) -> dict[str, Any]:
    refuse_names(name=name)
    return _in_full(call, teams.set_member(call, named.find(call), users.find(call, account_id), on=True))


@api.delete(f"{_GROUP}/user", id="removeUserFromGroup", scope=CONFIGURE, effect=PERMISSION)
def remove_member(call: Call, named: Named, account_id: str = "", username: str | None = None) -> Answer:
    refuse_names(username=username)
    teams.set_member(call, named.find(call), users.find(call, account_id), on=False)
    return Answer(None)
