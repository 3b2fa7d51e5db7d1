"""What a grant allows in one currency, from all the places that hold its limits."""

from functools import lru_cache
from typing import NamedTuple

from .document import Grant, Passport
from .limits import CHARGE, PAYOUT, REFUND, Caps


class Bounds(NamedTuple):
    supported: bool
    each: int | None
    daily: int | None
    out: int | None
    """For all that leaves in a day, by whichever capability: the widest of their daily caps, if there are several."""


@lru_cache(maxsize=256)
def bounds_of(passport: Passport, grant: Grant, currency: str) -> Bounds:
    lists = [
        one
        for limits in grant.limits
        for one in (limits.currency_limits, limits.supported_currencies)
        if one is not None
    ]
    # The currency beside a `max_amount` names the only one where nothing else names any.
    supported = (
        all(currency in one for one in lists) if lists else any(one.currency == currency for one in grant.limits)
    )
    each = [caps.max_per_tx for caps in _caps(grant, currency)]
    each += [limits.max_amount for limits in grant.limits if limits.currency in (None, currency)]
    ways = [_daily(passport.grants[way], currency) for way in (CHARGE, REFUND, PAYOUT) if way in passport.grants]
    out = max((cap for cap in ways if cap is not None), default=None) if ways[1:] else None
    return Bounds(supported, min((cap for cap in each if cap is not None), default=None), _daily(grant, currency), out)


def _caps(grant: Grant, currency: str) -> list[Caps]:
    return [caps for limits in grant.limits if (caps := (limits.currency_limits or {}).get(currency))]


def _daily(grant: Grant, currency: str) -> int | None:
    return min((caps.daily_cap for caps in _caps(grant, currency) if caps.daily_cap is not None), default=None)
