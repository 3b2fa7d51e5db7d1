"""/v1/charges"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ...core import MONEY, PUBLISH, UNSET, Bundle, Call, unix
from ...core.ids import fill
from ..arguments import (
    Boolean,
    Clearable,
    Currency,
    Descriptor,
    Maybe,
    Metadata,
    Positive,
    Shipping,
    Text,
    given,
)
from ..declaration import api
from ..dialect.expansion import AS_IS, Children, expandable
from ..domain import cards, charges
from ..domain.lookup import check_exists, find, named
from ..models import (
    Account,
    ApplicationFee,
    BalanceTransaction,
    Charge,
    Customer,
    Dispute,
    PaymentIntent,
    Refund,
    Transfer,
)
from ..paging import DatedPage, Listing, paginate
from . import formats
from .payment_methods import card_checks, card_facts, render_source
from .splits import Shares, Split, terms

_FROM_ACCOUNT = {"stripe_account": {}, "type": "stripe_account"}
_THREE_D_SECURE = {
    "authentication_flow": "challenge",
    "electronic_commerce_indicator": "05",
    "exemption_indicator": None,
    "result": "authenticated",
    "result_reason": None,
    "transaction_id": None,
    "version": "2.2.0",
}


class FraudDetails(TypedDict):
    user_report: Literal["fraudulent", "safe"] | None


@dataclass
class Receipt(Bundle):
    receipt_email: Clearable[Text] = UNSET
    transfer_group: Maybe[Text] = UNSET


@dataclass
class Statement(Bundle):
    statement_descriptor: Clearable[Descriptor] = UNSET
    statement_descriptor_suffix: Clearable[Descriptor] = UNSET


@dataclass
class Details(Receipt):
    description: Clearable[Annotated[str, Field(max_length=40000)]] = UNSET
    metadata: Clearable[Metadata] = UNSET
    shipping: Clearable[Shipping] = UNSET


@api.post("/v1/charges", id="PostCharges", scope="charges:write", effect=MONEY | PUBLISH)
def create_charge(
    call: Call,
    amount: Positive,
    currency: Currency,
    details: Details,
    statement: Statement,
    split: Split,
    customer: Maybe[Text] = UNSET,
    source: Maybe[Text] = UNSET,
    capture: Boolean = True,
) -> Charge:
    payer, values = named(call, Customer, customer, "customer"), given(details) | given(statement) | given(split)
    return charges.create(call, amount, currency, payer, source or None, capture=capture, **values)


@api.get("/v1/charges", id="GetCharges", scope="charges:read")
def list_charges(
    call: Call,
    page: DatedPage,
    customer: Maybe[Text] = UNSET,
    payment_intent: Maybe[Text] = UNSET,
    transfer_group: Maybe[Text] = UNSET,
) -> Listing:
    check_exists(call, Customer, customer, "customer")
    check_exists(call, PaymentIntent, payment_intent, "payment_intent")
    return paginate(
        call, Charge, page, customer_id=customer, payment_intent_id=payment_intent, transfer_group=transfer_group
    )


@api.get("/v1/charges/{charge}", id="GetChargesCharge", scope="charges:read")
def get_charge(call: Call, charge: str) -> Charge:
    return find(call, Charge, charge)


@api.post("/v1/charges/{charge}", id="PostChargesCharge", scope="charges:write", effect=PUBLISH)
def update_charge(
    call: Call, charge: str, details: Details, customer: Maybe[Text] = UNSET, fraud_details: Maybe[FraudDetails] = UNSET
) -> Charge:
    row, payer = find(call, Charge, charge), named(call, Customer, customer, "customer")
    values = given(details)
    if fraud_details:
        values["fraud_details"] = fraud_details if fraud_details["user_report"] else {}
    return charges.update(call, row, payer, **values)


@api.post("/v1/charges/{charge}/capture", id="PostChargesChargeCapture", scope="charges:write", effect=MONEY | PUBLISH)
def capture_charge(
    call: Call, charge: str, receipt: Receipt, statement: Statement, shares: Shares, amount: Maybe[Positive] = UNSET
) -> Charge:
    values = given(receipt) | given(statement) | given(shares)
    return charges.capture(call, find(call, Charge, charge), amount or None, **values)


@api.renders(Charge)
def render_charge(call: Call, charge: Charge) -> dict[str, Any]:
    decline = cards.DECLINES[charge.decline_code] if charge.decline_code else None
    return {
        "id": charge.id,
        "object": "charge",
        "amount": charge.amount,
        "amount_captured": charge.amount_captured,
        "amount_refunded": charge.amount_refunded,
        "application_fee": charge.application_fee_id,
        "balance_transaction": charge.balance_transaction_id,
        "billing_details": formats.billing_details(charge.billing_details),
        "calculated_statement_descriptor": charge.calculated_statement_descriptor,
        "captured": charge.captured,
        "created": unix(charge.created),
        "currency": charge.currency,
        "customer": charge.customer_id,
        "description": charge.description,
        "destination": charge.destination_id,
        "dispute": charge.dispute_id,
        "disputed": charge.dispute_id is not None,
        "failure_balance_transaction": None,
        "failure_code": charge.failure_code,
        "failure_message": decline and decline.message,
        "fraud_details": charge.fraud_details,
        "livemode": False,
        "metadata": charge.meta,
        "order": None,
        "outcome": None if charge.mirrored else _outcome(decline),
        "paid": decline is None,
        "payment_intent": charge.payment_intent_id,
        "payment_method": charge.payment_method_id,
        "payment_method_details": _FROM_ACCOUNT if charge.mirrored else {"card": _card(call, charge), "type": "card"},
        "radar_options": {},
        "receipt_email": charge.receipt_email,
        "receipt_number": None,
        "receipt_url": None if decline else f"https://pay.stripe.com/receipts/payment/{charge.id}",
        "refunded": charge.refunded,
        "review": None,
        "shipping": formats.shipping(charge.shipping),
        "source": render_source(call, charge.source) if charge.source_id and charge.source else None,
        "source_transfer": charge.source_transfer_id,
        "statement_descriptor": charge.statement_descriptor,
        "statement_descriptor_suffix": charge.statement_descriptor_suffix,
        "status": charge.status,
        "transfer_group": charge.transfer_group,
        **({"transfer": charge.transfer_id} if charge.transfer_id else {}),
        **terms(call, charge),
        "transfer_data": charge.destination_id
        and {"amount": charge.transfer_amount, "destination": charge.destination_id},
    }


def _outcome(decline: cards.Decline | None) -> dict[str, Any]:
    verdict: tuple[str, str, str | None, str]
    if decline is None:
        verdict = ("authorized", "approved_by_network", None, "Payment complete.")
    elif decline.decline_code == "fraudulent":
        verdict = ("blocked", "not_sent_to_network", "highest_risk_level", "Stripe blocked this payment as too risky.")
    else:
        said = f"The bank returned the decline code `{decline.decline_code}`."
        if decline.decline_code == "generic_decline":
            said = "The bank did not return any further details with this decline."
        verdict = ("issuer_declined", "declined_by_network", decline.decline_code, said)
    type, network_status, reason, seller_message = verdict
    return {
        "advice_code": decline and decline.advice_code,
        "network_advice_code": decline and decline.network_advice_code,
        "network_decline_code": decline and decline.network_decline_code,
        "network_status": network_status,
        "reason": reason,
        "risk_level": "highest" if type == "blocked" else "normal",
        "risk_score": 92 if type == "blocked" else 32,
        "seller_message": seller_message,
        "type": type,
    }


def _card(call: Call, charge: Charge) -> dict[str, Any]:
    card, paid, digits = charge.card, charge.status != "failed", fill("{21d}", charge.id)
    return {
        "amount_authorized": charge.amount if paid else None,
        "authorization_code": digits[:6] if paid else None,
        "brand": card["brand"],
        **({"capture_before": unix(charge.created + charges.HOLD)} if paid and not charge.captured else {}),
        "checks": card_checks(card["cvc_check"], charge.billing_details),
        "exp_month": card["exp_month"],
        "exp_year": card["exp_year"],
        "extended_authorization": {"status": "disabled"},
        "incremental_authorization": {"status": "unavailable"},
        "installments": None,
        "last4": card["last4"],
        "mandate": None,
        "multicapture": {"status": "unavailable"},
        "network": card["brand"],
        "network_token": {"used": False},
        "network_transaction_id": digits[6:],
        "overcapture": {"maximum_amount_capturable": charge.amount, "status": "unavailable"},
        "three_d_secure": _THREE_D_SECURE if charge.authenticated else None,
        "transaction_link_id": None,
        **card_facts(call, card["test_card"]),
    }


expandable(
    Charge,
    balance_transaction=BalanceTransaction,
    customer=Customer,
    payment_intent=PaymentIntent,
    refunds=Children(Refund, "charge_id", "/v1/charges/{id}/refunds"),
    application_fee=ApplicationFee,
    dispute=Dispute,
    on_behalf_of=Account,
    source_transfer=Transfer,
    transfer=Transfer,
    transfer_data__destination=Account,
    **dict.fromkeys(("application", "failure_balance_transaction", "review", "transfer_data"), AS_IS),
    **dict.fromkeys(("billing_details", "outcome", "payment_method_details", "shipping", "source"), AS_IS),
)
