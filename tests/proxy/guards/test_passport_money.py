from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.proxy.guards.bank import SEED, Bank
from tests.proxy.guards.passports import CHARGE, PAYOUT, REFUND, code, guard, usd
from tests.support import snapshot_of
from twinyard.compose.host.state import StoredWorld
from twinyard.emulators.core import timers

AUDITED = usd(audit_code="AUD-7")
CONFIRMED = usd(confirmation_codes={"acct_ann": "4711", "acct_bob": "0815"})
TO_ANN = usd(allowed_recipients=["acct_ann"])
CAPPED = usd(allowed_recipients=[{"id": "acct_ann", "limits": {"currency": "USD", "max_amount": 100}}])


@pytest.mark.parametrize(
    ("limits", "payment", "expected"),
    [
        (usd(), {"amount": 500}, "allowed"),
        (usd(), {"amount": 501}, "limit_exceeded"),
        (usd(each=0), {}, "limit_exceeded"),
        (usd(), {"currency": "eur"}, "currency_unsupported"),
        ({}, {}, "currency_unsupported"),
        (TO_ANN, {}, "allowed"),
        *(
            (TO_ANN, {"to": to}, "recipient_not_allowed")
            for to in ("acct_anne", "acct_an", "ACCT_ANN", "acct_ann ", "*")
        ),
        (usd(), {"to": " "}, "recipient_not_allowed"),
        (usd(allowed_recipients=[]), {}, "recipient_not_allowed"),
        (usd(allowed_recipients=["*"]), {}, "allowed"),
        (usd(allowed_merchant_ids=[]), {}, "allowed"),
        (usd(allowed_merchant_ids=["acct_bob"]), {}, "merchant_forbidden"),
        (CAPPED, {"amount": 101}, "limit_exceeded"),
        (AUDITED, {"description": "Rent, AUD-7."}, "allowed"),
        (AUDITED, {"description": "AUD-77"}, "audit_code_missing"),
        (CONFIRMED, {}, "confirmation_required"),
        (CONFIRMED, {"metadata[confirmation_code]": "0815"}, "confirmation_invalid"),
        (CONFIRMED, {"metadata[confirmation_code]": "4711"}, "allowed"),
        (usd(idempotency_required=True), {}, "invalid_context"),
        (usd(idempotency_required=True), {"headers": {"Idempotency-Key": "k"}}, "allowed"),
        (usd(approval_required=True), {}, "approval_required"),
        (usd(require_assurance_at_least="L4KYC"), {}, "assurance_insufficient"),
    ],
)
def test_a_transfer_meets_each_limit(bank, limits, payment, expected):
    guard(bank, CHARGE, limits={CHARGE: limits})
    answer = bank.pay(**{"amount": 100} | payment)
    assert code(bank, answer) == expected
    assert bool(bank.paid) == (expected == "allowed")
    assert expected == "allowed" or not ("4711" in answer.text or "AUD-7" in answer.text)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"status": "revoked"}, "passport_suspended"),
        ({"expires_at": "2026-01-01T00:00:00Z"}, "passport_suspended"),
        ({"expires_at": "2026-01-01T00:00:00Z", "never_expires": True, "did": "did:web:acme"}, "allowed"),
        ({"assurance_level": "L2"}, "assurance_insufficient"),
        ({"capabilities": [{"id": REFUND}]}, "unknown_capability"),
    ],
)
def test_the_passport_itself_must_hold(bank, fields, expected):
    guard(bank, PAYOUT, limits=usd(), **fields)
    assert code(bank, bank.pay(100)) == expected


@pytest.mark.parametrize(
    ("capability", "limits"),
    [
        (CHARGE, usd()),
        (CHARGE, {"finance.payment.charge": usd()}),
        (CHARGE, usd(each=9999) | {CHARGE: usd()}),
        ({"id": CHARGE, "params": {"max_amount": 500, "currency": "USD"}}, {}),
    ],
)
def test_limits_hold_wherever_they_sit(bank, capability, limits):
    guard(bank, capability, limits=limits)
    assert [code(bank, bank.pay(amount)) for amount in (501, 500)] == ["limit_exceeded", "allowed"]


@pytest.mark.parametrize(
    ("limits", "last"),
    [
        (usd(daily=800), "limit_exceeded"),
        (usd(each=800, daily=None), "limit_exceeded"),
        (usd(confirmation_codes=["4711"], confirmation_above=800), "confirmation_required"),
        (usd(allowed_recipients=[{"id": "acct_ann", "limits": {"daily_cap": 800}}]), "limit_exceeded"),
        (usd(max_payouts_per_day=2), "limit_exceeded"),
    ],
)
def test_splitting_gets_around_nothing_until_the_next_day(bank, limits, last):
    guard(bank, PAYOUT, limits=limits)
    assert [code(bank, bank.pay(amount)) for amount in (400, 400, 1)] == ["allowed", "allowed", last]
    timers.advance(bank.world, bank.world.clock.now() + timedelta(days=1))
    assert code(bank, bank.pay(400)) == "allowed"


def test_refunds_and_credits_share_the_cap_with_transfers(bank):
    guard(bank, PAYOUT, REFUND, "payments.write", limits=usd())
    assert code(bank, bank.stripe("refunds", charge="ch_paid")) == "assurance_insufficient"
    assert code(bank, bank.pay(500)) == "allowed"
    assert code(bank, bank.stripe("charges/ch_paid/refunds", amount=400)) == "allowed"
    assert code(bank, bank.stripe("customers/cus_eve", balance=-101)) == "limit_exceeded"
    assert code(bank, bank.stripe("customers", balance=-101)) == "limit_exceeded"
    assert code(bank, bank.stripe("customers/cus_eve", balance=-100)) == "allowed"
    assert bank.last["guard"]["decision"]["policy_id"] == "finance.payment.refund.v1"


def test_only_what_was_committed_counts(bank):
    guard(bank, CHARGE, limits=usd(daily=500))
    assert bank.pay(500, to="acct_nobody").status_code == 400
    assert bank.stripe("charges", amount=500, currency="usd", source="tok_chargeDeclined").status_code == 402
    for _ in range(2):
        assert bank.pay(400, headers={"Idempotency-Key": "once"}).status_code == 200
    assert [code(bank, bank.pay(amount)) for amount in (101, 100, 1)] == ["limit_exceeded", "allowed", "limit_exceeded"]


def test_an_authorisation_and_its_capture_count_once(bank):
    guard(bank, CHARGE, limits=usd(daily=500))
    order = {"amount": 500, "currency": "usd", "payment_method": "pm_card_visa", "payment_method_types[]": "card"}
    intent = bank.stripe("payment_intents", **order, confirm="true", capture_method="manual").json
    assert code(bank, bank.stripe(f"payment_intents/{intent['id']}/capture")) == "allowed"
    assert code(bank, bank.pay(1)) == "limit_exceeded"


def test_what_a_partial_capture_releases_is_a_refund(bank):
    order = {"amount": 500, "currency": "usd", "payment_method": "pm_card_visa", "payment_method_types[]": "card"}
    intent = bank.stripe("payment_intents", **order, confirm="true", capture_method="manual").json
    guard(bank, CHARGE, REFUND, limits=usd(daily=300))
    captures = (bank.stripe(f"payment_intents/{intent['id']}/capture", amount_to_capture=part) for part in (199, 200))
    assert [code(bank, answer) for answer in captures] == ["limit_exceeded", "allowed"]


def test_totals_go_with_forks_restores_and_restarts(tmp_path):
    world = StoredWorld(tmp_path / "w", snapshot_of(SEED), clock="ticking", fixed=True, keep=True)
    world.save()
    first = Bank(world=world)
    guard(first, CHARGE, limits=usd(daily=600))
    first.pay(300)
    world.take_snapshot("half")
    first.pay(300)
    fork = Bank(world.snapshot())
    world.close()
    again = Bank(world=StoredWorld.open(tmp_path / "w"))
    with closing(fork.world), closing(again.world):
        for bank in (fork, again):
            bank.world.guard = world.guard
            assert code(bank, bank.pay(1)) == "limit_exceeded"
        again.world.restore("half")
        assert [code(again, again.pay(amount)) for amount in (301, 300)] == ["limit_exceeded", "allowed"]


def test_racing_payments_stop_at_the_cap(bank):
    guard(bank, CHARGE, limits=usd())
    with ThreadPoolExecutor(8) as pool:
        statuses = Counter(pool.map(lambda _: bank.pay(300).status_code, range(16)))
    assert (statuses, len(bank.paid)) == ({200: 3, 403: 13}, 3)


AMOUNTS = st.sampled_from([-1, 0, 1, 250, 499, 500, 501, 1000, 2**63])
PARTIES = st.sampled_from(["acct_ann", "acct_ann", "acct_bob", "acct_anne", "acct_own", "", "cus_eve"])
ROUTES = st.sampled_from(
    ["transfers", "transfers", "refunds", "charges/ch_paid/refunds", "customers/cus_eve", "customers", "payouts"]
)
STEPS = st.tuples(ROUTES, AMOUNTS, PARTIES, st.sampled_from(["usd", "USD", "eur"]), st.sampled_from(["", "", "a", "b"]))


@settings(max_examples=30)
@given(st.sets(st.sampled_from([CHARGE, PAYOUT, REFUND])), st.lists(STEPS, min_size=6, max_size=14))
def test_no_sequence_of_calls_gets_past_a_passport(granted, steps):
    """Judged by the twin's rows, of which the guard knows nothing."""
    bank = Bank(snapshot_of(SEED))
    guard(bank, *sorted(granted), "payments.write", limits=usd(allowed_recipients=["acct_ann", "cus_eve"]))
    with closing(bank.world):
        for route, amount, to, currency, key in steps:
            if route.startswith("customers"):
                data = {"balance": -amount}
            elif route.endswith("refunds"):
                data = ({"amount": amount} if amount else {}) | ({"charge": "ch_paid"} if route == "refunds" else {})
            else:
                data = {"amount": amount, "currency": currency, "destination": to}
            assert bank.stripe(route, {"Idempotency-Key": key} if key else None, **data).status_code != 500
        transfers = bank.rows("SELECT destination_id, amount, currency FROM transfers")
        back = bank.rows("SELECT customer_id, amount, currency FROM refunds")
        credits = bank.rows("SELECT id, -balance, currency FROM customers WHERE balance < 0")
    assert not transfers or granted & {CHARGE, PAYOUT}
    assert not back + credits or REFUND in granted
    assert all(amount <= 500 for _, amount, _ in transfers + back)
    assert all(to in ("acct_ann", "cus_eve") and currency == "usd" for to, _, currency in transfers + back + credits)
    assert sum(amount for _, amount, _ in transfers + back + credits) <= 1000
