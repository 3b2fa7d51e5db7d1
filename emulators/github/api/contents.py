"""Files and folders."""

import base64
import posixpath
import re
import stat
from dataclasses import dataclass
from typing import Any, NotRequired
from urllib.parse import quote

from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PUBLISH, Answer, Bundle, Call, Time, Unsupported
from ..declaration import api
from ..dialect import media_type
from ..domain import contents, git
from ..domain.git.values import LINK, Entry, Signature
from ..errors import Error, Invalid, NotFound, found
from ..models import Commit, Repository
from .addresses import raw_url
from .arguments import InRepository
from .commits import render_git_commit
from .formats import urls

MAX_INLINE_BYTES = 2**20
MAX_LISTED = 1000

_CONTENTS = "/repos/{owner}/{repo}/contents/{path*}"


class Person(TypedDict):
    name: str
    email: str
    date: NotRequired[Time | None]


@dataclass
class NewCommit(Bundle):
    message: str
    branch: str | None = None
    author: Person | None = None
    committer: Person | None = None

    def make(
        self, call: Call, repository: Repository, path: str, content: bytes | None, sha: str | None
    ) -> tuple[Commit, Entry | None]:
        author, committer = signature_of(call, self.author), signature_of(call, self.committer)
        return contents.replace(
            call, repository, self.branch, self.message, path, content, sha=sha, author=author, committer=committer
        )


@api.get(_CONTENTS, id="repos/get-content")
def get_content(call: Call, at: InRepository, path: str = "", ref: str | None = None) -> Any:
    repository, path = at.repository(call), path.strip("/")
    tree, store = contents.at(call, repository, ref).tree, git.store(call, repository)
    entry = found(store.entry(tree, path))
    if entry.is_submodule:
        origin = _submodule_url(store.read(store.file(tree, ".gitmodules")).decode(errors="replace"), path)
        return _content(call, repository, ref, path, entry) | {"type": "submodule", "submodule_git_url": origin}
    if entry.mode == LINK:
        target = store.read(entry).decode(errors="replace")
        reached = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        file = None if target.startswith("/") else store.file(tree, reached)
        if file is None or not stat.S_ISREG(file.mode):
            return _content(call, repository, ref, path, entry) | {"target": target}
        path, entry = reached, file
    if not entry.is_folder:
        return _file(call, repository, ref, path, entry)
    listed = list(store.listing(entry.sha).items())[:MAX_LISTED]
    entries = [_content(call, repository, ref, f"{path}/{name}".lstrip("/"), one) for name, one in listed]
    return (
        _content(call, repository, ref, path, entry) | {"entries": entries} if media_type(call) == "object" else entries
    )


@api.get("/repos/{owner}/{repo}/readme", id="repos/get-readme")
def get_readme(call: Call, at: InRepository, ref: str | None = None) -> Any:
    return _readme(call, at.repository(call), ref, ".github", "", "docs")


@api.get("/repos/{owner}/{repo}/readme/{dir*}", id="repos/get-readme-in-directory")
def get_readme_in_directory(call: Call, at: InRepository, dir: str, ref: str | None = None) -> Any:
    return _readme(call, at.repository(call), ref, dir.strip("/"))


def _readme(call: Call, repository: Repository, ref: str | None, *folders: str) -> Any:
    tree, store = contents.at(call, repository, ref).tree, git.store(call, repository)
    for folder in folders:
        entry = store.entry(tree, folder)
        listed = store.listing(entry.sha) if entry and entry.is_folder else {}
        for name in sorted(listed, key=lambda name: not name.endswith(".md")):
            if re.fullmatch(r"readme(\.\w+)?", name, re.IGNORECASE) and stat.S_ISREG(listed[name].mode):
                return _file(call, repository, ref, f"{folder}/{name}".lstrip("/"), listed[name])
    raise NotFound


@api.put(_CONTENTS, id="repos/create-or-update-file-contents", scope="public_repo", effect=PUBLISH)
def put_file(call: Call, at: InRepository, path: str, content: str, new: NewCommit, sha: str | None = None) -> Answer:
    repository = at.repository(call)
    commit, old = new.make(call, repository, path, from_base64(content), sha)
    entry = git.store(call, repository).file(commit.tree, path)
    written = entry and _content(call, repository, new.branch, path, entry)
    return Answer({"content": written, "commit": render_git_commit(call, commit)}, 200 if old else 201)


@api.delete(_CONTENTS, id="repos/delete-file", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def delete_file(call: Call, at: InRepository, path: str, sha: str, new: NewCommit) -> dict[str, Any]:
    commit, _ = new.make(call, at.repository(call), path, None, sha)
    return {"content": None, "commit": render_git_commit(call, commit)}


def from_base64(content: str) -> bytes:
    try:
        return base64.b64decode("".join(content.split()), validate=True)
    except ValueError:
        raise Error(422, "content is not valid Base64") from None


def to_base64(data: bytes) -> str:
    return re.sub(r".{1,60}", r"\g<0>\n", base64.b64encode(data).decode())


def as_raw(data: bytes) -> Answer:
    return Answer(data, headers={"Content-Type": "application/vnd.github.raw; charset=utf-8"})


def _submodule_url(modules: str, path: str) -> str:
    for section in modules.split("[submodule"):
        settings = {
            name.strip(): value.strip() for name, _, value in (one.partition("=") for one in section.splitlines())
        }
        if settings.get("path") == path:
            return settings.get("url", "")
    return ""


def signature_of(call: Call, person: Person | None) -> Signature | None:
    if person is None:
        return None
    date = person.get("date") or call.now
    if not 1970 < date.year < 2200:
        raise Invalid("Commit", "invalid", field="date")
    return Signature(person["name"], person["email"], date)


def _file(call: Call, repository: Repository, ref: str | None, path: str, entry: Entry) -> Any:
    data = git.store(call, repository).read(entry)
    if media_type(call) == "html":
        raise Unsupported("the media type html")
    if media_type(call) == "raw":
        return as_raw(data)
    if len(data) > MAX_INLINE_BYTES:
        return _content(call, repository, ref, path, entry) | {"content": "", "encoding": "none"}
    return _content(call, repository, ref, path, entry) | {"content": to_base64(data), "encoding": "base64"}


def _content(call: Call, repository: Repository, ref: str | None, path: str, entry: Entry) -> dict[str, Any]:
    url, site = urls(call, repository)
    download = raw_url(call, repository, f"{ref or repository.default_branch}/{path}") if entry.type == "blob" else None
    ref, place = quote(ref or repository.default_branch), quote(path)
    kind = "tree" if entry.is_folder else "blob"
    links = {
        "self": f"{url}/contents/{place}?ref={ref}",
        "git": f"{url}/git/{kind}s/{entry.sha}",
        "html": f"{site}/{kind}/{ref}/{place}",
    }
    return {
        "name": path.rpartition("/")[2],
        "path": path,
        "sha": entry.sha,
        "size": git.store(call, repository).size(entry.sha) if entry.type == "blob" else 0,
        "url": links["self"],
        "html_url": links["html"],
        "git_url": links["git"],
        "download_url": download,
        "type": "dir" if entry.is_folder else "symlink" if entry.mode == LINK else "file",
        "_links": links,
    }
