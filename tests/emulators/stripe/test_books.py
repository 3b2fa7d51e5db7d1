"""Whatever is done, each account's balance is what its objects add up to."""

from collections import Counter
from itertools import count
from random import Random

from tests.emulators.stripe.walk import step
from tests.support import evidence
from twinyard.emulators.core import MONEY
from twinyard.emulators.stripe.api import api

OPENING = 2_000_000
SEED = f"""stripe:
  account: {{id: acct_mine}}
  accounts: [{{id: acct_theirs}}]
  balance: {{usd: {OPENING}}}
  issuing_balance: {{usd: {OPENING}}}
  cardholders: [{{name: Ada Byron, cards: [{{purchases: [{{amount: 900}}]}}]}}]
  products: [{{name: Plan, at: -9d, prices: [{{ref: plan, unit_amount: 2900, recurring: {{interval: week}}}}]}}]
  coupons: [{{id: TEN, percent_off: 10, duration: forever}}]
  customers:
    - at: -5d
      subscriptions:
        - items: [{{price: $plan}}]
          trial_period_days: 1
          trial_settings: {{end_behavior: {{missing_payment_method: pause}}}}
    - email: payer@example.com
      subscriptions: [&cheaper {{items: [{{price: $plan}}], discounts: [{{coupon: TEN}}]}}, *cheaper, *cheaper]
      invoices:
        - {{collection_method: send_invoice, days_until_due: 2, lines: [{{amount: 900}}]}}
        - {{lines: [{{amount: 900}}], credit_notes: [{{amount: 100}}]}}
        - {{lines: [{{amount: 900}}]}}
"""
"""It has what the walk would otherwise take long to come by."""
FIRST = {"PostCreditNotesIdVoid", "PostInvoicesInvoiceSend", "PostSubscriptionsSubscriptionResume"}
"""Other calls soon use up what these need."""
STATES = ("available", "pending", "issuing")


def amounts(funds):
    return Counter({one["currency"]: one["amount"] for one in funds})


def walk(yard):
    """Until every operation that can move money has been done."""
    rng, left = Random(10), {id for id, operation in api.operations.items() if MONEY in operation.effect}
    seen = 0
    for n in count(1):
        step(rng, yard, [api.operations[id] for id in (n < 30 and left & FIRST) or left])
        left -= {call["operation"] for call in yard.world.journal.entries(seen) if call["outcome"] == "done"}
        seen = yard.world.manifest.seq
        if n % 100 == 0:
            yard.advance(days=3)
        if n >= 400 and not left:
            return
        assert n < 2000, left


@evidence("spec")
def test_money_is_conserved_whatever_is_done(yard, http):
    def every(path, account):
        page, found = {"has_more": True}, []
        while page["has_more"]:
            after = {"starting_after": found[-1]["id"]} if found else {}
            page = http.get(f"/v1/{path}", params={"limit": 100} | after, headers={"Stripe-Account": account}).json()
            found += page["data"]
        return found

    yard.seed(SEED)
    walk(yard)

    accounts = ["acct_mine", *(account["id"] for account in every("accounts", "acct_mine"))]
    owed = {account: Counter() for account in accounts} | {"acct_mine": Counter(usd=2 * OPENING)}
    for fee in every("application_fees", "acct_mine"):
        given_back = sum(refund["amount"] for refund in fee["refunds"]["data"])
        assert 0 <= fee["amount_refunded"] == given_back <= fee["amount"]
        owed["acct_mine"][fee["currency"]] += fee["amount"] - fee["amount_refunded"]
        owed.get(fee["account"], Counter())[fee["currency"]] -= fee["amount"] - fee["amount_refunded"]
    for account in accounts:
        moved, refunded, held = owed[account], Counter(), {name: Counter() for name in STATES}
        for refund in every("refunds", account):
            refunded[refund["charge"]] += refund["amount"]
        for charge in every("charges", account):
            assert charge["amount_refunded"] == refunded[charge["id"]]
            if charge["captured"]:
                assert charge["amount_refunded"] <= charge["amount_captured"] <= charge["amount"]
                moved[charge["currency"]] += charge["amount_captured"] - charge["amount_refunded"]
        for transfer in every("transfers", account):
            assert 0 <= transfer["amount_reversed"] <= transfer["amount"]
            moved[transfer["currency"]] -= transfer["amount"] - transfer["amount_reversed"]
        for payout in every("payouts", account):
            moved[payout["currency"]] -= payout["amount"] * (payout["status"] in ("paid", "pending"))
        for dispute in every("disputes", account):
            withdrawn = dispute["status"] in ("needs_response", "under_review", "lost")
            moved[dispute["currency"]] -= dispute["amount"] * withdrawn
        for row in every("issuing/transactions", account):
            moved[row["currency"]] += row["amount"]
        for row in every("issuing/authorizations", account):
            taken = sum(one["amount"] for one in row["transactions"] if one["type"] == "capture")
            kept = -sum(one["amount"] for one in row["balance_transactions"])
            assert row["amount"] + taken <= kept <= row["amount"] if row["status"] == "pending" else not kept
            moved[row["currency"]] -= kept
        for topup in every("topups", account):
            moved[topup["currency"]] += topup["amount"] * (topup["status"] == "succeeded")
        for booked in every("balance_transactions", account):
            currency, fees = booked["currency"], booked["fee_details"]
            assert booked["net"] == booked["amount"] - sum(fee["amount"] for fee in fees)
            moved[currency] -= sum(fee["amount"] for fee in fees if fee["type"] == "stripe_fee")
            held["issuing" if booked["balance_type"] == "issuing" else booked["status"]][currency] += booked["net"]
        balance = http.get("/v1/balance", headers={"Stripe-Account": account}).json()
        balance["issuing"] = balance.get("issuing", {"available": []})["available"]
        assert {state: amounts(balance[state]) for state in held} == held
        held["available"].update(held["pending"])
        held["available"].update(held["issuing"])
        assert held["available"] == moved, account
