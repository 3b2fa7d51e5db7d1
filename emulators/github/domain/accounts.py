"""Users, organisations and Apps, and their profiles."""

from dataclasses import dataclass

from sqlalchemy import select

from ...core import PERMISSION, PUBLISH, UNSET, WRITE, Bundle, Call, Unset, assign
from ..errors import Invalid, check_length, found
from ..models import Account, Follow, Membership
from . import access


@dataclass
class Profile(Bundle):
    """What users and organisations both say of themselves."""

    name: str | Unset = UNSET
    company: str | Unset | None = UNSET
    blog: str | Unset | None = UNSET
    location: str | Unset | None = UNSET
    twitter_username: str | Unset | None = UNSET
    email: str | Unset | None = UNSET


def create_user(call: Call, login: str, name: str, email: str, bio: str | None, *, outsider: bool) -> Account:
    return _create(call, Account(type="User", login=login, name=name, email=email, bio=bio, is_outsider=outsider))


def create_organization(call: Call, login: str, name: str, description: str | None, permission: str) -> Account:
    return _create(
        call,
        Account(type="Organization", login=login, name=name, bio=description, default_repository_permission=permission),
    )


def install_app(call: Call, organization: Account, slug: str) -> Account:
    """The bot as which an App acts."""
    return _create(call, Account(type="Bot", login=f"{slug}[bot]", name=slug, installed_on_id=organization.id))


def _create(call: Call, account: Account) -> Account:
    call.effect(WRITE, resource=account.login)
    account.id, account.created_at = call.ids.number("account", 40_000_000, 50_000_000), call.now
    account.updated_at = call.now
    return call.add(account)


def describe(call: Call, account: Account, profile: Profile, bio: str | Unset | None = UNSET) -> None:
    """Change a profile, where that has been allowed."""
    call.effect(WRITE | PUBLISH, resource=account.login)
    if account.type == "User" and profile.email not in (UNSET, account.email):
        raise Invalid("User", "custom", field="profile_email", message="profile_email must be a verified email address")
    for field, text in vars(profile).items():
        check_length(account.type, field, text or None, 255)
    check_length(account.type, "bio", bio or None, 160)
    assign(account, **vars(profile), bio=bio, updated_at=call.now)


def following(call: Call, user: Account, target: Account) -> Follow | None:
    return call.first(select(Follow).filter_by(user_id=user.id, target_id=target.id))


def follow(call: Call, target: Account, *, wanted: bool = True) -> None:
    user = access.caller(call)
    call.effect(WRITE, resource=target.login)
    known = following(call, user, target)
    if wanted and not known and target is not user:
        call.add(Follow(user=user, target=target))
    elif known and not wanted:
        call.delete(known)


def add_member(call: Call, organization: Account, user: Account, role: str) -> Membership:
    call.effect(WRITE | PERMISSION, resource=organization.login, recipient=user.login)
    return call.add(Membership(organization=organization, organization_id=organization.id, user=user, role=role))


def named(call: Call, login: str, type: str | None = None) -> Account | None:
    account = call.find(Account, login=login)
    return account if account and type in (None, account.type) else None


def find(call: Call, login: str, type: str | None = None) -> Account:
    return found(named(call, login, type))
