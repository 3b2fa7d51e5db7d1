from collections import Counter
from random import Random

import pytest

from tests.emulators.stripe.walk import step
from tests.support import evidence
from twinyard.emulators.stripe.api import api


def amounts(funds):
    return {one.currency: one.amount for one in funds}


@evidence("recording")
@pytest.mark.parametrize(
    ("amount", "currency", "card", "fee"),
    [(2500, "usd", "visa", 103), (22500, "usd", "visa", 683), (1000, "usd", "de", 74), (1000, "jpy", "visa", 59)],
)
def test_a_charge_is_booked_with_its_fee(stripe, pay, amount, currency, card, fee):
    charge = pay(amount, f"pm_card_{card}", currency=currency).latest_charge
    [booked] = stripe.balance_transactions.list({"source": charge, "expand": ["data.source"]})
    assert (booked.fee, booked.net, booked.fee_details[0].amount, booked.source.id) == (fee, amount - fee, fee, charge)


@evidence("recording")
def test_pending_money_becomes_available_at_midnight(yard, stripe, pay):
    yard.seed("stripe: {}")
    charge = pay(2500).latest_charge
    refund = stripe.refunds.create({"charge": charge, "amount": 1000})
    for hours, available, pending, status in [(38, 0, 1397, "pending"), (1, 1397, 0, "available")]:
        yard.advance(hours=hours)
        balance = stripe.balance.retrieve()
        assert (amounts(balance.available), amounts(balance.pending)) == ({"usd": available}, {"usd": pending})
        assert stripe.balance_transactions.retrieve(refund.balance_transaction).status == status
    [event] = stripe.events.list({"type": "balance.available"})
    assert event.data.object.available[0].amount == 1397


@evidence("spec")
def test_the_books_are_filtered_under_both_their_names(stripe, http, pay):
    pay(card="pm_card_bypassPending", currency="chf")
    [booked] = stripe.balance_transactions.list({"currency": "chf", "type": "charge"})
    assert booked.status == "available"
    assert http.get("/v1/balance/history?limit=1").json()["data"] == [
        http.get(f"/v1/balance/history/{booked.id}").json()
    ]


@evidence("spec")
def test_money_is_conserved_whatever_is_done(yard, stripe):
    def every(service):
        return list(service.list({"limit": 100}).auto_paging_iter())

    yard.seed("stripe: {balance: {usd: 20000}}")
    rng = Random(1)
    for n in range(250):
        step(rng, yard)
        if n % 100 == 99:
            yard.advance(days=3)
    done = {call["operation"] for call in yard.calls if call["outcome"] == "done"}
    assert done >= {id for id, operation in api.operations.items() if operation.writes}

    moved, refunded, held = Counter(usd=20000), Counter(), Counter()
    for refund in every(stripe.refunds):
        refunded[refund.charge] += refund.amount
    for charge in every(stripe.charges):
        assert charge.amount_refunded == refunded[charge.id]
        if charge.captured:
            assert charge.amount_refunded <= charge.amount_captured <= charge.amount
            moved[charge.currency] += charge.amount_captured - charge.amount_refunded
    for transfer in every(stripe.transfers):
        moved[transfer.currency] -= transfer.amount
    for booked in every(stripe.balance_transactions):
        moved[booked.currency] -= booked.fee
        held[booked.status, booked.currency] += booked.net
    balance = stripe.balance.retrieve()
    for currency, total in moved.items():
        available, pending = amounts(balance.available).get(currency, 0), amounts(balance.pending).get(currency, 0)
        assert (available, pending) == (held["available", currency], held["pending", currency])
        assert available + pending == total
