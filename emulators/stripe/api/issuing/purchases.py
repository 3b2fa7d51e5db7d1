"""/v1/issuing/authorizations and /v1/issuing/transactions, and the test helpers that play the merchant."""

from dataclasses import dataclass
from typing import Any, Literal

from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, MONEY, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Country, Currency, Maybe, Metadata, Positive, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable
from ...domain import accounts
from ...domain.issuing import controls, merchants, purchases
from ...domain.lookup import check_exists, find, named
from ...models import Authorization, BalanceTransaction, CardDispute, Cardholder, CardTransaction, IssuedCard, Purchase
from ...paging import DatedPage, Listing, children, paginate
from ..balance import booked
from .cards import READ, WRITE, Category

_AUTHORIZATION, _TRANSACTION = "/issuing/authorizations/{authorization}", "/issuing/transactions/{transaction}"
_HELPERS, _HELPER = "/v1/test_helpers", "PostTestHelpersIssuing"
_ON_ONE, _ON_ONE_ID = _HELPERS + _AUTHORIZATION, _HELPER + "AuthorizationsAuthorization"
_FORCED, _PLAY = _HELPERS + "/issuing/transactions/create_", "test_helpers:write"

Check = Literal["match", "mismatch", "not_provided"]


class Merchant(TypedDict, total=False):
    category: Category
    city: Text
    country: Country
    name: Text
    network_id: Text
    postal_code: Text
    state: Text
    terminal_id: Text
    url: Text


class Verification(TypedDict, total=False):
    address_line1_check: Check
    address_postal_code_check: Check
    cvc_check: Check
    expiry_check: Check


@dataclass
class Sale(Bundle):
    amount: Positive
    card: Text
    currency: Maybe[Currency] = UNSET
    merchant_data: Maybe[Merchant] = UNSET


@dataclass
class Manner(Bundle):
    authorization_method: Maybe[Literal["chip", "contactless", "keyed_in", "online", "swipe"]] = UNSET
    verification_data: Maybe[Verification] = UNSET
    wallet: Maybe[Literal["apple_pay", "google_pay", "samsung_pay"]] = UNSET


@dataclass
class Owners(Bundle):
    card: Maybe[Text] = UNSET
    cardholder: Maybe[Text] = UNSET


@api.get("/v1/issuing/authorizations", id="GetIssuingAuthorizations", scope=READ)
def list_authorizations(
    call: Call,
    page: DatedPage,
    owners: Owners,
    status: Maybe[Literal["closed", "expired", "pending", "reversed"]] = UNSET,
) -> Listing:
    return paginate(call, Authorization, page, status=status, **_owned(call, owners))


@api.get("/v1" + _AUTHORIZATION, id="GetIssuingAuthorizationsAuthorization", scope=READ)
def get_authorization(call: Call, authorization: str) -> Authorization:
    return find(call, Authorization, authorization)


@api.post("/v1" + _AUTHORIZATION, id="PostIssuingAuthorizationsAuthorization", scope=WRITE)
def update_authorization(call: Call, authorization: str, metadata: Clearable[Metadata] = UNSET) -> Authorization:
    purchases.update(call, found := get_authorization(call, authorization), metadata=metadata)
    return found


@api.post(_HELPERS + "/issuing/authorizations", id=_HELPER + "Authorizations", scope=_PLAY, effect=MONEY | DESTRUCTIVE)
def authorize(call: Call, sale: Sale, manner: Manner) -> Authorization:
    return purchases.authorize(call, _card(call, sale), sale.amount, sale.merchant_data or {}, **given(manner))


@api.post(_ON_ONE + "/capture", id=_ON_ONE_ID + "Capture", scope=_PLAY, effect=MONEY)
def capture(
    call: Call, authorization: str, capture_amount: Maybe[Positive] = UNSET, close_authorization: Boolean = True
) -> Authorization:
    purchases.capture(
        call, found := get_authorization(call, authorization), capture_amount or None, close_authorization
    )
    return found


@api.post(_ON_ONE + "/increment", id=_ON_ONE_ID + "Increment", scope=_PLAY, effect=MONEY)
def increment(call: Call, authorization: str, increment_amount: Positive) -> Authorization:
    return purchases.increment(call, get_authorization(call, authorization), increment_amount)


@api.post(_ON_ONE + "/reverse", id=_ON_ONE_ID + "Reverse", scope=_PLAY, effect=MONEY)
def reverse(call: Call, authorization: str, reverse_amount: Maybe[Positive] = UNSET) -> Authorization:
    return purchases.reverse(call, get_authorization(call, authorization), reverse_amount or None)


@api.post(_ON_ONE + "/expire", id=_ON_ONE_ID + "Expire", scope=_PLAY, effect=MONEY)
def expire(call: Call, authorization: str) -> Authorization:
    return purchases.expire(call, get_authorization(call, authorization))


@api.get("/v1/issuing/transactions", id="GetIssuingTransactions", scope=READ)
def list_transactions(
    call: Call, page: DatedPage, owners: Owners, type: Maybe[Literal["capture", "refund"]] = UNSET
) -> Listing:
    return paginate(call, CardTransaction, page, type=type, **_owned(call, owners))


@api.get("/v1" + _TRANSACTION, id="GetIssuingTransactionsTransaction", scope=READ)
def get_transaction(call: Call, transaction: str) -> CardTransaction:
    return find(call, CardTransaction, transaction)


@api.post("/v1" + _TRANSACTION, id="PostIssuingTransactionsTransaction", scope=WRITE)
def update_transaction(call: Call, transaction: str, metadata: Clearable[Metadata] = UNSET) -> CardTransaction:
    purchases.update(call, found := get_transaction(call, transaction), metadata=metadata)
    return found


@api.post(_FORCED + "force_capture", id=_HELPER + "TransactionsCreateForceCapture", scope=_PLAY, effect=MONEY)
def force_capture(call: Call, sale: Sale) -> CardTransaction:
    return purchases.force(call, _card(call, sale), -sale.amount, sale.merchant_data or {})


@api.post(_FORCED + "unlinked_refund", id=_HELPER + "TransactionsCreateUnlinkedRefund", scope=_PLAY, effect=MONEY)
def force_refund(call: Call, sale: Sale) -> CardTransaction:
    return purchases.force(call, _card(call, sale), sale.amount, sale.merchant_data or {})


@api.post(_HELPERS + _TRANSACTION + "/refund", id=_HELPER + "TransactionsTransactionRefund", scope=_PLAY, effect=MONEY)
def refund(call: Call, transaction: str, refund_amount: Maybe[Positive] = UNSET) -> CardTransaction:
    return purchases.refund(call, get_transaction(call, transaction), refund_amount or None)


def _card(call: Call, sale: Sale) -> IssuedCard:
    accounts.check_issuing(call, sale.currency or None)
    return named(call, IssuedCard, sale.card, "card")


def _owned(call: Call, owners: Owners) -> dict[str, Any]:
    check_exists(call, IssuedCard, owners.card, "card")
    check_exists(call, Cardholder, owners.cardholder, "cardholder")
    return {"card_id": owners.card, "cardholder_id": owners.cardholder}


@api.renders(Authorization)
def render_authorization(call: Call, authorization: Authorization) -> dict[str, Any]:
    history = [
        request
        | _amounts(request["amount"], authorization.currency)
        | {"approved": request["reason"] == controls.APPROVED, "requested_at": request["created"]}
        | dict.fromkeys(("authorization_code", "network_risk_score", "reason_message"))
        for request in authorization.requests
    ]
    checks = dict.fromkeys(Verification.__annotations__, "not_provided") | authorization.verification_data
    return _purchase(authorization, "issuing.authorization") | {
        "approved": authorization.approved,
        "authorization_method": authorization.authorization_method,
        "balance_transactions": booked(call, authorization),
        "card": call.render(authorization.card),
        "request_history": history,
        "status": authorization.status,
        "transactions": list(map(call.render, children(call, CardTransaction, authorization_id=authorization.id))),
        "verification_data": checks | dict.fromkeys(("authentication_exemption", "postal_code", "three_d_secure")),
        **dict.fromkeys(("fleet", "fuel", "pending_request", "verified_by_fraud_challenge")),
    }


@api.renders(CardTransaction)
def render_transaction(call: Call, transaction: CardTransaction) -> dict[str, Any]:
    return _purchase(transaction, "issuing.transaction") | {
        "authorization": transaction.authorization_id,
        "balance_transaction": transaction.balance_transaction_id,
        "card": transaction.card_id,
        "dispute": transaction.dispute_id,
        "type": transaction.type,
    }


def _purchase(purchase: Purchase, object: str) -> dict[str, Any]:
    merchant = dict.fromkeys(("tax_id", "terminal_id", "url")) | purchase.merchant_data
    return {
        "id": purchase.id,
        "object": object,
        **_amounts(purchase.amount, purchase.currency),
        "cardholder": purchase.cardholder_id,
        "created": unix(purchase.created),
        "livemode": False,
        "merchant_data": merchant | {"category_code": merchants.CODES[purchase.merchant_data["category"]]},
        "metadata": purchase.meta,
        "network_data": None,
        "wallet": purchase.wallet,
    }


def _amounts(amount: int, currency: str) -> dict[str, Any]:
    asked = {"merchant_amount": amount, "merchant_currency": currency}
    return {"amount": amount, "amount_details": None, "currency": currency, **asked}


expandable(
    Authorization,
    balance_transactions=BalanceTransaction,
    card=IssuedCard,
    cardholder=Cardholder,
    merchant_data=AS_IS,
    transactions=CardTransaction,
)
expandable(
    CardTransaction,
    authorization=Authorization,
    balance_transaction=BalanceTransaction,
    card=IssuedCard,
    cardholder=Cardholder,
    dispute=CardDispute,
    merchant_data=AS_IS,
)
