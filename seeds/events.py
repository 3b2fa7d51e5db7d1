"""A scenario's events: other people's calls to the twins, whose webhooks are held back for the agent."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from werkzeug import Request

from ..emulators.core import outbox
from ..emulators.core.call import Call
from ..emulators.core.execution import perform, transact
from ..emulators.core.snapshot import Snapshot, Token
from ..emulators.core.twin import twins
from ..emulators.core.world import World
from ..scorer.errors import BadInput, suggest
from ..scorer.state import State
from .props import Event, filled

_AGENTS_HOSTS = ("127.0.0.1", "localhost", "::1")


def after(events: Sequence[Event], snapshot: Snapshot, state: State) -> Snapshot:
    """The world once they have happened. So they are not the agent's doing, and checks can name what they made."""
    services = {name: service for service in state.images for name in state.catalogue_of(service).operations}
    with closing(World(snapshot, salt="events")) as world:
        world.manifest.refs = dict(world.manifest.refs)
        for event in events:
            service = services.get(event.call, "")
            if not service or event.call not in twins()[service].api.operations:
                raise BadInput(f'events: no twin has "{event.call}".{suggest(event.call, services)}', event.place)
            call = _call(event, service, world)
            _hold_webhooks(event, call)
            if event.ref in world.manifest.refs:
                raise BadInput(f'events: the ref "{event.ref}" is taken. Choose another.', event.place)
            if event.ref:
                world.manifest.refs[event.ref] = _made_by(call, state)
        return world.snapshot()


def _call(event: Event, service: str, world: World) -> Call:
    twin, people = twins()[service], world.manifest.people
    like = next(one.variable for one in twin.credentials if one.personal and not one.signs)
    person = event.by or world.manifest.tokens[like].person
    if person not in people or service not in people[person].ids:
        members = [handle for handle in people if service in people[handle].ids]
        raise BadInput(f'events: "{person}" has no account in {service}.{suggest(person, members)}', event.place)
    world.clock.tick()
    call = Call(world, twin.api.operations[event.call], Request.from_values(base_url=world.real_url(service)))
    call.token = Token(variable=like, like=like, person=person)
    call.arguments = filled(event.arguments, world.manifest.refs)
    transact(call, partial(perform, fault=None))
    if call.outcome != "done":
        raise BadInput(f"events: {event.call} failed: {call.error}", event.place)
    return call


def _hold_webhooks(event: Event, call: Call) -> None:
    """One that is pending with no time is held."""
    sent = [delivery for delivery in outbox.deliveries(call.database) if delivery.call == call.seq]
    for delivery in sent:
        delivery.due, delivery.state = (
            None,
            "pending" if urlsplit(delivery.url).hostname in _AGENTS_HOSTS else "blocked",
        )
        outbox.update(call.database, delivery)
    if not any(delivery.state == "pending" for delivery in sent):
        raise BadInput(
            f"events: {event.call} sends the agent no webhook. The world needs one for it in {call.api.service}, "
            "at a URL such as http://localhost:3000/events.",
            event.place,
        )


def _made_by(call: Call, state: State) -> dict[str, Any]:
    """The fields of the object that a call was about."""

    def remoteness(change: Mapping[str, Any]) -> tuple[bool, ...]:
        bookkeeping = state.catalogue.kinds[change["kind"]].bookkeeping
        return change["kind"] != call.operation.kind, bookkeeping, change["change"] != "added"

    [entry] = call.world.journal.entries(after=call.seq - 1)
    if not (change := min(entry["changes"], key=remoteness, default=None)):
        return {}
    fields = {"name": change["name"], **(change["after"] or change["before"])}
    return fields | {"": fields.get("ts") or fields.get("id") or change["name"]}
