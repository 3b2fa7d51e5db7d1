"""Gists."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from sqlalchemy import ColumnElement, select, true
from sqlalchemy.orm import selectinload

from ...core import DESTRUCTIVE, PUBLISH, UNSET, Answer, Call, Time, Unset
from ..declaration import api
from ..domain import access, accounts, gists, languages
from ..domain.gists import Edit
from ..errors import NotFound, found
from ..models import Gist, GistComment, GistRevision
from ..paging import Page
from .accounts import get_user_by_id
from .arguments import Id
from .formats import columns, node_id, stamps

_GIST = "/gists/{gist_id}"
_COMMENT = _GIST + "/comments/{comment_id}"


@dataclass
class Listing(Page):
    since: Time | None = None

    def where(self, call: Call, *conditions: ColumnElement[bool]) -> Answer:
        query = select(Gist).where(*conditions, Gist.updated_at >= self.since if self.since else true())
        return self.of(call, query.order_by(Gist.updated_at.desc(), Gist.id), _listed, eager=[selectinload(Gist.files)])


@api.get("/gists", id="gists/list")
def list_own_gists(call: Call, listing: Listing) -> Answer:
    user = access.viewer(call)
    return list_gists(call, user.login, listing) if user else list_public_gists(call, listing)


@api.get("/gists/public", id="gists/list-public")
def list_public_gists(call: Call, listing: Listing) -> Answer:
    return listing.where(call, Gist.public.is_(True))


@api.get("/gists/starred", id="gists/list-starred", scope="gist")
def list_starred_gists(call: Call, listing: Listing) -> Answer:
    return listing.where(call, Gist.stargazers.contains(access.caller(call)))


@api.get("/users/{username}/gists", id="gists/list-for-user")
def list_gists(call: Call, username: str, listing: Listing) -> Answer:
    return listing.where(call, gists.listed_of(call, accounts.find(call, username)))


@api.post("/gists", id="gists/create", scope="gist", effect=PUBLISH, status=201)
def create_gist(call: Call, files: dict[str, Edit], description: str | None = None, public: bool = False) -> Gist:
    return gists.create(
        call, description, {name: file.get("content") or "" for name, file in files.items()}, public=public
    )


@api.get(_GIST, id="gists/get")
def get_gist(call: Call, gist_id: str) -> Gist:
    return gists.find(call, gist_id)


@api.patch(_GIST, id="gists/update", scope="gist", effect=PUBLISH | DESTRUCTIVE)
def update_gist(
    call: Call, gist_id: str, description: str | Unset | None = UNSET, files: dict[str, Edit | None] | None = None
) -> Gist:
    return gists.update(call, gists.find(call, gist_id), description, files or {})


@api.delete(_GIST, id="gists/delete", scope="gist", effect=DESTRUCTIVE)
def delete_gist(call: Call, gist_id: str) -> None:
    gists.delete(call, gists.find(call, gist_id))


@api.get(f"{_GIST}/commits", id="gists/list-commits")
def list_gist_revisions(call: Call, gist_id: str, page: Page) -> Answer:
    return page.of(call, gists.revisions(gists.find(call, gist_id)))


@api.get(_GIST + "/{sha}", id="gists/get-revision")
def get_gist_revision(call: Call, gist_id: str, sha: str) -> dict[str, Any]:
    gist = gists.find(call, gist_id)
    revision = found(call.first(gists.revisions(gist).filter_by(version=sha)))
    return render_gist(call, gist) | {"files": _with_contents(gist, revision.files)}


@api.get(f"{_GIST}/forks", id="gists/list-forks")
def list_forks(call: Call, gist_id: str, page: Page) -> Answer:
    return Listing(page.page, page.per_page).where(call, Gist.fork_of_id == gists.find(call, gist_id).id)


@api.post(f"{_GIST}/forks", id="gists/fork", scope="gist", effect=PUBLISH, status=201)
def fork_gist(call: Call, gist_id: str) -> dict[str, Any]:
    return _listed(call, gists.fork(call, gists.find(call, gist_id)))


@api.get(f"{_GIST}/star", id="gists/check-is-starred", scope="gist")
def check_star(call: Call, gist_id: str) -> None:
    if access.caller(call) not in gists.find(call, gist_id).stargazers:
        raise NotFound


@api.put(f"{_GIST}/star", id="gists/star", scope="gist")
def star(call: Call, gist_id: str) -> None:
    gists.star(call, gists.find(call, gist_id))


@api.delete(f"{_GIST}/star", id="gists/unstar", scope="gist")
def unstar(call: Call, gist_id: str) -> None:
    gists.star(call, gists.find(call, gist_id), wanted=False)


@api.get(f"{_GIST}/comments", id="gists/list-comments")
def list_comments(call: Call, gist_id: str, page: Page) -> Answer:
    return page.of(call, select(GistComment).filter_by(gist_id=gists.find(call, gist_id).id).order_by(GistComment.id))


@api.post(f"{_GIST}/comments", id="gists/create-comment", scope="gist", effect=PUBLISH, status=201)
def create_comment(call: Call, gist_id: str, body: str) -> GistComment:
    return gists.comment(call, gists.find(call, gist_id), body)


@api.get(_COMMENT, id="gists/get-comment")
def get_comment(call: Call, gist_id: str, comment_id: Id) -> GistComment:
    return gists.find_comment(call, gists.find(call, gist_id), comment_id)


@api.patch(_COMMENT, id="gists/update-comment", scope="gist", effect=PUBLISH)
def update_comment(call: Call, gist_id: str, comment_id: Id, body: str) -> GistComment:
    return gists.update_comment(call, get_comment(call, gist_id, comment_id), body)


@api.delete(_COMMENT, id="gists/delete-comment", scope="gist", effect=DESTRUCTIVE)
def delete_comment(call: Call, gist_id: str, comment_id: Id) -> None:
    gists.delete_comment(call, get_comment(call, gist_id, comment_id))


@api.renders(Gist)
def render_gist(call: Call, gist: Gist) -> dict[str, Any]:
    forks = call.all(select(Gist).filter_by(fork_of_id=gist.id).order_by(Gist.created_at))
    rendered = _listed(call, gist) | {
        "files": _with_contents(gist, _texts(gist)),
        "forks": [
            {"id": one.id, "url": f"{call.base_url}/gists/{one.id}", "user": get_user_by_id(call, one.owner.id)}
            | stamps(one)
            for one in forks
        ],
        "history": list(call.all(gists.revisions(gist))),
    }
    return rendered | ({"fork_of": _listed(call, gist.fork_of)} if gist.fork_of else {})


@api.renders(GistRevision)
def render_revision(call: Call, revision: GistRevision) -> dict[str, Any]:
    counts = columns(revision, "additions deletions")
    return {
        "url": f"{call.base_url}/gists/{revision.gist.id}/{revision.version}",
        "version": revision.version,
        "user": revision.gist.owner,
        "change_status": {"total": sum(counts.values()), **counts},
        **stamps(revision, "committed_at"),
    }


@api.renders(GistComment)
def render_comment(call: Call, comment: GistComment) -> dict[str, Any]:
    return {
        **columns(comment, "id user body"),
        **stamps(comment),
        "url": f"{call.base_url}/gists/{comment.gist_id}/comments/{comment.id}",
        "node_id": node_id("GC", comment.gist_id, comment.id),
        "author_association": "OWNER" if comment.user is comment.gist.owner else "NONE",
    }


def _listed(call: Call, gist: Gist) -> dict[str, Any]:
    url = f"{call.base_url}/gists/{gist.id}"
    return {
        **columns(gist, "id public description owner"),
        **stamps(gist),
        "url": url,
        **{f"{name}_url": f"{url}/{name}" for name in ("forks", "commits", "comments")},
        "node_id": node_id("G", gist.owner.id, gist.id),
        **dict.fromkeys(("git_pull_url", "git_push_url"), f"https://gist.github.com/{gist.id}.git"),
        "html_url": f"https://gist.github.com/{gist.owner.login}/{gist.id}",
        "files": {name: _file(gist, name, text) for name, text in sorted(_texts(gist).items())},
        "comments": gist.comments_count,
        "comments_enabled": True,
        "user": None,
        "truncated": False,
    }


def _texts(gist: Gist) -> dict[str, str]:
    return {file.filename: file.content for file in gist.files}


def _with_contents(gist: Gist, texts: dict[str, str]) -> dict[str, Any]:
    return {
        name: _file(gist, name, text) | {"truncated": False, "content": text, "encoding": "utf-8"}
        for name, text in sorted(texts.items())
    }


def _file(gist: Gist, name: str, text: str) -> dict[str, Any]:
    return {
        "filename": name,
        "type": "text/plain",
        "language": languages.of(name) or "Text",
        "raw_url": f"https://gist.githubusercontent.com/{gist.owner.login}/{gist.id}/raw/{quote(name)}",
        "size": len(text.encode()),
    }
