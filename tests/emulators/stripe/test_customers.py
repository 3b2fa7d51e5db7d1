import pytest

from tests.emulators.stripe.support import refusal
from tests.support import evidence


@evidence("recording")
def test_a_customer_is_made_read_and_changed(stripe, changed):
    made = stripe.customers.create(
        {"email": "zoë@example.com", "name": "Zoë", "address": {"city": "Oslo"}, "preferred_locales": ["nb", "en"]}
    )
    assert changed() == ["added customers"]
    assert (made.address.city, made.address.line1, made.preferred_locales) == ("Oslo", None, ["nb", "en"])
    assert stripe.customers.retrieve(made.id).to_dict() == made.to_dict()
    shipping = {"name": "Z", "address": {"line1": "1 Quay"}}
    more = {"name": "", "address": "", "shipping": shipping, "business_name": "Z AS", "tax_exempt": "exempt"}
    after = stripe.customers.update(made.id, more | {"invoice_settings": {"footer": "Takk"}})
    assert changed() == ["changed customers"]
    assert (after.name, after.address, after.email, after.business_name) == (None, None, "zoë@example.com", "Z AS")
    assert (after.shipping.address.line1, after.invoice_settings.footer) == ("1 Quay", "Takk")


@evidence("spec")
def test_metadata_merges_and_an_empty_value_unsets(stripe):
    id = stripe.customers.create({"metadata": {"a": "1", "0": "2"}}).id
    for sent, held in [({"c": "3"}, {"a": "1", "0": "2", "c": "3"}), ({"a": ""}, {"0": "2", "c": "3"}), ("", {})]:
        assert stripe.customers.update(id, {"metadata": sent}).metadata.to_dict() == held


@evidence("report")
@pytest.mark.parametrize(
    ("sent", "param"),
    [
        ({"metadata": {"k" * 41: "v"}}, "metadata"),
        ({"metadata": {"k": "v" * 501}}, "metadata"),
        ({"metadata": {f"k{n}": "v" for n in range(51)}}, "metadata"),
        ({"email": "nobody"}, "email"),
        ({"phone": "1" * 21}, "phone"),
        ({"invoice_prefix": "a"}, "invoice_prefix"),
        ({"shipping": {"name": "Z"}}, "shipping[address]"),
        ({"balance": 10**10}, "balance"),
        ({"source": "tok_nothing"}, "source"),
        ({"invoice_settings": {"default_payment_method": "pm_1"}}, "invoice_settings[default_payment_method]"),
    ],
)
def test_a_bad_field_is_named(stripe, sent, param):
    assert refusal(400, stripe.customers.create, sent).param == param


@evidence("recording")
def test_a_deleted_customer_can_be_read_and_nothing_else(yard, stripe, pay, changed):
    id, card = yard.ref("st_harbor"), yard.ref("st_harbor_card")
    stripe.customers.delete(id)
    assert changed() == ["removed customers"]
    assert "DESTRUCTIVE" in [effect["effect"] for effect in yard.calls[-1]["effects"]]
    assert stripe.customers.retrieve(id).to_dict() == {"id": id, "object": "customer", "deleted": True}
    assert id not in [customer.id for customer in stripe.customers.list({"limit": 100})]
    assert refusal(404, stripe.customers.update, id, {"name": "x"}).code == "resource_missing"
    assert refusal(404, stripe.customers.delete, id).code == "resource_missing"
    assert refusal(400, pay, customer=id).param == "customer"
    assert "may not be used again" in refusal(400, pay, card=card).message
    assert stripe.charges.list({"customer": id, "expand": ["data.customer"]}).data[0].customer.deleted


@evidence("recording")
def test_a_customer_that_never_was_is_missing(stripe):
    error = refusal(404, stripe.customers.retrieve, "cus_x")
    assert (error.code, error.param, error.message) == ("resource_missing", "id", "No such customer: 'cus_x'")


@evidence("spec")
def test_the_email_filter_is_case_sensitive(stripe):
    stripe.customers.create({"email": "A@example.com"})
    assert [len(stripe.customers.list({"email": email})) for email in ("a@example.com", "A@example.com")] == [0, 1]


@evidence("spec")
def test_crediting_a_customer_is_money(yard, stripe):
    id = yard.ref("st_cedar")
    assert stripe.customers.update(id, {"balance": -500}).currency == "usd"
    [money] = [effect for effect in yard.calls[-1]["effects"] if effect["effect"] == "MONEY"]
    assert (money["amount"], money["currency"], money["recipient"]) == (500, "usd", id)


@evidence("recording")
def test_a_customer_is_made_with_a_default_card(yard, stripe):
    settings = {"invoice_settings": {"default_payment_method": "pm_card_visa"}}
    expand = ["invoice_settings.default_payment_method"]
    customer = stripe.customers.create({"payment_method": "pm_card_visa", "expand": expand} | settings)
    assert customer.invoice_settings.default_payment_method.customer == customer.id
    strangers = {"invoice_settings": {"default_payment_method": yard.ref("st_harbor_card")}}
    assert "must be attached" in refusal(400, stripe.customers.update, customer.id, strangers).message


@evidence("spec")
def test_a_new_source_replaces_the_default_one(stripe):
    old = stripe.customers.create({"source": "tok_visa"})
    new = stripe.customers.update(old.id, {"source": "tok_amex", "expand": ["default_source"]})
    assert (new.default_source.object, new.default_source.brand) == ("card", "American Express")
    assert refusal(400, stripe.customers.update, old.id, {"default_source": old.default_source}).code == "missing"
    assert (
        stripe.customers.update(old.id, {"default_source": new.default_source.id}).default_source != old.default_source
    )
