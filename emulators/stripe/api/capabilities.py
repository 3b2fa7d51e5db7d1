"""What a connected account may do."""

from dataclasses import dataclass
from typing import Any

from ...core import PERMISSION, UNSET, Call, unix
from ..arguments import Boolean, Maybe
from ..declaration import api
from ..dialect.expansion import expandable
from ..domain import connected, events
from ..domain.lookup import reachable_account
from ..models import Account
from ..paging import Listing
from .accounts import DUE, requirements

_ALL, _ONE = "/v1/accounts/{account}/capabilities", "/v1/accounts/{account}/capabilities/{capability}"


@dataclass
class Capability:
    account: Account
    name: str


@api.get(_ALL, id="GetAccountsAccountCapabilities", scope="accounts:read")
def list_capabilities(call: Call, account: str) -> Listing:
    row = reachable_account(call, account)
    return Listing(Capability, [Capability(row, name) for name in sorted(row.capabilities)], False)


@api.get(_ONE, id="GetAccountsAccountCapabilitiesCapability", scope="accounts:read")
def get_capability(call: Call, account: str, capability: str) -> Capability:
    row = reachable_account(call, account)
    connected.check_capability(capability, "capability", status=404)
    return Capability(row, capability)


@api.post(_ONE, id="PostAccountsAccountCapabilitiesCapability", scope="accounts:write", effect=PERMISSION)
def update_capability(call: Call, account: str, capability: str, requested: Maybe[Boolean] = UNSET) -> Capability:
    found = get_capability(call, account, capability)
    with connected.inside(call, account, to_change=True) as row, events.changing(call, "capability.updated", found):
        connected.update(call, row, capabilities={} if requested is UNSET else {capability: requested})
    return found


@api.renders(Capability)
def render_capability(call: Call, capability: Capability) -> dict[str, Any]:
    account = capability.account
    status = account.capabilities.get(capability.name, "unrequested")
    unmet = (DUE, "requirements.fields_needed") if status == "inactive" else ([], None)
    return {
        "id": capability.name,
        "object": "capability",
        "account": account.id,
        "future_requirements": requirements([]),
        "requested": status != "unrequested",
        "requested_at": None if status == "unrequested" else unix(account.created),
        "requirements": requirements(*unmet),
        "status": "inactive" if account.rejected and status == "active" else status,
    }


expandable(Capability, account=Account)
