"""Secrets and variables, which are served alike for repositories, environments, organisations and users."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Answer, Bundle, Call
from ..declaration import ORGANIZATION, REPOSITORY, api
from ..domain import access
from ..domain.secrets import VARIABLES, Vault
from ..models import Repository, Secret
from ..paging import Page
from .arguments import Id, InOrganization, InRepository, taking
from .environments import ENVIRONMENT, InEnvironment
from .formats import columns, stamps
from .repositories import render_repository

_SETS = PERMISSION | PUBLISH | DESTRUCTIVE


@dataclass
class OwnAccount(Bundle):
    """The path names nobody, and a bundle needs a field."""

    app: Literal["codespaces"] = "codespaces"


@dataclass
class Named(Bundle):
    secret_name: str

    @property
    def word(self) -> str:
        return self.secret_name


@dataclass
class NamedVariable(Bundle):
    name: str

    @property
    def word(self) -> str:
        return self.name


@dataclass
class Reach(Bundle):
    """Which repositories may use one of an account's."""

    visibility: Literal["all", "private", "selected"] | None = None
    selected_repository_ids: list[Id] | None = None


def _vault(call: Call, at: Bundle) -> Vault:
    path = call.operation.path
    store = (
        VARIABLES
        if "variables" in path
        else next((app for app in ("dependabot", "codespaces") if app in path), "actions")
    )
    if isinstance(at, InEnvironment):
        return Vault(call, store, at.repository(call), at.environment(call))
    return Vault(call, store, at.target(call) if isinstance(at, InRepository | InOrganization) else access.caller(call))


def list_all(call: Call, at: Bundle, page: Page) -> Answer:
    vault = _vault(call, at)
    return page.counted(call, VARIABLES if vault.store == VARIABLES else "secrets", vault.all())


def list_inherited(call: Call, at: InRepository, page: Page) -> Answer:
    vault = _vault(call, at)
    return page.counted(call, VARIABLES if vault.store == VARIABLES else "secrets", vault.inherited(), _plain)


def get_public_key(call: Call, at: Bundle) -> dict[str, str]:
    return dict(zip(("key_id", "key"), _vault(call, at).public_key(), strict=True))


def get_secret(call: Call, at: Bundle, which: Named) -> Secret:
    return _vault(call, at).find(which.word)


def put_secret(
    call: Call, at: Bundle, which: Named, reach: Reach, encrypted_value: str | None = None, key_id: str | None = None
) -> Answer | None:
    vault = _vault(call, at)
    value = vault.unseal(key_id, encrypted_value) if encrypted_value else None
    return Answer({}, 201) if vault.put(which.word, value, reach.visibility, reach.selected_repository_ids) else None


def delete_secret(call: Call, at: Bundle, which: Named) -> None:
    _vault(call, at).delete(which.word)


def create_variable(call: Call, at: Bundle, name: str, value: str, reach: Reach) -> dict[str, Any]:
    _vault(call, at).create(name, value, reach.visibility, reach.selected_repository_ids)
    return {}


def update_variable(
    call: Call, at: Bundle, which: Named, reach: Reach, new_name: str | None = None, value: str | None = None
) -> None:
    vault = _vault(call, at)
    variable = vault.find(which.word)
    vault.put(which.word, value, reach.visibility, reach.selected_repository_ids)
    vault.rename(variable, new_name or which.word)


def list_selected(call: Call, at: Bundle, which: Named, page: Page) -> Answer:
    chosen = Repository.id.in_([one.id for one in get_secret(call, at, which).selected])
    return page.counted(
        call, "repositories", select(Repository).where(chosen).order_by(Repository.id), render_repository
    )


def set_selected(call: Call, at: Bundle, which: Named, selected_repository_ids: list[Id]) -> None:
    _vault(call, at).select(get_secret(call, at, which), selected_repository_ids)


def add_selected(call: Call, at: Bundle, which: Named, repository_id: Id) -> None:
    set_selected(call, at, which, [*(one.id for one in get_secret(call, at, which).selected), repository_id])


def remove_selected(call: Call, at: Bundle, which: Named, repository_id: Id) -> None:
    kept = [one.id for one in get_secret(call, at, which).selected if one.id != repository_id]
    set_selected(call, at, which, kept)


def _declare(at: type[Bundle], path: str, group: str, owner: str, scope: str, noun: str = "secret") -> None:
    one, it = path + ("/{secret_name}" if noun == "secret" else "/{name}"), f"{owner}-{noun}"

    def declare(method: str, where: str, id: str, handler: Callable[..., Any], **more: Any) -> None:
        id = _FOR_USERS[handler] if at is OwnAccount else id
        name = re.sub("selected-|-for-authenticated-user", "", id).replace("create-or-update", "set")
        located = taking(at, handler, name if group == "actions" else f"{group}-{name}")
        if noun == "variable" and "which" in located.__annotations__:
            located.__annotations__["which"] = NamedVariable
        # MCP's sets of tools go by module, and these are too many for one.
        located.__module__ = f"{__package__}.{f'{noun}s' if group == 'actions' else f'{group}_secrets'}"
        api.route((method,), where, id=f"{group}/{id}", scope=scope, **more)(located)

    declare("GET", path, f"list-{it}s", list_all)
    declare("GET", one, f"get-{it}", get_secret)
    declare("DELETE", one, f"delete-{it}", delete_secret, effect=DESTRUCTIVE)
    if noun == "secret":
        declare("GET", f"{path}/public-key", f"get-{owner}-public-key", get_public_key)
        declare("PUT", one, f"create-or-update-{it}", put_secret, effect=_SETS)
    else:
        declare("POST", path, f"create-{it}", create_variable, effect=PERMISSION | PUBLISH, status=201)
        declare("PATCH", one, f"update-{it}", update_variable, effect=PERMISSION | PUBLISH)
    if not issubclass(at, InRepository):
        every, chosen = f"{one}/repositories", one + "/repositories/{repository_id}"
        declare("GET", every, f"list-selected-repos-for-{it}", list_selected)
        declare("PUT", every, f"set-selected-repos-for-{it}", set_selected, effect=PERMISSION | PUBLISH)
        declare("PUT", chosen, f"add-selected-repo-to-{it}", add_selected, effect=PERMISSION | PUBLISH)
        declare("DELETE", chosen, f"remove-selected-repo-from-{it}", remove_selected, effect=PERMISSION | PUBLISH)


_FOR_USERS: dict[Callable[..., Any], str] = {
    list_all: "list-secrets-for-authenticated-user",
    get_secret: "get-secret-for-authenticated-user",
    delete_secret: "delete-secret-for-authenticated-user",
    get_public_key: "get-public-key-for-authenticated-user",
    put_secret: "create-or-update-secret-for-authenticated-user",
    list_selected: "list-repositories-for-secret-for-authenticated-user",
    set_selected: "set-repositories-for-secret-for-authenticated-user",
    add_selected: "add-repository-for-secret-for-authenticated-user",
    remove_selected: "remove-repository-for-secret-for-authenticated-user",
}

for _app, _noun in (("actions", "secret"), ("dependabot", "secret"), ("codespaces", "secret"), ("actions", "variable")):
    _declare(InRepository, f"{REPOSITORY}/{_app}/{_noun}s", _app, "repo", "public_repo", _noun)
    _declare(InOrganization, f"{ORGANIZATION}/{_app}/{_noun}s", _app, "org", "admin:org", _noun)
    if _app == "actions":
        _declare(InEnvironment, f"{ENVIRONMENT}/{_noun}s", _app, "environment", "public_repo", _noun)
for _nouns in ("secrets", "variables"):
    _id = f"list-repo-organization-{_nouns}"
    api.get(f"{REPOSITORY}/actions/organization-{_nouns}", id=f"actions/{_id}", scope="public_repo")(
        taking(InRepository, list_inherited, _id)
    )
_declare(OwnAccount, "/user/codespaces/secrets", "codespaces", "user", "codespace")


@api.renders(Secret)
def render_secret(call: Call, secret: Secret) -> dict[str, Any]:
    rendered, account = _plain(call, secret), secret.account
    if account is None:
        return rendered
    home = "user" if account.type == "User" else f"orgs/{account.login}"
    store = "actions/variables" if secret.store == VARIABLES else f"{secret.store}/secrets"
    selected = {"selected_repositories_url": f"{call.base_url}/{home}/{store}/{secret.name}/repositories"}
    return rendered | {"visibility": secret.visibility} | (selected if secret.visibility == "selected" else {})


def _plain(call: Call, secret: Secret) -> dict[str, Any]:
    return columns(secret, "name value" if secret.store == VARIABLES else "name") | stamps(secret)
