from tests.emulators.journal import last_write
from tests.emulators.stripe.support import event_types, held, on, refusal
from tests.support import evidence

PAYOUT = {"amount": 5000, "currency": "usd"}


@evidence("recording")
def test_a_payout_needs_the_money_and_a_bank(stripe):
    error = refusal(400, stripe.payouts.create, PAYOUT | {"amount": 99_000_000})
    assert error.code == "balance_insufficient"
    assert error.message.startswith("You have insufficient funds in your Stripe account for this transfer.")
    assert "in that currency (eur)" in refusal(400, stripe.payouts.create, PAYOUT | {"currency": "eur"}).message
    assert "$9999" in refusal(400, stripe.payouts.create, PAYOUT | {"amount": 10**6, "method": "instant"}).message


@evidence("spec")
def test_a_payout_arrives_the_next_day_unless_it_is_canceled(yard, stripe, changed):
    before = held(stripe)
    kept, dropped = stripe.payouts.create(PAYOUT), stripe.payouts.create(PAYOUT)
    [money] = [effect for effect in last_write(yard)["effects"] if effect["effect"] == "MONEY"]
    assert (money["recipient"], changed()) == (yard.ref("st_account", "bank_account"), ["added payouts"])
    assert stripe.payouts.cancel(dropped.id).status == "canceled"
    assert (changed(), held(stripe)) == (["changed payouts"], before - 5000)
    yard.advance(days=1)
    assert kept.id in [one.id for one in stripe.payouts.list({"status": "paid", "arrival_date": kept.arrival_date})]
    assert stripe.payouts.update(kept.id, {"metadata": {"a": "1"}}).status == "paid"
    refusal(400, stripe.payouts.cancel, kept.id)
    refusal(400, stripe.payouts.reverse, kept.id)


@evidence("spec")
def test_a_payout_to_a_closed_account_comes_back(yard, stripe):
    yard.seed('stripe: {balance: {usd: 9000}, account: {bank_accounts: [{account_number: "000111111113"}]}}')
    payout = stripe.payouts.create(PAYOUT)
    yard.advance(days=1)
    failed = stripe.payouts.retrieve(payout.id, {"expand": ["destination"]})
    assert (failed.status, failed.failure_code, failed.destination.status) == ("failed", "account_closed", "errored")
    assert (held(stripe), event_types(stripe, 1)) == (9000, ["payout.failed"])


@evidence("spec")
def test_a_bank_account_that_failed_takes_payouts_again_once_it_is_updated(yard, stripe):
    yard.seed("""
        stripe:
          accounts:
            - id: acct_shop
              at: -20d
              capabilities: [card_payments]
              bank_accounts: [{id: ba_shop, account_number: "000222222227"}]
              payments: [{amount: 10000, at: -9d}]
              payouts: [{amount: 5000, at: -2d}]
    """)
    assert refusal(400, stripe.payouts.create, PAYOUT, on("acct_shop")).code == "bank_account_unusable"
    assert stripe.accounts.external_accounts.update("acct_shop", "ba_shop").status == "new"
    assert stripe.payouts.create(PAYOUT, on("acct_shop")).status == "pending"


@evidence("spec")
def test_a_connected_accounts_payout_is_reversed_once(stripe, seller):
    stripe.transfers.create(PAYOUT | {"amount": 6000, "destination": seller})
    payout = stripe.payouts.create(PAYOUT | {"method": "instant"}, on(seller))
    assert held(stripe, seller) == 6000 - 5000 - 75
    reversal = stripe.payouts.reverse(payout.id, options=on(seller))
    assert (reversal.amount, reversal.original_payout, held(stripe, seller)) == (-5000, payout.id, 6000 - 75)
    refusal(400, stripe.payouts.reverse, payout.id, options=on(seller))


@evidence("guess")
def test_payouts_and_connect_are_seeded(yard, stripe):
    yard.seed("""
        stripe:
          balance: {usd: 9000}
          account: {payouts: [{amount: 1000, at: -5d}, {amount: 500, at: -1h}]}
          accounts:
            - ref: shop
              at: -20d
              capabilities: [card_payments, transfers]
              persons: [{first_name: Ada}]
              payments: [{amount: 10000, application_fee_amount: 400, at: -9d}]
              payouts: [{amount: 2000, at: -2d}]
          payments: [{amount: 3000, destination: $shop, application_fee_amount: 300}]
          transfers: [{destination: $shop, amount: 700, reversals: [{amount: 200}]}]
    """)
    assert [one.status for one in stripe.payouts.list()] == ["pending", "paid"]
    assert held(stripe) == 9000 - 1500 + 400 + 300 - 117 - 500
    assert held(stripe, yard.ref("shop")) == 10000 - 320 - 400 - 2000 + 2700 + 500
