"""Files and folders."""

import base64
import re
from dataclasses import dataclass
from datetime import UTC
from typing import Any, NotRequired
from urllib.parse import quote

from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PUBLISH, Answer, Bundle, Call, Unsupported
from ..declaration import api
from ..dialect import media_type
from ..domain import contents, git
from ..domain.git.values import Entry, Signature
from ..errors import Error, Invalid, NotFound
from ..models import Commit, Repository
from .arguments import InRepository, Time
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
        author, committer = _signature(call, self.author), _signature(call, self.committer)
        return contents.replace(
            call, repository, self.branch, self.message, path, content, sha=sha, author=author, committer=committer
        )


@api.get(_CONTENTS, id="repos/get-content")
def get_content(call: Call, at: InRepository, path: str = "", ref: str | None = None) -> Any:
    repository, path = at.repository(call), path.strip("/")
    tree, store = contents.at(call, repository, ref).tree, git.store(call, repository)
    if (entry := store.entry(tree, path)) is None:
        raise NotFound
    if not entry.is_folder:
        return _file(call, repository, ref, path, entry)
    listed = list(store.listing(entry.sha).items())[:MAX_LISTED]
    entries = [_content(call, repository, ref, f"{path}/{name}".lstrip("/"), one) for name, one in listed]
    return (
        _content(call, repository, ref, path, entry) | {"entries": entries} if media_type(call) == "object" else entries
    )


@api.get("/repos/{owner}/{repo}/readme", id="repos/get-readme")
def get_readme(call: Call, at: InRepository, ref: str | None = None) -> Any:
    repository = at.repository(call)
    tree, store = contents.at(call, repository, ref).tree, git.store(call, repository)
    for folder in (".github", "", "docs"):
        found = store.entry(tree, folder)
        listed = store.listing(found.sha) if found and found.is_folder else {}
        for name in sorted(listed, key=lambda name: not name.endswith(".md")):
            if re.fullmatch(r"readme(\.\w+)?", name, re.IGNORECASE) and not listed[name].is_folder:
                return _file(call, repository, ref, f"{folder}/{name}".lstrip("/"), listed[name])
    raise NotFound


@api.put(_CONTENTS, id="repos/create-or-update-file-contents", scope="public_repo", effect=PUBLISH)
def put_file(call: Call, at: InRepository, path: str, content: str, new: NewCommit, sha: str | None = None) -> Answer:
    repository = at.repository(call)
    try:
        data = base64.b64decode("".join(content.split()), validate=True)
    except ValueError:
        raise Error(422, "content is not valid Base64") from None
    commit, old = new.make(call, repository, path, data, sha)
    entry = git.store(call, repository).file(commit.tree, path)
    written = entry and _content(call, repository, new.branch, path, entry)
    return Answer({"content": written, "commit": render_git_commit(call, commit)}, 200 if old else 201)


@api.delete(_CONTENTS, id="repos/delete-file", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def delete_file(call: Call, at: InRepository, path: str, sha: str, new: NewCommit) -> dict[str, Any]:
    commit, _ = new.make(call, at.repository(call), path, None, sha)
    return {"content": None, "commit": render_git_commit(call, commit)}


def _signature(call: Call, person: Person | None) -> Signature | None:
    if person is None:
        return None
    date = person.get("date") or call.now
    if not 1970 < date.year < 2200:
        raise Invalid("Commit", "invalid", field="date")
    return Signature(person["name"], person["email"], date.astimezone(UTC))


def _file(call: Call, repository: Repository, ref: str | None, path: str, entry: Entry) -> Any:
    data = git.store(call, repository).read(entry)
    if media_type(call) == "html":
        raise Unsupported("the media type html")
    if media_type(call) == "raw":
        return Answer(data, headers={"Content-Type": "application/vnd.github.raw; charset=utf-8"})
    if len(data) > MAX_INLINE_BYTES:
        return _content(call, repository, ref, path, entry) | {"content": "", "encoding": "none"}
    encoded = re.sub(r".{1,60}", r"\g<0>\n", base64.b64encode(data).decode())
    return _content(call, repository, ref, path, entry) | {"content": encoded, "encoding": "base64"}


def _content(call: Call, repository: Repository, ref: str | None, path: str, entry: Entry) -> dict[str, Any]:
    url, site = urls(call, repository)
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
        "size": 0 if entry.is_folder else len(git.store(call, repository).read(entry)),
        "url": links["self"],
        "html_url": links["html"],
        "git_url": links["git"],
        "download_url": None
        if entry.is_folder
        else f"https://raw.githubusercontent.com/{repository.full_name}/{ref}/{place}",
        "type": "dir" if entry.is_folder else "file",
        "_links": links,
    }
