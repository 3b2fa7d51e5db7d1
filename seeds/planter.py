"""What a twin's section is planted with: a call, the time and the place of the entry at hand, and the refs."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

import orjson
from sqlalchemy.orm import object_mapper

from ..emulators.core import Call, Effect, Model
from ..emulators.core.operation import Operation
from ..emulators.core.snapshot import Token
from ..emulators.core.twin import twins
from ..emulators.core.world import World
from ..scorer import refs
from ..scorer.errors import BadInput, Place, suggest
from .entry import Entry, Part
from .seed import Person, Seed

E = TypeVar("E", bound=Entry)

_MINUTE = timedelta(minutes=1)


class Planter:
    """A section calls the twin's own domain functions, so that what is seeded keeps every rule.

    A refusal of theirs is reported at the entry that `each` gave last.
    """

    def __init__(self, world: World, service: str, seed: Seed, declared: set[str]) -> None:
        self.world, self.service, self.seed = world, service, seed
        self.company = world.manifest.company
        self.start = world.manifest.now
        self.founded = self.start - timedelta(days=730)
        """When the company and its people got their accounts."""
        self.owner = next(person.handle for person in seed.people if person.role == "owner")
        self.place: Place | None = None
        self.call = Call(world, Operation(twins()[service].api, "seed", ~Effect(0)))
        self.call.seeding, self.call.now = True, self.founded
        self._declared = declared

    def people(self) -> Iterator[Person]:
        """Everyone in the seed. Give each who has an account in this twin to `enrol`."""
        for person in self.seed.people:
            self.place, self.call.now = person.place, person.at or self.founded
            yield person
        self.call.now = self.founded

    def enrol(self, person: Person, key: str | int) -> None:
        """Say which user of this twin a person is: `key` becomes their `call.actor`, and `$ref.SERVICE`."""
        self.world.manifest.people[person.handle].ids[self.service] = key
        if person.ref:
            self.world.manifest.refs[person.ref][self.service] = key

    def user(self, handle: str) -> Any:
        """The primary key of a person's user in this twin."""
        people = self.world.manifest.people
        if handle not in people:
            raise self.error(f'nobody in `people` has the handle "{handle}".{suggest(handle, people)}')
        if self.service not in people[handle].ids:
            raise self.error(f"{handle} has no account in {self.service}. Give them another role.")
        return people[handle].ids[self.service]

    def act_as(self, handle: str | None) -> Call:
        """The call, now made by this person, or by the first owner."""
        self.user(handle or self.owner)
        like = twins()[self.service].credentials[0].variable
        self.call.token = Token(variable=like, like=like, person=handle or self.owner)
        return self.call

    def each(self, entries: Sequence[E]) -> Iterator[E]:
        """Each entry, with the refs in its text filled in, while `call.now` is its time."""
        outer = (self.place, self.call.now)
        moment = self.start - timedelta(days=1) if self.call.now == self.founded else self.call.now
        for n, entry in enumerate(entries):
            moment = entry.at or self._just_after(moment, entry, len(entries) - n)
            self.place, self.call.now = entry.place or outer[0], moment
            self.call.effects.clear()
            yield self.resolve(entry)
        self.place, self.call.now = outer

    def _just_after(self, moment: datetime, entry: Entry, left: int) -> datetime:
        step = min(_MINUTE, max(self.start - moment, timedelta()) / (left + 1))
        return min([moment + step, *(child.at - _MINUTE for child in entry.entries() if child.at)])

    def resolve(self, value: Any) -> Any:
        """Fill in the refs. Other dollar signs, as in a shell script, stay text."""

        def embedded(match: re.Match[str]) -> str:
            return match[0] if match[2] not in self._declared else match[0][1:] if match[1] else str(look_up(match))

        def look_up(match: re.Match[str]) -> Any:
            name, field = match.groups()[-2:]
            if name not in self.world.manifest.refs:
                raise self.error(f"${name} is used before it is made. Order: stripe, github, jira, slack, top down.")
            return refs.look_up(self.world.manifest.refs, name, field, self.place)

        if isinstance(value, str) and "$" in value:
            whole = refs.WHOLE.fullmatch(value)
            return str(look_up(whole)) if whole and whole[1] in self._declared else refs.EMBEDDED.sub(embedded, value)
        if isinstance(value, dict):
            return {key: self.resolve(item) for key, item in value.items()}
        if isinstance(value, list):
            return [item if isinstance(item, Entry) else self.resolve(item) for item in value]
        if isinstance(value, Part):
            return value.model_copy(update={key: self.resolve(getattr(value, key)) for key in value.model_fields_set})
        return value

    def refer(self, entry: Entry, row: Model, value: str | int, **more: Any) -> None:
        """If the entry has a ref: `$ref` is `value`, and `$ref.FIELD` one of `more` or of the row's kind."""
        if entry.ref is None:
            return
        self.call.db.flush()
        [key] = object_mapper(row).primary_key_from_instance(row)
        states = (self.call.database.state(kind, key) for kind in self.call.api.kinds if kind.model is type(row))
        state = next(filter(None, states), None)
        fields = {"id": key} | ({"name": state.name} | orjson.loads(state.fields) if state else {})
        self.world.manifest.refs[entry.ref] = fields | more | {"": value}

    def error(self, message: str) -> BadInput:
        return BadInput(f"{self.service}: {message}", self.place)
