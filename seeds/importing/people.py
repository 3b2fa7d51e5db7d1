"""Who is who across files and services, and the made-up person who takes each one's place."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count

from faker import Faker

from .draft import Item, Verbatim

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_ROLES = ("owner", "member", "guest", "outsider")
_CHOOSY_DRAWS = 40

Words = tuple[str, ...]


@lru_cache(maxsize=2**16)
def fold(word: str) -> str:
    """José, JOSE and jose are one word."""
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))


def words(text: str) -> Words:
    return tuple(map(fold, WORD.findall(text)))


@dataclass(eq=False)
class Person:
    """What the input says of somebody, and once people are settled, who stands in."""

    ids: dict[str, str] = field(default_factory=dict)
    """By service. Who has none is only named somewhere, like a customer, and gets no account."""
    logins: set[str] = field(default_factory=set)
    emails: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    roles: set[str] = field(default_factory=set)
    robot: bool = False
    first: str = ""
    last: str = ""
    handle: Verbatim = field(default_factory=Verbatim)

    @property
    def name(self) -> Verbatim:
        return Verbatim(f"{self.first} {self.last}")

    @property
    def role(self) -> str:
        return min(self.roles, key=_ROLES.index, default="member")

    @property
    def staff(self) -> bool:
        return bool(self.ids) and self.role in ("owner", "member")

    def marks(self) -> list[tuple[str, str]]:
        """What tells them from others, the surest first. A first name alone does not."""
        full = sorted(" ".join(sorted(name)) for name in map(words, self.names) if name[1:])
        found = {"email": sorted(self.emails), "login": sorted(self.logins), "name": full}
        return [*sorted(self.ids.items()), *((kind, value) for kind, values in found.items() for value in values)]

    def absorb(self, other: "Person") -> None:
        self.ids |= other.ids
        self.logins |= other.logins
        self.emails |= other.emails
        self.names |= other.names
        self.roles |= other.roles
        self.robot |= other.robot


class People:
    """Told of everybody with `meet`, then settled, and only then asked."""

    def __init__(self) -> None:
        self._met: dict[tuple[str, str], Person] = {}
        self._fake = Faker("en_US", use_weighting=False)
        self._taken: set[str] = set()
        self._real: set[str] = set()
        self._addresses: dict[str, Verbatim] = {}
        self._by_name: dict[Words, Person] = {}
        self.everybody: list[Person] = []

    def meet(
        self,
        service: str | None = None,
        id: object = None,
        *,
        login: object = None,
        email: object = None,
        name: object = None,
        role: str | None = None,
        robot: bool = False,
    ) -> None:
        person = Person(
            ids={service: str(id)} if service else {},
            logins={text.lower() for text in _given(login)},
            emails={text.lower() for text in _given(email) if "@" in text},
            names={text for text in _given(name) if "@" not in text},
            roles=set(_given(role)),
            robot=robot,
        )
        if person.ids or person.emails or person.names or person.logins:
            key = (service, str(id)) if service else ("", repr((person.logins, person.emails, person.names)))
            self._met.setdefault(key, person).absorb(person)

    def settle(self, domain: str) -> None:
        """Join those who share an address, a login or a full name, unless one service knows them as two."""
        met = dict(sorted(self._met.items(), key=lambda entry: (not entry[0][0], entry[0])))
        joined: dict[Person, Person] = {}

        def whole(person: Person) -> Person:
            while person in joined:
                person = joined[person]
            return person

        for kind in ("email", "login", "name"):
            first: dict[str, Person] = {}
            for person in met.values():
                for value in [value for mark, value in person.marks() if mark == kind]:
                    one, other = whole(first.setdefault(value, person)), whole(person)
                    if one is not other and one.robot == other.robot and not one.ids.keys() & other.ids.keys():
                        one.absorb(other)
                        joined[other] = one
        self._met = {key: whole(person) for key, person in met.items()}
        self.everybody = list(dict.fromkeys(self._met.values()))
        self._real = {word for one in self.everybody for text in (*one.names, *one.logins) for word in words(text)}
        for person in self.everybody:
            self._disguise(person, domain if person.staff else "example.com")

    def _disguise(self, person: Person, domain: str) -> None:
        self._fake.seed_instance(repr(person.marks()[:1] or sorted(person.names)))
        for n in count():
            person.first, person.last = self._fake.first_name(), "Bot" if person.robot else self._fake.last_name()
            suffix = f"-{n}" if n > 2 * _CHOOSY_DRAWS else ""
            person.handle = Verbatim(f"{person.first}-{person.last}{suffix}".lower())
            # Among thousands of people every name is somebody's. Then only the person's own are avoided.
            avoided = self._real if n < _CHOOSY_DRAWS else {word for name in person.names for word in words(name)}
            if person.handle not in self._taken and not set(words(person.name)) & avoided - {"bot"}:
                break
        self._taken.add(person.handle)
        for n, real in enumerate(sorted(person.emails) or [person.handle]):
            fake = Verbatim(f"{person.handle.replace('-', '.')}{f'+{n + 1}' if n else ''}@{domain}")
            self._addresses.setdefault(real, fake)
        for name in sorted(person.names):
            self._by_name.setdefault(words(name), person)

    def stranger(self, **known: set[str]) -> Person:
        """Somebody who turns up only in a text."""
        person = Person(**known)  # type: ignore[arg-type]
        self._disguise(person, "example.com")
        return person

    def find(self, service: str, id: object) -> Person:
        return self._met[service, str(id)]

    def named(self, name: str) -> Person:
        return self._by_name.get(words(name)) or self.stranger(names={name})

    def address(self, real: str) -> Verbatim:
        if real.lower() not in self._addresses:
            self.stranger(emails={real.lower()})
        return self._addresses[real.lower()]

    def entries(self) -> Iterator[Item]:
        for person in sorted(self.everybody, key=lambda person: (_ROLES.index(person.role), person.handle)):
            if person.ids:
                email = self._addresses[min(person.emails, default=person.handle)]
                role = None if person.role == "member" else person.role
                values = {"handle": person.handle, "name": person.name, "email": email, "role": role, "ids": person.ids}
                yield Item("people", person.handle, values, ("ids",), needed=True)


def _given(value: object) -> list[str]:
    return [value.strip()] if isinstance(value, str) and WORD.search(value) else []
