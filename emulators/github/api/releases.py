"""Releases and their assets."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal
from urllib.parse import quote

from pydantic import BeforeValidator
from sqlalchemy.orm import selectinload

from ...core import DESTRUCTIVE, PUBLISH, READ, Answer, Bundle, Call
from ..declaration import api
from ..domain import releases
from ..errors import found
from ..models import Asset, Release
from ..paging import Page
from ..site import UPLOAD
from .addresses import origin
from .arguments import Id, InRepository
from .downloads import attachment
from .formats import columns, node_id, rollup, stamps, urls

_RELEASES = "/repos/{owner}/{repo}/releases"
_RELEASE, _ASSET = _RELEASES + "/{release_id}", _RELEASES + "/assets/{asset_id}"
_Latest = Annotated[releases.Latest, BeforeValidator(lambda value: str(value).lower())]


@dataclass
class Details(Bundle):
    target_commitish: str | None = None
    name: str | None = None
    body: str | None = None
    draft: bool | None = None
    prerelease: bool | None = None
    make_latest: _Latest | None = None


@api.get(_RELEASES, id="repos/list-releases")
def list_releases(call: Call, at: InRepository, page: Page) -> Answer:
    query = releases.visible(call, at.repository(call))
    query = query.order_by(Release.draft.desc(), Release.created_at.desc(), Release.id.desc())
    return page.of(call, query, eager=[selectinload(Release.assets)])


@api.post(_RELEASES, id="repos/create-release", scope="public_repo", effect=PUBLISH, status=201)
def create_release(
    call: Call, at: InRepository, tag_name: str, details: Details, generate_release_notes: bool = False
) -> Release:
    return releases.create(call, at.repository(call), tag_name, with_notes=generate_release_notes, **vars(details))


@api.post(f"{_RELEASES}/generate-notes", id="repos/generate-release-notes", scope="public_repo", effect=READ)
def generate_notes(
    call: Call,
    at: InRepository,
    tag_name: str,
    target_commitish: str | None = None,
    previous_tag_name: str | None = None,
) -> dict[str, str]:
    body = releases.notes(call, at.repository(call), tag_name, target_commitish, previous_tag_name)
    return {"name": tag_name, "body": body}


@api.get(f"{_RELEASES}/latest", id="repos/get-latest-release")
def get_latest_release(call: Call, at: InRepository) -> Release:
    return found(releases.latest(call, at.repository(call)))


@api.get(_RELEASES + "/tags/{tag*}", id="repos/get-release-by-tag")
def get_release_by_tag(call: Call, at: InRepository, tag: str) -> Release:
    return found(releases.tagged(call, at.repository(call), tag))


@api.get(_RELEASE, id="repos/get-release")
def get_release(call: Call, at: InRepository, release_id: Id) -> Release:
    return releases.find(call, at.repository(call), release_id)


@api.patch(_RELEASE, id="repos/update-release", scope="public_repo", effect=PUBLISH)
def update_release(
    call: Call, at: InRepository, release_id: Id, details: Details, tag_name: str | None = None
) -> Release:
    return releases.update(call, get_release(call, at, release_id), tag_name=tag_name, **vars(details))


@api.delete(_RELEASE, id="repos/delete-release", scope="public_repo", effect=DESTRUCTIVE)
def delete_release(call: Call, at: InRepository, release_id: Id) -> None:
    releases.delete(call, get_release(call, at, release_id))


@api.get(f"{_RELEASE}/assets", id="repos/list-release-assets")
def list_assets(call: Call, at: InRepository, release_id: Id, page: Page) -> Answer:
    return page.among(call, get_release(call, at, release_id).assets)


@api.post(f"{_RELEASE}/assets", id=UPLOAD, scope="public_repo", effect=PUBLISH, status=201)
def upload_asset(call: Call, at: InRepository, release_id: Id, name: str, label: str | None = None) -> Asset:
    assert call.request
    type = call.request.content_type or "application/octet-stream"
    return releases.upload(call, get_release(call, at, release_id), name, call.request.get_data(), type, label)


@api.get(_ASSET, id="repos/get-release-asset")
def get_asset(call: Call, at: InRepository, asset_id: Id) -> Asset | Answer:
    asset = releases.find_asset(call, at.repository(call), asset_id)
    wants_data = call.request and "application/octet-stream" in call.request.headers.get("Accept", "")
    return attachment(asset.data, asset.name) if wants_data else asset


@api.patch(_ASSET, id="repos/update-release-asset", scope="public_repo", effect=PUBLISH)
def update_asset(
    call: Call,
    at: InRepository,
    asset_id: Id,
    name: str | None = None,
    label: str | None = None,
    state: Literal["uploaded"] = "uploaded",
) -> Asset:
    return releases.update_asset(call, releases.find_asset(call, at.repository(call), asset_id), name, label)


@api.delete(_ASSET, id="repos/delete-release-asset", scope="public_repo", effect=DESTRUCTIVE)
def delete_asset(call: Call, at: InRepository, asset_id: Id) -> None:
    releases.delete_asset(call, releases.find_asset(call, at.repository(call), asset_id))


@api.renders(Release)
def render_release(call: Call, release: Release) -> dict[str, Any]:
    (url, site), tag = urls(call, release.repository), quote(release.tag_name)
    uploads = f"{origin(call, 'uploads.github.com')}/repos/{release.repository.full_name}"
    return {
        **columns(release, "id tag_name target_commitish name body draft prerelease author"),
        **stamps(release, "created_at updated_at published_at"),
        **{f"{name}_url": None if release.draft else f"{url}/{name}/{tag}" for name in ("tarball", "zipball")},
        "node_id": node_id("RE", release.repository_id, release.id),
        "url": f"{url}/releases/{release.id}",
        "html_url": f"{site}/releases/tag/{f'untagged-{release.id:020x}' if release.draft else tag}",
        "assets_url": f"{url}/releases/{release.id}/assets",
        "upload_url": f"{uploads}/releases/{release.id}/assets{{?name,label}}",
        "immutable": False,
        "assets": list(release.assets),
        **({"reactions": rollup(release, f"{url}/releases/{release.id}")} if release.reaction_counts else {}),
    }


@api.renders(Asset)
def render_asset(call: Call, asset: Asset) -> dict[str, Any]:
    repository, place = asset.release.repository, quote(f"{asset.release.tag_name}/{asset.name}")
    return {
        **columns(asset, "id name label content_type size digest uploader"),
        "node_id": node_id("RA", repository.id, asset.id),
        "url": f"{urls(call, repository)[0]}/releases/assets/{asset.id}",
        "browser_download_url": f"{origin(call, 'github.com')}/{repository.full_name}/releases/download/{place}",
        "state": "uploaded",
        "download_count": 0,
        **stamps(asset),
    }
