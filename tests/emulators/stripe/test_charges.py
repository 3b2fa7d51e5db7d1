from tests.emulators.stripe.support import refusal
from tests.support import evidence

TOKEN = {"amount": 2000, "currency": "usd", "source": "tok_visa"}


@evidence("spec")
def test_a_token_is_charged(stripe, changed):
    charge = stripe.charges.create(TOKEN | {"transfer_group": "g", "statement_descriptor_suffix": "Order 6"})
    assert changed() == ["added charges"]
    assert (charge.paid, charge.captured, charge.source.last4) == (True, True, "4242")
    assert charge.calculated_statement_descriptor == "ACME* ORDER 6"
    assert [one.id for one in stripe.charges.list({"transfer_group": "g"})] == [charge.id]


@evidence("recording")
def test_a_customer_is_charged_by_a_source_and_not_a_payment_method(yard, stripe):
    customer, bare = stripe.customers.create({"source": "tok_visa"}), TOKEN | {"source": None}
    for _ in range(2):
        assert stripe.charges.create(bare | {"customer": customer.id}).payment_method == customer.default_source
    error = refusal(402, stripe.charges.create, bare | {"customer": yard.ref("st_harbor")})
    assert error.message == "Cannot charge a customer that has no active card"
    assert refusal(400, stripe.charges.create, TOKEN | {"customer": customer.id}).code == "missing"
    assert "Payment Intents API" in refusal(400, stripe.charges.create, TOKEN | {"source": "pm_card_visa"}).message
    assert refusal(400, stripe.charges.create, bare).message == "Must provide source or customer."


@evidence("spec")
def test_a_declined_charge_is_kept(stripe):
    failed = stripe.charges.retrieve(
        refusal(402, stripe.charges.create, TOKEN | {"source": "tok_chargeDeclined"}).charge
    )
    assert (failed.status, failed.outcome.type) == ("failed", "issuer_declined")
    refusal(400, stripe.charges.capture, failed.id)


@evidence("spec")
def test_a_held_charge_is_captured_released_or_expires(yard, stripe, changed):
    taken, released, late = (stripe.charges.create(TOKEN | {"capture": False}).id for _ in range(3))
    assert stripe.charges.capture(taken, {"amount": 800}).amount_captured == 800
    assert changed() == ["changed charges"]
    assert refusal(400, stripe.charges.capture, taken).code == "charge_already_captured"
    assert refusal(400, stripe.refunds.create, {"charge": released, "amount": 5}).param == "amount"
    assert stripe.refunds.create({"charge": released}).balance_transaction is None
    assert refusal(400, stripe.charges.capture, released).code == "charge_already_refunded"
    yard.advance(days=7)
    assert refusal(400, stripe.charges.capture, late).code == "charge_expired_for_capture"


@evidence("spec")
def test_an_edit_to_an_intents_charge_shows(yard, stripe, pay, changed):
    intent, customer = pay(), yard.ref("st_maple")
    refund = stripe.refunds.create({"charge": intent.latest_charge})
    edit = {"receipt_email": "x@example.com", "fraud_details": {"user_report": "safe"}, "transfer_group": "a"}
    assert stripe.charges.update(intent.latest_charge, edit).fraud_details.user_report == "safe"
    assert changed() == ["changed charges"]
    stripe.charges.update(intent.latest_charge, {"customer": customer})
    assert stripe.refunds.retrieve(refund.id).customer == customer
    for param, value in {"customer": yard.ref("st_cedar"), "transfer_group": "b"}.items():
        assert refusal(400, stripe.charges.update, intent.latest_charge, {param: value}).param == param
    assert [one.id for one in stripe.charges.list({"payment_intent": intent.id})] == [intent.latest_charge]
