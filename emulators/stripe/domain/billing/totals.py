"""From lines to a total: first each line's discounts, then those of the whole, then taxes."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from ....core import Call
from ...models import Customer, Line, Reduction, TaxRate
from ..money import rounded
from ..tax import levies
from . import discounts, taxes


def work_out(
    call: Call,
    lines: Sequence[Line],
    shared: Sequence[str],
    rates: Sequence[str],
    customer: Customer | None,
    automatic: bool = False,
) -> int:
    """Give each line its `discount_amounts` and `taxes`, and return the total. `rates` are for lines with none."""
    for line in lines:
        line.discount_amounts = []
        for discount in discounts.rows(call, line.discounts):
            reduce([line], discount)
    for discount in discounts.rows(call, shared):
        reduce(lines, discount)
    for line in lines:
        if line.tax_rates or not (automatic and customer):
            line.taxes = _taxes(line, taxes.rates(call, line.tax_rates or rates), customer)
        elif levied := levies.on_line(call, customer, line):
            line.taxes = [one | {"taxability_reason": levied[1]} for one in _taxes(line, levied[:1], None)]
        else:
            line.taxes = []
    return sum(line.total for line in lines)


def reduce(lines: Sequence[Line], discount: Reduction) -> None:
    """Spread a discount over the lines that it covers, in proportion, and so that the parts add up."""
    covered = [
        line for line in lines if line.discountable and (not discount.products or line.product_id in discount.products)
    ]
    left = [max(0, line.amount - line.discount) for line in covered]
    share = Fraction(str(discount.percent_off or 0)) / 100
    if discount.amount_off and sum(left) and discount.currency == covered[0].currency:
        share = min(Fraction(1), Fraction(discount.amount_off, sum(left)))
    marks = (rounded(running * share) for running in accumulate(left, initial=0))
    for line, (low, high) in zip(covered, pairwise(marks), strict=True):
        line.discount_amounts = [*line.discount_amounts, {"amount": high - low, "discount": discount.id}]


def by_discount(lines: Sequence[Line]) -> list[dict[str, Any]]:
    sums: Counter[str] = Counter()
    for part in (part for line in lines for part in line.discount_amounts):
        sums[part["discount"]] += part["amount"]
    return [{"amount": amount, "discount": id} for id, amount in sums.items()]


def by_rate(lines: Sequence[Line]) -> list[dict[str, Any]]:
    sums: dict[str, dict[str, Any]] = {}
    for part in (part for line in lines for part in line.taxes):
        whole = sums.setdefault(part["tax_rate_details"]["tax_rate"], part | {"amount": 0, "taxable_amount": 0})
        whole["amount"] += part["amount"]
        whole["taxable_amount"] += part["taxable_amount"]
    return list(sums.values())


def _taxes(line: Line, rates: Sequence[TaxRate], customer: Customer | None) -> list[dict[str, Any]]:
    net, shares = line.amount - line.discount, {rate.id: Fraction(str(rate.percentage)) / 100 for rate in rates}
    exact = Fraction(net) / (1 + sum(shares[rate.id] for rate in rates if rate.inclusive))
    included = {rate.id: rounded(exact * shares[rate.id]) for rate in rates if rate.inclusive}
    taxable = net - sum(included.values())
    reason = {"exempt": "customer_exempt", "reverse": "reverse_charge"}.get(customer.tax_exempt if customer else "")
    return [
        {
            "amount": 0 if reason else included.get(rate.id, rounded(taxable * shares[rate.id])),
            "tax_behavior": "inclusive" if rate.inclusive else "exclusive",
            "tax_rate_details": {"tax_rate": rate.id},
            "taxability_reason": reason or "not_available",
            "taxable_amount": taxable,
            "type": "tax_rate_details",
        }
        for rate in rates
    ]
