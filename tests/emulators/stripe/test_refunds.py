from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.emulators.stripe.support import refusal
from tests.support import evidence


@evidence("recording")
def test_a_refund_is_one_change_and_states_its_money(yard, stripe, changed):
    charge, customer = yard.ref("st_harbor_payment", "charge"), yard.ref("st_harbor")
    refund = stripe.refunds.create({"charge": charge, "reason": "duplicate"})
    assert (refund.amount, refund.status, refund.customer) == (7900, "succeeded", customer)
    assert changed() == ["added refunds"]
    money = {"effect": "MONEY", "resource": charge, "amount": 7900, "currency": "usd", "recipient": customer}
    assert money in yard.calls[-1]["effects"]
    assert stripe.charges.retrieve(charge).refunded


@evidence("recording")
def test_a_charge_cannot_be_refunded_twice(stripe, pay):
    intent = pay()
    stripe.refunds.create({"payment_intent": intent.id})
    error = refusal(400, stripe.refunds.create, {"charge": intent.latest_charge})
    assert error.code == "charge_already_refunded"
    assert error.message == f"Charge {intent.latest_charge} has already been refunded."


@evidence("recording")
def test_partial_refunds_stop_at_what_is_left(yard, stripe, pay):
    charge = pay(1000).latest_charge
    stripe.refunds.create({"charge": charge, "amount": 500})
    error = refusal(400, stripe.refunds.create, {"charge": charge, "amount": 600})
    assert error.message == "Refund amount ($6.00) is greater than unrefunded amount on charge ($5.00)"
    assert yard.calls[-1]["effects"][-1]["amount"] == 600
    assert not stripe.charges.retrieve(charge).refunded
    assert stripe.refunds.create({"charge": charge}).amount == 500


@evidence("report")
def test_yen_have_no_decimals(stripe, pay):
    error = refusal(400, stripe.refunds.create, {"charge": pay(1500, currency="jpy").latest_charge, "amount": 1501})
    assert error.message == "Refund amount (¥1,501) is greater than charge amount (¥1,500)"


@evidence("report")
@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"amount": -1}, "This value must be greater than or equal to 1."),
        ({"amount": 0}, "This value must be greater than or equal to 1."),
        ({"amount": ""}, "You passed an empty string for 'amount'."),
        ({"reason": "whim"}, "Invalid reason: must be one of duplicate, fraudulent, or requested_by_customer"),
        ({"payment_intent": "pi_1"}, "You may only specify one of these parameters: charge, payment_intent."),
        ({"reverse_transfer": True}, "Cannot reverse transfer"),
        ({"refund_application_fee": True}, "Attempting to refund_application_fee"),
        ({"charge": None}, "One of the following params should be provided"),
    ],
)
def test_a_bad_refund_moves_nothing(yard, stripe, more, said):
    error = refusal(400, stripe.refunds.create, {"charge": yard.ref("st_harbor_payment", "charge")} | more)
    assert error.message.startswith(said)
    assert yard.calls[-1]["changes"] == []


@evidence("report")
def test_only_money_that_was_taken_can_be_refunded(yard, stripe, pay):
    deposit = pay(capture_method="manual").id
    held = refusal(400, stripe.refunds.create, {"payment_intent": deposit})
    assert "You must cancel the PaymentIntent" in held.message
    unpaid = refusal(400, stripe.refunds.create, {"payment_intent": yard.ref("st_abandoned")})
    assert "does not have a successful charge" in unpaid.message
    failed = refusal(402, pay, card="pm_card_chargeDeclined").charge
    assert refusal(400, stripe.refunds.create, {"charge": failed}).code == "charge_not_refundable"
    stripe.payment_intents.capture(deposit, {"amount_to_capture": 100})
    assert stripe.refunds.create({"payment_intent": deposit}).amount == 100


@evidence("spec")
def test_refunds_are_read_listed_and_tagged(stripe, http, pay, changed):
    intent = pay()
    first = stripe.refunds.create({"charge": intent.latest_charge, "amount": 100}).id
    path = f"/v1/charges/{intent.latest_charge}/refunds"
    second = http.post(path, data={"amount": 200}).json()["id"]
    assert [one.id for one in stripe.refunds.list({"charge": intent.latest_charge})] == [second, first]
    assert [one.id for one in stripe.refunds.list({"payment_intent": intent.id})] == [second, first]
    assert [one["id"] for one in http.get(path).json()["data"]] == [second, first]
    stripe.refunds.update(first, {"metadata": {"ticket": "7"}})
    assert changed() == ["changed refunds"]
    assert stripe.refunds.retrieve(first).metadata.ticket == "7"


@evidence("guess")
def test_racing_clients_refund_a_charge_once(yard, http):
    form = {"charge": yard.ref("st_harbor_payment", "charge")}
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(lambda _: http.post("/v1/refunds", data=form).status_code, range(8))
    assert sorted(statuses) == [200] + [400] * 7
