import pytest

from tests.emulators.stripe.support import refusal
from tests.support import evidence

pytestmark = evidence("spec")

TIERS = [{"up_to": 5, "unit_amount": 700, "flat_amount": 100}, {"up_to": "inf", "unit_amount_decimal": "650.5"}]


def test_a_product_with_prices_is_archived_and_not_deleted(stripe, changed):
    bare = stripe.products.create({"name": "Mug", "id": "mug"})
    assert changed() == ["added products"]
    assert refusal(400, stripe.products.create, {"name": "Mug", "id": "mug"}).code == "resource_already_exists"
    assert stripe.products.delete(bare.id).deleted
    product = stripe.products.create({"name": "Cap", "default_price_data": {"currency": "jpy", "unit_amount": 500}})
    assert stripe.products.retrieve(product.id, {"expand": ["default_price"]}).default_price.unit_amount == 500
    assert "user-created prices" in refusal(400, stripe.products.delete, product.id).message
    assert "default price" in refusal(400, stripe.prices.update, product.default_price, {"active": False}).message
    stripe.products.update(product.id, {"active": False})
    assert [one.name for one in stripe.products.list({"active": False})] == ["Cap"]


def test_a_lookup_key_moves_only_when_asked(stripe, shop):
    old = shop.price(100, lookup_key="standard")
    assert refusal(400, shop.price, 200, lookup_key="standard").param == "lookup_key"
    new = shop.price(200, lookup_key="standard", transfer_lookup_key=True)
    assert [price.id for price in stripe.prices.list({"lookup_keys": ["standard"]})] == [new]
    assert stripe.prices.retrieve(old).lookup_key is None
    stripe.prices.update(old, {"active": False})
    assert "inactive" in refusal(400, shop.subscribe, items=[{"price": old}]).message


@pytest.mark.parametrize(
    ("terms", "total"),
    [
        ({"billing_scheme": "tiered", "tiers_mode": "graduated", "tiers": TIERS}, 100 + 3500 + 1301),
        ({"billing_scheme": "tiered", "tiers_mode": "volume", "tiers": TIERS}, 4554),
        ({"unit_amount_decimal": "1000", "transform_quantity": {"divide_by": 5, "round": "up"}}, 2000),
    ],
)
def test_what_seven_cost(shop, terms, total):
    shop.subscribe(items=[{"price": shop.price(None, **terms), "quantity": 7}])
    assert shop.totals == [total]


def test_a_plan_is_a_recurring_price(stripe):
    stripe.plans.create(
        {"id": "gold", "amount": 900, "currency": "eur", "interval": "year", "product": {"name": "Gold"}}
    )
    stripe.plans.update("gold", {"nickname": "Gold, yearly"})
    assert stripe.prices.retrieve("gold").nickname == stripe.plans.retrieve("gold").nickname == "Gold, yearly"
    assert stripe.plans.list().data[0].amount == 900
    assert stripe.plans.delete("gold").deleted
    assert refusal(404, stripe.plans.retrieve, "gold").message == "No such plan: 'gold'"


def test_a_deleted_coupon_keeps_its_discounts_and_frees_its_id(stripe, shop):
    discounts = shop.coupon(id="HALF", percent_off=50, duration="forever")
    shop.subscribe(discounts=discounts)
    assert stripe.coupons.update("HALF", {"name": "Half"}).times_redeemed == 1
    stripe.coupons.delete("HALF")
    assert "HALF" not in [coupon.id for coupon in stripe.coupons.list()]
    shop.coupon(id="HALF", percent_off=100)
    assert stripe.coupons.retrieve("HALF").times_redeemed == 0
    shop.wait(31)
    assert shop.totals == [1500, 1500]


def test_a_promotion_code_keeps_its_restrictions(stripe, shop):
    promotion = {"type": "coupon"} | shop.coupon(amount_off=500, currency="usd")[0]
    limits = {"max_redemptions": 1, "restrictions": {"minimum_amount": 2000, "minimum_amount_currency": "usd"}}
    code = stripe.promotion_codes.create({"promotion": promotion, "code": "Spring"} | limits)
    assert refusal(400, stripe.promotion_codes.create, {"promotion": promotion, "code": "SPRING"}).param == "code"
    assert stripe.promotion_codes.list({"code": "spring", "active": True}).data[0].id == code.id
    discounts = [{"promotion_code": code.id}]
    assert "minimum amount" in refusal(400, shop.subscribe, 1000, discounts=discounts).message
    shop.subscribe(discounts=discounts)
    assert shop.totals == [2500] and not stripe.promotion_codes.retrieve(code.id).active
    refusal(400, stripe.promotion_codes.update, code.id, {"active": True})
    assert stripe.promotion_codes.update(code.id, {"metadata": {"a": "b"}}).times_redeemed == 1


def test_a_promotion_code_is_listed_as_inactive_once_its_coupon_is_used_up(stripe, shop):
    discounts = shop.coupon(percent_off=10, max_redemptions=1)
    stripe.promotion_codes.create({"promotion": {"type": "coupon"} | discounts[0], "code": "LAST"})
    shop.subscribe(discounts=discounts)
    assert not stripe.promotion_codes.list({"code": "LAST", "active": True}).data
    assert [code.active for code in stripe.promotion_codes.list({"code": "LAST", "active": False})] == [False]


def test_tax_ids_are_checked_and_frozen_on_invoices(stripe, shop):
    ids = stripe.customers.tax_ids
    assert refusal(400, ids.create, shop.customer, {"type": "eu_vat", "value": "DE12"}).code == "tax_id_invalid"
    vat = ids.create(shop.customer, {"type": "eu_vat", "value": "DE123456789"})
    assert ids.retrieve(shop.customer, vat.id).country == "DE" and len(ids.list(shop.customer)) == 1
    invoice = shop.open(1000)
    ids.delete(shop.customer, vat.id)
    assert stripe.invoices.retrieve(invoice.id).customer_tax_ids[0].value == "DE123456789"
    own = stripe.tax_ids.create({"type": "us_ein", "value": "12-3456789"})
    assert stripe.tax_ids.list().data == [stripe.tax_ids.retrieve(own.id)]
    refusal(404, ids.retrieve, shop.customer, own.id)
    assert stripe.tax_ids.delete(own.id).deleted


def test_usage_is_billed_in_arrears(stripe, shop):
    meters, billing = stripe.billing.meters, stripe.billing
    meter = meters.create({"display_name": "SMS", "event_name": "sms", "default_aggregation": {"formula": "sum"}})
    recurring = {"interval": "month", "usage_type": "metered", "meter": meter.id}
    shop.subscribe(items=[{"price": shop.price(5, recurring=recurring)}])
    events = [
        {"event_name": "sms", "identifier": n, "payload": {"stripe_customer_id": shop.customer, "value": n}}
        for n in ("100", "20", "3")
    ]
    for event in events:
        billing.meter_events.create(event)
    refusal(400, billing.meter_events.create, events[0])
    billing.meter_event_adjustments.create({"event_name": "sms", "type": "cancel", "cancel": {"identifier": "3"}})
    assert shop.stated == [-15]
    span = {"customer": shop.customer, "start_time": shop.now, "end_time": shop.now + 86400}
    assert [one.aggregated_value for one in meters.event_summaries.list(meter.id, span)] == [120]
    shop.wait(31)
    assert shop.totals == [0, 600]
    meters.update(meter.id, {"display_name": "Texts"})
    meters.deactivate(meter.id)
    assert not meters.list({"status": "active"}).data and meters.retrieve(meter.id).display_name == "Texts"
    assert meters.reactivate(meter.id).status == "active"
