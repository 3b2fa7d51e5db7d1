"""The tax on a sale that Stripe does not bill."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from ....core import WRITE, Call
from ...errors import InvalidRequest, exclusive, missing
from ...models import Customer, Product, TaxCalculation, TaxLine
from .. import money
from ..billing import taxes
from ..fields import Spec, amend
from ..lookup import named
from ..money import rounded
from . import levies, registrations

LIFETIME = timedelta(days=90)


def calculate(
    call: Call,
    currency: str,
    line_items: Sequence[Spec],
    customer: str | None = None,
    customer_details: Spec | None = None,
    shipping_cost: Spec | None = None,
    tax_date: datetime | None = None,
) -> TaxCalculation:
    id = call.ids.text("tax_calculation", "taxcalc_1{23}")
    call.effect(WRITE, resource=id)
    registrations.check_active(call)
    if tax_date and abs(tax_date - call.now) > timedelta(hours=48):
        raise InvalidRequest("The `tax_date` can be at most 48 hours from now.", param="tax_date")
    calculation = TaxCalculation(id=id, created=call.now, currency=currency, customer_id=customer)
    calculation.customer_details = dict(_details(call, customer, customer_details))
    calculation.tax_date = tax_date or call.now
    for n, spec in enumerate(line_items):
        reference = spec.get("reference")
        if not reference or any(line.reference == reference for line in calculation.lines):
            raise InvalidRequest("Each line item needs a unique `reference`.", param=f"line_items[{n}][reference]")
        _add(call, calculation, f"line_items[{n}]", **spec)
    if shipping_cost:
        _add(call, calculation, "shipping_cost", **{"tax_code": levies.SHIPPING, **shipping_cost})
    return call.add(calculation)


def _details(call: Call, customer: str | None, given: Spec | None) -> levies.Details:
    if customer and given:
        raise exclusive("customer", "customer_details")
    if payer := named(call, Customer, customer, "customer"):
        return levies.details_of(call, payer)
    if not given:
        raise missing("customer_details")
    if "address" in given and "address_source" not in given:
        raise missing("customer_details[address_source]")
    for tax_id in given.get("tax_ids", ()):
        taxes.check_id(**tax_id)
    return {"tax_ids": [], "taxability_override": "none", **given}


def _add(
    call: Call,
    calculation: TaxCalculation,
    place: str,
    amount: int,
    tax_behavior: str = "exclusive",
    tax_code: str | None = None,
    **values: Any,
) -> None:
    money.check_maximum(amount, calculation.currency, f"{place}[amount]")
    registrations.check_code(tax_code, f"{place}[tax_code]")
    product = named(call, Product, values.get("product"), f"{place}[product]")
    code, inclusive = tax_code or levies.code_of(call, product), tax_behavior == "inclusive"
    levy = levies.assess(call, calculation.customer_details, code, calculation.tax_date)
    share = Fraction(levy.percentage) / 100
    line = TaxLine(id=call.ids.text("tax_line", "tax_li_{14}"), created=call.now, position=len(calculation.lines))
    line.amount_tax = rounded(amount * share / (1 + share * inclusive))
    amend(line, amount=amount, inclusive=inclusive, tax_code=code, levy=levy._asdict(), **values)
    calculation.lines.append(line)
