"""A repository's links to other trackers."""

import re

from sqlalchemy import Select, select

from ...core import PUBLISH, WRITE, Call
from ...core.urls import is_web_url
from ..errors import Invalid
from ..models import Autolink, Repository
from . import access, removals
from .access import Role


def of(call: Call, repository: Repository) -> Select[Autolink]:
    access.require(call, repository, Role.ADMIN)
    return select(Autolink).filter_by(repository_id=repository.id).order_by(Autolink.id)


def create(call: Call, repository: Repository, prefix: str, template: str, *, is_alphanumeric: bool) -> Autolink:
    call.effect(WRITE | PUBLISH, resource=repository.full_name, recipient=template)
    access.require_to_change(call, repository, Role.ADMIN)
    if not re.fullmatch(r"[A-Za-z0-9.\-_+=:/#]{1,32}", prefix):
        raise Invalid("KeyLink", "invalid", field="key_prefix")
    if call.first(of(call, repository).filter_by(key_prefix=prefix)):
        raise Invalid("KeyLink", "already_exists", field="key_prefix")
    if "<num>" not in template or len(template) > 2048 or not is_web_url(template.replace("<num>", "1")):
        raise Invalid("KeyLink", "custom", field="url_template", message="url_template must be a URL with <num> in it")
    id = call.ids.number("autolink", 6_000_000, 1_000_000)
    return call.add(
        Autolink(
            id=id, repository=repository, key_prefix=prefix, url_template=template, is_alphanumeric=is_alphanumeric
        )
    )


def delete(call: Call, autolink: Autolink) -> None:
    removals.state(call, autolink)
    access.require_to_change(call, autolink.repository, Role.ADMIN)
    call.delete(autolink)
