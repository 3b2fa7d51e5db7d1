"""Accounts, and the search for them."""

import re
from collections.abc import Sequence

from sqlalchemy import Select, false, func, or_, select

from ...core import Call
from ..errors import Forbidden, found
from ..models import Group, User
from . import access, ids


def create(call: Call, handle: str, name: str, email: str, role: str) -> User:
    id = call.ids.text("account", f"712020:{ids.UUID}")
    return call.add(User(id=id, handle=handle, name=name, email=email, role=role))


def may_browse(call: Call) -> bool:
    user = access.viewer(call)
    return user is not None and not user.outsider


def search(call: Call, query: str | None = None, account_id: str | None = None) -> Select[User]:
    """Those whose address, or a word of whose name, begins with `query`. Who may not browse users finds none."""
    found = select(User).order_by(User.name, User.id)
    if query:
        start = re.escape(query.strip())
        by_name, by_email = User.name.regexp_match(rf"(?i)(?<!\w){start}"), User.email.regexp_match(f"(?i)^{start}")
        found = found.where(or_(by_name, by_email, User.id == query))
    if account_id:
        found = found.filter_by(id=account_id)
    return found if may_browse(call) else found.where(false())


def find(call: Call, account_id: str | None) -> User:
    return found(call.get(User, account_id), "Specified user does not exist or you do not have required permissions")


def require_browsing(call: Call) -> None:
    if not may_browse(call):
        raise Forbidden("You do not have the permission to browse users.")


def look_up_group(call: Call, id_or_name: str) -> Group | None:
    return call.first(
        select(Group).where(or_(Group.id == id_or_name, func.lower(Group.name) == func.lower(id_or_name)))
    )


def groups(call: Call, user: User) -> Sequence[Group]:
    return call.all(select(Group).where(Group.id.in_(access.groups_of(user))).order_by(Group.name))
