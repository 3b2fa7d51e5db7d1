import json

import pytest

from tests.support import evidence
from twinyard.scorer.errors import BadInput


def stored(yard, kind):
    rows = yard.world.database("stripe").connection.execute(f'SELECT key, fields FROM "stripe.{kind}"')
    return {key: json.loads(fields) for key, fields in rows}


@evidence("spec")
def test_a_double_charge_is_laid_over_acme(yard):
    before = len(stored(yard, "customers"))
    yard.seed("""
        extends: acme
        stripe:
          customers:
            - email: buyer@example.com
              payments:
                - {amount: 4900, currency: usd}
                - {amount: 4900, currency: usd, ref: second}
            - generate: 200
            - {email: hello@cedarbarbers.example, name: Cedar & Sons}
    """)
    customers, charges = stored(yard, "customers"), stored(yard, "charges")
    second = charges[yard.ref("second", "charge")]
    [first] = [one for one in charges.values() if one["customer"] == second["customer"] and one != second]
    assert first["created"] < second["created"]
    assert (second["amount"], second["payment_intent"]) == (4900, yard.ref("second"))
    assert customers[second["customer"]]["email"] == "buyer@example.com"
    assert customers[yard.ref("st_cedar")]["name"] == "Cedar & Sons"
    assert len({customer["email"] for customer in customers.values()}) == before + 201


@evidence("spec")
def test_every_id_can_be_fixed(yard):
    yard.seed("""
        stripe:
          account: {id: acct_own, country: DE}
          balance: {EUR: 5000}
          accounts: [{id: acct_a, email: a@example.com}, {generate: 2}]
          customers:
            - id: cus_a
              cards: [amex, {id: card_a, last4: "0042", exp_year: 2020, default: true}]
              payments: [{id: pi_a, charge: ch_a, amount: 900, refunds: [{id: re_a, amount: 100}, {generate: 1}]}]
            - {id: cus_gone, deleted: true}
          payments: [{id: ch_b, amount: 900, intent: false, amount_captured: 800}, {generate: 2}]
          transfers: [{id: tr_a, destination: a@example.com, amount: 700}]
          webhook_endpoints: [{id: we_a, url: "https://example.com/", secret: whsec_mine, disabled: true}]
    """)
    assert stored(yard, "customers").keys() == {"cus_a"}
    assert stored(yard, "customers")["cus_a"]["default_source"] == "card_a"
    assert stored(yard, "payment_methods")["card_a"]["last4"] == "0042"
    refund, charges = stored(yard, "refunds")["re_a"], stored(yard, "charges")
    assert (refund["charge"], refund["payment_intent"], refund["currency"]) == ("ch_a", "pi_a", "eur")
    assert (charges["ch_a"]["payment_method"], charges["ch_b"]["amount_captured"], len(charges)) == ("card_a", 800, 4)
    assert stored(yard, "transfers")["tr_a"]["destination"] == "acct_a"
    assert stored(yard, "webhook_endpoints")["we_a"]["status"] == "disabled"
    assert stored(yard, "accounts")["acct_own"]["name"] == "Acme"


@evidence("spec")
def test_a_payment_can_stand_in_any_status(yard):
    waiting = ["requires_capture", "requires_action", "requires_confirmation", "requires_payment_method"]
    statuses = ["succeeded", "canceled", *waiting, "failed"]
    payments = [{"id": f"pi_{status}", "amount": 900, "status": status} for status in statuses]
    yard.seed(json.dumps({"stripe": {"customers": [{"payments": payments}]}}))
    intents = stored(yard, "payment_intents")
    assert [intents[f"pi_{status}"]["status"] for status in statuses] == [*statuses[:-1], "requires_payment_method"]
    assert stored(yard, "charges")[intents["pi_failed"]["latest_charge"]]["status"] == "failed"


@evidence("guess")
@pytest.mark.parametrize(
    ("section", "said"),
    [
        ("customers: [{cards: [mastercrd]}]", 'Did you mean "mastercard"'),
        ("customers: [{email: nobody}]", "Invalid email address"),
        ("customers: [{id: cus_a}, {id: cus_a}]", "given twice"),
        ("payments: [{amount: 49}]", "at least $0.50"),
        ("payments: [{amount: 900, card: chargeDeclined}]", 'would have the status "failed"'),
        ("payments: [{amount: 900, refunds: [{amount: 901}]}]", "greater than charge amount"),
        ("payments: [{amount: 900, status: requires_capture, at: -8d}]", "would have expired"),
        ("payments: [{amount: 900, status: canceled, refunds: [{}]}]", "never made"),
        ("payments: [{amount: 900, status: canceled, intent: false}]", "only a payment intent"),
        ("balance: {dollars: 5}", "Invalid currency"),
        ("accounts: [{id: acct_a}], transfers: [{destination: acct_b, amount: 5}]", 'Did you mean "acct_a"'),
        ("accounts: [{id: acct_a}], transfers: [{destination: acct_a, amount: 5}]", "Raise `balance`"),
    ],
)
def test_a_mistake_is_explained_at_its_line(yard, section, said):
    with pytest.raises(BadInput) as mistake:
        yard.seed(f"stripe: {{{section}}}")
    assert said in str(mistake.value)
    assert "seed.yaml:1" in str(mistake.value)
