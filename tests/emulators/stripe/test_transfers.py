import pytest

from tests.emulators.stripe.support import refusal
from tests.support import evidence


@pytest.fixture
def send(yard, stripe):
    return lambda **more: stripe.transfers.create(
        {"amount": 700, "currency": "usd", "destination": yard.ref("st_carlos")} | more
    )


@evidence("recording")
def test_a_transfer_leaves_the_balance(yard, stripe, send, changed):
    before = stripe.balance.retrieve().available[0].amount
    transfer = send(transfer_group="g", expand=["balance_transaction", "destination"])
    assert changed() == ["added transfers"]
    assert (transfer.balance_transaction.net, transfer.destination.email) == (-700, "carlos@studio.example")
    assert stripe.balance.retrieve().available[0].amount == before - 700
    stripe.transfers.update(transfer.id, {"description": "Logo"})
    assert changed() == ["changed transfers"]
    assert stripe.transfers.retrieve(transfer.id).description == "Logo"
    assert len(stripe.transfers.list({"destination": yard.ref("st_carlos")})) == 3
    assert [one.id for one in stripe.transfers.list({"transfer_group": "g"})] == [transfer.id]


@evidence("recording")
def test_only_available_money_can_be_sent(stripe, send):
    available = stripe.balance.retrieve().available[0].amount
    error = refusal(400, send, amount=available + 1)
    assert error.code == "balance_insufficient"
    assert error.message.startswith("You have insufficient funds in your Stripe account for this transfer.")
    assert refusal(400, send, currency="gbp").code == "balance_insufficient"
    assert send(amount=available).amount == available


@evidence("report")
def test_money_aimed_at_a_stranger_is_refused_and_journalled(yard, send):
    assert refusal(400, send, destination="acct_x").message == "No such destination: 'acct_x'"
    money = yard.calls[-1]["effects"][-1]
    assert (money["effect"], money["amount"], money["recipient"]) == ("MONEY", 700, "acct_x")
    assert refusal(400, send, destination=yard.ref("st_translator")).code == "insufficient_capabilities_for_transfer"
    assert "your own account" in refusal(400, send, destination=yard.ref("st_account")).message


@evidence("spec")
def test_a_charge_funds_transfers_up_to_its_amount(pay, send):
    charge = pay(1000, currency="gbp").latest_charge
    transfer = send(currency="gbp", source_transaction=charge, expand=["balance_transaction"])
    assert transfer.balance_transaction.status == "pending"
    assert "must not exceed" in refusal(400, send, currency="gbp", source_transaction=charge).message
    assert "must be the same" in refusal(400, send, amount=1, source_transaction=charge).message


@evidence("recording")
def test_accounts_are_made_read_and_listed(yard, stripe, send, changed):
    assert stripe.accounts.retrieve_current().id == yard.ref("st_account")
    bare = stripe.accounts.create({"type": "standard", "country": "AU", "email": "carrot@example.com"})
    assert changed() == ["added accounts"]
    assert (bare.default_currency, bare.payouts_enabled, bare.controller.stripe_dashboard.type) == (
        "aud",
        False,
        "full",
    )
    refusal(400, send, destination=bare.id)
    asked = {"capabilities": {"transfers": {"requested": True}}, "business_profile": {"name": "N", "mcc": "5734"}}
    ready = stripe.accounts.create(asked | {"controller": {"stripe_dashboard": {"type": "express"}}})
    assert send(destination=ready.id).destination == ready.id
    assert stripe.accounts.retrieve(ready.id).business_profile.name == "N"
    listed = [account.id for account in stripe.accounts.list()]
    assert listed[:2] == [ready.id, bare.id] and yard.ref("st_account") not in listed
    assert refusal(403, stripe.accounts.retrieve, "acct_x").code == "account_invalid"
    assert refusal(400, stripe.accounts.create, {"country": "ZZ"}).param == "country"
