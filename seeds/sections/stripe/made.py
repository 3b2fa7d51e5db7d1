"""An entry's keys as the API's arguments, and planting it by the operation that makes its object."""

from collections.abc import Sequence
from typing import Any

from ....emulators.core import unix
from ....emulators.core.parameters import Invalid
from ....emulators.stripe.dialect.invalid import refusal
from ...entry import Entry, parse_time
from ...planter import Planter
from . import entries

_TIMES = {
    *("automatically_finalizes_at", "backdate_start_date", "billing_cycle_anchor", "cancel_at", "due_date"),
    *("effective_at", "end", "end_date", "expires_at", "frozen_time", "redeem_by", "resumes_at", "start"),
    *("active_from", "start_date", "timestamp", "trial_end"),
}


def arguments(entry: Entry, *but: str) -> dict[str, Any]:
    """The entry's keys that are the API's own arguments."""
    return entry.model_dump(exclude={"ref", "at", "generate", "id", *but}, exclude_none=True)


def make_all(planter: Planter, listed: Sequence[entries.Made], operation: str, kind: str, **usual: Any) -> None:
    for entry in planter.each(listed):
        make(planter, entry, operation, kind, **usual)


def make(planter: Planter, entry: entries.Made, operation: str, kind: str, **usual: Any) -> Any:
    planter.call.ids.fix(kind, entry.id)
    metadata = {"metadata": entry.metadata} if entry.metadata else {}
    row = perform(planter, operation, **usual | metadata | (entry.model_extra or {}))
    planter.refer(entry, row, row.id)
    return row


def perform(planter: Planter, operation: str, **arguments: Any) -> Any:
    call = planter.call
    declared = call.api.operations[operation]
    assert declared.handler is not None
    try:
        keywords = declared.parameters.bind(_as_sent(planter, "", arguments))
    except Invalid as invalid:
        raise refusal(invalid.problems, declared.parameters.names) from None
    result = declared.handler(call, **keywords)
    call.db.flush()
    return result


def _as_sent(planter: Planter, key: str, value: Any) -> Any:
    """As a form would carry it: all is text, and a time is in seconds."""
    if isinstance(value, dict):
        inner = {name: "" if key == "metadata" else name for name in value}
        return {name: _as_sent(planter, inner[name], item) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_as_sent(planter, key, item) for item in value]
    if key in _TIMES and not isinstance(value, int) and value != "now":
        try:
            return str(unix(parse_time(value, planter.start)))
        except ValueError as error:
            raise planter.error(f"{key}: {error}") from None
    return str(value).lower() if isinstance(value, bool) else str(value)
