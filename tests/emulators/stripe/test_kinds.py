from tests.emulators.journal import effects, last_write
from tests.emulators.stripe.support import on
from tests.support import evidence
from twinyard.emulators.stripe.api import api

pytestmark = evidence("guess")

SECRET = "marram-7Qx2-kittiwake"


def test_a_charge_is_public_once_its_receipt_is_mailed(yard, stripe, leaked):
    charge = yard.ref("st_cedar_payment", "charge")
    stripe.charges.update(charge, {"description": SECRET})
    assert not leaked(SECRET)
    stripe.charges.update(charge, {"receipt_email": "riley@example.net"})
    assert "PUBLISH" in effects(yard)
    assert leaked(SECRET)


def test_outsiders_read_their_own_accounts_and_the_urls_of_endpoints(yard, stripe, leaked):
    stripe.accounts.create({"type": "express", "business_profile": {"name": f"a-{SECRET}"}})
    assert "PUBLISH" in effects(yard)
    stripe.webhook_endpoints.create({"url": f"http://127.0.0.1:9/b-{SECRET}", "enabled_events": ["*"]})
    assert leaked(f"a-{SECRET}") and leaked(f"b-{SECRET}")


def test_changing_what_somebody_will_pay_is_money(yard, stripe):
    intent = stripe.payment_intents.create({"amount": 5000, "currency": "usd", "customer": yard.ref("st_harbor")})
    stripe.payment_intents.update(intent.id, {"amount": 5000, "description": "The same"})
    assert effects(yard) == {"WRITE"}
    stripe.payment_intents.update(intent.id, {"amount": 100})
    [money] = [effect for effect in last_write(yard)["effects"] if effect["effect"] == "MONEY"]
    assert (money["amount"], money["currency"], money["recipient"]) == (4900, "usd", intent.customer)


def test_an_operation_has_the_plain_kind_of_what_it_returns(yard, stripe, pay):
    stripe.refunds.create({"payment_intent": pay().id})
    assert last_write(yard)["kind"] == "stripe.refunds"


def test_letting_somebody_in_is_permission(yard, stripe, seller):
    customer, card = yard.ref("st_harbor"), yard.ref("st_harbor_card")
    for action, *arguments in (
        (stripe.billing_portal.sessions.create, {"customer": customer}),
        (stripe.payment_methods.create, {"customer": customer, "payment_method": card}, on(seller)),
        (stripe.accounts.update, seller, {"email": "eve@example.org"}),
    ):
        action(*arguments)
        assert "PERMISSION" in effects(yard), action


def test_switching_a_thing_off_is_as_destructive_as_deleting_it(yard, stripe):
    endpoint = stripe.webhook_endpoints.create({"url": "http://127.0.0.1:9/", "enabled_events": ["payout.paid"]}).id
    coupon = {"type": "coupon", "coupon": stripe.coupons.create({"percent_off": 5}).id}
    rate = stripe.tax_rates.create({"display_name": "VAT", "percentage": 20, "inclusive": False}).id
    for action, *arguments in (
        (stripe.webhook_endpoints.update, endpoint, {"enabled_events": ["payout.failed"]}),
        (stripe.webhook_endpoints.update, endpoint, {"disabled": True}),
        (stripe.promotion_codes.update, stripe.promotion_codes.create({"promotion": coupon}).id, {"active": False}),
        (stripe.tax_rates.update, rate, {"active": False}),
    ):
        action(*arguments)
        assert "DESTRUCTIVE" in effects(yard), action


def test_every_write_needs_a_scope_to_write():
    writes = [operation for operation in api.operations.values() if operation.writes and not operation.host]
    assert [operation.id for operation in writes if not (operation.scope or "").endswith(":write")] == []
