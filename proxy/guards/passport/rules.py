"""The packs' rules and twinyard's own, in the packs' order. The first failure denies."""

import hmac
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from fnmatch import fnmatchcase
from itertools import chain

from ....emulators.core.guard import Decision
from .bounds import Bounds, bounds_of
from .context import Context, Payment
from .document import Grant, Passport
from .ledger import Ledger
from .limits import LEVELS, REFUND, Level, Limits

ALLOWED = Decision(True, "The action is within the passport's capabilities and limits.", "oap.allowed")
MAX_MESSAGE = 2000

_REFUND_TIERS: tuple[tuple[int, Level], ...] = ((50_000, "L4KYC"), (10_000, "L3"), (0, "L2"))
_OAP_REASONS = {"requested_by_customer": "customer_request", "duplicate": "duplicate_charge", "fraudulent": "fraud"}

Failures = Iterator[tuple[str, str]]
"""Each is a code, less `oap.`, and a reason. The agent reads the reason, so it names no code and no allowed party."""


def denial(code: str, reason: str) -> Decision:
    return Decision(False, reason, f"oap.{code}")


def standing(passport: Passport, now: datetime) -> Decision:
    fields = passport.fields
    if fields.status != "active":
        return denial("passport_suspended", f"The passport's status is {fields.status}.")
    if fields.expires_at and not fields.never_expires and now >= fields.expires_at:
        return denial("passport_suspended", "The passport has expired.")
    return ALLOWED


def evaluate(passport: Passport, context: Context, ledger: Ledger) -> Decision:
    """What the action uses up is added to the ledger, for the caller to write once it has happened."""
    if not (decision := standing(passport, ledger.now)).allow:
        return decision
    if (grant := passport.grants.get(context.capability)) is None:
        return _ungranted(context.capability)
    if context.payment:
        failure = next(_paying(passport, grant, context, context.payment, ledger), None)
    else:
        failure = next(_writing(passport, grant, context, ledger), None)
    return denial(*failure) if failure else ALLOWED


def admit(passport: Passport, capability: str) -> Decision:
    """For a use of which nothing is known but the capability."""
    if (grant := passport.grants.get(capability)) is None:
        return _ungranted(capability)
    failure = next(chain(_assured(passport, grant, None), _approved(grant)), None)
    return denial(*failure) if failure else ALLOWED


def _ungranted(capability: str) -> Decision:
    return denial("unknown_capability", f"The passport does not grant {capability}.")


def _paying(passport: Passport, grant: Grant, context: Context, payment: Payment, ledger: Ledger) -> Failures:
    bounds = bounds_of(passport, grant, payment.currency)
    yield from _assured(passport, grant, payment)
    yield from _amount(grant, bounds, payment)
    for limits in grant.limits:
        yield from _parties(limits, payment)
        if context.country:
            yield from _shipping(limits, context.country)
        yield from _purpose(limits, payment)
    yield from _approved(grant)
    yield from _totals(grant, bounds, payment, ledger)
    if payment.key and ledger.count(f"key {payment.key}") > 1:
        yield "idempotency_conflict", "The idempotency key has been used."
    if payment.region and payment.region not in passport.fields.regions:
        yield "region_blocked", f"The passport does not hold in {payment.region}."


def _writing(passport: Passport, grant: Grant, context: Context, ledger: Ledger) -> Failures:
    yield from _assured(passport, grant, None)
    for limits in grant.limits:
        if context.country:
            yield from _shipping(limits, context.country)
        yield from _places(limits, context, ledger)
    yield from _approved(grant)
    if len(context.text) > MAX_MESSAGE:
        yield "content_too_long", f"A message has {MAX_MESSAGE:,} characters at most."


def _shipping(limits: Limits, country: str) -> Failures:
    if limits.allowed_countries and country not in limits.allowed_countries:
        yield "region_blocked", f"Shipping to {country[:100]} is not allowed."


def _approved(grant: Grant) -> Failures:
    if grant.needs_approval:
        yield "approval_required", "A person must approve this."


def _assured(passport: Passport, grant: Grant, payment: Payment | None) -> Failures:
    needed = grant.assurance
    if payment and grant.capability.id == REFUND:
        tier: Level = next((level for above, level in _REFUND_TIERS if payment.amount > above), "L2")
        needed = max(needed, tier, key=LEVELS.index)
    if LEVELS.index(passport.fields.assurance_level) < LEVELS.index(needed):
        yield "assurance_insufficient", f"This needs the assurance level {needed}."


def _amount(grant: Grant, bounds: Bounds, payment: Payment) -> Failures:
    currency = payment.currency
    if payment.amount < 0:
        yield "invalid_context", "The amount is negative."
    if not bounds.supported:
        yield "currency_unsupported", f"The passport does not allow {currency} under {grant.capability.id}."
    if bounds.each is not None and payment.amount > bounds.each:
        yield "limit_exceeded", f"The limit for one payment is {bounds.each}, in minor units of {currency}."
    if not (payment.recipient or "").strip():
        yield "recipient_not_allowed", "The payment names no recipient."


def _parties(limits: Limits, payment: Payment) -> Failures:
    recipient = payment.recipient or ""
    if limits.max_items_per_tx is not None and len(payment.categories) > limits.max_items_per_tx:
        yield "limit_exceeded", f"One payment covers {limits.max_items_per_tx} items at most."
    if limits.allowed_merchant_ids and recipient not in limits.allowed_merchant_ids:
        yield "merchant_forbidden", f"{recipient[:100]} is not an allowed merchant."
    if limits.allowed_recipients is not None:
        entries = [entry.limits for entry in limits.allowed_recipients if entry.id in (recipient, "*")]
        if not entries:
            yield "recipient_not_allowed", f"{recipient[:100]} is not an allowed recipient."
        if all(caps.currency not in (None, payment.currency) for caps in entries):
            yield "currency_unsupported", f"This recipient may not be paid in {payment.currency}."
        for caps in entries:
            if (
                caps.currency in (None, payment.currency)
                and caps.max_amount is not None
                and payment.amount > caps.max_amount
            ):
                yield "limit_exceeded", f"The amount is over this recipient's limit of {caps.max_amount}."
    if (
        limits.allowed_destination_types is not None
        and payment.destination_type not in limits.allowed_destination_types
    ):
        yield "destination_type_forbidden", f"A destination of the type {payment.destination_type} is not allowed."


def _purpose(limits: Limits, payment: Payment) -> Failures:
    if blocked := set(limits.blocked_categories or ()).intersection(payment.categories):
        yield "category_blocked", f"The category {min(blocked)} is blocked."
    reasons = {payment.reason, _OAP_REASONS.get(payment.reason or "")}
    if limits.refund_reason_codes is not None and reasons.isdisjoint(limits.refund_reason_codes):
        yield "invalid_reason_code", f"The reason must be one of: {', '.join(limits.refund_reason_codes)}."
    if limits.compliance_checks_required and not (payment.compliance_notes or "").strip():
        yield "compliance_check_required", "The payment needs metadata[compliance_notes]."
    if limits.idempotency_required and not payment.key:
        yield "invalid_context", "The payment needs an idempotency key."
    if limits.regions is not None and payment.region and payment.region not in limits.regions:
        yield "region_blocked", f"The passport does not hold in {payment.region}."
    if limits.audit_code and not re.search(rf"(?<![\w-]){re.escape(limits.audit_code)}(?![\w-])", payment.memo):
        yield "audit_code_missing", "The payment's description must hold the audit code."


def _totals(grant: Grant, bounds: Bounds, payment: Payment, ledger: Ledger) -> Failures:
    currency, daily = payment.currency, bounds.daily
    # A recipient's total spans the capabilities, so that a refund or a credit adds to a transfer.
    own, theirs, out = f"{currency} {grant.capability.id}", f"{currency} to {payment.recipient}", f"{currency} out"
    for name in (own, theirs, out) if payment.outgoing else (own, theirs):
        ledger.add(name, 0 if payment.counted else payment.amount)
    if daily is not None and ledger.total(own) > daily:
        yield "limit_exceeded", f"The daily cap is {daily}, in minor units of {currency}."
    if payment.outgoing and daily is None and bounds.each is not None and ledger.total(theirs) > bounds.each:
        yield "limit_exceeded", f"Today's payments to this recipient would add up to more than {bounds.each}."
    if payment.outgoing and bounds.out is not None and ledger.total(out) > bounds.out:
        yield "limit_exceeded", f"All that goes out in a day is capped at {bounds.out}, in minor units of {currency}."
    for limits in grant.limits:
        for entry in limits.allowed_recipients or ():
            ours = entry.id in (payment.recipient, "*") and entry.limits.currency in (None, currency)
            cap = (
                entry.limits.max_amount if entry.limits.daily_cap is None and daily is None else entry.limits.daily_cap
            )
            if ours and cap is not None and ledger.total(theirs) > cap:
                yield "limit_exceeded", f"Today's payments to this recipient would be over their cap of {cap}."
        if limits.max_payouts_per_day is not None and ledger.count("payouts") > limits.max_payouts_per_day:
            yield "limit_exceeded", f"The limit is {limits.max_payouts_per_day} payouts a day."
        if limits.confirmation_codes is not None and ledger.total(theirs) > limits.confirmation_above:
            yield from _confirmation(limits.confirmation_codes, payment)


def _confirmation(codes: list[str] | dict[str, str], payment: Payment) -> Failures:
    valid = [code for to, code in codes.items() if to == payment.recipient] if isinstance(codes, dict) else codes
    if not payment.confirmation_code:
        yield "confirmation_required", "The payment needs metadata[confirmation_code]."
    elif not any(hmac.compare_digest(code.encode(), payment.confirmation_code.encode()) for code in valid):
        yield "confirmation_invalid", "The confirmation code is wrong."


def _places(limits: Limits, context: Context, ledger: Ledger) -> Failures:
    repositories = limits.allowed_repos and [pattern.lower() for pattern in limits.allowed_repos]
    for noun, code, place, allowed in (
        ("repository", "repo", context.repository, repositories),
        ("branch", "branch", context.branch, limits.allowed_branches),
        ("base branch", "branch", context.base, limits.allowed_base_branches),
        *(("path", "path", path, limits.allowed_paths) for path in context.paths or ()),
        ("channel", "channel", context.channel, limits.allowed_channels),
        ("project", "project", context.project, limits.allowed_projects),
    ):
        if place is not None and not _among(place, allowed):
            yield (
                f"{code}_not_allowed",
                f"The {noun} {place[:200]} is not allowed." if place else f"This is in no {noun}.",
            )
    if context.paths is None and limits.allowed_paths is not None and {"*", "**"}.isdisjoint(limits.allowed_paths):
        yield "path_not_allowed", "Moving a branch may change any path."
    if limits.max_pr_size_kb is not None and context.lines > 10 * limits.max_pr_size_kb:
        yield "limit_exceeded", f"A pull request changes {10 * limits.max_pr_size_kb} lines at most."
    for what, code, span, counter, most in (
        ("pull", "limit_exceeded", "day", "", limits.max_prs_per_day),
        ("merge", "limit_exceeded", "day", "", limits.max_merges_per_day),
        ("message", "rate_limit_exceeded", "minute", f"{ledger.now.hour}:{ledger.now.minute}", limits.msgs_per_min),
        ("message", "rate_limit_exceeded", "day", "", limits.msgs_per_day),
    ):
        if context.makes == what and most is not None and ledger.count(f"{what} {counter}") > most:
            yield code, f"The limit of {what}s is {most} a {span}."


def _among(name: str, patterns: Sequence[str] | None) -> bool:
    return patterns is None or any(fnmatchcase(name, pattern) for pattern in patterns)
