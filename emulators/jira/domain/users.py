"""Accounts, and the search for them."""

import re

from sqlalchemy import Select, false, or_, select

from ...core import Call
from ..models import User
from . import access


def create(call: Call, handle: str, name: str, email: str, role: str) -> User:
    id = call.ids.text("account", "712020:{8x}-{4x}-4{3x}-a{3x}-{12x}")
    return call.add(User(id=id, handle=handle, name=name, email=email, role=role))


def may_browse(call: Call) -> bool:
    user = access.caller(call)
    return user is not None and user.role != "outsider"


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
