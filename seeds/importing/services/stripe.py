"""Stripe's objects, which say what they are."""

from pathlib import PurePath
from typing import Any

from ....emulators.stripe.domain.cards import CARDS
from ..draft import Item, Json, Verbatim, mappings, verbatim
from .service import NO_PLACE, Service, grouped

_KEPT = ("account", "card", "charge", "customer", "payment_intent", "payment_method", "refund", "transfer")
_LINKS = (
    "charge",
    "customer",
    "destination",
    "latest_charge",
    "payment_intent",
    "payment_method",
    "source_transaction",
)
_NAMES = ("name", "individual_name", "business_name", "customer_name")
_ADDRESS = ("line1", "line2", "city", "postal_code", "state", "country")


class Stripe(Service):
    name = "stripe"

    def take(self, thing: Json, file: PurePath) -> bool:
        kind = thing.get("object")
        if not isinstance(kind, str) or kind in ("list", "search_result"):
            return False
        if kind not in _KEPT:
            self.lose(f"{kind}s", NO_PLACE, thing.get("id") or file.name)
        for part in mappings(thing):
            self._meet(part)
            # An event holds an object as it once was.
            if part.get("object") in _KEPT and kind != "event" and (part is thing or "id" in part):
                links = {key: _id(part[key]) for key in _LINKS if key in part}
                where = "payment_method" if part["object"] == "card" else part["object"]
                self.keep(where, str(part["id"]), part | links, glimpse=part is not thing)
        return True

    def _meet(self, part: Json) -> None:
        if part.get("object") in ("customer", "card", "invoice") or part.keys() & {"address", "email"}:
            for key in _NAMES:
                self.people.meet(name=part.get(key), email=part.get("email") or part.get("customer_email"))
        self.scrubber.learn("phone", part.get("phone"))
        self.scrubber.learn_fields(part.get("address"))
        self.scrubber.learn_fields(part.get("metadata"))

    def section(self, company: str) -> Json:
        transfers = list(self.found["transfer"].values())
        self._sources = {transfer.get("source_transaction") for transfer in transfers}
        self._refunds = grouped(
            self.found["refund"].values(), lambda one: one.get("charge") or one.get("payment_intent")
        )
        self._payments = grouped(self._joined_payments(), lambda payment: payment.get("customer"))
        self._cards = grouped(self.found["payment_method"].values(), lambda method: method.get("customer"))
        self._charges: set[str] = set()
        for method in self._cards.pop(None, []):
            self.lose("payment_methods", "attached to no customer", method["id"])
        payees = [transfer.get("destination") for transfer in transfers]
        for kind, ids in (("customer", [*self._payments, *self._cards]), ("account", payees)):
            for id in dict.fromkeys(id for id in ids if id and id not in self.found[kind]):
                self.keep(kind, id, {"id": id})
                self.change(f"{kind}s", "only an id, as the files hold no more", id)
        accounts = list(self.found["account"].values())
        own = next(
            (one for one in accounts if one.get("controller") == {"type": "account"} and one["id"] not in payees), None
        )
        section: Json = {
            "account": next(iter(self.convert("accounts", [own] if own else [], self._account)), None),
            "balance": {},
            "accounts": self.convert("accounts", (one for one in accounts if one is not own), self._connected),
            "customers": self.convert("customers", self.found["customer"].values(), self._customer),
            "payments": self.convert("payments", self._payments[None], self._payment),
            "transfers": self.convert("transfers", transfers, self._transfer),
        }
        for entry in section["transfers"]:
            if "source_transaction" not in entry:
                section["balance"][entry["currency"]] = section["balance"].get(entry["currency"], 0) + entry["amount"]
        if section["balance"] and "at" in section["transfers"][0]:
            # The opening balance is as old as the account, which must then be older than the first transfer.
            section["account"] = section["account"] or self.item("accounts", company, {}, needed=True)
            section["account"].setdefault("at", section["transfers"][0]["at"])
        for refunds in self._refunds.values():
            for refund in refunds:
                self.lose("refunds", "their payment is not in the seed", refund["id"])
        return section

    def _joined_payments(self) -> list[Json]:
        """Each intent with its last charge under `charged`, and each charge that has no intent."""
        intents = dict(self.found["payment_intent"])
        charges = grouped(self.found["charge"].values(), lambda charge: charge.get("payment_intent"))
        payments = [charge | {"charged": charge, "status": _status(charge)} for charge in charges.pop(None, [])]
        for id in dict.fromkeys([*intents, *charges]):
            tried = sorted(charges[id], key=lambda charge: (bool(charge.get("paid")), str(charge.get("created"))))
            last = tried.pop() if tried else {}
            for charge in tried:
                self.lose("charges", "earlier tries of a payment", charge["id"])
            intent = intents.get(id) or last | {"id": id, "object": "payment_intent", "status": _status(last)}
            payments.append(intent | {"charged": last or {"id": intent.get("latest_charge")}})
        return payments

    def _object(self, thing: Json) -> Json:
        return {"id": Verbatim(thing["id"]), "at": self.time(thing.get("created"))}

    def _contact(self, thing: Json | None) -> Json:
        """The personal fields of a customer, a shipping address or billing details."""
        thing = thing or {}
        values: Json = {key: self.scrubber.field(key, thing.get(key)) for key in ("name", "email", "phone")}
        values["address"] = self.scrubber.fields({key: (thing.get("address") or {}).get(key) for key in _ADDRESS})
        return {key: value for key, value in values.items() if value}

    def _account(self, account: Json) -> Item:
        values = self._object(account) | {
            "name": self.scrubber.field("name", (account.get("business_profile") or {}).get("name")),
            "email": self.scrubber.field("email", account.get("email")),
            **{key: verbatim(account.get(key)) for key in ("country", "default_currency", "business_type")},
            "metadata": self.scrubber.fields(account.get("metadata")),
        }
        self.without("accounts", account["id"], account, "individual", "company")
        return self.item("accounts", account["id"], values, "country", "default_currency", needed=True)

    def _connected(self, account: Json) -> Item:
        entry = self._account(account)
        if account.get("type") in ("custom", "express", "standard"):
            entry["type"] = Verbatim(account["type"])
        if (account.get("capabilities") or {}).get("transfers", "active") != "active":
            entry["onboarded"] = False
        return entry

    def _customer(self, customer: Json) -> Item:
        id = customer["id"]
        default = _id(
            (customer.get("invoice_settings") or {}).get("default_payment_method") or customer.get("default_source")
        )
        cards = self.convert("payment_methods", self._cards[id], lambda method: self._card(method, default))
        payments = self.convert("payments", self._payments[id], self._payment)
        values = self._object(customer) | self._contact(customer)
        values |= {
            **{key: self.scrubber.field("name", customer.get(key)) for key in ("business_name", "individual_name")},
            "description": customer.get("description"),
            "shipping": self._contact(customer.get("shipping")),
            "balance": customer.get("balance") or None,
            "preferred_locales": customer.get("preferred_locales"),
            "tax_exempt": None if customer.get("tax_exempt") == "none" else customer.get("tax_exempt"),
            "deleted": customer.get("deleted") or None,
            "metadata": self.scrubber.fields(customer.get("metadata")),
            "cards": cards,
            "payments": payments,
        }
        self.without("customers", id, customer, "discount", "delinquent", "test_clock")
        return self.item("customers", id, values, "shipping", "metadata", "preferred_locales")

    def _card(self, method: Json, default: str | None) -> Item | None:
        if not _is_card(method):
            self.lose("payment_methods", "not cards", method["id"])
            return None
        values = self._object(method) | {
            "card": _test_card(method.get("card") or method),
            "default": method["id"] == default or None,
            "billing_details": self._contact(method.get("billing_details")),
            "metadata": self.scrubber.fields(method.get("metadata")),
        }
        return self.item("payment_methods", method["id"], values, "billing_details", "metadata")

    def _payment(self, payment: Json) -> Item:
        id, charge, status = payment["id"], payment["charged"], payment["status"]
        if status == "requires_payment_method" and payment.get("last_payment_error") and charge["id"]:
            status = "failed"
        has_charge = status in ("succeeded", "failed", "requires_capture")
        if charge["id"] and not has_charge:
            self.lose("charges", f"of a payment whose status is {status}", charge["id"])
        captured = payment.get("amount_received") or charge.get("amount_captured")
        values = self._object(payment) | {
            "intent": None if payment["object"] == "payment_intent" else False,
            "charge": verbatim(charge["id"]) if has_charge and charge["id"] != id else None,
            "amount": payment["amount"],
            "currency": Verbatim(payment["currency"]),
            "status": None if status == "succeeded" else Verbatim(status),
            "amount_captured": captured
            if status == "succeeded" and captured and captured < payment["amount"]
            else None,
            "card": None
            if status in ("failed", "requires_action", "requires_payment_method")
            else self._paid_by(payment),
            "receipt_email": self.scrubber.field("email", payment.get("receipt_email")),
            "shipping": self._contact(payment.get("shipping")),
            **{key: payment.get(key) for key in ("description", "statement_descriptor_suffix", "transfer_group")},
            "metadata": self.scrubber.fields(payment.get("metadata")),
            "refunds": self._refunds_of(payment) if status == "succeeded" else None,
        }
        self.without("payments", id, charge | payment, "invoice", "disputed", "application_fee_amount", "transfer_data")
        if has_charge:
            self._charges.add(charge["id"])
        spare = ("card", "shipping", "statement_descriptor_suffix", "metadata")
        return self.item("payments", id, values, *spare, needed=bool(charge["id"]) and charge["id"] in self._sources)

    def _paid_by(self, payment: Json) -> Verbatim:
        method = self.found["payment_method"].get(payment.get("payment_method") or _id(payment.get("source")), {})
        if payment.get("customer") and method.get("customer") == payment["customer"] and _is_card(method):
            return Verbatim(method["id"])
        details = payment["charged"].get("payment_method_details") or method
        if details.get("type", "card") != "card":
            self.change("payments", "paid by card, not as they were", payment["id"])
        return _test_card(details.get("card") or {})

    def _refunds_of(self, payment: Json) -> list[Item]:
        charge = payment["charged"]
        given = [refund for id in (charge["id"], payment["id"]) if id for refund in self._refunds.pop(id, [])]
        refunds = self.convert("refunds", given, self._refund)
        if (rest := (charge.get("amount_refunded") or 0) - sum(refund["amount"] for refund in refunds)) > 0:
            self.change("refunds", "made up from a charge's amount_refunded, with a new id", charge["id"])
            refunds.append(self.item("refunds", charge["id"], {"amount": rest}))
        return refunds

    def _refund(self, refund: Json) -> Item | None:
        if refund.get("status") in ("failed", "canceled"):
            self.lose("refunds", "failed or canceled", refund["id"])
            return None
        values = self._object(refund) | {"amount": int(refund["amount"]), "reason": verbatim(refund.get("reason"))}
        return self.item(
            "refunds", refund["id"], values | {"metadata": self.scrubber.fields(refund.get("metadata"))}, "reason"
        )

    def _transfer(self, transfer: Json) -> Item:
        source = transfer.get("source_transaction")
        if source and source not in self._charges:
            self.change("transfers", "without source_transaction, as that charge is not in the seed", transfer["id"])
        values = self._object(transfer) | {
            "destination": Verbatim(transfer["destination"]),
            "amount": int(transfer["amount"]),
            "currency": Verbatim(transfer["currency"]),
            "source_transaction": verbatim(source) if source in self._charges else None,
            **{key: transfer.get(key) for key in ("description", "transfer_group")},
            "metadata": self.scrubber.fields(transfer.get("metadata")),
        }
        self.without("transfers", transfer["id"], transfer, "amount_reversed")
        return self.item("transfers", transfer["id"], values, "transfer_group", "metadata")


def _id(link: Any) -> str | None:
    """Of a link that may be expanded."""
    return verbatim(link.get("id") if isinstance(link, dict) else link)


def _status(charge: Json) -> Any:
    held = charge.get("status") == "succeeded" and charge.get("captured") is False
    return ("canceled" if charge.get("refunded") else "requires_capture") if held else charge.get("status", "succeeded")


def _is_card(method: Json) -> bool:
    return "card" in (method.get("object"), method.get("type"))


def _test_card(card: Json) -> Verbatim:
    """One of the same brand. The real card's digits and dates are personal."""
    brand = str(card.get("brand")).lower().replace("american express", "amex").removesuffix(" club")
    return Verbatim(brand if brand in CARDS else "visa")
