"""The capabilities that an effect needs, and the context in which each is used."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from ....emulators.core.call import Call
from ....emulators.core.effects import DESTRUCTIVE, MONEY, PERMISSION, PUBLISH, Effect
from ....emulators.core.guard import Details
from .context import Context, Payment
from .document import Passport
from .ledger import Ledger
from .limits import AREAS, CHARGE, MERGE, PAYOUT, PULL, PUSH, REFUND, SEND, VERBS

_IN_REPOSITORY = re.compile(r"(?P<repository>[^@#: ]*)(?:@(?P<branch>[^: ]*)(?::(?P<path>.*))?\Z)?", re.DOTALL)
_CHARGING = re.compile(r"PostCharges(ChargeCapture)?|PostPaymentIntents\w*")
AUTO_MERGE = "pulls/enable-auto-merge"
_COUNTED = ("pulls/merge", AUTO_MERGE)
_MERGING = (*_COUNTED, "pulls/auto-merge")
_PROPOSING = ("pulls/create", "pulls/update", "pulls/mark-ready-for-review", "pulls/convert-to-draft")
_POSTING = (
    *(f"chat.{verb}" for verb in ("postMessage", "scheduleMessage", "postEphemeral", "meMessage", "startStream")),
    *("files.completeUploadExternal", "url.incomingWebhook", "url.response", "app.acknowledge"),
)


def area_of(call: Call) -> str:
    return AREAS.get(call.api.service, call.api.service)


def contexts(passport: Passport, call: Call, effect: Effect, details: Details, ledger: Ledger) -> Iterator[Context]:
    """Writing needs one capability, and each graver effect one more."""
    area, resource = area_of(call), str(details.get("resource") or "")
    if MONEY in effect:
        context = _money(passport, call, details, ledger)
    elif area == "repo":
        context = _code(call, effect, resource)
    elif area == "messaging":
        context = _message(call, resource)
    elif area == "tracker":
        context = Context("tracker.write", project=details.get("project", ""))
    elif area == "payments" and _CHARGING.fullmatch(call.operation.id):
        context = Context(CHARGE, country=_country(call))
    else:
        context = Context(f"{area}.write")
    yield context
    for verb in _graver(effect):
        if verb != "publish" or not _may_publish(passport, context, effect, details):
            yield replace(context, capability=f"{area}.{verb}", payment=None)


@cache
def _graver(effect: Effect) -> list[str]:
    return [VERBS[name] for name in (effect & (DESTRUCTIVE | PERMISSION | PUBLISH)).names]


def _may_publish(passport: Passport, context: Context, effect: Effect, details: Details) -> bool:
    """To name a place that outsiders read, with no wildcard, is to allow writing there."""
    if PERMISSION in effect or details.get("recipient"):
        return False
    return any(
        context.repository in [name.lower() for name in limits.allowed_repos or ()]
        or context.channel in (limits.allowed_channels or ())
        or context.project in (limits.allowed_projects or ())
        for limits in passport.grants[context.capability].limits
    )


def _money(passport: Passport, call: Call, details: Details, ledger: Ledger) -> Context:
    id, recipient = call.operation.id, details.get("recipient")
    way = _way(call, recipient)
    incoming = way == CHARGE
    capability = CHARGE if way == PAYOUT and PAYOUT not in passport.grants and CHARGE in passport.grants else way
    authorised = f"authorised {details.get('resource')}"
    counted = way != REFUND and id.endswith("Capture") and ledger.committed(authorised) > 0
    if incoming and _CHARGING.fullmatch(id):
        ledger.add(authorised, 1)
    arguments = call.arguments
    payment = Payment(
        amount=details["amount"],
        currency=details["currency"].upper(),
        recipient=recipient,
        outgoing=not incoming,
        counted=counted,
        key=call.request.headers.get("Idempotency-Key") if call.request and call.request.method == "POST" else None,
        memo=_text(arguments, "description") or _text(arguments, "metadata", "memo") or "",
        confirmation_code=_text(arguments, "metadata", "confirmation_code"),
        compliance_notes=_text(arguments, "metadata", "compliance_notes"),
        reason=_text(arguments, "reason") or _text(arguments, "metadata", "reason_code"),
    )
    return Context(capability, payment, _country(call))


def _way(call: Call, recipient: str | int | None) -> str:
    """Money comes to the company, goes back to a customer, or goes out to anybody else."""
    from ....emulators.stripe.domain import accounts
    from ....emulators.stripe.models import Customer, PaymentMethod

    id = call.operation.id
    if call.api.service != "stripe" or id in ("PostTransfers", "PostPayouts"):
        return PAYOUT
    if recipient == accounts.platform(call).id:
        return CHARGE
    customer = recipient is None or call.get(Customer, recipient) or call.get(PaymentMethod, recipient)
    if not customer:
        return PAYOUT
    return CHARGE if _CHARGING.fullmatch(id) and not id.endswith(("Cancel", "Capture")) else REFUND


def _code(call: Call, effect: Effect, resource: str) -> Context:
    id, found = call.operation.id, _IN_REPOSITORY.match(resource)
    assert found is not None
    context = Context("repo.write", repository=found["repository"].lower(), branch=found["branch"])
    if id in _MERGING and DESTRUCTIVE not in effect:
        context.capability, context.base = MERGE, context.branch
        context.makes = "merge" if id in _COUNTED else None
    elif id in _PROPOSING:
        context.capability, context.base = PULL, _text(call.arguments, "base")
        context.makes = "pull" if id == "pulls/create" else None
    elif context.branch is not None or id.startswith("git/") or "file" in id:
        # The pull requests that a push closes come under it too.
        context.capability = PUSH
        # Whatever moves a branch states each file that it changes, but for a rename.
        unstated = context.branch is not None and id == "repos/rename-branch"
        context.paths = [found["path"]] if found["path"] is not None else None if unstated else ()
    return context


def pull_request(call: Call, capability: str, resource: str) -> Context:
    """What a pull request changes, which is known only once it has been opened or merged."""
    from ....emulators.github.domain import pulls, repositories

    name, _, number = resource.partition("#")
    diffs = pulls.Comparison(call, pulls.find(call, repositories.find(call, name), int(number))).diffs
    paths = [path for diff in diffs for path in diff.change[:2] if path]
    return Context(capability, paths=paths, lines=sum(diff.additions + diff.deletions for diff in diffs))


def _message(call: Call, resource: str) -> Context:
    id = call.operation.id
    # An upload is in no conversation until it is shared, which is an effect of its own.
    placed = "upload" not in id.lower() or resource.startswith(("#", "@"))
    posts = placed and id in _POSTING
    sends = posts or id.startswith(("chat.", "reactions.")) or id == "conversations.open"
    context = Context(SEND if sends else "messaging.write", channel=resource.partition("/")[0] if placed else None)
    if posts:
        context.makes = "message"
    if posts or id.startswith("chat."):
        texts = (_text(call.arguments, key) for key in ("text", "markdown_text", "initial_comment"))
        context.text = next(filter(None, texts), "")
    return context


def _country(call: Call) -> str | None:
    country = _text(call.arguments, "shipping", "address", "country")
    return country and country.upper()


def _text(value: Any, *path: str) -> str | None:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return None if value is None else str(value)
