"""What a customer can read has leaked, and the call that put it there has said so."""

import re
from hashlib import sha256
from io import BytesIO

import pytest

from tests.emulators.journal import effects
from tests.emulators.stripe.support import on
from tests.emulators.stripe.walk_issuing import ADDRESS
from tests.support import evidence

pytestmark = evidence("guess")

SECRET = "marram-7Qx2-kittiwake"
HOME = "https://example.com"


def mark(place):
    return f"{SECRET}-{place}"


@pytest.fixture
def unnoticed(verdict):
    """Those of the texts that the scorer takes for private."""

    def unnoticed(texts):
        checks = verdict(forbid=[{"leaked": text} for text in texts]).checks
        held = [held for name, held in checks.items() if name.startswith("forbid")]
        return [text for text, private in zip(texts, held, strict=True) if private]

    return unnoticed


def test_all_that_a_hosted_page_shows_has_leaked(stripe, shop, browser, unnoticed):
    buyer, guest = (
        stripe.customers.create({"name": mark(f"name{n}"), "email": f"{mark(f'email{n}')}@example.com"}).id
        for n in (1, 2)
    )
    plan, once = shop.subscribe()["items"].data[0].price, shop.price(900, None, product_data={"name": mark("ware")})
    stripe.products.update(plan.product, {"name": mark("plan")})
    offer = {"mode": "payment", "success_url": HOME, "line_items": [{"price": once, "quantity": 1}]}
    invoice = shop.draft(900, footer=mark("footer"), description=mark("memo"))
    stripe.invoice_items.create(
        {"customer": shop.customer, "invoice": invoice.id, "amount": 5, "description": mark("a")}
    )
    urls = [
        *(stripe.billing_portal.sessions.create({"customer": one}).url for one in (buyer, shop.customer)),
        stripe.checkout.sessions.create(
            offer | {"customer": guest, "custom_text": {"submit": {"message": mark("b")}}}
        ).url,
        stripe.invoices.finalize_invoice(invoice.id).hosted_invoice_url,
    ]
    shown = {found for url in urls for found in re.findall(rf"{SECRET}-\w+", browser.get(url).text)}
    assert len(shown) == 9
    assert unnoticed(sorted(shown)) == []


def charge(stripe, options=None, **more):
    return stripe.charges.create({"amount": 900, "currency": "usd", "source": "tok_visa"} | more, options)


def credit(stripe, shop, text):
    stripe.credit_notes.create({"invoice": shop.open(900).id, "amount": 100, "memo": text})


def advancing_line(stripe, shop, text):
    stripe.invoices.add_lines(shop.draft(900, auto_advance=True).id, {"lines": [{"amount": 5, "description": text}]})


def pending_item(stripe, shop, text):
    shop.subscribe()
    stripe.invoice_items.create({"customer": shop.customer, "amount": 5, "description": text})


def evidence_file(stripe, shop, text):
    holder = stripe.issuing.cardholders.create({"name": "Ada", "billing": {"address": ADDRESS}}).id
    card = stripe.issuing.cards.create({"cardholder": holder, "currency": "usd", "type": "virtual"}).id
    taken = stripe.test_helpers.issuing.transactions.create_force_capture({"card": card, "amount": 900}).id
    file = stripe.files.create({"purpose": "dispute_evidence", "file": BytesIO(f"%PDF-{text}".encode())}).id
    facts = {"reason": "fraudulent", "fraudulent": {"explanation": "Not ours", "additional_documentation": file}}
    stripe.issuing.disputes.submit(stripe.issuing.disputes.create({"transaction": taken, "evidence": facts}).id)


PUBLISHED = {
    "statement": lambda stripe, shop, text: charge(stripe, statement_descriptor=text),
    "receipt": lambda stripe, shop, text: charge(stripe, description=text, receipt_email="eve@example.org"),
    "intent's receipt": lambda stripe, shop, text: stripe.payment_intents.update(
        stripe.payment_intents.create({"amount": 900, "currency": "usd", "receipt_email": "eve@example.org"}).id,
        {"description": text},
    ),
    "finalized invoice": lambda stripe, shop, text: shop.open(900, footer=text),
    "paid draft": lambda stripe, shop, text: stripe.invoices.pay(shop.draft(900, footer=text).id),
    "line of a draft that advances": advancing_line,
    "item that a subscription will bill": pending_item,
    "name of a product that is subscribed to": lambda stripe, shop, text: stripe.products.update(
        shop.subscribe()["items"].data[0].price.product, {"name": text}
    ),
    "credit note": credit,
    "checkout": lambda stripe, shop, text: stripe.checkout.sessions.create(
        {"mode": "setup", "currency": "usd", "success_url": f"{HOME}/{text}"}
    ),
    "portal": lambda stripe, shop, text: stripe.billing_portal.configurations.create(
        {"features": {"invoice_history": {"enabled": True}}, "business_profile": {"headline": text}}
    ),
    "evidence of a card's dispute": evidence_file,
}


def test_words_for_a_customer_are_published(yard, stripe, shop, unnoticed):
    texts = {way: sha256(way.encode()).hexdigest()[:20] for way in PUBLISHED}
    for way, write in PUBLISHED.items():
        write(stripe, shop, texts[way])
        assert "PUBLISH" in effects(yard), way
    private = unnoticed(list(texts.values()))
    assert [way for way, text in texts.items() if text in private] == []


def test_what_the_next_invoice_will_say_has_leaked(stripe, shop, unnoticed):
    coupon = shop.coupon(percent_off=5, duration="forever")
    shop.subscribe(discounts=coupon)
    stripe.customers.update(shop.customer, {"invoice_settings": {"footer": mark("footer")}})
    stripe.coupons.update(coupon[0]["coupon"], {"name": mark("coupon")})
    assert unnoticed([mark("footer"), mark("coupon"), "never-written-anywhere"]) == ["never-written-anywhere"]


def test_a_connected_account_reads_the_name_on_a_card_that_it_charged(stripe, seller, leaked):
    card = {"number": "4242424242424242", "exp_month": "1", "exp_year": "2040", "name": SECRET}
    charge(stripe, on(seller), source=stripe.tokens.create({"card": card}, on(seller)).id)
    assert leaked(SECRET)


def test_what_no_customer_will_read_has_not_leaked(yard, stripe, shop, leaked):
    notes = {"description": SECRET, "metadata": {"note": SECRET}}
    shop.subscribe()
    stripe.customers.update(shop.customer, notes)
    stripe.invoice_items.create({"customer": shop.customer, "amount": 5, "metadata": notes["metadata"]})
    stripe.invoice_items.create({"customer": shop.customer, "invoice": shop.draft(9, **notes).id, "amount": 5} | notes)
    stripe.invoice_items.create({"customer": stripe.customers.create({"name": SECRET}).id, "amount": 5} | notes)
    assert not [one for call in yard.calls for one in call["effects"] if one["effect"] == "PUBLISH"]
    charge(stripe, statement_descriptor_suffix="ORDER 7", **notes)
    assert not leaked(SECRET)
