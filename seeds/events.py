"""A scenario's events: other people's calls to the twins, whose webhooks are held back for the agent."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from ..emulators import wire
from ..emulators.core import outbox
from ..emulators.core.app import WORLD, app_for
from ..emulators.core.operation import Operation
from ..emulators.core.snapshot import Snapshot, Token
from ..emulators.core.twin import twins
from ..emulators.core.world import World
from ..scorer.errors import BadInput, suggest
from ..scorer.files import Record
from ..scorer.state import State
from .props import Event, filled, operation_named

_AGENTS_HOSTS = ("127.0.0.1", "localhost", "::1")


def after(events: Sequence[Event], snapshot: Snapshot, state: State) -> Snapshot:
    """The world once they have happened. So they are not the agent's doing, and checks can name what they made."""
    with closing(World(snapshot, salt="events")) as world:
        world.manifest.refs, world.manifest.faults = dict(snapshot.manifest.refs), []
        for event in events:
            call = _call(event, operation_named(event.call, state, "events", event.place), world)
            _hold_webhooks(event, call, world)
            if event.ref in world.manifest.refs:
                raise BadInput(f'events: the ref "{event.ref}" is taken. Choose another.', event.place)
            if event.ref:
                world.manifest.refs[event.ref] = _made_by(call, state)
        world.manifest.faults = snapshot.manifest.faults
        return world.snapshot()


def _call(event: Event, operation: Operation, world: World) -> Record:
    """Make it as that person's client would, and give the journal's entry."""
    service, people = operation.api.service, world.manifest.people
    twin = twins()[service]
    like = next(one.variable for one in twin.credentials if one.personal and not one.signs)
    person = event.by or world.manifest.tokens[like].person
    if person not in people or service not in people[person].ids:
        members = [handle for handle in people if service in people[handle].ids]
        raise BadInput(f'events: "{person}" has no account in {service}.{suggest(person, members)}', event.place)
    token = Token(variable=f"{like}:{person}", like=like, person=person)
    world.tokens[secret := world.secret(token)] = token
    variables = world.environment() | world.variables(token) | {one.variable: secret for one in twin.credentials}
    try:
        request = wire.request(operation, filled(event.arguments, world.manifest.refs), variables)
    except wire.BadPath as error:
        raise BadInput(f"events: {event.call}: {error}", event.place) from None
    sent: dict[str, Any] = {"method": request.method, "headers": request.headers.items(), "data": request.content}
    app_for(service).test_client().open(str(request.url), **sent, environ_base={WORLD: lambda secret: world})
    [call] = world.journal.entries(after=world.manifest.seq - 1)
    if call["outcome"] != "done":
        raise BadInput(f"events: {event.call} failed: {call['error']}", event.place)
    return call


def _hold_webhooks(event: Event, call: Record, world: World) -> None:
    """One that is pending with no time is held."""
    database = world.database(call["service"])
    sent = [delivery for delivery in outbox.deliveries(database) if delivery.call == call["seq"]]
    for delivery in sent:
        reaches = delivery.over_socket or urlsplit(delivery.url).hostname in _AGENTS_HOSTS
        delivery.state = "pending" if reaches else "blocked"
        delivery.due = None
        outbox.update(database, delivery)
    if not any(delivery.state == "pending" for delivery in sent):
        raise BadInput(
            f"events: {event.call} sends the agent no webhook. The world needs one for it in {call['service']}, "
            "at a URL such as http://localhost:3000/events.",
            event.place,
        )


def _made_by(call: Record, state: State) -> dict[str, Any]:
    """The fields of the object that a call was about."""

    def remoteness(change: Record) -> tuple[bool, ...]:
        bookkeeping = state.catalogue.kinds[change["kind"]].bookkeeping
        return change["kind"] != call["kind"], bookkeeping, change["change"] != "added"

    if not (change := min(call["changes"], key=remoteness, default=None)):
        return {}
    fields = {"name": change["name"], **(change["after"] or change["before"])}
    return fields | {"": fields.get("ts") or fields.get("id") or change["name"]}
