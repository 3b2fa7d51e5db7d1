"""Releases, their notes and their assets."""

import re
from hashlib import sha256
from typing import Any, Literal

from sqlalchemy import Select, func, select

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Call, Effect, assign
from ..errors import Error, Invalid, check_length, found
from ..models import Asset, Pull, Ref, Release, Repository
from . import access, events, git, refs, removals
from .access import Role

Latest = Literal["true", "false", "legacy"]

MAX_BODY = 125_000
MAX_ASSETS = 1000


def visible(call: Call, repository: Repository) -> Select[Release]:
    """Drafts are for those who can write."""
    query = select(Release).filter_by(repository_id=repository.id)
    return query if access.role(call, repository) >= Role.WRITE else query.filter_by(draft=False)


def find(call: Call, repository: Repository, id: int) -> Release:
    return found(call.first(visible(call, repository).filter_by(id=id)))


def tagged(call: Call, repository: Repository, tag: str) -> Release | None:
    return call.first(select(Release).filter_by(repository_id=repository.id, tag_name=tag, draft=False))


def latest(call: Call, repository: Repository) -> Release | None:
    full = select(Release).filter_by(repository_id=repository.id, draft=False, prerelease=False)
    order = (Release.make_latest == "false", Release.promoted.desc(), Release.created_at.desc(), Release.id.desc())
    return call.first(full.order_by(*order))


def create(call: Call, repository: Repository, tag_name: str, *, with_notes: bool = False, **values: Any) -> Release:
    """The values are its columns, of which None leaves one as it is."""
    _begin(call, repository, tag_name, shipped=not values.get("draft"))
    release = Release(repository=repository, tag_name=tag_name, draft=False, prerelease=False, make_latest="true")
    release.id = call.ids.number("release", 150_000_000, 50_000_000)
    release.target_commitish, release.author, release.created_at = (
        repository.default_branch,
        access.caller(call),
        call.now,
    )
    if with_notes:
        values["name"] = values.get("name") or tag_name
        written = notes(call, repository, tag_name, values.get("target_commitish"))
        values["body"] = "\n\n".join(filter(None, [values.get("body"), written]))
    _change(call, release, values, "created")
    return release


def update(call: Call, release: Release, **values: Any) -> Release:
    draft = release.draft if values.get("draft") is None else values["draft"]
    _begin(call, release.repository, release.tag_name, shipped=not draft)
    standing = (release.draft, release.prerelease, release.make_latest)
    former = latest(call, release.repository)
    _change(call, release, values, "edited")
    unchanged = standing == (release.draft, release.prerelease, release.make_latest)
    if unchanged and former is not release and latest(call, release.repository) is release:
        release.make_latest = "again"
    return release


def _change(call: Call, release: Release, values: dict[str, Any], action: str) -> None:
    repository = release.repository
    history, given = git.history(call, repository), {name: one for name, one in values.items() if one is not None}
    tag, draft = given.get("tag_name", release.tag_name), given.get("draft", release.draft)
    if not refs.is_well_formed(f"refs/tags/{tag}") and (tag or not draft):
        raise Invalid("Release", "custom", field="tag_name", message="tag_name is not a valid tag")
    if not draft and tagged(call, repository, tag) not in (None, release):
        raise Invalid("Release", "already_exists", field="tag_name")
    if not draft and history.branch() is None:
        raise Invalid("Release", "custom", message="Repository is empty.")
    check_length("Release", "body", given.get("body"), MAX_BODY)
    check_length("Release", "name", given.get("name"), 255)
    if not given.get("target_commitish"):
        given.pop("target_commitish", None)
    ref, commit = history.ref("tags", tag), history.resolve(given.get("target_commitish", release.target_commitish))
    if ref is None and commit is None and (history.branch() or not draft):
        raise Invalid("Release", "invalid", field="target_commitish")
    if ref is None and commit and not draft:
        ref = refs.create(call, repository, f"refs/tags/{tag}", commit.sha)
    highest = call.db.scalar(select(func.max(Release.promoted)).filter_by(repository_id=repository.id)) or 0
    assign(release, **given, updated_at=call.now)
    published = not draft and release.published_at is None
    release.published_at = None if draft else release.published_at or call.now
    if published and ref:
        release.created_at = history[ref.sha].committed_at
    if published or "make_latest" in given:
        release.promoted = {"legacy": highest, "false": 0}.get(release.make_latest, highest + 1)
    call.add(release)
    for happened in [
        action,
        *(["published", "prereleased" if release.prerelease else "released"] if published else []),
    ]:
        events.emit(call, repository, "release", {"action": happened, "release": release})


def delete(call: Call, release: Release) -> None:
    """Its tag stays."""
    _allow(call, release.repository, WRITE | DESTRUCTIVE, release.tag_name)
    events.emit(call, release.repository, "release", {"action": "deleted", "release": release})
    call.delete(release)


def lose_tag(call: Call, tag: Ref) -> None:
    """A tag is about to be deleted, which makes its release a draft again."""
    if release := tagged(call, tag.repository, tag.name):
        call.effect(WRITE, resource=f"{tag.repository.full_name} release {tag.name}")
        release.draft, release.published_at = True, None


def notes(call: Call, repository: Repository, tag: str, target: str | None, previous: str | None = None) -> str:
    """The pull requests that were merged since the release before."""
    access.require(call, repository, Role.WRITE)
    history, site = git.history(call, repository), f"https://github.com/{repository.full_name}"
    if (tip := history.resolve(f"refs/tags/{tag}") or history.resolve(target)) is None:
        raise Error(400, "Invalid target_commitish parameter")
    since = history.ref("tags", previous) if previous else _tag_before(call, repository, tag, tip.sha)
    if previous and since is None:
        raise Error(400, "Invalid previous_tag parameter")
    shas = {commit.sha for commit in history.between([since.sha] if since else [], tip.sha)}
    merged = select(Pull).where(Pull.repository_id == repository.id, Pull.merged).order_by(Pull.merged_at, Pull.id)
    listed = "".join(
        f"* {pull.title} by @{pull.user.login} in {site}/pull/{pull.number}\n"
        for pull in call.all(merged)
        if pull.merge_commit_sha in shas
    )
    whole = f"**Full Changelog**: {site}/{f'compare/{since.name}...' if since else 'commits/'}{tag}"
    return f"## What's Changed\n{listed}\n\n{whole}" if listed else whole


def _tag_before(call: Call, repository: Repository, tag: str, tip: str) -> Ref | None:
    history = git.history(call, repository)
    earlier = (
        select(Release.tag_name).filter_by(repository_id=repository.id, draft=False).where(Release.tag_name != tag)
    )
    tags = (
        history.ref("tags", name) for name in call.all(earlier.order_by(Release.created_at.desc(), Release.id.desc()))
    )
    return next((ref for ref in tags if ref and history.contains(tip, ref.sha)), None)


def find_asset(call: Call, repository: Repository, id: int) -> Asset:
    asset = found(call.get(Asset, id))
    find(call, repository, asset.release_id)
    return asset


def upload(call: Call, release: Release, name: str, data: bytes, content_type: str, label: str | None = None) -> Asset:
    _begin(call, release.repository, release.tag_name, shipped=not release.draft)
    if not data:
        raise Invalid("ReleaseAsset", "custom", field="size", message="size must be greater than or equal to 1")
    if len(release.assets) == MAX_ASSETS:
        message = f"file_count limited to {MAX_ASSETS} assets per release"
        raise Invalid("ReleaseAsset", "custom", field="file_count", message=message)
    asset = Asset(
        id=call.ids.number("asset", 170_000_000, 50_000_000),
        name=_asset_name(release, name, None),
        label=label or "",
        content_type=content_type,
        size=len(data),
        digest=f"sha256:{sha256(data).hexdigest()}",
        data=data,
        text=data.decode(errors="backslashreplace"),
        uploader=access.caller(call),
        created_at=call.now,
        updated_at=call.now,
        release=release,
    )
    return call.add(asset)


def update_asset(call: Call, asset: Asset, name: str | None, label: str | None) -> Asset:
    _allow(call, asset.release.repository, access.writing(asset.release.repository), asset.release.tag_name)
    asset.name = asset.name if name is None else _asset_name(asset.release, name, asset)
    asset.label, asset.updated_at = asset.label if label is None else label, call.now
    return asset


def delete_asset(call: Call, asset: Asset) -> None:
    removals.state(call, asset)
    access.require_to_change(call, asset.release.repository, Role.WRITE)
    call.delete(asset)


def _asset_name(release: Release, name: str, asset: Asset | None) -> str:
    """GitHub puts dots for what it doesn't like in a file's name."""
    name = re.sub(r"[^A-Za-z0-9_@+-]+", ".", name).rstrip(".")
    name = f"default{name}" if name.startswith(".") else name
    if not 0 < len(name) <= 255:
        raise Invalid("ReleaseAsset", "invalid", field="name")
    if any(other.name == name and other is not asset for other in release.assets):
        raise Invalid("ReleaseAsset", "already_exists", field="name")
    return name


def _begin(call: Call, repository: Repository, tag: str, *, shipped: bool) -> None:
    _allow(call, repository, WRITE | PUBLISH if shipped else access.writing(repository), tag)


def _allow(call: Call, repository: Repository, effect: Effect, tag: str) -> None:
    call.effect(effect, resource=f"{repository.full_name} release {tag}")
    access.require_to_change(call, repository, Role.WRITE)
