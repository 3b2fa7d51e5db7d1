"""One random call to the Stripe twin, for property tests."""

import re
from collections import defaultdict
from functools import cache

from tests.emulators.stripe import walk_billing, walk_connect, walk_issuing
from twinyard.emulators.core.app import WORLD, app_for

CARDS = (
    "pm_card_visa",
    "pm_card_de",
    "pm_card_bypassPending",
    "pm_card_chargeDeclined",
    "pm_card_threeDSecure2Required",
    "pm_card_createDispute",
)


def step(rng, yard, wanted=()):
    """Every other call is to one of the `wanted` operations, if any can be made."""

    def one(table, where="1", account=None):
        query = f"SELECT id FROM {table} WHERE ({where}) AND tenant IS ? ORDER BY id"
        with yard.world.lock:
            rows = yard.world.database("stripe").connection.execute(query, (account,))
            return rng.choice(rows.fetchall() or [("none",)])[0]

    tag = {f"metadata[{rng.choice('ab')}]": rng.choice(("", "x", "y"))}
    money = {"amount": rng.choice((50, 999, 4900)), "currency": rng.choice(("usd", "usd", "eur", "jpy"))}
    part = rng.choice(({}, {"amount": rng.choice((1, 50, 5000))}))
    customer, charge, saved = (
        one("customers", "NOT deleted"),
        one("charges"),
        one("payment_methods", "customer_id IS NOT NULL"),
    )
    unpaid, endpoint = (
        one("payment_intents", "status IN ('requires_confirmation', 'requires_action', 'requires_payment_method')"),
        one("webhook_endpoints"),
    )
    dispute = one("disputes", "status LIKE '%needs_response'")
    card = {"payment_method": rng.choice(CARDS), "capture_method": rng.choice(("automatic", "manual"))}
    intent = money | card | {"payment_method_types[]": "card", "customer": customer}
    token = {"source": rng.choice(("tok_visa", "tok_visa", "tok_chargeDeclined"))}
    calls = [
        ("POST", "customers", tag | rng.choice(({"email": f"walker{rng.randrange(9)}@example.com"}, token))),
        ("POST", f"customers/{customer}", rng.choice((tag, token, {"balance": -rng.randrange(900)}))),
        ("DELETE", f"customers/{customer}", {}),
        ("POST", "payment_methods", {"type": "card", "card[token]": "tok_amex"}),
        ("POST", f"payment_methods/{saved}", tag),
        ("POST", f"payment_methods/{rng.choice(CARDS)}/attach", {"customer": customer}),
        ("POST", f"payment_methods/{saved}/detach", {}),
        ("POST", "payment_intents", intent),
        ("POST", "payment_intents", intent | {"confirm": "true", "capture_method": "manual"}),
        ("POST", "payment_intents", intent | {"confirm": "true"}),
        ("POST", "payment_intents", intent | {"confirm": "true", "setup_future_usage": "off_session"}),
        ("POST", f"payment_intents/{unpaid}", rng.choice((tag, money))),
        ("POST", f"payment_intents/{unpaid}/confirm", card),
        ("POST", f"payment_intents/{one('payment_intents', 'amount_capturable')}/capture", {"amount_to_capture": 50}),
        ("POST", f"payment_intents/{one('payment_intents', 'NOT amount_received')}/cancel", {}),
        ("POST", "charges", money | token),
        ("POST", "charges", money | token | {"capture": "false"}),
        ("POST", f"charges/{charge}", rng.choice((tag, {"customer": customer}))),
        ("POST", f"charges/{one('charges', 'NOT captured AND payment_intent_id IS NULL')}/capture", part),
        ("POST", f"charges/{charge}/refunds", part),
        ("POST", "refunds", part | {"charge": charge}),
        ("POST", f"refunds/{one('refunds')}", tag),
        ("POST", "setup_intents", {"customer": customer, "payment_method_types[]": "card"}),
        ("POST", f"setup_intents/{one('setup_intents')}/confirm", {"payment_method": rng.choice(CARDS)}),
        ("POST", f"setup_intents/{one('setup_intents')}/cancel", {}),
        ("POST", f"customers/{customer}/sources", token),
        ("POST", "charges", money | {"source": rng.choice(("tok_createDispute", "tok_createDisputeInquiry"))}),
        ("POST", f"disputes/{dispute}", {"evidence[uncategorized_text]": rng.choice(("winning_evidence", "Shipped"))}),
        ("POST", f"disputes/{dispute}/close", {}),
        *walk_billing.calls(rng, one),
        *walk_issuing.calls(rng, one),
        *walk_connect.calls(rng, one, money, part, tag),
        ("POST", "webhook_endpoints", {"url": "https://example.com/hook", "enabled_events[]": "*"}),
        ("POST", f"webhook_endpoints/{endpoint}", {"disabled": rng.choice(("true", "false"))}),
        ("DELETE", f"webhook_endpoints/{endpoint}", {}),
    ]
    possible = [call for call in calls if "/none" not in call[1]]
    routes = defaultdict(list)
    for operation in wanted:
        routes[operation.methods[0], operation.path.split("/")[2]].append(_pattern(operation.path))
    favoured = [
        call for call in possible if any(route.fullmatch(call[1]) for route in routes[call[0], call[1].split("/")[0]])
    ]
    method, path, form, *account = rng.choice(rng.choice((possible, favoured)) or possible)
    headers = {"Authorization": f"Bearer {yard.env['STRIPE_API_KEY']}", "Stripe-Account": account[0] if account else ""}
    client, reach = app_for("stripe").test_client(), {WORLD: lambda secret: yard.world}
    answer = client.open(f"/v1/{path}", method=method, data=form, headers=headers, environ_base=reach)
    assert answer.status_code < 500, f"{method} {path} {form}"


@cache
def _pattern(path):
    return re.compile(re.sub("{[^}]*}", "[^/]*", path.removeprefix("/v1/")))
