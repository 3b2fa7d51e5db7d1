"""Reading and removing the discounts of customers and subscriptions."""

from typing import Any

from ....core import DESTRUCTIVE, MONEY, Call
from ...declaration import api
from ...domain.billing import discounts, subscriptions
from ...domain.lookup import find
from ...errors import InvalidRequest
from ...models import Customer, Discount
from .subscriptions import get_customer_subscription, get_subscription

_OF_CUSTOMER = "/v1/customers/{customer}/discount"
_NESTED = "/v1/customers/{customer}/subscriptions/{subscription_exposed_id}/discount"
_NESTED_ID = "CustomersCustomerSubscriptionsSubscriptionExposedIdDiscount"


@api.get(_OF_CUSTOMER, id="GetCustomersCustomerDiscount", scope="customers:read")
def get_customer_discount(call: Call, customer: str) -> Discount:
    return _first(call, [find(call, Customer, customer).discount_id or ""], f"customer: '{customer}'")


@api.delete(_OF_CUSTOMER, id="DeleteCustomersCustomerDiscount", scope="customers:write", effect=DESTRUCTIVE)
def delete_customer_discount(call: Call, customer: str) -> dict[str, Any]:
    discounts.take_back(call, find(call, Customer, customer), discount := get_customer_discount(call, customer))
    return _deleted(call, discount)


@api.get(_NESTED, id=f"Get{_NESTED_ID}", scope="subscriptions:read")
def get_subscription_discount(call: Call, customer: str, subscription_exposed_id: str) -> Discount:
    subscription = get_customer_subscription(call, customer, subscription_exposed_id)
    return _first(call, subscription.discounts, f"subscription: '{subscription.id}'")


@api.delete(_NESTED, id=f"Delete{_NESTED_ID}", scope="subscriptions:write", effect=MONEY | DESTRUCTIVE)
def delete_nested_discount(call: Call, customer: str, subscription_exposed_id: str) -> dict[str, Any]:
    return delete_subscription_discount(call, get_customer_subscription(call, customer, subscription_exposed_id).id)


@api.delete(
    "/v1/subscriptions/{subscription_exposed_id}/discount",
    id="DeleteSubscriptionsSubscriptionExposedIdDiscount",
    scope="subscriptions:write",
    effect=MONEY | DESTRUCTIVE,
)
def delete_subscription_discount(call: Call, subscription_exposed_id: str) -> dict[str, Any]:
    subscription = get_subscription(call, subscription_exposed_id)
    discount = _first(call, subscription.discounts, f"subscription: '{subscription.id}'")
    subscriptions.update(call, subscription, discounts=[{"discount": id} for id in subscription.discounts[1:]])
    return _deleted(call, discount)


def _first(call: Call, ids: list[str], owner: str) -> Discount:
    if found := discounts.rows(call, ids[:1]):
        return found[0]
    raise InvalidRequest(f"No active discount for {owner}", status=404, code="resource_missing")


def _deleted(call: Call, discount: Discount) -> dict[str, Any]:
    return {name: value for name, value in call.render(discount).items() if name != "end"} | {"deleted": True}
