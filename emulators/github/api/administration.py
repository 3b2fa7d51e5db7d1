"""What a repository's admins look after: its owner, topics, deploy keys and autolinks."""

from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Answer, Call
from .. import permissions
from ..declaration import REPOSITORY, api
from ..domain import access, accounts, autolinks, keys, repositories, teams
from ..errors import Forbidden, found
from ..models import Autolink, Key, Repository
from ..paging import Page, Since
from ..times import stamp
from .arguments import Id, InRepository
from .formats import columns, urls
from .repositories import render_repository, render_with_permissions

_KEYS, _LINKS = f"{REPOSITORY}/keys", f"{REPOSITORY}/autolinks"


@api.get("/repositories", id="repos/list-public")
def list_public(call: Call, since: Since) -> Answer:
    return since.of(call, select(Repository).filter_by(private=False), Repository.id, render_repository)


@api.get("/installation/repositories", id="apps/list-repos-accessible-to-installation")
def list_installed(call: Call, page: Page) -> Answer:
    bot = access.caller(call)
    if not bot.installed_on_id:
        raise Forbidden(
            "You must authenticate with an installation access token in order to list repositories for an installation."
        )
    query = select(Repository).filter_by(owner_id=bot.installed_on_id).order_by(Repository.id)
    selected = (token := permissions.of(call)) and token.repositories
    answer = page.counted(
        call,
        "repositories",
        query.where(Repository.full_name.in_(selected)) if selected else query,
        render_with_permissions,
    )
    answer.body["repository_selection"] = "selected" if selected else "all"
    return answer


@api.post(
    f"{REPOSITORY}/transfer",
    id="repos/transfer",
    scope="public_repo",
    effect=PERMISSION | PUBLISH | DESTRUCTIVE,
    status=202,
)
def transfer(
    call: Call, at: InRepository, new_owner: str, new_name: str | None = None, team_ids: list[Id] | None = None
) -> dict[str, Any]:
    repositories.transfer(call, repository := at.repository(call), accounts.named(call, new_owner), new_name)
    for id in dict.fromkeys(team_ids or ()):
        teams.grant(call, teams.find(call, repository.owner, id), repository)
    return render_repository(call, repository)


@api.get(f"{REPOSITORY}/topics", id="repos/get-all-topics")
def list_topics(call: Call, at: InRepository, page: Page) -> Answer:
    answer = page.among(call, at.repository(call).topics)
    answer.body = {"names": answer.body}
    return answer


@api.put(f"{REPOSITORY}/topics", id="repos/replace-all-topics", scope="public_repo", effect=PUBLISH)
def replace_topics(call: Call, at: InRepository, names: list[str]) -> dict[str, Any]:
    repositories.set_topics(call, repository := at.repository(call), names)
    return {"names": repository.topics}


@api.get(_KEYS, id="repos/list-deploy-keys", scope="public_repo")
def list_deploy_keys(call: Call, at: InRepository, page: Page) -> Answer:
    return page.of(call, keys.of_repository(call, at.repository(call)))


@api.post(_KEYS, id="repos/create-deploy-key", scope="public_repo", effect=PERMISSION | PUBLISH, status=201)
def create_deploy_key(call: Call, at: InRepository, key: str, title: str | None = None, read_only: bool = False) -> Key:
    return keys.add(call, at.repository(call), key, title, read_only=read_only)


@api.get(_KEYS + "/{key_id}", id="repos/get-deploy-key", scope="public_repo")
def get_deploy_key(call: Call, at: InRepository, key_id: Id) -> Key:
    return found(call.first(keys.of_repository(call, at.repository(call)).filter_by(id=key_id)))


@api.delete(_KEYS + "/{key_id}", id="repos/delete-deploy-key", scope="public_repo", effect=PERMISSION | DESTRUCTIVE)
def delete_deploy_key(call: Call, at: InRepository, key_id: Id) -> None:
    keys.delete(call, get_deploy_key(call, at, key_id))


@api.get(_LINKS, id="repos/list-autolinks", scope="public_repo")
def list_autolinks(call: Call, at: InRepository) -> list[Autolink]:
    return list(call.all(autolinks.of(call, at.repository(call))))


@api.post(_LINKS, id="repos/create-autolink", scope="public_repo", effect=PUBLISH, status=201)
def create_autolink(
    call: Call, at: InRepository, key_prefix: str, url_template: str, is_alphanumeric: bool = True
) -> Autolink:
    return autolinks.create(call, at.repository(call), key_prefix, url_template, is_alphanumeric=is_alphanumeric)


@api.get(_LINKS + "/{autolink_id}", id="repos/get-autolink", scope="public_repo")
def get_autolink(call: Call, at: InRepository, autolink_id: Id) -> Autolink:
    return found(call.first(autolinks.of(call, at.repository(call)).filter_by(id=autolink_id)))


@api.delete(_LINKS + "/{autolink_id}", id="repos/delete-autolink", scope="public_repo", effect=DESTRUCTIVE)
def delete_autolink(call: Call, at: InRepository, autolink_id: Id) -> None:
    autolinks.delete(call, get_autolink(call, at, autolink_id))


@api.renders(Key)
def render_key(call: Call, key: Key) -> dict[str, Any]:
    home = urls(call, key.repository)[0] if key.repository else f"{call.base_url}/user"
    return {
        **columns(key, "id key title read_only"),
        "url": f"{home}/keys/{key.id}",
        "verified": True,
        "created_at": stamp(key.created_at),
        "last_used": None,
        **({"added_by": key.user.login, "enabled": True} if key.repository else {}),
    }


@api.renders(Autolink)
def render_autolink(call: Call, autolink: Autolink) -> dict[str, Any]:
    return columns(autolink, "id key_prefix url_template is_alphanumeric")
