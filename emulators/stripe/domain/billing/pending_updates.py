"""Changes to a subscription that take effect only once their invoice is paid."""

from collections.abc import Mapping, Sequence
from typing import Any

from ....core import Call, unix
from ...errors import InvalidRequest
from ...models import Invoice, Price, Subscription
from ...stamps import moment, stamp
from .. import timing
from . import collection, cycles

_TIMES = (
    *("billing_cycle_anchor", "current_period_start", "current_period_end", "billed_until", "metered_from"),
    *("trial_start", "trial_end"),
)
_OF_ITEMS = {"id", "price", "plan", "price_data", "quantity", "deleted"}


def check(subscription: Subscription, items: Sequence[Mapping[str, Any]], values: Mapping[str, Any]) -> None:
    if others := {*values, *(name for spec in items for name in spec.keys() - _OF_ITEMS)} - {"metadata"}:
        raise InvalidRequest(
            "When `payment_behavior` is set to `pending_if_incomplete`, you can only pass supported params."
            f" `{min(others)}` is not supported.",
            param=min(others),
        )
    if subscription.collection_method == "send_invoice":
        raise InvalidRequest("Pending updates need the collection method `charge_automatically`.")


def snapshot(subscription: Subscription) -> dict[str, Any]:
    items = {
        item.id: {"price": item.price.id, "quantity": item.quantity, "billed": item.billed}
        for item in subscription.items
    }
    times = {name: stamp(getattr(subscription, name)) for name in _TIMES}
    return times | {"status": subscription.status, "items": items}


def hold(call: Call, subscription: Subscription, before: Mapping[str, Any], invoice: Invoice) -> None:
    wanted = snapshot(subscription)
    _restore(call, subscription, before)
    expires = min(timing.now(call, subscription.customer) + cycles.PATIENCE, subscription.current_period_end)
    subscription.pending_update = wanted | {"invoice": invoice.id, "expires_at": unix(expires)}


def waits_for(subscription: Subscription, invoice: Invoice) -> bool:
    return (subscription.pending_update or {}).get("invoice") == invoice.id


def apply(call: Call, subscription: Subscription) -> None:
    assert subscription.pending_update is not None
    _restore(call, subscription, subscription.pending_update)
    subscription.pending_update = None


def discard(call: Call, subscription: Subscription) -> None:
    invoice = call.get(Invoice, (subscription.pending_update or {}).get("invoice"))
    subscription.pending_update = None
    if invoice and invoice.status in collection.UNPAID:
        collection.close(call, invoice, "void")


def _restore(call: Call, subscription: Subscription, state: Mapping[str, Any]) -> None:
    subscription.status = state["status"]
    for name in _TIMES:
        setattr(subscription, name, state[name] and moment(state[name]))
    for item in subscription.all_items:
        item.deleted = item.id not in state["items"]
        if (kept := state["items"].get(item.id)) and (price := call.get(Price, kept["price"])):
            item.price, item.quantity, item.billed = price, kept["quantity"], kept["billed"]
