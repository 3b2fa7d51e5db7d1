"""The caches that workflows have saved. Only a seed makes any."""

from sqlalchemy import Select, select

from ...core import Call
from ..errors import NotFound
from ..models import Cache, Repository
from . import access, removals
from .access import Role


def of(repository: Repository, ref: str | None = None) -> Select[Cache]:
    query = select(Cache).filter_by(repository_id=repository.id)
    return query.filter_by(ref=_in_full(ref)) if ref else query


def save(call: Call, repository: Repository, key: str, ref: str, size: int) -> Cache:
    return call.add(
        Cache(
            id=call.ids.number("cache", 100_000_000, 900_000_000),
            repository=repository,
            key=key,
            ref=_in_full(ref),
            version=call.ids.text("cache_version", "{64x}"),
            size_in_bytes=size,
            created_at=call.now,
            last_accessed_at=call.now,
        )
    )


def delete(call: Call, repository: Repository, query: Select[Cache]) -> list[Cache]:
    found = list(call.all(query.order_by(Cache.id)))
    for cache in found:
        removals.state(call, cache)
    access.require_to_change(call, repository, Role.WRITE)
    if not found:
        raise NotFound
    for cache in found:
        call.delete(cache)
    return found


def _in_full(ref: str) -> str:
    return ref if ref.startswith("refs/") else f"refs/heads/{ref}"
