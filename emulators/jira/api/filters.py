"""Filters."""

from typing import Any
from urllib.parse import quote_plus

from ...core import DESTRUCTIVE, PERMISSION, Call, Unsupported
from ..declaration import REST, api
from ..domain import access, filters, ids, projects, teams, users
from ..domain.filters import Party
from ..errors import BadFields, NotFound
from ..models import Filter, Share, User
from ..paging import Page, bean, narrow, ordered
from ..scopes import READ_WORK, WRITE_WORK
from .formats import Names, link, named, present

_ONE = f"{REST}/filter/{{id}}"

Shares = list[dict[str, Any]] | None


@api.renders(Filter)
def render_filter(call: Call, filter: Filter) -> dict[str, Any]:
    return present(
        self=link(call, f"filter/{filter.id}"),
        id=str(filter.id),
        name=filter.name,
        description=filter.description,
        owner=filter.owner,
        jql=filter.jql,
        viewUrl=f"{call.base_url}/issues/?filter={filter.id}",
        searchUrl=link(call, f"search/jql?jql={quote_plus(filter.jql)}"),
        favourite=access.viewer(call) in filter.fans,
        favouritedCount=len(filter.fans),
        sharePermissions=filter.shares,
        editPermissions=[],
    )


@api.renders(Share)
def render_share(call: Call, share: Share) -> dict[str, Any]:
    user = share.user and {
        name: call.render(share.user)[name] for name in ("self", "accountId", "displayName", "active")
    }
    return present(id=share.id, type=share.type, project=share.project, group=share.group, user=user)


def _party(call: Call, type: str | None, project: str | None, group: str | None, user: str | None) -> Party:
    match type:
        case "authenticated" | "loggedin":
            return None
        case "project":
            return projects.find(call, project or "")
        case "group":
            return teams.find_group(call, group)
        case "user":
            return users.find(call, user)
        case "projectRole":
            raise Unsupported("sharing a filter with a project role")
    raise BadFields(
        shares="Sharing with anyone on the web is disabled." if type == "global" else "The share type is not valid."
    )


def _finish(call: Call, filter: Filter, favourite: bool | None, shares: Shares, editors: Shares) -> Filter:
    if editors:
        raise Unsupported("letting others edit a filter")
    if shares is not None:
        keys = {"project": ("id", "key"), "group": ("groupId", "name"), "user": ("accountId",)}
        given = [
            (named(one, "type"), *(named(one.get(part), *names) for part, names in keys.items())) for one in shares
        ]
        filters.share(call, filter, [_party(call, *one) for one in given])
    return filter if favourite is None else filters.favour(call, filter, on=favourite)


@api.post(f"{REST}/filter", id="createFilter", scope=WRITE_WORK, effect=PERMISSION)
def create_filter(
    call: Call,
    name: str = "",
    jql: str = "",
    description: str | None = None,
    favourite: bool | None = None,
    share_permissions: Shares = None,
    edit_permissions: Shares = None,
    expand: Names = (),
) -> Filter:
    return _finish(
        call, filters.save(call, None, name, jql, description or ""), favourite, share_permissions, edit_permissions
    )


@api.get(_ONE, id="getFilter", scope=READ_WORK)
def get_filter(call: Call, id: str, expand: Names = ()) -> Filter:
    return filters.find(call, id)


@api.put(_ONE, id="updateFilter", scope=WRITE_WORK, effect=PERMISSION)
def update_filter(
    call: Call,
    id: str,
    name: str = "",
    jql: str | None = None,
    description: str | None = None,
    favourite: bool | None = None,
    share_permissions: Shares = None,
    edit_permissions: Shares = None,
    expand: Names = (),
) -> Filter:
    held = filters.find(call, id)
    filters.save(
        call, held, name, held.jql if jql is None else jql, held.description if description is None else description
    )
    return _finish(call, held, favourite, share_permissions, edit_permissions)


@api.delete(_ONE, id="deleteFilter", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_filter(call: Call, id: str) -> Filter:
    return filters.delete(call, filters.find(call, id))


def _listed(call: Call, *, own: bool, favourites: bool) -> list[Filter]:
    user: User = access.caller(call)
    found = call.all(access.filters_of(user).order_by(Filter.name))
    return [one for one in found if (own and one.owner is user) or (favourites and user in one.fans)]


@api.get(f"{REST}/filter/my", id="getMyFilters", scope=READ_WORK)
def list_my_filters(call: Call, include_favourites: bool = False, expand: Names = ()) -> list[Filter]:
    return _listed(call, own=True, favourites=include_favourites)


@api.get(f"{REST}/filter/favourite", id="getFavouriteFilters", scope=READ_WORK)
def list_favourite_filters(call: Call, expand: Names = ()) -> list[Filter]:
    return _listed(call, own=False, favourites=True)


@api.get(f"{REST}/filter/search", id="getFiltersPaginated", scope=READ_WORK)
def search_filters(
    call: Call,
    page: Page,
    filter_name: str = "",
    account_id: str = "",
    project_id: int | None = None,
    id: Names = (),
    order_by: str = "name",
    expand: Names = (),
) -> dict[str, Any]:
    found = narrow(access.filters_of(access.viewer(call)), filter_name, Filter.name)
    if account_id:
        found = found.filter_by(owner_id=account_id)
    if project_id:
        found = found.where(Filter.shares.any(project_id=project_id))
    if id:
        found = found.where(Filter.id.in_([*map(ids.number, id)]))
    wanted = {"self", "id", "name", *expand}
    found = ordered(found, order_by, name=Filter.name, id=Filter.id, description=Filter.description)
    return bean(
        call, found, page, lambda one: {key: part for key, part in render_filter(call, one).items() if key in wanted}
    )


@api.put(f"{_ONE}/favourite", id="setFavouriteForFilter", scope=WRITE_WORK)
def favour_filter(call: Call, id: str, expand: Names = ()) -> Filter:
    return filters.favour(call, filters.find(call, id), on=True)


@api.delete(f"{_ONE}/favourite", id="deleteFavouriteForFilter", scope=WRITE_WORK)
def unfavour_filter(call: Call, id: str, expand: Names = ()) -> Filter:
    return filters.favour(call, filters.find(call, id), on=False)


@api.get(f"{_ONE}/permission", id="getSharePermissions", scope=READ_WORK)
def list_shares(call: Call, id: str) -> list[Share]:
    return filters.find(call, id).shares


@api.post(f"{_ONE}/permission", id="addSharePermission", scope=WRITE_WORK, effect=PERMISSION, status=201)
def add_share(
    call: Call,
    id: str,
    type: str,
    project_id: str | int = "",
    groupname: str = "",
    group_id: str = "",
    account_id: str = "",
) -> list[Share]:
    filter = filters.find(call, id)
    filters.share(
        call, filter, [*filters.parties(filter), _party(call, type, str(project_id), group_id or groupname, account_id)]
    )
    return filter.shares


@api.delete(
    f"{_ONE}/permission/{{permissionId}}", id="deleteSharePermission", scope=WRITE_WORK, effect=PERMISSION, status=204
)
def delete_share(call: Call, id: str, permission_id: str) -> Filter:
    filter = filters.find(call, id)
    rest = [
        party
        for share, party in zip(filter.shares, filters.parties(filter), strict=True)
        if str(share.id) != permission_id
    ]
    if len(rest) == len(filter.shares):
        raise NotFound(f"The share permission with id '{permission_id}' does not exist.")
    filters.share(call, filter, rest)
    return filter
