from datetime import UTC, datetime

import pytest

from tests.emulators.stripe.billing.conftest import Shop
from tests.emulators.stripe.support import refusal
from tests.support import evidence

pytestmark = evidence("spec")

DAY = 86400


def test_the_worlds_clock_renews_and_collects_an_hour_later(yard, stripe, shop):
    order = {"customer": yard.ref("st_harbor"), "items": [{"price": shop.price(3000, "week")}]}
    paths = ["latest_invoice.confirmation_secret", "items.data.price.product", "plan.product"]
    subscription = stripe.subscriptions.create(order | {"expand": paths})
    assert subscription.status == "active" and subscription["items"].data[0].price.product.name == "Studio"
    assert subscription.latest_invoice.confirmation_secret.client_secret.startswith("pi_")
    assert subscription.plan.product.name == "Studio" and subscription["items"].data[0].plan.amount == 3000
    statuses = []
    for span in ({"days": 7}, {"hours": 1}):
        yard.advance(**span)
        statuses.append(stripe.invoices.list({"subscription": subscription.id}).data[0].status)
    assert statuses == ["draft", "paid"]
    assert [one.id for one in stripe.subscriptions.list({"price": order["items"][0]["price"]})] == [subscription.id]


def test_the_31st_comes_back_after_a_short_month(shop):
    shop.wait(60)
    shop.subscribe()
    shop.wait(60)
    shop.wait(2)
    days = [datetime.fromtimestamp(invoice.lines.data[0].period.end, UTC).day for invoice in shop.invoices]
    assert days == [30, 31, 31]


def test_an_upgrade_is_prorated_as_its_preview_said(yard, stripe, shop):
    subscription = shop.subscribe(1000)
    shop.wait(15)
    items = [{"id": subscription["items"].data[0].id, "price": shop.price(2000)}]
    preview = stripe.invoices.create_preview(
        {"subscription": subscription.id, "subscription_details": {"items": items}}
    )
    assert preview.id.startswith("upcoming_in_") and not yard.calls[-1]["changes"]
    assert [line.amount for line in preview.lines] == [-500, 1000, 2000]
    assert preview.lines.data[0].description == "Unused time on Studio after 16 Apr 2026"
    stripe.subscriptions.update(subscription.id, {"items": items})
    assert shop.stated == [1000]
    shop.wait(16)
    assert shop.totals == [1000, preview.total]


@pytest.mark.parametrize(("mode", "credit"), [("classic", -667), ("flexible", -333)])
def test_the_billing_mode_decides_what_unused_time_is_worth(stripe, shop, mode, credit):
    subscription = shop.subscribe(1000, billing_mode={"type": mode})
    shop.wait(10)
    shop.switch(subscription, 2000, proration_behavior="none")
    shop.wait(10)
    shop.switch(subscription, 1000, proration_behavior="always_invoice")
    assert [line.amount for line in shop.invoices[-1].lines] == [credit, 333]
    if mode == "classic":
        assert stripe.subscriptions.migrate(
            subscription.id, {"billing_mode": {"type": "flexible"}}
        ).billing_mode.flexible


def test_yen_are_prorated_in_whole_yen(stripe, shop):
    subscription = shop.subscribe(items=[{"price": shop.price(1000, currency="jpy")}])
    assert shop.invoices[0].lines.data[0].description.endswith("(at ¥1,000 / month)")
    shop.wait(10)
    stripe.subscriptions.cancel(subscription.id, {"prorate": True, "invoice_now": True})
    assert shop.stated == [-667]
    shop.wait(hours=1)
    assert shop.balance == -667
    refusal(404, stripe.subscriptions.cancel, subscription.id)


def test_another_interval_starts_a_new_period(stripe, shop):
    item = shop.subscribe()["items"].data[0]
    shop.wait(10)
    assert (
        stripe.subscription_items.update(item.id, {"price": shop.price(30000, "year")}).current_period_start == shop.now
    )
    assert shop.totals == [3000, 28000]


def test_items_come_and_go(stripe, shop):
    subscription, items = shop.subscribe(), stripe.subscription_items
    shop.wait(15)
    seats = items.create({"subscription": subscription.id, "price": shop.price(500), "quantity": 4})
    assert len(items.list({"subscription": subscription.id})) == 2 and items.retrieve(seats.id).quantity == 4
    items.delete(subscription["items"].data[0].id)
    assert "at least one" in refusal(400, items.delete, seats.id).message
    shop.wait(16)
    assert shop.totals == [3000, 1000 - 1500 + 2000]


def test_a_failed_renewal_is_retried_and_recovers(stripe, shop):
    subscription = shop.subscribe()
    shop.use("pm_card_chargeCustomerFail")
    shop.wait(30, 1)
    assert (shop.status(subscription), shop.invoices[-1].next_payment_attempt) == ("past_due", shop.now + 3 * DAY)
    shop.use("pm_card_mastercard")
    shop.wait(3)
    assert (shop.status(subscription), shop.invoices[-1].attempt_count) == ("active", 2)


def test_the_last_failed_retry_cancels(stripe, shop):
    subscription = shop.subscribe()
    shop.use("pm_card_chargeCustomerFail")
    shop.wait(46)
    assert stripe.subscriptions.retrieve(subscription.id).cancellation_details.reason == "payment_failed"
    assert (shop.invoices[-1].status, shop.invoices[-1].attempt_count) == ("open", 4)


def test_an_unpaid_subscription_leaves_its_invoices_as_drafts_until_the_last_is_paid(yard, connect):
    yard.seed("stripe: {account: {billing_settings: {after_last_retry: unpaid}}}")
    shop = Shop(yard, connect(yard.env["STRIPE_API_KEY"]))
    subscription = shop.subscribe()
    shop.use("pm_card_chargeCustomerFail")
    shop.wait(46)
    shop.wait(20)
    assert (shop.status(subscription), [one.status for one in shop.invoices]) == ("unpaid", ["paid", "open", "draft"])
    shop.stripe.invoices.pay(shop.invoices[-1].id, {"payment_method": shop.card})
    assert shop.status(subscription) == "active"


def test_a_renewal_is_announced_a_week_ahead_with_what_it_will_bill(stripe, shop):
    subscription = shop.subscribe(1000)
    shop.subscribe(cancel_at_period_end=True)
    shop.wait(15)
    shop.switch(subscription, 2000)
    shop.wait(7)
    assert not stripe.events.list({"type": "invoice.upcoming"}).data
    shop.wait(9)
    [event] = stripe.events.list({"type": "invoice.upcoming"})
    assert (event.data.object.billing_reason, event.data.object.total) == ("upcoming", 2500)
    assert shop.totals == [1000, 3000, 2500] and len(stripe.events.list({"type": "invoice.created"})) == 3


@evidence("recording")
def test_a_first_payment_that_fails(stripe, shop):
    shop.use("")
    assert refusal(400, shop.subscribe).message.startswith("This customer has no attached payment source")
    shop.use("pm_card_chargeCustomerFail")
    refusal(402, shop.subscribe, payment_behavior="error_if_incomplete")
    subscription = shop.subscribe()
    assert subscription.status == "incomplete"
    shop.wait(1)
    assert (shop.status(subscription), [one.status for one in shop.invoices]) == ("incomplete_expired", ["void"])


def test_a_pending_update_waits_for_its_invoice(stripe, shop):
    subscription = shop.subscribe(1000)
    shop.use("pm_card_chargeCustomerFail")
    held = shop.switch(
        subscription, 5000, payment_behavior="pending_if_incomplete", proration_behavior="always_invoice"
    )
    assert (held.status, held["items"].data[0].price.unit_amount) == ("active", 1000) and held.pending_update
    stripe.invoices.pay(held.latest_invoice, {"payment_method": shop.card})
    assert stripe.subscriptions.retrieve(held.id)["items"].data[0].price.unit_amount == 5000


@pytest.mark.parametrize(
    ("behavior", "status"), [("create_invoice", "past_due"), ("cancel", "canceled"), ("pause", "paused")]
)
def test_a_trial_ends_with_no_card(stripe, shop, behavior, status):
    shop.use("")
    subscription = shop.subscribe(
        trial_period_days=7, trial_settings={"end_behavior": {"missing_payment_method": behavior}}
    )
    shop.wait(8)
    assert shop.status(subscription) == status
    assert len(stripe.events.list({"type": "customer.subscription.trial_will_end"})) == 1
    if status == "paused":
        shop.use("pm_card_visa")
        assert (stripe.subscriptions.resume(subscription.id).status, shop.totals) == ("active", [0, 3000])


def test_discounts_last_as_their_coupons_say(stripe, http, shop):
    discounts = shop.coupon(amount_off=1000, currency="usd") + shop.coupon(
        percent_off=10, duration="repeating", duration_in_months=2
    )
    subscription = shop.subscribe(discounts=discounts)
    shop.wait(31)
    shop.wait(31)
    assert shop.totals == [1800, 2700, 3000]
    nested = f"/v1/customers/{shop.customer}/subscriptions/{subscription.id}/discount"
    stripe.subscriptions.update(subscription.id, {"discounts": discounts})
    assert http.get(nested).json()["id"] == http.delete(nested).json()["id"]
    assert stripe.subscriptions.delete_discount(subscription.id).deleted
    refusal(404, stripe.subscriptions.delete_discount, subscription.id)


def test_canceling_at_the_periods_end_bills_nothing_more(http, shop):
    url = f"/v1/customers/{shop.customer}/subscriptions"
    first, second = (http.post(url, data={"items[0][price]": shop.price(3000)}).json()["id"] for _ in range(2))
    assert http.post(f"{url}/{first}", data={"cancel_at_period_end": "true"}).json()["cancel_at"] == shop.now + 30 * DAY
    http.delete(f"{url}/{second}")
    assert len(http.get(url).json()["data"]) == 1
    shop.wait(40)
    assert (http.get(f"{url}/{first}").json()["status"], shop.totals) == ("canceled", [3000, 3000])


def test_an_anchor_and_a_set_end_shorten_periods(shop):
    shop.subscribe(billing_cycle_anchor=shop.now + 30 * DAY - 10 * DAY, cancel_at=shop.now + 35 * DAY)
    shop.wait(60)
    assert shop.totals == [1935, 1500]


@pytest.mark.parametrize(
    ("change", "stated"),
    [
        (lambda shop: {"discounts": shop.coupon(percent_off=100, duration="forever")}, [-36000]),
        (lambda shop: {"trial_end": shop.now + 61 * DAY, "proration_behavior": "none"}, [-3000]),
        (lambda shop: {"pause_collection": {"behavior": "void"}}, [-33000]),
        (lambda shop: {"metadata": {"a": "b"}}, []),
    ],
)
def test_what_is_given_away_over_time_is_stated_at_once(stripe, shop, change, stated):
    stripe.subscriptions.update(shop.subscribe().id, change(shop))
    assert shop.stated == stated


def test_a_schedule_downgrades_at_the_periods_end(stripe, shop):
    subscription, schedules = shop.subscribe(), stripe.subscription_schedules
    schedule = schedules.create({"from_subscription": subscription.id})
    [now] = schedule.phases
    current = {"items": [{"price": now["items"][0].price}], "start_date": now.start_date, "end_date": now.end_date}
    schedules.update(schedule.id, {"phases": [current, {"items": [{"price": shop.price(1000)}]}]})
    assert shop.stated == [-2000]
    assert stripe.invoices.create_preview({"subscription": subscription.id}).total == 1000
    refusal(400, stripe.subscriptions.update, subscription.id, {"cancel_at_period_end": True})
    shop.wait(31)
    shop.wait(31)
    assert (shop.totals, schedules.retrieve(schedule.id).status) == ([3000, 1000, 1000], "released")


@evidence("guess")
def test_releasing_a_schedule_states_the_time_that_is_billed_after_all(stripe, shop):
    subscription = shop.subscribe(cancel_at=shop.now + 15 * DAY)
    stripe.subscription_schedules.release(
        stripe.subscription_schedules.create({"from_subscription": subscription.id}).id
    )
    assert shop.stated == [1500]
    shop.wait(31)
    assert shop.totals == [1500, 1500 + 3000]


def test_instalments_start_later_and_end(stripe, shop):
    schedules = stripe.subscription_schedules
    phases = [{"items": [{"price": shop.price(1000)}], "duration": {"interval": "month", "interval_count": 2}}]
    plan = {"customer": shop.customer, "start_date": shop.now + DAY, "end_behavior": "cancel", "phases": phases}
    kept, canceled, released = (schedules.create(plan).id for _ in range(3))
    assert (schedules.cancel(canceled).status, schedules.release(released).status) == ("canceled", "released")
    assert [one.id for one in schedules.list({"scheduled": True})] == [kept]
    shop.wait(100)
    assert (shop.totals, schedules.retrieve(kept).status) == ([1000, 1000], "completed")


def test_a_test_clock_has_its_limits_and_takes_its_customers_along(yard, stripe, shop):
    subscription, clocks = shop.subscribe(), stripe.test_helpers.test_clocks
    yard.advance(days=400)
    assert shop.totals == [3000] and clocks.list().data == [clocks.retrieve(shop.clock)]
    refusal(400, shop.wait, 62)
    assert shop.customer not in [customer.id for customer in stripe.customers.list()]
    clocks.delete(shop.clock)
    assert shop.status(subscription) == "canceled"
