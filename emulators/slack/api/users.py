"""users.*: people and their profiles."""

import unicodedata
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import select

from ...core import PERMISSION, PUBLISH, Call, unix
from ...core.ids import fill
from ..declaration import api, method
from ..domain import access, contents, profiles
from ..domain.tokens import holds
from ..errors import SlackError
from ..models import User
from ..paging import Page, paginate

LOCALE = "en-US"


@api.renders(User)
def render_user(call: Call, user: User) -> dict[str, Any]:
    known = {"id": user.id, "team_id": user.team_id, "name": user.name, "deleted": user.deleted}
    known |= {"profile": _profile(call, user) | {"team": user.team_id}, "is_bot": user.is_bot, "is_app_user": False}
    known |= {"updated": unix(user.updated)}
    if user.deleted:
        return known
    local = call.now if user.tz == "UTC" else call.now.astimezone(ZoneInfo(user.tz))
    return known | {
        "color": fill("{6x}", user.id),
        "real_name": user.real_name,
        "tz": user.tz,
        "tz_label": "Coordinated Universal Time" if user.tz == "UTC" else local.tzname(),
        "tz_offset": int((local.utcoffset() or timedelta()).total_seconds()),
        "is_admin": user.is_admin,
        "is_owner": user.is_owner,
        "is_primary_owner": user.role == "primary_owner",
        "is_restricted": user.role == "guest",
        "is_ultra_restricted": False,
        "is_email_confirmed": user.email is not None,
        "who_can_share_contact_card": "EVERYONE",
    }


def _profile(call: Call, user: User) -> dict[str, Any]:
    first, _, last = user.real_name.partition(" ")
    avatar = fill("{32x}", user.id)
    profile = {
        "title": user.title,
        "phone": user.phone,
        "skype": "",
        "fields": {id: {"value": value, "alt": ""} for id, value in user.custom_fields.items()},
        "real_name": user.real_name,
        "real_name_normalized": _normalized(user.real_name),
        "display_name": user.display_name,
        "display_name_normalized": _normalized(user.display_name),
        "first_name": first,
        "last_name": last,
        "status_text": user.status_text,
        "status_text_canonical": "",
        "status_emoji": user.status_emoji,
        "status_emoji_display_info": [],
        "status_expiration": user.status_expiration,
        "avatar_hash": f"g{avatar[:11]}",
        **{f"image_{n}": f"https://secure.gravatar.com/avatar/{avatar}.jpg?s={n}" for n in (24, 32, 48, 72, 192, 512)},
    }
    if user.pronouns:
        profile["pronouns"] = user.pronouns
    if user.email and holds(call, "users:read.email"):
        profile["email"] = user.email
    if user.is_bot and user.app:
        profile |= {"bot_id": user.app.bot_id, "api_app_id": user.app.id, "always_active": False}
    return profile


def _normalized(name: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFKD", name) if not unicodedata.combining(part))


def _shown(call: Call, user: User, include_locale: bool) -> User | dict[str, Any]:
    return call.render(user) | {"locale": LOCALE} if include_locale else user


@method("users.list", scope="users:read", json=False)
def list_users(call: Call, page: Page, include_locale: bool = False, team_id: str | None = None) -> dict[str, Any]:
    viewer = access.caller(call)
    query = select(User).where(User.team_id == viewer.team_id, access.users_seen_by(viewer))
    leaf = paginate(call, query, page, User.id, "user", default=None)
    members = [_shown(call, user, include_locale) for user in leaf.rows]
    return {"members": members, "cache_ts": unix(call.now), **leaf.metadata}


@method("users.info", scope="users:read", json=False)
def get_user(call: Call, user: str | None = None, include_locale: bool = False) -> dict[str, Any]:
    return {"user": _shown(call, access.find_user(call, access.caller(call), user), include_locale)}


@method("users.lookupByEmail", scope="users:read.email", json=False)
def look_up_by_email(call: Call, email: str) -> dict[str, Any]:
    viewer = access.caller(call)
    query = select(User).filter_by(email=email, team_id=viewer.team_id, deleted=False)
    user = call.first(query.where(access.users_seen_by(viewer)))
    if user is None:
        raise SlackError("users_not_found")
    return {"user": user}


@method("users.profile.get", scope="users.profile:read", json=False)
def get_profile(call: Call, user: str | None = None, include_labels: bool = False) -> dict[str, Any]:
    subject = access.subject(call, user)
    profile = _profile(call, subject)
    for id, field in profile["fields"].items() if include_labels else ():
        field["label"] = subject.team.profile_fields[id]
    return {"profile": profile}


@method("users.profile.set", scope="users.profile:write", effect=PUBLISH | PERMISSION, kind="users")
def set_profile(
    call: Call, profile: Any = None, name: str | None = None, value: str = "", user: str | None = None
) -> dict[str, Any]:
    subject = access.subject(call, user)
    if profile is None and name:
        profile = {"fields": {name: value}} if name.startswith("Xf") else {name: value}
    profiles.update(call, access.caller(call), subject, contents.decoded(profile, dict, "invalid_profile"))
    return {"username": subject.name, "profile": _profile(call, subject)}


@api.job(profiles.JOB)
def expire_status(call: Call, user: str) -> None:
    profiles.expire_status(call, call.db.get_one(User, user))
