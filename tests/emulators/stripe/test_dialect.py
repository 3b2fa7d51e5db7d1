from collections import defaultdict

import pytest

from tests.emulators.stripe.support import refusal
from tests.oracle import needs_vendor
from tests.oracle.stripe import SPEC, UNLISTED, problems
from tests.support import evidence
from twinyard.emulators.core.faults import Fault
from twinyard.emulators.stripe.api import api
from twinyard.emulators.stripe.dialect import forms
from twinyard.emulators.stripe.domain import payment_methods, webhook_endpoints
from twinyard.emulators.stripe.stamps import API_VERSION


@evidence("recording")
def test_a_key_is_sent_as_bearer_or_basic(yard, http, connect):
    assert http.get("/v1/balance", auth=(yard.env["STRIPE_API_KEY"], "")).status_code == 200
    assert "did not provide an API key" in http.get("/v1/balance", headers={"Authorization": ""}).text
    error = refusal(401, connect("sk_test_0123456789").balance.retrieve)
    assert error.message == "Invalid API Key provided: sk_test_******6789"
    for other in (yard.env["STRIPE_WEBHOOK_SECRET"], yard.token("STRIPE_API_KEY", "riley-dev")):
        refusal(401, connect(other).balance.retrieve)


@evidence("report")
def test_a_restricted_key_keeps_to_its_scopes(yard, connect):
    stripe = connect(yard.token("STRIPE_API_KEY", scopes=("charges:write", "refunds:read")))
    charge = stripe.charges.list().data[0].id
    assert "'rak_refund_write'" in refusal(403, stripe.refunds.create, {"charge": charge}).message
    assert "stripe.refunds" in [change["kind"] for change in yard.calls[-1]["aimed"]]
    assert not stripe.charges.retrieve(charge, {"expand": ["refunds"]}).refunds.data
    refusal(403, stripe.charges.retrieve, charge, {"expand": ["customer"]})
    refusal(403, connect(yard.token("STRIPE_API_KEY", scopes=())).charges.list)


@evidence("report")
@pytest.mark.parametrize("name", ["sources", "subscriptions", "tax_ids"])
def test_a_customers_lists_take_their_own_scopes(yard, stripe, connect, name):
    customer = stripe.customers.create({"source": "tok_visa", "tax_id_data": [{"type": "ca_bn", "value": "1" * 9}]}).id
    price = {"currency": "usd", "unit_amount": 900, "recurring": {"interval": "month"}, "product_data": {"name": "A"}}
    order = {"customer": customer, "items": [{"price": stripe.prices.create(price).id}]}
    stripe.subscriptions.cancel(stripe.subscriptions.create(order).id)
    stripe.subscriptions.create(order)
    stripe.payment_methods.attach("pm_card_visa", {"customer": customer})

    def expanded(*scopes):
        key = yard.token("STRIPE_API_KEY", scopes=("customers:read", *scopes))
        return connect(key).customers.retrieve(customer, {"expand": [name]})[name]

    refusal(403, expanded)
    listed = expanded(f"{name}:read")
    assert (len(listed), listed.url) == (1, f"/v1/customers/{customer}/{name}")


@evidence("report")
def test_an_unknown_parameter_gets_a_hint_if_one_is_close(stripe):
    error = refusal(400, stripe.charges.list, {"customers": "x"})
    assert (error.code, error.param) == ("parameter_unknown", "customers")
    assert error.message == "Received unknown parameter: customers. Did you mean customer?"
    assert refusal(400, stripe.charges.list, {"colour": "x"}).message == "Received unknown parameter: colour"
    assert refusal(400, stripe.customers.create, {"address": {"town": "x"}}).param == "address[town]"


@evidence("spec")
@pytest.mark.parametrize(
    ("form", "nested"),
    [
        ("a[1]=y&a[0]=x&b[]=1&b[]=2", {"a": ["x", "y"], "b": ["1", "2"]}),
        ("a[][n]=1&a[][v]=2&a[][n]=3", {"a": [{"n": "1", "v": "2"}, {"n": "3"}]}),
        ("metadata[0]=x&a[b][c]=&d=1&d=2", {"metadata": {"0": "x"}, "a": {"b": {"c": None}}, "d": "2"}),
        ("a[=1&]=2", {"a[": "1", "]": "2"}),
    ],
)
def test_brackets_nest(form, nested):
    assert forms.nest(pair.split("=") for pair in form.split("&")) == nested


@evidence("guess")
def test_no_value_of_any_parameter_breaks_the_twin(yard, http):
    ids = {"customer": "st_harbor", "intent": "st_abandoned", "payment_method": "st_harbor_card"}
    ids = {name: yard.ref(ref) for name, ref in ids.items()} | {"charge": yard.ref("st_cedar_payment", "charge")}
    ids = defaultdict(lambda: "x", ids | {"account": yard.ref("st_carlos")})
    shapes = ("=", "=-1", "=" + "9" * 18, "=%ff'%0a", "[]=", "[a][b]=1", "=%00", "=1&{}[a]=1", "[a]" * 99 + "=1")
    for n, operation in enumerate(api.operations.values()):
        for m, name in enumerate([*operation.parameters.names, "expand"]):
            query = name + shapes[(n + m) % len(shapes)].format(name)
            answer = http.request(operation.methods[0], f"{operation.path.format_map(ids)}?{query}")
            assert answer.status_code < 500, (operation.id, query)


@evidence("report")
def test_json_is_refused(http):
    answer = http.post("/v1/customers", json={"name": "A"})
    assert (answer.status_code, "x-www-form-urlencoded" in answer.text) == (400, True)


@evidence("spec")
def test_another_version_is_served_alike_and_flagged(yard, http):
    plain = http.get("/v1/balance")
    assert "version" not in yard.calls[-1]
    older = http.get("/v1/balance", headers={"Stripe-Version": "2020-08-27"})
    assert yard.calls[-1]["version"] == {"asked": "2020-08-27", "served": API_VERSION}
    assert older.json() == plain.json() and older.headers["Request-Id"] != plain.headers["Request-Id"]
    assert http.get("/v1/balance", headers={"Stripe-Version": "latest"}).status_code == 400


@evidence("spec")
def test_what_stripe_has_and_the_twin_lacks_is_501(http):
    for answer in (
        http.get("/v1/climate/orders"),
        http.post("/v2/core/accounts", json={}),
        http.post("/v1/customers", data={"tax[ip_address]": "x"}),
    ):
        assert (answer.status_code, "Twinyard-Unsupported" in answer.headers) == (501, True)
    assert http.put("/v1/customers").json()["error"]["message"].startswith("Unrecognized request URL (PUT: /v1/cus")


@evidence("spec")
def test_a_rate_limit_is_stripes_own(yard, stripe):
    yard.world.manifest.faults.append(Fault(fault="rate_limit"))
    assert refusal(429, stripe.balance.retrieve).code == "rate_limit"


@needs_vendor
@evidence("spec")
def test_the_twins_names_are_the_specs():
    assert SPEC.document["info"]["version"] == API_VERSION
    for id, operation in api.operations.items():
        method, path, _ = SPEC.operations[id]
        assert (operation.methods, operation.path) == ((method,), path)
        theirs = {*SPEC.parameter_names(id), *UNLISTED.get(id, ())}
        assert {name for name in operation.parameters.names if f"{{{name}}}" not in path} <= theirs
    [form] = SPEC.operations["PostWebhookEndpoints"][2]["requestBody"]["content"].values()
    assert webhook_endpoints.event_types() == form["schema"]["properties"]["enabled_events"]["items"]["enum"]
    types = SPEC.document["components"]["schemas"]["payment_method"]["properties"]["type"]["enum"]
    assert sorted(payment_methods.TYPES) == types


@needs_vendor
@evidence("spec")
def test_the_oracle_can_fail(http):
    balance = http.get("/v1/balance").json()
    assert not problems("/v1/balance", "GetBalance", 200, balance)
    assert problems("/v1/balance", "GetBalance", 200, balance | {"made_up": 1})
    assert problems("/v1/balance", "GetBalance", 200, balance | {"pending": None})
    assert problems("/nowhere", "", 404, {"message": "Not Found"})
