"""The qualifiers that say where to search, and whose things."""

from sqlalchemy import select

from ....core import Call
from ...models import Account, Repository
from .. import access, accounts
from .syntax import Column, Condition, Qualifier, choice, flag, refusal

_UNSEEN = (
    "The listed users and repositories cannot be searched either because the resources do not exist"
    " or you do not have permission to view them."
)


def person(call: Call, login: str) -> Account:
    login = f"{login.removeprefix('app/')}[bot]" if login.startswith("app/") else login
    if account := access.caller(call) if login == "@me" else accounts.named(call, login.removeprefix("@")):
        return account
    raise refusal(
        "The listed users cannot be searched either because the users do not exist"
        " or you do not have permission to view the users."
    )


def among(column: Column, condition: Condition) -> Condition:
    """`column` holds the id of a repository that meets the condition."""
    return column.in_(select(Repository.id).where(condition).correlate(None))


def visibilities(column: Column) -> dict[str, Condition]:
    return {word: among(column, Repository.private == (word == "private")) for word in ("public", "private")}


def qualifiers(call: Call, column: Column) -> dict[str, Qualifier]:
    def repo(name: str) -> Condition:
        repository = access.repository_named(call, name)
        if repository is None or not call.first(access.within_sight(call).filter_by(id=repository.id)):
            raise refusal(_UNSEEN)
        return column == repository.id

    def owner(login: str) -> Condition:
        if login != "@me" and accounts.named(call, login) is None:
            raise refusal(_UNSEEN)
        return among(column, Repository.owner_id == person(call, login).id)

    return {
        "repo": repo,
        **dict.fromkeys(("user", "org", "owner"), owner),
        "is": choice("is", visibilities(column)),
        "archived": flag("archived", among(column, Repository.archived.is_(True))),
    }
