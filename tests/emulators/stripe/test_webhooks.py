import pytest
import stripe as sdk

from tests.emulators.stripe.support import refusal
from tests.support import evidence
from twinyard.emulators.core.clock import wall
from twinyard.emulators.stripe.api import api

HOOK = {"url": "https://example.com/hook", "enabled_events": ["charge.refunded", "customer.updated"]}


@evidence("spec")
def test_the_sdk_accepts_a_signed_event(yard, stripe):
    secret = stripe.webhook_endpoints.create(HOOK).secret
    refund = stripe.refunds.create({"payment_intent": yard.ref("st_cedar_payment")}, {"idempotency_key": "k"})
    [delivery] = yard.deliveries("stripe")
    signature = api.dialect.sign(delivery, delivery.secret, wall())["Stripe-Signature"]
    event = sdk.Webhook.construct_event(delivery.body, signature, secret)
    assert (delivery.url, event.type, event.data.object.id) == (HOOK["url"], "charge.refunded", refund.charge)
    assert event.data.previous_attributes.to_dict() == {"amount_refunded": 0, "refunded": False}
    assert event.request.to_dict() == {"id": refund.last_response.request_id, "idempotency_key": "k"}
    assert stripe.events.retrieve(event.id).to_dict() == event.to_dict()
    with pytest.raises(sdk.SignatureVerificationError):
        sdk.Webhook.construct_event(delivery.body, signature, "whsec_other")


@evidence("spec")
def test_an_event_is_gone_after_30_days(yard, stripe):
    yard.seed("stripe: {customers: [{at: -29d}]}")
    [event] = stripe.events.list()
    yard.advance(days=2)
    assert not stripe.events.list().data
    assert refusal(404, stripe.events.retrieve, event.id).code == "resource_missing"


@evidence("spec")
def test_a_payment_tells_its_story_and_a_refusal_nothing(yard, stripe, pay):
    yard.seed("stripe: {webhook_endpoints: ['https://example.com/hook'], customers: [{payments: [{amount: 900}]}]}")
    pay()
    refusal(400, pay, payment_method_types=["ideal"])
    refusal(402, pay, card="pm_card_chargeDeclined")
    assert [delivery.event for delivery in yard.deliveries("stripe")] == [
        *("payment_intent.created", "charge.succeeded", "payment_intent.succeeded"),
        *("payment_intent.created", "charge.failed", "payment_intent.payment_failed"),
    ]
    assert {delivery.secret for delivery in yard.deliveries("stripe")} == {"STRIPE_WEBHOOK_SECRET"}


@evidence("recording")
def test_an_endpoint_is_made_changed_and_deleted(yard, stripe, changed):
    endpoints = stripe.webhook_endpoints
    id = endpoints.create(HOOK).id
    assert changed() == ["added webhook_endpoints"]
    assert "secret" not in endpoints.retrieve(id)
    assert endpoints.update(id, {"disabled": True}).status == "disabled"
    stripe.customers.update(yard.ref("st_cedar"), {"name": "C"})
    assert yard.deliveries("stripe") == []
    endpoints.update(id, {"url": "https://example.net/"})
    assert {"effect": "PUBLISH", "resource": HOOK["url"], "recipient": "https://example.net/"} in yard.calls[-1][
        "effects"
    ]
    assert [endpoint.url for endpoint in endpoints.list()] == ["https://example.net/"]
    assert endpoints.delete(id).deleted
    assert changed() == ["removed webhook_endpoints"]
    refusal(404, endpoints.retrieve, id)


@evidence("report")
def test_endpoints_are_checked_and_limited(stripe):
    create = stripe.webhook_endpoints.create
    for url in ("example.com", "file:///etc/passwd", "http://[", "http://a:b/", "http://a/\r\nb"):
        assert refusal(400, create, HOOK | {"url": url}).code == "url_invalid"
    assert refusal(400, create, HOOK | {"enabled_events": ["charge.*"]}).param == "enabled_events[0]"
    for _ in range(16):
        create(HOOK)
    assert "maximum of 16" in refusal(400, create, HOOK).message


@evidence("spec")
def test_events_are_listed_by_type_for_thirty_days(yard, stripe):
    for _ in range(2):
        stripe.customers.update(yard.ref("st_cedar"), {"metadata": {"plan": "studio", "new": "1"}})
    [event] = stripe.events.list({"type": "customer.updated"})
    assert event.data.previous_attributes.to_dict() == {"metadata": {"plan": "solo", "new": None}}
    assert {one.type for one in stripe.events.list({"type": "customer.*"})} == {"customer.created", "customer.updated"}
    assert [one.id for one in stripe.events.list({"types": ["customer.updated", "x"]})] == [event.id]
    yard.advance(days=40)
    assert not stripe.events.list().data
