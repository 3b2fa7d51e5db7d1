"""The people behind a connected account."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field
from sqlalchemy import func
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PUBLISH, UNSET, Bundle, Call, unix
from ..arguments import Address, Boolean, Clearable, Integer, Maybe, Metadata, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, expandable
from ..domain import connected, persons
from ..domain.lookup import find_under
from ..models import Person
from ..paging import Listing, Page, paginate
from . import formats
from .formats import Deleted

# One empty alias says that there are none.
Aliases = Annotated[list[Text | None], AfterValidator(lambda names: [name for name in names if name])]

_ALL, _ONE = "/v1/accounts/{account}/persons", "/v1/accounts/{account}/persons/{person}"
_READ, _WRITE = "accounts:read", "accounts:write"


class Birthday(TypedDict):
    day: Annotated[Integer, Field(ge=1, le=31)]
    month: Annotated[Integer, Field(ge=1, le=12)]
    year: Annotated[Integer, Field(ge=1900)]


class Roles(TypedDict, total=False):
    authorizer: Boolean
    director: Boolean
    executive: Boolean
    legal_guardian: Boolean
    owner: Boolean
    representative: Boolean


class Relationship(Roles, total=False):
    percent_ownership: Annotated[float, Field(ge=0, le=100)] | None
    title: Text | None


class Document(TypedDict, total=False):
    back: Text
    front: Text


class Verification(TypedDict, total=False):
    additional_document: Document
    document: Document


class Individual(TypedDict, total=False):
    address: Address
    dob: Birthday | None
    email: Text | None
    first_name: Text | None
    full_name_aliases: Aliases | None
    id_number: Text
    last_name: Text | None
    metadata: Metadata | None
    phone: Text | None
    political_exposure: Literal["existing", "none"]
    relationship: Relationship
    ssn_last_4: Text
    verification: Verification


@dataclass
class Details(Bundle):
    address: Maybe[Address] = UNSET
    dob: Clearable[Birthday] = UNSET
    email: Clearable[Text] = UNSET
    first_name: Clearable[Text] = UNSET
    full_name_aliases: Clearable[Aliases] = UNSET
    id_number: Maybe[Text] = UNSET
    last_name: Clearable[Text] = UNSET
    metadata: Clearable[Metadata] = UNSET
    nationality: Clearable[Text] = UNSET
    phone: Clearable[Text] = UNSET
    political_exposure: Maybe[Literal["existing", "none"]] = UNSET
    relationship: Maybe[Relationship] = UNSET
    ssn_last_4: Maybe[Text] = UNSET
    verification: Maybe[Verification] = UNSET


@api.post(_ALL, id="PostAccountsAccountPersons", scope=_WRITE, effect=PUBLISH)
def create_person(call: Call, account: str, details: Details) -> Person:
    with connected.inside(call, account, to_change=True) as owner:
        return persons.create(call, owner, **given(details))


@api.get(_ALL, id="GetAccountsAccountPersons", scope=_READ)
def list_persons(call: Call, account: str, page: Page, relationship: Maybe[Roles] = UNSET) -> Listing:
    roles = [
        func.coalesce(func.json_extract(Person.details, f"$.relationship.{role}"), False) == held
        for role, held in (relationship or {}).items()
    ]
    with connected.inside(call, account):
        return paginate(call, Person, page, *roles, account_id=account)


@api.get(_ONE, id="GetAccountsAccountPersonsPerson", scope=_READ)
def get_person(call: Call, account: str, person: str) -> Person:
    with connected.inside(call, account):
        return find_under(call, Person, person, account_id=account)


@api.post(_ONE, id="PostAccountsAccountPersonsPerson", scope=_WRITE, effect=PUBLISH)
def update_person(call: Call, account: str, person: str, details: Details) -> Person:
    with connected.inside(call, account, to_change=True):
        return persons.update(call, get_person(call, account, person), **given(details))


@api.delete(_ONE, id="DeleteAccountsAccountPersonsPerson", scope=_WRITE, effect=DESTRUCTIVE)
def delete_person(call: Call, account: str, person: str) -> Deleted[Person]:
    with connected.inside(call, account, to_change=True):
        persons.delete(call, found := get_person(call, account, person))
    return Deleted(found, "person")


@api.renders(Person)
def render_person(call: Call, person: Person) -> dict[str, Any]:
    details, unexplained = person.details, {"details": None, "details_code": None}
    roles = dict.fromkeys(Roles.__annotations__, False) | {"percent_ownership": None, "title": None}
    documents = {
        name: {"back": None, "front": None, **unexplained, **details.get("verification", {}).get(name, {})}
        for name in Verification.__annotations__
    }
    dues = ("alternatives", "currently_due", "errors", "eventually_due", "past_due", "pending_verification")
    return {
        "id": person.id,
        "object": "person",
        "account": person.account_id,
        "additional_tos_acceptances": {"account": dict.fromkeys(("date", "ip", "user_agent"))},
        "created": unix(person.created),
        "email": person.email,
        "first_name": person.first_name,
        "last_name": person.last_name,
        "metadata": person.meta,
        "id_number_provided": False,
        "ssn_last_4_provided": False,
        **details,
        "address": formats.address(details.get("address", {})),
        "dob": details.get("dob", dict.fromkeys(Birthday.__annotations__)),
        "future_requirements": {due: [] for due in dues},
        "relationship": roles | details.get("relationship", {}),
        "requirements": {due: [] for due in dues},
        "verification": documents | unexplained | {"status": "verified" if "dob" in details else "unverified"},
    }


expandable(Person, relationship=AS_IS, requirements=AS_IS, verification=AS_IS)
