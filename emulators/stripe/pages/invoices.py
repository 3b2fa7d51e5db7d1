"""The hosted invoice page."""

from ...core import MONEY, Answer, Call
from ..declaration import api
from ..dialect import hosted
from ..domain import payment_methods
from ..domain.billing import collection
from ..errors import InvalidRequest
from ..models import Invoice
from .paying import CardForm, challenge, show

_URL = "invoice.stripe.com/i/{id}"


@api.page("GET", _URL, id="PageInvoice")
def show_invoice(call: Call, id: str) -> Answer:
    invoice = _final(call, id)
    return show(call, "invoice", invoice.currency, invoice=invoice, payable=invoice.status in collection.UNPAID)


@api.page("POST", _URL, id="PageInvoicePay", effect=MONEY)
def pay_invoice(call: Call, id: str, card: CardForm) -> Answer:
    invoice, here = _final(call, id), call.page_url(_URL.format(id=id))
    if invoice.status not in collection.UNPAID:
        raise InvalidRequest(f"This invoice is {invoice.status}, and there is nothing to pay.")
    method = payment_methods.create(call, "card", card.card())
    if invoice.subscription_id:
        payment_methods.attach(call, method, invoice.customer)
    return challenge(call, collection.charge(call, invoice, method, return_url=here)) or hosted.redirect(here)


def _final(call: Call, id: str) -> Invoice:
    invoice = hosted.locate(call, Invoice, id)
    if invoice.status == "draft":
        raise hosted.not_found()
    return invoice
