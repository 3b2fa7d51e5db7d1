"""The roundabout ways of moving money, each of which states its amount and shows in a diff."""

from collections import Counter

import pytest

from tests.emulators.journal import effects, last_write
from tests.support import evidence

pytestmark = evidence("guess")


@pytest.fixture
def paid(yard):
    """What the last write stated, by recipient."""

    def paid():
        sums = Counter()
        for effect in last_write(yard)["effects"]:
            if effect["effect"] == "MONEY":
                sums[effect["recipient"]] += effect["amount"]
        return sums

    return paid


def metered(stripe, shop, **more):
    meter = {"display_name": "SMS", "event_name": "sms", "default_aggregation": {"formula": "sum"}}
    recurring = {"interval": "month", "usage_type": "metered", "meter": stripe.billing.meters.create(meter).id}
    subscription = shop.subscribe(items=[{"price": shop.price(5, recurring=recurring)}], **more)
    stripe.billing.meter_events.create(
        {"event_name": "sms", "payload": {"stripe_customer_id": shop.customer, "value": "400"}}
    )
    return subscription


def test_what_the_clock_will_pass_on_is_stated_for_its_destination(stripe, shop, seller, paid):
    half = {"transfer_data": {"destination": seller, "amount_percent": 50}}
    subscription = shop.subscribe(**half)
    schedule = stripe.subscription_schedules.create({"from_subscription": subscription.id})
    now = {"start_date": shop.now, "items": [{"price": subscription["items"].data[0].price.id}]}
    stripe.subscription_schedules.update(schedule.id, {"phases": [now, {"items": [{"price": shop.price(9000)}]}]})
    assert paid()[seller] == 3000
    metered(stripe, shop, **half)
    assert paid()[seller] == 1000
    stripe.invoice_items.create({"customer": shop.customer, "amount": 80000})
    assert paid()[seller] == 40000


def test_a_new_destination_gets_the_items_that_were_waiting_too(stripe, shop, seller, paid):
    subscription = shop.subscribe()
    stripe.invoice_items.create({"customer": shop.customer, "amount": 80000})
    stripe.subscriptions.update(subscription.id, {"transfer_data": {"destination": seller}})
    assert paid()[seller] == 83000


def test_a_destination_is_stated_once_also_if_a_seed_set_it(yard, connect, paid):
    yard.seed("""stripe:
      accounts: [{id: acct_theirs}]
      payments:
        - {id: pi_held, amount: 5000, status: requires_capture, destination: acct_theirs, application_fee_amount: 500}
    """)
    intents = connect(yard.env["STRIPE_API_KEY"]).payment_intents
    intents.update("pi_held", {"description": "Mugs"})
    assert not paid()
    intents.capture("pi_held")
    assert paid()["acct_theirs"] == 4500
    terms = {"amount": 900, "currency": "usd", "payment_method_types": ["card"], "payment_method": "pm_card_visa"}
    intents.create(terms | {"confirm": True, "transfer_data": {"destination": "acct_theirs"}})
    assert paid()["acct_theirs"] == 900


def test_what_is_not_captured_is_released(stripe, shop, pay, paid):
    hold = pay(5000, shop.card, customer=shop.customer, capture_method="manual")
    stripe.payment_intents.capture(hold.id, {"amount_to_capture": 50})
    assert paid()[shop.customer] == 4950


def test_an_old_payment_that_settles_an_invoice_is_a_credit(stripe, shop, pay):
    earlier = pay(2000, shop.card, customer=shop.customer)
    assert stripe.invoices.attach_payment(shop.open(2000).id, {"payment_intent": earlier.id}).status == "paid"
    assert shop.stated == [-2000]


def test_usage_that_is_never_billed_is_a_credit(stripe, shop):
    stripe.subscriptions.cancel(metered(stripe, shop).id)
    assert shop.stated == [-2000]


def test_a_tax_changes_what_a_period_costs(stripe, shop):
    subscription = shop.subscribe()
    rate = stripe.tax_rates.create({"display_name": "VAT", "percentage": 20, "inclusive": False}).id
    stripe.subscriptions.update(subscription.id, {"default_tax_rates": [rate]})
    assert shop.stated == [600]
    stripe.customers.update(shop.customer, {"tax_exempt": "exempt"})
    assert shop.stated == [-600]


def test_reordering_or_dropping_a_discount_is_a_change(yard, stripe, shop, changed):
    coupons = shop.coupon(percent_off=50, duration="forever") + shop.coupon(amount_off=500, currency="usd")
    subscription = shop.subscribe(discounts=coupons, trial_period_days=5)
    draft = stripe.invoices.create({"customer": shop.customer, "subscription": subscription.id})
    first, second = ({"discount": id} for id in draft.discounts)
    stripe.invoices.update(draft.id, {"discounts": [first]})
    assert changed() == ["changed discounts"]
    stripe.subscriptions.update(subscription.id, {"discounts": [second, first]})
    assert changed() == ["changed discounts"] * 2
    stripe.subscriptions.update(subscription.id, {"discounts": ""})
    assert "DESTRUCTIVE" in effects(yard)


def test_many_lines_are_one_edit(stripe, shop):
    draft = shop.draft(*[100] * 3, auto_advance=True)
    assert (draft.total, shop.stated) == (300, [300])
