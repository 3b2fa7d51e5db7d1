"""Git over smart HTTP, in version 0 of its protocol, to which every client falls back."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, READ, Answer, Call, Malformed, Refusal
from .. import packets, scopes, site
from ..declaration import api
from ..dialect import addressed
from ..domain import access, git, pushes, refs
from ..domain.git.fetching import Fetch, Wish
from ..domain.git.values import NOTHING
from ..errors import Error, Forbidden, NotFound
from ..models import Pull, Ref, Repository
from .addresses import OnSite

_REPOSITORY = "github.com/{owner}/{repo}"
_CAPABILITIES = {
    "git-upload-pack": "multi_ack_detailed side-band-64k ofs-delta shallow deepen-since deepen-not deepen-relative"
    " no-progress include-tag allow-tip-sha1-in-want allow-reachable-sha1-in-want",
    "git-receive-pack": "report-status delete-refs side-band-64k quiet atomic ofs-delta",
}
_NUMBER = re.compile("[0-9]{1,10}")


@api.page("GET", f"{_REPOSITORY}/info/refs", id="git/advertise-refs")
def advertise_refs(call: Call, at: OnSite, service: str = "") -> Answer:
    if service not in _CAPABILITIES:
        raise Forbidden("Please upgrade your git client. GitHub.com no longer supports git over dumb-http.")
    fetching = service == "git-upload-pack"
    repository = _readable(call) if fetching else _writable(call)
    capabilities = f"{_CAPABILITIES[service]} object-format=sha1 agent=git/github"
    lines = list(_refs(call, repository, fetching=fetching))
    if fetching and (default := git.history(call, repository).branch()):
        lines.insert(0, f"{default.sha} HEAD")
        capabilities += f" symref=HEAD:{default.ref}"
    first, *rest = lines or [f"{NOTHING} capabilities^{{}}"]
    listing = packets.section([f"{first}\0{capabilities}", *rest])
    return site.for_git(f"{service[4:]}-advertisement", packets.section([f"# service={service}"]) + listing)


@api.page("POST", f"{_REPOSITORY}/git-upload-pack", id=site.FETCH, effect=READ)
def upload_pack(call: Call, at: OnSite) -> Answer:
    """The client repeats all that it has said in each request, until it says that it is done."""
    from ..domain.git import packs

    assert call.request
    repository = _readable(call)
    history, store = git.history(call, repository), git.store(call, repository)
    wishes, rest = packets.read(site.body_of(call.request))
    offers = packets.read(rest)[0]
    wish = _wish(call, repository, [*wishes, *offers])
    if unknown := [sha for sha in wish.wants if not (store.is_kept(sha) and history.has(store.unwrap(sha)[-1]))]:
        return site.for_git("upload-pack-result", packets.packet(f"ERR upload-pack: not our ref {unknown[0][:40]}"))
    call.arguments["wants"] = wish.wants[:100]
    fetch, answer = Fetch(store, history, wish), b""
    if wish.deepens:
        edges = [*(f"shallow {sha}" for sha in fetch.shallow), *(f"unshallow {sha}" for sha in fetch.unshallow)]
        answer += packets.section(edges)
    if rest:
        done, asked = "done" in offers, wishes[0].split() if wishes else []
        answer += b"".join(packets.packet(f"ACK {sha} common") for sha in wish.haves if "multi_ack_detailed" in asked)
        answer += packets.packet(f"ACK {wish.haves[-1]}" if done and wish.haves else "NAK")
        if done:
            tags = select(Ref.tag_sha).filter_by(repository_id=repository.id)
            pack = packs.pack(store, fetch.objects(filter(None, call.all(tags)) if "include-tag" in asked else ()))
            answer += packets.on_band(packets.DATA, pack) + packets.FLUSH if "side-band-64k" in asked else pack
    return site.for_git("upload-pack-result", answer)


@api.page("POST", f"{_REPOSITORY}/git-receive-pack", id=site.PUSH, effect=PUBLISH | DESTRUCTIVE)
def receive_pack(call: Call, at: OnSite, refs: list[dict[str, str]]) -> Answer:
    assert call.request
    repository = _writable(call)
    # Before a large push, git tries its credential on an empty one.
    if not refs:
        return site.for_git("receive-pack-result", b"")
    pack = packets.read(site.body_of(call.request))[1]
    pushes.push(call, repository, [pushes.Command(**one) for one in refs], pack)
    return site.report(call.request, refs)


def _readable(call: Call) -> Repository:
    repository = addressed(call)
    if repository and access.role(call, repository):
        return repository
    raise NotFound("Repository not found.") if call.token else Error(401, "Repository not found.")


def _writable(call: Call) -> Repository:
    user, repository = access.caller(call), _readable(call)
    denial = Forbidden(f"Permission to {repository.full_name}.git denied to {user.login}.")
    try:
        refs.require_push(call, repository, None)
    except Refusal:
        raise Forbidden("This repository was archived so it is read-only.") if repository.archived else denial from None
    if not scopes.held(call, "public_repo"):
        raise denial
    return repository


def _refs(call: Call, repository: Repository, *, fetching: bool) -> Iterator[str]:
    query = select(Ref.namespace, Ref.name, Ref.sha, Ref.tag_sha).filter_by(repository_id=repository.id)
    found = {f"refs/{namespace}/{name}": (sha, tag) for namespace, name, sha, tag in call.db.execute(query)}
    heads = select(Pull.number, Pull.head_sha).where(Pull.repository_id == repository.id, Pull.head.is_not(None))
    if fetching:
        found |= {f"refs/pull/{number}/head": (sha, None) for number, sha in call.db.execute(heads)}
    for name, (sha, tag) in sorted(found.items()):
        yield f"{tag or sha} {name}"
        if tag and fetching:
            yield f"{sha} {name}^{{}}"


def _wish(call: Call, repository: Repository, lines: list[str]) -> Wish:
    wish, history = Wish(), git.history(call, repository)
    for verb, value, *more in (f"{line} ".split(" ") for line in lines):
        if verb == "want":
            wish.wants.append(value)
            wish.relative |= "deepen-relative" in more
        elif verb in ("have", "shallow"):
            (wish.haves if verb == "have" else wish.shallow).extend([value] if history.has(value) else [])
        elif verb == "deepen" and _NUMBER.fullmatch(value):
            wish.depth = int(value)
        elif verb == "deepen-since" and _NUMBER.fullmatch(value):
            wish.since = datetime.fromtimestamp(int(value), UTC)
        elif verb == "deepen-not" and (commit := history.resolve(value)):
            wish.excluded.append(commit.sha)
        elif verb != "done":
            raise Malformed(f"upload-pack: cannot follow {f'{verb} {value}'[:100]!r}")
    return wish
