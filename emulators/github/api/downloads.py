"""What is downloaded beside the API: raw files, archives, patches and assets."""

import re
from collections.abc import Callable

from ...core import Answer, Call
from ..declaration import api
from ..domain import comparisons, git, pulls, releases
from ..domain.git import diffs
from ..errors import NotFound, found
from ..models import Commit, Repository
from ..site import RAW
from .addresses import OnSite, link
from .arguments import Id, InRepository
from .commits import as_text

_SITE, _CODELOAD = "github.com/{owner}/{repo}", "codeload.github.com/{owner}/{repo}"


@api.get("/repos/{owner}/{repo}/tarball/{ref*}", id="repos/download-tarball-archive")
def download_tarball(call: Call, at: InRepository, ref: str = "") -> Answer:
    return _to_archive(call, at.repository(call), "legacy.tar.gz", ref)


@api.get("/repos/{owner}/{repo}/zipball/{ref*}", id="repos/download-zipball-archive")
def download_zipball(call: Call, at: InRepository, ref: str = "") -> Answer:
    return _to_archive(call, at.repository(call), "legacy.zip", ref)


def _to_archive(call: Call, repository: Repository, format: str, ref: str) -> Answer:
    commit = _commit(call, repository, ref or None)
    return Answer(b"", 302, {"Location": link(call, "codeload.github.com", repository, format, commit.sha)})


def _archives(format: str) -> Callable[..., Answer]:
    def get_archive(call: Call, at: OnSite, ref: str) -> Answer:
        return _archive(call, at.repository(call, ref), ref, format)

    return get_archive


for _format in ("legacy.tar.gz", "legacy.zip", "tar.gz", "zip"):
    api.page("GET", f"{_CODELOAD}/{_format}/{{ref*}}", id=f"site/{_format}")(_archives(_format))


@api.page("GET", _SITE + "/archive/{name*}", id="site/archive")
def get_named_archive(call: Call, at: OnSite, name: str) -> Answer:
    parts = found(re.fullmatch(r"(.+)\.(tar\.gz|zip)", name))
    return _archive(call, at.repository(call), parts[1], parts[2])


def _archive(call: Call, repository: Repository, ref: str, format: str) -> Answer:
    from ..domain.git import archives

    commit, ending = _commit(call, repository, ref), format.removeprefix("legacy.")
    version = re.sub(r"^(refs/(heads|tags)/)?(v(?=\d))?", "", ref) if ending == format else commit.sha[:7]
    folder = re.sub(
        r"[^\w.-]", "-", f"{repository.name if ending == format else repository.full_name}-{version}", flags=re.A
    )
    make, type = (archives.zipball, "zip") if ending == "zip" else (archives.tarball, "x-gzip")
    return attachment(make(git.store(call, repository), commit, folder), f"{folder}.{ending}", f"application/{type}")


@api.page("GET", RAW + "/{owner}/{repo}/-/{wanted*}", id="site/raw-host")
@api.page("GET", _SITE + "/raw/{wanted*}", id="site/raw")
def get_raw_file(call: Call, at: OnSite, wanted: str) -> Answer:
    """A branch's name may hold slashes, so the path begins at any of them."""
    repository = at.repository(call, wanted)
    history, store = git.history(call, repository), git.store(call, repository)
    for slash in list(re.finditer("/", wanted))[:20]:
        commit = history.resolve(wanted[: slash.start()])
        if commit and (entry := store.file(commit.tree, wanted[slash.end() :])) and not entry.is_submodule:
            data = store.read(entry)
            type = "application/octet-stream" if diffs.is_binary(data) else "text/plain; charset=utf-8"
            return Answer(data, headers={"Content-Type": type, "X-Content-Type-Options": "nosniff"})
    raise NotFound("404: Not Found")


@api.page("GET", _SITE + "/releases/download/{wanted*}", id="site/release-asset")
def get_asset(call: Call, at: OnSite, wanted: str) -> Answer:
    tag, _, name = wanted.rpartition("/")
    release = releases.tagged(call, at.repository(call), tag)
    for asset in release.assets if release else ():
        if asset.name == name:
            return attachment(asset.data, asset.name)
    raise NotFound


def _patches(form: str) -> None:
    @api.page("GET", f"{_SITE}/pull/{{number}}.{form}", id=f"site/pull.{form}")
    def of_pull(call: Call, at: OnSite, number: Id) -> Answer:
        return as_text(call, form, pulls.Comparison(call, pulls.find(call, at.repository(call), number)))

    @api.page("GET", f"{_SITE}/commit/{{sha}}.{form}", id=f"site/commit.{form}")
    def of_commit(call: Call, at: OnSite, sha: str) -> Answer:
        return as_text(call, form, _commit(call, at.repository(call), sha))

    @api.page("GET", f"{_SITE}/compare/{{basehead*}}.{form}", id=f"site/compare.{form}")
    def of_comparison(call: Call, at: OnSite, basehead: str) -> Answer:
        return as_text(call, form, comparisons.compare(call, at.repository(call), basehead))


_patches("diff")
_patches("patch")


def attachment(data: bytes, name: str, type: str = "application/octet-stream") -> Answer:
    return Answer(data, headers={"Content-Type": type, "Content-Disposition": f"attachment; filename={name}"})


def _commit(call: Call, repository: Repository, revision: str | None) -> Commit:
    return found(git.history(call, repository).resolve(revision))
