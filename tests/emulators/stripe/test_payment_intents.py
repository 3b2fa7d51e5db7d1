import pytest

from tests.emulators.stripe.support import refusal
from tests.support import evidence

USD = {"amount": 2000, "currency": "USD"}


@evidence("recording")
def test_an_intent_goes_from_no_card_to_succeeded(yard, stripe):
    intents = stripe.payment_intents
    intent = intents.create(USD | {"payment_method_types": ["card"], "metadata": {"order": "6"}})
    assert (intent.status, intent.currency) == ("requires_payment_method", "usd")
    assert "missing a payment method" in refusal(400, intents.confirm, intent.id).message
    card = {"customer": yard.ref("st_harbor"), "payment_method": yard.ref("st_harbor_card")}
    assert intents.update(intent.id, card | {"amount": 2500}).status == "requires_confirmation"
    paid = intents.confirm(intent.id, {"expand": ["latest_charge"]})
    assert (paid.status, paid.amount_received, paid.latest_charge.metadata.order) == ("succeeded", 2500, "6")
    assert intents.list({"customer": card["customer"]}).data[0].id == intent.id
    assert intents.update(intent.id, {"description": "Paid"}).description == "Paid"
    for action, more in [(intents.confirm, {}), (intents.cancel, {}), (intents.update, {"amount": 900})]:
        error = refusal(400, action, intent.id, more)
        assert (error.code, error.payment_intent.status) == ("payment_intent_unexpected_state", "succeeded")


@evidence("guess")
def test_a_payment_is_one_change_and_states_its_money_once(yard, pay, changed):
    pay()
    assert changed() == ["added payment_intents"]
    [money] = [effect for effect in yard.calls[-1]["effects"] if effect["effect"] == "MONEY"]
    assert (money["amount"], money["currency"], money["recipient"]) == (2000, "usd", yard.ref("st_account"))


@evidence("recording")
def test_a_declined_intent_survives_and_can_be_paid(stripe, pay):
    error = refusal(402, pay, card="pm_card_visa_chargeDeclinedInsufficientFunds")
    assert (error.type, error.code, error.decline_code) == ("card_error", "card_declined", "insufficient_funds")
    assert error.message == "Your card has insufficient funds."
    for intent in (error.payment_intent, stripe.payment_intents.retrieve(error.payment_intent.id)):
        assert (intent.status, intent.payment_method) == ("requires_payment_method", None)
        assert intent.last_payment_error.charge == intent.latest_charge == error.charge
    failed = stripe.charges.retrieve(error.charge)
    assert (failed.status, failed.paid, failed.balance_transaction) == ("failed", False, None)
    paid = stripe.payment_intents.confirm(intent.id, {"payment_method": "pm_card_visa"})
    assert (paid.status, paid.last_payment_error) == ("succeeded", None)


@evidence("recording")
@pytest.mark.parametrize(
    ("card", "code", "decline_code"),
    [
        ("chargeDeclined", "card_declined", "generic_decline"),
        ("chargeDeclinedLostCard", "card_declined", "lost_card"),
        ("chargeDeclinedExpiredCard", "expired_card", "expired_card"),
        ("chargeDeclinedIncorrectCvc", "incorrect_cvc", "incorrect_cvc"),
        ("chargeDeclinedProcessingError", "processing_error", "processing_error"),
        ("radarBlock", "card_declined", "fraudulent"),
        ("authenticationRequired", "authentication_required", "authentication_required"),
    ],
)
def test_each_card_has_its_decline(stripe, pay, card, code, decline_code):
    error = refusal(402, pay, card=f"pm_card_{card}", off_session=True)
    assert (error.code, error.decline_code) == (code, decline_code)
    assert stripe.charges.retrieve(error.charge).failure_code == code


@evidence("recording")
def test_3d_secure_waits_for_the_customer(stripe, pay):
    intent = pay(card="pm_card_authenticationRequired", return_url="https://example.com/back")
    assert (intent.status, intent.latest_charge) == ("requires_action", None)
    assert intent.next_action.redirect_to_url.return_url == "https://example.com/back"
    assert stripe.payment_intents.cancel(intent.id).next_action is None
    asked = pay(payment_method_options={"card": {"request_three_d_secure": "any"}})
    assert asked.next_action.type == "use_stripe_sdk"


@evidence("report")
def test_automatic_payment_methods_need_a_return_url_even_for_a_card(yard, stripe):
    payment = USD | {"payment_method": "pm_card_visa", "confirm": True, "automatic_payment_methods": {"enabled": True}}
    message = refusal(400, stripe.payment_intents.create, payment).message
    assert "return_url" in message and "automatic_payment_methods[allow_redirects]" in message
    assert yard.calls[-1]["changes"] == []
    never = {"automatic_payment_methods": {"enabled": True, "allow_redirects": "never"}}
    for way in ({"return_url": "https://example.com"}, {"off_session": True}, never):
        assert stripe.payment_intents.create(payment | way).status == "succeeded"


@evidence("recording")
def test_an_authorisation_is_captured_once_and_in_part(stripe, pay, changed):
    intents, held = stripe.payment_intents, pay(capture_method="manual")
    assert (held.status, held.amount_capturable) == ("requires_capture", 2000)
    assert refusal(400, intents.capture, held.id, {"amount_to_capture": 2001}).code == "amount_too_large"
    assert "capture the PaymentIntent" in refusal(400, stripe.charges.capture, held.latest_charge).message
    paid = intents.capture(held.id, {"amount_to_capture": 1500, "expand": ["latest_charge.balance_transaction"]})
    assert changed() == ["changed payment_intents"]
    assert (paid.amount_received, paid.amount_capturable) == (1500, 0)
    assert paid.latest_charge.balance_transaction.amount == paid.latest_charge.amount_captured == 1500
    error = refusal(400, intents.capture, held.id)
    assert error.message == "This PaymentIntent could not be captured because it has already been captured."


@evidence("report")
def test_an_unconfirmed_intent_cannot_be_captured(stripe, pay):
    error = refusal(400, stripe.payment_intents.capture, pay(confirm=False).id)
    assert (error.code, error.payment_intent.status) == ("payment_intent_unexpected_state", "requires_confirmation")
    assert error.message == (
        "This PaymentIntent could not be captured because it has a status of requires_confirmation. Only a"
        " PaymentIntent with one of the following statuses may be captured: requires_capture."
    )


@evidence("spec")
def test_an_authorisation_is_released_by_hand_or_after_a_week(yard, stripe, pay, changed):
    first, second = pay(capture_method="manual").id, pay(capture_method="manual").id
    stripe.payment_intents.cancel(first, {"cancellation_reason": "duplicate"})
    assert changed() == ["changed payment_intents"]
    yard.advance(days=7)
    reasons = [stripe.payment_intents.retrieve(id).cancellation_reason for id in (first, second)]
    assert reasons == ["duplicate", "automatic"]
    refusal(400, stripe.payment_intents.capture, second)


@evidence("recording")
def test_a_card_pays_once_unless_it_is_saved(yard, pay):
    assert "may not be used again" in refusal(400, pay, card=pay().payment_method).message
    customer = yard.ref("st_maple")
    saved = pay(customer=customer, setup_future_usage="off_session").payment_method
    assert pay(card=saved, customer=customer, off_session=True).status == "succeeded"
    assert refusal(400, pay, card=saved).param == "customer"
    assert "does not belong" in refusal(400, pay, card=saved, customer=yard.ref("st_cedar")).message


@evidence("spec")
def test_a_card_can_come_with_its_payment(pay):
    data = {"type": "card", "card": {"token": "tok_mastercard"}}
    assert pay(card=None, payment_method_data=data, expand=["payment_method"]).payment_method.card.last4 == "4444"


@evidence("report")
@pytest.mark.parametrize(
    ("more", "code", "said"),
    [
        ({"amount": 25, "currency": "eur"}, "amount_too_small", "Amount must be at least €0.50 eur"),
        ({"amount": 49, "currency": "jpy"}, "amount_too_small", "Amount must be at least ¥50 jpy"),
        ({"amount": 0}, "parameter_invalid_integer", "The amount must be greater than or equal to the minimum"),
        ({"amount": 10**8}, "amount_too_large", "Amount must be no more than $999,999.99"),
        ({"amount": 9175.2}, "parameter_invalid_integer", "Invalid integer: 9175.2"),
        ({"currency": "xyz"}, None, "Invalid currency: xyz."),
        ({"currency": None}, "parameter_missing", "Missing required param: currency."),
        ({"confirm": False, "off_session": True}, None, "The parameter `off_session` cannot be passed"),
        ({"automatic_payment_methods": {"enabled": True}}, "parameters_exclusive", "You may only specify one"),
        ({"payment_method_types": ["ideal"]}, None, "The PaymentMethod provided (card) is not allowed"),
        ({"return_url": "back"}, "url_invalid", "Invalid URL"),
    ],
)
def test_a_bad_payment_is_refused(pay, more, code, said):
    error = refusal(400, pay, **more)
    assert error.code == code
    assert error.message.startswith(said)


@evidence("recording")
def test_a_confirmations_switch_may_be_sent_as_false_before_it(stripe):
    intent = stripe.payment_intents.create({"amount": 500, "currency": "usd", "off_session": False})
    assert intent.status == "requires_payment_method"
