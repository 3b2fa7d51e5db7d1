"""Starring and watching a repository."""

from sqlalchemy import select

from ...core import WRITE, Call
from ..models import Repository, Star, Watch
from ..times import stamp
from . import access, events


def star_of(call: Call, repository: Repository) -> Star | None:
    return call.first(select(Star).filter_by(repository_id=repository.id, user_id=access.caller(call).id))


def star(call: Call, repository: Repository) -> None:
    call.effect(WRITE, resource=repository.full_name)
    if not star_of(call, repository):
        call.add(Star(repository=repository, user=access.caller(call), created_at=call.now))
        repository.stargazers_count += 1
        events.emit(call, repository, "star", {"action": "created", "starred_at": stamp(call.now)})
        events.emit(call, repository, "watch", {"action": "started"})


def unstar(call: Call, repository: Repository) -> None:
    call.effect(WRITE, resource=repository.full_name)
    if known := star_of(call, repository):
        call.delete(known)
        repository.stargazers_count -= 1
        events.emit(call, repository, "star", {"action": "deleted", "starred_at": None})


def watch_of(call: Call, repository: Repository) -> Watch | None:
    return call.first(select(Watch).filter_by(repository_id=repository.id, user_id=access.caller(call).id))


def watch(call: Call, repository: Repository, *, ignored: bool = False) -> Watch:
    call.effect(WRITE, resource=repository.full_name)
    known = watch_of(call, repository) or call.add(
        Watch(repository=repository, user=access.caller(call), ignored=True, created_at=call.now)
    )
    repository.subscribers_count += known.ignored - ignored
    known.ignored = ignored
    return known


def unwatch(call: Call, repository: Repository) -> None:
    call.effect(WRITE, resource=repository.full_name)
    if known := watch_of(call, repository):
        repository.subscribers_count -= not known.ignored
        call.delete(known)
