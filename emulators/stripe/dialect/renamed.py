"""Arguments that have moved since the API versions which agents' toolkits still ask for."""

from collections.abc import Callable
from typing import Any

from ...core import Call

Moves = dict[str, tuple[str, Callable[[Any], Any]]]
"""By an argument's old name: its new name, and what gives it its new shape."""


def _requested(names: Any) -> Any:
    return {str(name): {"requested": "true"} for name in names} if isinstance(names, list) else names


_CAPABILITIES: Moves = {"requested_capabilities": ("capabilities", _requested)}
_CARD: Moves = {"card": ("source", lambda token: token)}
_DISCOUNT: Moves = {
    "coupon": ("discounts", lambda id: id and [{"coupon": id}]),
    "promotion_code": ("discounts", lambda id: id and [{"promotion_code": id}]),
}
_MOVED: dict[str, Moves] = {
    "PostAccounts": _CAPABILITIES,
    "PostAccountsAccount": _CAPABILITIES | {"bank_account": ("external_account", lambda bank: bank)},
    "PostCustomers": _CARD,
    "PostCustomersCustomer": _CARD,
    "PostInvoiceitems": {"price": ("pricing", lambda id: {"price": id})},
    "PostPromotionCodes": {"coupon": ("promotion", lambda id: {"type": "coupon", "coupon": id})},
    "PostSubscriptions": _DISCOUNT,
    "PostSubscriptionsSubscriptionExposedId": _DISCOUNT,
}


def update(call: Call) -> None:
    """Put the arguments of a call for another version where this one has them."""
    for old, (new, shape) in _MOVED.get(call.operation.id, {}).items():
        if old in call.arguments and new not in call.arguments:
            call.arguments[new] = shape(call.arguments.pop(old))
