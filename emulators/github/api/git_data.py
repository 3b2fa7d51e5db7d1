"""Git's objects one by one: blobs, trees, commits and annotated tags."""

from typing import TYPE_CHECKING, Any, Literal

from ...core import PUBLISH, Call
from ..declaration import api
from ..dialect import media_type
from ..domain import contents, git, objects, refs
from ..domain.git.values import BLOB, TAG
from ..errors import found
from ..models import Repository
from ..times import stamp
from .arguments import InRepository
from .commits import UNSIGNED, render_git_commit
from .contents import Person, as_raw, from_base64, signature_of, to_base64
from .formats import node_id, urls

if TYPE_CHECKING:
    from ..domain.git.commits import Tag

_GIT = "/repos/{owner}/{repo}/git"


@api.get(_GIT + "/blobs/{file_sha}", id="git/get-blob")
def get_blob(call: Call, at: InRepository, file_sha: str) -> Any:
    repository = at.repository(call)
    data = objects.holding(call, repository, file_sha, BLOB).raw(file_sha)[1]
    if media_type(call) == "raw":
        return as_raw(data)
    more = {"node_id": node_id("B", repository.id, file_sha), "size": len(data), "encoding": "base64"}
    return _pointer(call, repository, "blob", file_sha) | more | {"content": to_base64(data)}


@api.post(_GIT + "/blobs", id="git/create-blob", scope="public_repo", effect=PUBLISH, status=201)
def create_blob(
    call: Call, at: InRepository, content: str, encoding: Literal["utf-8", "UTF-8", "utf8", "base64"] = "utf-8"
) -> dict[str, Any]:
    repository = at.repository(call)
    sha = objects.create_blob(call, repository, from_base64(content) if encoding == "base64" else content.encode())
    return _pointer(call, repository, "blob", sha)


@api.get(_GIT + "/trees/{tree_sha*}", id="git/get-tree")
def get_tree(call: Call, at: InRepository, tree_sha: str, recursive: str | None = None) -> dict[str, Any]:
    """Any value of `recursive` asks for it, `false` too."""
    refs.require_history(call, repository := at.repository(call))
    tree = found(objects.tree_at(call, repository, tree_sha))
    return _tree(call, repository, tree, recursive=recursive is not None)


@api.post(_GIT + "/trees", id="git/create-tree", scope="public_repo", effect=PUBLISH, status=201)
def create_tree(call: Call, at: InRepository, tree: list[objects.Item], base_tree: str | None = None) -> dict[str, Any]:
    repository = at.repository(call)
    return _tree(call, repository, objects.create_tree(call, repository, tree, base_tree), recursive=False)


@api.get(_GIT + "/commits/{commit_sha*}", id="git/get-commit")
def get_git_commit(call: Call, at: InRepository, commit_sha: str) -> dict[str, Any]:
    refs.require_history(call, repository := at.repository(call))
    commit = found(git.history(call, repository).commit(commit_sha))
    return render_git_commit(call, commit)


@api.post(_GIT + "/commits", id="git/create-commit", scope="public_repo", effect=PUBLISH, status=201)
def create_commit(
    call: Call,
    at: InRepository,
    message: str,
    tree: str,
    parents: list[str] | None = None,
    author: Person | None = None,
    committer: Person | None = None,
) -> dict[str, Any]:
    wrote = signature_of(call, author) or contents.signature(call)
    people = wrote, signature_of(call, committer) or wrote
    return render_git_commit(
        call, objects.create_commit(call, at.repository(call), message, tree, parents or (), *people)
    )


@api.get(_GIT + "/tags/{tag_sha}", id="git/get-tag")
def get_tag(call: Call, at: InRepository, tag_sha: str) -> dict[str, Any]:
    repository = at.repository(call)
    return _tag(call, repository, objects.holding(call, repository, tag_sha, TAG).read_tag(tag_sha))


@api.post(_GIT + "/tags", id="git/create-tag", scope="public_repo", effect=PUBLISH, status=201)
def create_tag(
    call: Call, at: InRepository, tag: str, message: str, object: str, type: objects.Type, tagger: Person | None = None
) -> dict[str, Any]:
    repository, signature = at.repository(call), signature_of(call, tagger) or contents.signature(call)
    return _tag(call, repository, objects.create_tag(call, repository, tag, message, object, type, signature))


def _pointer(call: Call, repository: Repository, type: str, sha: str) -> dict[str, Any]:
    return {"sha": sha, "url": f"{urls(call, repository)[0]}/git/{type}s/{sha}"}


def _tree(call: Call, repository: Repository, sha: str, *, recursive: bool) -> dict[str, Any]:
    store = git.store(call, repository)
    entries = [
        {
            "path": path,
            "mode": f"{entry.mode:06o}",
            "type": entry.type,
            **({"sha": entry.sha} if entry.is_submodule else _pointer(call, repository, entry.type, entry.sha)),
            **({"size": store.size(entry.sha)} if entry.type == "blob" else {}),
        }
        for path, entry in (store.walk(sha) if recursive else store.listing(sha).items())
    ]
    return _pointer(call, repository, "tree", sha) | {"tree": entries, "truncated": False}


def _tag(call: Call, repository: Repository, tag: "Tag") -> dict[str, Any]:
    return {
        **_pointer(call, repository, "tag", tag.sha),
        "node_id": node_id("TA", repository.id, tag.sha),
        "tag": tag.name,
        "message": tag.message,
        "tagger": {"name": tag.tagger.name, "email": tag.tagger.email, "date": stamp(tag.tagger.date)},
        "object": _pointer(call, repository, tag.target_type, tag.target) | {"type": tag.target_type},
        "verification": UNSIGNED,
    }
