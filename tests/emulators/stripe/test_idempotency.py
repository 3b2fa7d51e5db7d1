from concurrent.futures import ThreadPoolExecutor

from tests.emulators.stripe.support import refusal
from tests.support import evidence
from twinyard.emulators.core.faults import Fault

KEY = {"idempotency_key": "k"}


@evidence("report")
def test_a_key_gives_the_first_answer_for_a_day(yard, stripe):
    first = stripe.customers.create({"name": "A"}, KEY)
    stripe.customers.update(first.id, {"name": "B"})
    again = stripe.customers.create({"name": "A"}, KEY)
    assert again.to_dict() == first.to_dict()
    assert again.last_response.headers["Idempotent-Replayed"] == "true"
    assert again.last_response.headers["Original-Request"] == first.last_response.request_id
    assert yard.calls[-1]["changes"] == []
    yard.advance(hours=24)
    assert stripe.customers.create({"name": "A"}, KEY).id != first.id


@evidence("report")
def test_a_key_fits_one_request(stripe):
    first = stripe.customers.create({"name": "A"}, KEY)
    error = refusal(400, stripe.customers.create, {"name": "B"}, KEY)
    assert error.type == "idempotency_error"
    assert error.message == (
        "Keys for idempotent requests can only be used with the same parameters they were first used with. Try using a"
        " key other than 'k' if you meant to execute a different request."
    )
    assert "for the same endpoint they were first used for" in refusal(400, stripe.refunds.create, {}, KEY).message
    assert stripe.customers.create({"name": "A"}, KEY).id == first.id
    refusal(400, stripe.customers.create, {}, {"idempotency_key": "k" * 256})


@evidence("report")
def test_errors_are_replayed_but_not_those_of_validation(yard, stripe):
    declined = {"amount": 900, "currency": "usd", "source": "tok_chargeDeclined"}
    refusal(400, stripe.charges.create, declined | {"amount": "many"}, KEY)
    first, again = (refusal(402, stripe.charges.create, declined, KEY) for _ in range(2))
    assert first.charge == again.charge
    for _ in range(2):
        refusal(404, stripe.refunds.create, {"charge": "ch_x"}, {"idempotency_key": "other"})
    assert yard.calls[-1]["replayed"]


@evidence("spec")
def test_a_retry_after_a_lost_answer_refunds_once(yard, connect, monkeypatch):
    monkeypatch.setattr("stripe._http_client.HTTPClient._sleep_time_seconds", lambda *_: 0)
    yard.world.manifest.faults.append(Fault(fault="lose_answer", operation="PostRefunds", nth=1))
    stripe, charge = connect(yard.env["STRIPE_API_KEY"], retries=1), yard.ref("st_cedar_payment", "charge")
    stripe.refunds.create({"charge": charge, "amount": 100})
    assert [call.get("replayed", False) for call in yard.calls] == [False, True]
    assert stripe.charges.retrieve(charge).amount_refunded == 100


@evidence("guess")
def test_racing_requests_with_one_key_make_one_customer(http):
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: http.post("/v1/customers", headers={"Idempotency-Key": "k"}), range(8))
    assert len({answer.json()["id"] for answer in answers}) == 1
