"""Planting the `stripe` section."""

from ....emulators.core.ids import fill
from ....emulators.stripe.domain import files, webhook_endpoints
from ...planter import Planter
from . import entries
from .accounts import connect, open_account, pay_out, plant_transfer
from .billing import plant_catalog
from .customers import plant_customer
from .issuing import plant_cardholders, plant_topups
from .made import arguments, make_all
from .payments import plant_payment

_STARTS = {".gif": b"GIF89a", ".jpg": b"\xff\xd8\xff", ".pdf": b"%PDF-1.4\n", ".png": b"\x89PNG\r\n\x1a\n"}


def plant(planter: Planter, section: entries.Section) -> None:
    for person in planter.people():
        if person.role in ("owner", "member"):
            planter.enrol(person, person.ids.get("stripe") or fill("usr_{14}", planter.seed.random_seed, person.handle))
    planter.act_as(None)
    funds = {"payments": section.balance, "issuing": section.issuing_balance}
    own = open_account(planter, section.account, funds, section.place)
    plant_topups(planter, section.topups, own.default_currency)
    connected = connect(planter, section.accounts)
    payees = {name: account.id for _, account in connected for name in (account.id, account.email) if name}
    for file in planter.each(section.files):
        _plant_file(planter, file)
    plant_cardholders(planter, section.cardholders, own.default_currency)
    make_all(planter, section.payment_method_domains, "PostPaymentMethodDomains", "payment_method_domain")
    plant_catalog(planter, section, own.default_currency)
    for customer in planter.each(section.customers):
        plant_customer(planter, customer, own)
    for payment in planter.each(section.payments):
        plant_payment(planter, payment, None, own)
    for transfer in planter.each(section.transfers):
        plant_transfer(planter, transfer, payees, own)
    for entry, account in ((section.account, own), *connected):
        pay_out(planter, entry, account)
    for endpoint in planter.each(section.webhook_endpoints):
        _plant_endpoint(planter, endpoint)


def _plant_file(planter: Planter, entry: entries.File) -> None:
    call = planter.call
    call.ids.fix("file", entry.id)
    content = _STARTS.get(entry.filename[-4:].lower(), b"") + entry.text.encode()
    file = files.upload(call, entry.purpose, entry.filename, content)
    planter.refer(entry, file, file.id, link=files.link(call, file).id if entry.linked else None)


def _plant_endpoint(planter: Planter, entry: entries.WebhookEndpoint) -> None:
    call = planter.call
    call.ids.fix("webhook_endpoint", entry.id)
    status = "disabled" if entry.disabled else "enabled"
    endpoint = webhook_endpoints.create(call, status=status, **arguments(entry, "disabled"))
    planter.refer(entry, endpoint, endpoint.id)
