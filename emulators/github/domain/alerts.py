"""Security alerts and advisories. They come from the seed: nothing is scanned."""

from typing import Any

from sqlalchemy import Select, func, select

from ...core import DESTRUCTIVE, WRITE, Call
from ..errors import Error, Forbidden, NotFound, check_length, found
from ..models import Account, Advisory, Alert, Repository
from . import access
from .access import Role

DEPENDABOT, CODE, SECRET = "dependabot", "code-scanning", "secret-scanning"
_ROLES = {DEPENDABOT: Role.WRITE, CODE: Role.WRITE, SECRET: Role.ADMIN}


def of(call: Call, where: Repository | Account, type: str) -> Select[Alert]:
    query = select(Alert).filter_by(type=type)
    if isinstance(where, Account):
        access.require_owner(call, where)
        within = access.within_sight(call).filter_by(owner_id=where.id)
        return query.where(
            Alert.repository_id.in_(within.filter_by(vulnerability_alerts=True) if type == DEPENDABOT else within)
        )
    if access.role(call, where) < _ROLES[type]:
        raise NotFound if type == SECRET else Forbidden("You are not authorized to perform this operation.")
    if type == DEPENDABOT and not where.vulnerability_alerts:
        raise Forbidden("Dependabot alerts are disabled for this repository.")
    return query.filter_by(repository_id=where.id)


def find(call: Call, repository: Repository, type: str, number: int) -> Alert:
    return found(call.first(of(call, repository, type).filter_by(number=number)))


def add(call: Call, repository: Repository, type: str, **values: Any) -> Alert:
    last = call.db.scalar(select(func.max(Alert.number)).filter_by(repository_id=repository.id, type=type)) or 0
    return call.add(
        Alert(repository=repository, type=type, number=last + 1, created_at=call.now, updated_at=call.now, **values)
    )


def set_state(call: Call, alert: Alert, state: str, reason: str | None, comment: str | None) -> Alert:
    repository, closing = alert.repository, state != "open"
    call.effect(access.writing(repository), resource=f"{repository.full_name} {alert.type} alert {alert.number}")
    access.require_to_change(call, repository, _ROLES[alert.type], Forbidden)
    if alert.state == "fixed":
        raise Error(409 if alert.type == DEPENDABOT else 400, "An alert that is fixed cannot be changed.")
    if closing and not reason:
        raise Error(
            422, f"A {'resolution' if alert.type == SECRET else 'dismissed_reason'} is required to close an alert."
        )
    check_length("Alert", "comment", comment, 280)
    alert.state, alert.updated_at = state, call.now
    alert.reason, alert.comment = (reason, comment) if closing else (None, None)
    alert.closed_by, alert.closed_at = (access.caller(call), call.now) if closing else (None, None)
    return alert


def switch(call: Call, repository: Repository, *, on: bool) -> None:
    """Dependabot's alerts."""
    call.effect(WRITE if on else WRITE | DESTRUCTIVE, resource=repository.full_name)
    access.require_to_change(call, repository, Role.ADMIN)
    repository.vulnerability_alerts = on


def advisories(call: Call, where: Repository | Account) -> Select[Advisory]:
    """Only admins see those that are not published."""
    if isinstance(where, Account):
        access.require_owner(call, where)
        return select(Advisory).where(
            Advisory.repository_id.in_(access.within_sight(call).filter_by(owner_id=where.id))
        )
    query = select(Advisory).filter_by(repository_id=where.id)
    return query if access.role(call, where) >= Role.ADMIN else query.filter_by(state="published")


def published() -> Select[Advisory]:
    private = select(Repository.id).filter_by(private=True)
    return select(Advisory).filter_by(state="published").where(func.coalesce(Advisory.repository_id, 0).not_in(private))
