"""The people behind a connected account. Call these for that account."""

from typing import Any

from ...core import DESTRUCTIVE, PUBLISH, UNSET, WRITE, Call
from ..errors import InvalidRequest
from ..models import Account, Person
from . import events, files
from .fields import amend, merged, provided

_COLUMNS = ("first_name", "last_name", "email", "metadata")
_TEST_DOCUMENT = "file_identity_document_success"


def create(call: Call, account: Account, individual: bool = False, **values: Any) -> Person:
    id = call.ids.text("person", "person_1{23}")
    call.effect(WRITE | PUBLISH, resource=id, recipient=account.id)
    person = call.add(Person(id=id, created=call.now, account=account, individual=individual))
    _set(call, person, values)
    events.emit(call, "person.created", person)
    return person


def describe_individual(call: Call, account: Account, values: dict[str, Any]) -> Person:
    if account.business_type != "individual":
        message = "You can only provide `individual` parameters for accounts with a `business_type` of `individual`."
        raise InvalidRequest(message, param="individual")
    if person := account.individual:
        return update(call, person, **values)
    return create(call, account, True, **merged({"relationship": {"representative": True}}, values))


def update(call: Call, person: Person, **values: Any) -> Person:
    call.effect(WRITE | PUBLISH, resource=person.id, recipient=person.account_id)
    with events.changing(call, "person.updated", person):
        _set(call, person, values)
    return person


def delete(call: Call, person: Person) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=person.id)
    if person.details.get("relationship", {}).get("representative"):
        raise InvalidRequest("You cannot delete the representative of an account. Name another representative first.")
    events.emit(call, "person.deleted", person)
    person.account.persons.remove(person)
    call.delete(person)


def _set(call: Call, person: Person, values: dict[str, Any]) -> None:
    for kind, sides in values.get("verification", {}).items():
        for side, id in sides.items():
            if id == _TEST_DOCUMENT:
                sides[side] = id = files.upload(call, "identity_document", "success.png", b"\x89PNG\r\n\x1a\n").id
            files.for_account(call, id, f"verification[{kind}][{side}]")
    amend(person, **{name: values.pop(name, UNSET) for name in _COLUMNS})
    person.details = merged(person.details, provided(values, "id_number", "ssn_last_4"))
