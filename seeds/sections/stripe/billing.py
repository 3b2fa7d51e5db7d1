"""Planting the catalog, and each customer's history."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from heapq import heappop, heappush

from ....emulators.stripe import models
from ....emulators.stripe.domain import payment_methods, timing
from ....emulators.stripe.domain.billing import collection, customer_balance, discounts, subscriptions
from ...planter import Planter
from . import entries
from .made import make, make_all, perform

Story = Iterator[datetime]
"""What happens to an entry. It yields each time that it waits for."""

_ENDINGS = {
    "paid": "PostInvoicesInvoicePay",
    "uncollectible": "PostInvoicesInvoiceMarkUncollectible",
    "void": "PostInvoicesInvoiceVoid",
}


def plant_catalog(planter: Planter, section: entries.Catalog, currency: str) -> None:
    make_all(planter, section.tax_rates, "PostTaxRates", "tax_rate")
    make_all(planter, [section.tax_settings] if section.tax_settings else [], "PostTaxSettings", "tax_settings")
    make_all(planter, section.tax_registrations, "PostTaxRegistrations", "tax_registration", active_from="now")
    make_all(planter, section.meters, "PostBillingMeters", "meter")
    for entry in planter.each(section.products):
        product = make(planter, entry, "PostProducts", "product")
        make_all(planter, entry.prices, "PostPrices", "price", product=product.id, currency=currency)
    for coupon in planter.each(section.coupons):
        promotion = {"type": "coupon", "coupon": make(planter, coupon, "PostCoupons", "coupon").id}
        make_all(planter, coupon.promotion_codes, "PostPromotionCodes", "promotion_code", promotion=promotion)
    make_all(planter, section.payment_links, "PostPaymentLinks", "payment_link")
    make_all(planter, section.portal_configurations, "PostBillingPortalConfigurations", "portal_configuration")
    make_all(planter, section.test_clocks, "PostTestHelpersTestClocks", "test_clock")


def plant_bills(planter: Planter, entry: entries.Bills, customer: models.Customer) -> None:
    call, id = planter.call, customer.id
    if entry.coupon:
        discounts.give(call, customer, entry.coupon, customer_balance.currency_of(call, customer))
    make_all(planter, entry.tax_ids, "PostCustomersCustomerTaxIds", "tax_id", customer=id)
    for event in planter.each(entry.meter_events):
        payload = {"stripe_customer_id": id} | (event.model_extra or {}).get("payload", {})
        make(planter, event.model_copy(update={"payload": payload}), "PostBillingMeterEvents", "meter_event")
    _live_through(
        planter,
        customer,
        (_adjust, entry.balance_transactions),
        (_subscribe, entry.subscriptions),
        (_schedule, entry.subscription_schedules),
        (_invoice, entry.invoices),
    )
    make_all(planter, entry.invoice_items, "PostInvoiceitems", "invoiceitem", customer=id)
    for session in planter.each(entry.checkout_sessions):
        made = make(planter, session, "PostCheckoutSessions", "checkout_session", customer=id)
        if made.expires_at <= planter.start:
            perform(planter, "PostCheckoutSessionsSessionExpire", session=made.id)


def _live_through(
    planter: Planter, customer: models.Customer, *lists: tuple[Callable[..., Story], Sequence[entries.Made]]
) -> None:
    """In the order of time, with every renewal in between, since a credit lowers only the invoices that follow it."""
    call, outer = planter.call, (planter.place, planter.call.now)
    waiting: list[tuple[datetime, int, entries.Made, Story]] = []

    def begin(tell: Callable[..., Story], entry: entries.Made) -> Story:
        yield from tell(planter, planter.resolve(entry), customer)

    for tell, listed in lists:
        when = call.now
        for entry in listed:
            when = entry.at or min(when + timedelta(minutes=1), planter.start)
            heappush(waiting, (when, len(waiting), entry, begin(tell, entry)))
    while waiting:
        when, n, entry, story = heappop(waiting)
        planter.place = entry.place or outer[0]
        if when > planter.start:
            raise planter.error("this time is in the future. To cancel later, give the subscription a `cancel_at`.")
        timing.run(call, None, when)
        call.now = when
        call.effects.clear()
        if later := next(story, None):
            heappush(waiting, (max(when, later), n, entry, story))
    planter.place, call.now = outer


def _adjust(planter: Planter, entry: entries.Made, customer: models.Customer) -> Story:
    usual = {"customer": customer.id, "currency": customer_balance.currency_of(planter.call, customer)}
    make(planter, entry, "PostCustomersCustomerBalanceTransactions", "customer_balance_transaction", **usual)
    yield planter.start


def _subscribe(planter: Planter, entry: entries.Subscription, customer: models.Customer) -> Story:
    call = planter.call
    subscription = make(planter, entry, "PostSubscriptions", "subscription", customer=customer.id)
    planter.refer(entry, subscription, subscription.id, item=subscription.items[0].id)
    if entry.failing_since:
        yield entry.failing_since
        card = payment_methods.attach(call, payment_methods.mint(call, "chargeCustomerFail"), customer)
        subscription.default_payment_method_id = card.id
    if entry.canceled_at:
        yield entry.canceled_at
        if not subscription.ended:
            subscriptions.cancel(call, subscription)
    yield planter.start
    if entry.pause_collection:
        arguments = {"subscription_exposed_id": subscription.id, "pause_collection": entry.pause_collection}
        perform(planter, "PostSubscriptionsSubscriptionExposedId", **arguments)
    planter.refer(entry, subscription, subscription.id, item=subscription.items[0].id)


def _schedule(planter: Planter, entry: entries.Made, customer: models.Customer) -> Story:
    make(planter, entry, "PostSubscriptionSchedules", "subscription_schedule", customer=customer.id)
    yield planter.start


def _invoice(planter: Planter, entry: entries.Invoice, customer: models.Customer) -> Story:
    invoice = make(planter, entry, "PostInvoices", "invoice", customer=customer.id)
    if entry.lines:
        perform(planter, "PostInvoicesInvoiceAddLines", invoice=invoice.id, lines=entry.lines)
    if entry.status != "draft":
        collection.finalize(planter.call, invoice)
    if invoice.status != entry.status and entry.status in _ENDINGS:
        perform(planter, _ENDINGS[entry.status], invoice=invoice.id)
    for note in entry.credit_notes:
        yield note.at or planter.call.now
        make_all(planter, [note], "PostCreditNotes", "credit_note", invoice=invoice.id)
    yield planter.start
    if invoice.status != entry.status:
        raise planter.error(f'this invoice would have the status "{invoice.status}". Say so, or change its amounts.')
    planter.refer(entry, invoice, invoice.id)
