"""Tags, and git's refs."""

from typing import Any
from urllib.parse import quote

from sqlalchemy import Select, func, select

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call
from ..declaration import api
from ..domain import refs
from ..errors import NotFound, found
from ..models import Ref, Repository
from ..paging import Page
from .arguments import InRepository
from .formats import node_id, urls

_GIT = "/repos/{owner}/{repo}/git"


@api.get("/repos/{owner}/{repo}/tags", id="repos/list-tags")
def list_tags(call: Call, at: InRepository, page: Page) -> Answer:
    query = select(Ref).filter_by(repository_id=at.repository(call).id, namespace="tags")
    return page.of(call, query.order_by(Ref.name.desc()), _tag)


@api.get(_GIT + "/ref/{ref*}", id="git/get-ref")
def get_ref(call: Call, at: InRepository, ref: str) -> Ref:
    return found(refs.named(call, at.repository(call), ref))


@api.get(_GIT + "/matching-refs/{ref*}", id="git/list-matching-refs")
def list_matching_refs(call: Call, at: InRepository, ref: str = "") -> list[Ref]:
    return list(call.all(_starting_with(call, at.repository(call), ref)))


@api.get(_GIT + "/refs/{ref*}", id="git/get-all-refs")
def get_ref_or_list(call: Call, at: InRepository, page: Page, ref: str = "") -> Ref | Answer:
    """The older route, which many clients still take: the ref of this name, or else all that begin so."""
    repository = at.repository(call)
    if exact := refs.named(call, repository, ref):
        return exact
    query = _starting_with(call, repository, ref)
    if call.first(query) is None:
        raise NotFound
    return page.of(call, query)


@api.post(_GIT + "/refs", id="git/create-ref", scope="public_repo", effect=PUBLISH | DESTRUCTIVE, status=201)
def create_ref(call: Call, at: InRepository, ref: str, sha: str) -> Ref:
    return refs.create(call, at.repository(call), ref, sha)


@api.patch(_GIT + "/refs/{ref*}", id="git/update-ref", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def update_ref(call: Call, at: InRepository, ref: str, sha: str, force: bool = False) -> Ref:
    return refs.update(call, at.repository(call), ref, sha, force=force)


@api.delete(_GIT + "/refs/{ref*}", id="git/delete-ref", scope="public_repo", effect=DESTRUCTIVE)
def delete_ref(call: Call, at: InRepository, ref: str) -> None:
    refs.delete(call, at.repository(call), ref)


@api.renders(Ref)
def render_ref(call: Call, ref: Ref) -> dict[str, Any]:
    url, type = urls(call, ref.repository)[0], "tag" if ref.tag_sha else "commit"
    return {
        "ref": ref.ref,
        "node_id": node_id("REF", ref.repository_id, ref.ref),
        "url": f"{url}/git/{quote(ref.ref)}",
        "object": {"sha": ref.target, "type": type, "url": f"{url}/git/{type}s/{ref.target}"},
    }


def _tag(call: Call, ref: Ref) -> dict[str, Any]:
    url = urls(call, ref.repository)[0]
    return {
        "name": ref.name,
        **{f"{archive}_url": f"{url}/{archive}/{quote(ref.ref)}" for archive in ("zipball", "tarball")},
        "commit": {"sha": ref.sha, "url": f"{url}/commits/{ref.sha}"},
        "node_id": node_id("REF", ref.repository_id, ref.ref),
    }


def _starting_with(call: Call, repository: Repository, prefix: str) -> Select[Ref]:
    refs.require_history(call, repository)
    begins = func.substr(Ref.namespace + "/" + Ref.name, 1, len(prefix)) == prefix
    return select(Ref).filter_by(repository_id=repository.id).where(begins).order_by(Ref.namespace, Ref.name)
