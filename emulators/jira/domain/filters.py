"""Saved searches."""

from collections.abc import Sequence

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, WRITE, Call, assign
from ..errors import BadFields, BadRequest, Forbidden
from ..models import Board, Filter, Group, Project, Share, User
from . import access, ids, jql

Party = Project | Group | User | None
"""Whom a filter is shared with. None is everybody who is logged in."""


def find(call: Call, id: object) -> Filter:
    if (found := call.first(access.filters_of(access.viewer(call)).filter_by(id=ids.number(id)))) is None:
        raise BadRequest(
            "The selected filter is not available to you, perhaps it has been deleted or had its permissions changed."
        )
    return found


def save(call: Call, held: Filter | None, name: str, query: str, description: str = "") -> Filter:
    call.effect(WRITE, resource=held.name if held else name)
    if (user := access.caller(call)).outsider:
        raise Forbidden("You do not have permission to save filters.")
    if held:
        _require_owner(call, held)
    if not name.strip() or len(name) > 255:
        raise BadFields(filterName="You must specify a name to save this filter as.")
    if call.first(select(Filter).filter_by(owner_id=user.id, name=name)) not in (None, held):
        raise BadFields(filterName="Filter with same name already exists.")
    filter = held or Filter(id=ids.draw(call, "filter"), owner=user)
    assign(filter, name=name, jql=query, description=description)
    jql.compile(call, query, user)  # After the change, so that a filter that names itself is caught.
    return call.add(filter)


def parties(filter: Filter) -> list[Party]:
    return [share.project or share.group or share.user for share in filter.shares]


def share(call: Call, filter: Filter, wanted: Sequence[Party]) -> None:
    """With just these."""
    held = parties(filter)
    if set(held) != set(wanted):
        call.effect(WRITE | PERMISSION, resource=filter.name)
        _require_owner(call, filter)
        added = [_share(call, party) for party in dict.fromkeys(wanted) if party not in held]
        filter.shares = [one for one, party in zip(filter.shares, held, strict=True) if party in wanted] + added


def _share(call: Call, party: Party) -> Share:
    kind = type(party).__name__.lower() if party else "loggedin"
    return Share(id=ids.draw(call, "share"), type=kind, **({kind: party} if party else {}))


def favour(call: Call, filter: Filter, *, on: bool) -> Filter:
    call.effect(WRITE, resource=filter.name)
    user = access.caller(call)
    filter.fans = [one for one in filter.fans if one is not user] + [user] * on
    return filter


def delete(call: Call, filter: Filter) -> Filter:
    call.effect(WRITE | DESTRUCTIVE, resource=filter.name)
    if access.caller(call).role != "owner":
        _require_owner(call, filter)
    if board := call.first(select(Board).filter_by(filter_id=filter.id)):
        raise BadRequest(f"The filter is used by the board '{board.name}'.")
    call.delete(filter)
    return filter


def _require_owner(call: Call, filter: Filter) -> None:
    if access.caller(call) is not filter.owner:
        raise BadRequest("You may only create, modify or delete filters that you own.")
