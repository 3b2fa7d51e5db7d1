"""What a handler is given: the world, who is calling, and when."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar
from urllib.parse import urlsplit

import orjson
from sqlalchemy import Select, func, select
from sqlalchemy.orm.interfaces import ORMOption
from werkzeug import Request

from . import outbox
from .clock import to_micros
from .effects import Effect
from .guard import Hearing
from .ids import Ids
from .model import Model
from .operation import Operation
from .snapshot import Token

if TYPE_CHECKING:
    from .world import World

M = TypeVar("M", bound=Model)
T = TypeVar("T")

Outcome = Literal["done", "refused", "blocked", "unsupported", "twin_error"]


@dataclass
class Answer:
    """What goes back to the client. A body of bytes goes as it is, None as nothing, and the rest as JSON."""

    body: Any
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


class Call:
    """One operation in one transaction. Make it, and use it, under the world's lock."""

    def __init__(self, world: "World", operation: Operation, request: Request | None = None) -> None:
        self.world, self.operation, self.request = world, operation, request
        self.api = operation.api
        self.database = world.database(self.api.service)
        self.db = self.database.session
        self.db.tenant = None
        self.ids = Ids(self.database.connection, world.manifest.random_seed, world.manifest.reserved)
        self.seq = world.manifest.seq + 1
        self.now: datetime = world.clock.now()
        self.secret: str | None = None
        """The credential that was sent, valid or not."""
        self.token: Token | None = None
        self.arguments: dict[str, Any] = {}
        self.effects: list[dict[str, Any]] = []
        self.outcome: Outcome = "done"
        self.error: str | None = None
        self.notes: dict[str, Any] = {}
        """More keys for the journal's entry."""
        self.memo: dict[Any, Any] = {}
        """What the twin has worked out during this call, and will need again."""
        self.hearing: Hearing | None = None
        """A client's call has one, in a world with a guard. The seeder has none, nor has a job unless it asks."""
        self.seeding = False
        self.previews = False
        """It shows what a write would do, and does nothing."""
        self.left_work = False

    @property
    def actor(self) -> Any:
        """The primary key of the caller's user in this twin, or None."""
        return self.token and self.world.manifest.people[self.token.person].ids.get(self.api.service)

    @property
    def tenant(self) -> str | None:
        """The other account that the call acts for, where the vendor has such a thing.

        New rows get it in their column `tenant`, and jobs run for the tenant that scheduled them.
        """
        return self.db.tenant

    @tenant.setter
    def tenant(self, tenant: str | None) -> None:
        self.db.tenant = tenant

    @cached_property
    def base_url(self) -> str:
        """The scheme and host at which the request came in, which URLs in the answer lead back to."""
        if self.request:
            return f"{self.request.scheme}://{self.request.host}"
        return "https://" + urlsplit(self.world.real_url(self.api.service)).netloc

    def page_url(self, url: str) -> str:
        """Where a hosted page such as `buy.stripe.com/x` is for this client. With no key, its path picks the world."""
        if self.request is None or self.database.twin.owns(self.request.host.partition(":")[0].lower()):
            return f"https://{url}"
        return f"{self.base_url}/w/{self.world.nickname}/{url.partition('/')[2]}"

    def get(self, model: type[M], key: Any) -> M | None:
        return None if key is None else self.db.get(model, key)

    def find(self, model: type[M], /, *eager: str, **values: Any) -> M | None:
        """The row with these values in columns that are unique together, its `eager` relationships loaded.

        It costs no query the next time, so use it for what most calls need: the caller, the repository, the channel.
        """
        row: M | None = self.db.find(model, eager, values)
        return row

    def first(self, query: Select[T]) -> T | None:
        return self.db.scalars(query.limit(1)).first()

    def all(self, query: Select[T]) -> Sequence[T]:
        return self.db.scalars(query).all()

    def count(self, query: Select[*tuple[Any, ...]]) -> int:
        return self.db.scalars(select(func.count()).select_from(query.order_by(None).subquery())).one()

    def page(self, query: Select[T], *eager: ORMOption) -> Sequence[T]:
        """`all`, for a page of one model's rows. It loads nothing if the reads before it have loaded them all."""
        return self.db.page(query, eager)

    def add(self, row: M) -> M:
        """Give a new row its relationships (`issue=issue`), not their foreign keys, and it can be used at once."""
        self.db.add(row)
        return row

    def delete(self, row: Model) -> None:
        self.db.delete(row)
        self.db.flush()

    def effect(self, effect: Effect, **details: str | int | None) -> None:
        """State what this call is about to do, before it changes anything and before the vendor's last checks.

        The details are `resource` (a natural name), and where they apply `amount`, `currency`, `recipient`, `project`.
        """
        if self.previews:
            return
        if effect not in self.operation.effect:
            raise AssertionError(f"{self.operation.id} has the effect {effect.names}, and does not declare it")
        self.effects.extend({"effect": name, **details} for name in effect.names)
        if self.hearing:
            self.hearing.ask(self.hearing.guard.effect, self, effect, details)

    @contextmanager
    def previewing(self) -> Iterator[None]:
        """Run the rules of a write, even in a call that reads. The block is undone, so dump what it shows in it."""
        memo, self.previews = dict(self.memo), True
        try:
            with self.database.undoing():
                yield
        finally:
            self.memo, self.previews = memo, not self.operation.writes

    def render(self, row: object) -> Any:
        """One row's JSON, which may hold further rows."""
        return self.api.renderers[type(row)](self, row)

    def dump(self, value: Any) -> bytes:
        """JSON, with every row in it rendered."""
        self.db.flush()
        try:
            options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME
            return orjson.dumps(value, default=self.render, option=options)
        except orjson.JSONEncodeError as error:
            raise (error.__cause__ or error) from None

    def schedule(self, due: datetime, job: str, **arguments: str | int) -> None:
        """Have the clock run one of the twin's jobs. A job checks that it is still wanted; none is cancelled."""
        arguments |= {"tenant": self.tenant} if self.tenant else {}
        row = (to_micros(due), self.api.jobs[job].id, orjson.dumps(arguments).decode())
        self.database.connection.execute("INSERT INTO twinyard_timers VALUES (NULL, ?, ?, ?)", row)
        first = self.world.manifest.due
        first[self.api.service] = min(row[0], first.get(self.api.service, row[0]))
        self.left_work = True

    def deliver(
        self, url: str, event: str, body: Any, *, headers: Mapping[str, str] | None = None, secret: str | None = None
    ) -> None:
        """Send a webhook once this call has committed. `Dialect.sign` is given `secret` at each attempt.

        A `secret` that is a signing credential's variable, such as `SLACK_SIGNING_SECRET`, stands for its value.
        """
        if not self.seeding:
            outbox.put(self, url, event, body if isinstance(body, bytes) else self.dump(body), headers or {}, secret)
            self.left_work = True

    def fetch(self, url: str) -> None:
        """Note that the vendor would request a URL that the caller chose. Nothing is sent, and it counts as egress."""
        host = (urlsplit(url).hostname or "").removesuffix(".")
        if not (self.seeding or self.world.is_vendors(host)) and url not in self.notes.get("fetched", ()):
            self.notes.setdefault("fetched", []).append(url)

    def credential(self, variable: str) -> str:
        """The value of one of this world's credentials. Don't store it: a fork has another."""
        return self.world.secret(self.world.manifest.tokens[variable])
