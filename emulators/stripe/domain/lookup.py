"""Finding the object that a request names."""

from typing import TypeVar, overload

from ...core import Call, Unset
from .. import scopes
from ..errors import InvalidRequest, no_such
from ..models import Account, Resource

R = TypeVar("R", bound=Resource)


def get(call: Call, model: type[R], id: str | None) -> R | None:
    """The object with this id, if it is the acting account's."""
    row = call.get(model, id)
    return row if row and row.tenant == call.tenant else None


def _found(call: Call, model: type[R], id: str, param: str, status: int) -> R:
    row = get(call, model, id)
    if row is None or getattr(row, "deleted", False):
        raise no_such(model.noun, id, param, status=status)
    return row


def find(call: Call, model: type[R], id: str, param: str = "id") -> R:
    """The object that the path names."""
    return _found(call, model, id, param, 404)


def find_under(call: Call, model: type[R], id: str, **parent: str) -> R:
    """The object that the path names, which must belong to the one before it in the path."""
    row = find(call, model, id)
    if any(getattr(row, column) != value for column, value in parent.items()):
        raise no_such(model.noun, id, "id", status=404)
    return row


@overload
def named(call: Call, model: type[R], id: str, param: str) -> R: ...
@overload
def named(call: Call, model: type[R], id: str | Unset | None, param: str) -> R | None: ...
def named(call: Call, model: type[R], id: str | Unset | None, param: str) -> R | None:
    """The object that an argument names, if it was sent. Here a wrong id is a bad request, not a missing page."""
    return _found(call, model, id, param, 400) if isinstance(id, str) else None


def check_exists(call: Call, model: type[Resource], id: str | Unset, param: str) -> None:
    """Refuse a list's filter that names nothing. A deleted customer's payments can still be listed."""
    if id and get(call, model, id) is None:
        raise no_such(model.noun, id, param)


def reachable_account(call: Call, id: str) -> Account:
    """The company's account, or one that is connected to it. A connected account reaches only itself."""
    account = call.get(Account, id)
    if account is None or account.deleted or call.tenant not in (None, id):
        raise InvalidRequest(
            f"The provided key '{scopes.redacted(call.secret or '')}' does not have access to account '{id[:100]}' (or"
            " that account does not exist). Application access may have been revoked.",
            status=403,
            code="account_invalid",
        )
    return account
