"""Users, organisations and their members."""

from ...core import PERMISSION, WRITE, Call
from ..errors import NotFound
from ..models import Account, Membership


def create_user(call: Call, login: str, name: str, email: str, bio: str | None, *, outsider: bool) -> Account:
    return _create(call, Account(type="User", login=login, name=name, email=email, bio=bio, is_outsider=outsider))


def create_organization(call: Call, login: str, name: str, description: str | None, permission: str) -> Account:
    return _create(
        call,
        Account(type="Organization", login=login, name=name, bio=description, default_repository_permission=permission),
    )


def _create(call: Call, account: Account) -> Account:
    call.effect(WRITE, resource=account.login)
    account.id, account.created_at = call.ids.number("account", 40_000_000, 50_000_000), call.now
    return call.add(account)


def add_member(call: Call, organization: Account, user: Account, role: str) -> Membership:
    call.effect(WRITE | PERMISSION, resource=organization.login, recipient=user.login)
    return call.add(Membership(organization=organization, organization_id=organization.id, user=user, role=role))


def named(call: Call, login: str, type: str | None = None) -> Account | None:
    account = call.find(Account, login=login)
    return account if account and type in (None, account.type) else None


def find(call: Call, login: str, type: str | None = None) -> Account:
    if account := named(call, login, type):
        return account
    raise NotFound
