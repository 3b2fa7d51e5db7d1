"""A twin's declarations: its operations, renderers, kinds and timed jobs."""

from collections.abc import Callable, Sequence
from functools import cached_property, partialmethod
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, TypeVar

from .effects import READ, WRITE, Effect
from .index import Index
from .kinds import Kind, triggers
from .model import Model
from .operation import Operation

if TYPE_CHECKING:
    from .dialect import Dialect

F = TypeVar("F", bound=Callable[..., Any])


def import_all(package: str) -> None:
    """Import each module of a package, and so declare what they hold."""
    for module in iter_modules(import_module(package).__path__, f"{package}."):
        import_module(module.name)


class Api:
    def __init__(
        self,
        service: str,
        *,
        dialect: "Dialect",
        models: type[Model],
        kinds: Sequence[Kind],
        index: Path | None = None,
    ) -> None:
        self.service, self.dialect, self.models, self.kinds = service, dialect, models, kinds
        self.index = Index(index)
        self.operations: dict[str, Operation] = {}
        self.pages: dict[str, Operation] = {}
        self.unrouted: dict[str, Operation] = {}
        self.jobs: dict[str, Operation] = {}
        self.renderers: dict[type, Callable[..., Any]] = {}

    def route(
        self,
        methods: tuple[str, ...],
        path: str,
        *,
        id: str,
        scope: str | None = None,
        effect: Effect | None = None,
        status: int = 200,
    ) -> Callable[[F], F]:
        """Declare an operation. In `path`, `{name}` is one segment and `{name*}` several.

        With no `effect`, a GET reads and any other method writes.
        """
        effect = effect or (READ if methods == ("GET",) else WRITE)
        declared = effect if effect is READ else effect | WRITE

        def declare(handler: F) -> F:
            if id in self.operations:
                raise ValueError(f"{self.service} declares {id} twice")
            self.operations[id] = Operation(self, id, declared, handler, methods, path, scope, status)
            return handler

        return declare

    if TYPE_CHECKING:

        def get(
            self, path: str, *, id: str, scope: str | None = None, effect: Effect | None = None, status: int = 200
        ) -> Callable[[F], F]: ...

        post = put = patch = delete = get
    else:
        get = partialmethod(route, ("GET",))
        post = partialmethod(route, ("POST",))
        put = partialmethod(route, ("PUT",))
        patch = partialmethod(route, ("PATCH",))
        delete = partialmethod(route, ("DELETE",))

    def page(self, method: str, url: str, *, id: str, effect: Effect = WRITE) -> Callable[[F], F]:
        """Declare a page that the vendor hosts, or its form, at a `url` such as `buy.stripe.com/{link}`."""
        host, _, path = url.partition("/")
        declared = READ if method == "GET" or effect is READ else effect | WRITE

        def declare(handler: F) -> F:
            self.pages[id] = Operation(self, id, declared, handler, (method,), f"/{path}", host=host)
            return handler

        return declare

    def inner(self, path: str, *, id: str, scope: str | None = None, effect: Effect = WRITE) -> Callable[[F], F]:
        """Declare a write that only an `Operation.divide` reaches. A credential needs what it would at `path`."""

        def declare(handler: F) -> F:
            self.unrouted[id] = Operation(self, id, effect | WRITE, handler, ("POST",), path, scope)
            return handler

        return declare

    def renders(self, model: type) -> Callable[[F], F]:
        """Declare the function of `(call, row)` that gives a row's JSON. What it returns may hold further rows."""

        def declare(renderer: F) -> F:
            self.renderers[model] = renderer
            return renderer

        return declare

    def job(self, name: str, *, effect: Effect = WRITE) -> Callable[[F], F]:
        """Declare a function that `Call.schedule` has the clock run. It is journalled like a call, with no actor."""

        def declare(handler: F) -> F:
            self.jobs[name] = Operation(self, name, effect | WRITE, handler)
            return handler

        return declare

    def catalogue(self) -> dict[str, Any]:
        """What a reader of the database needs to know."""
        return {
            "kinds": {f"{self.service}.{kind.plural}": kind.describe(self.service, self.kinds) for kind in self.kinds},
            "operations": sorted(
                {*self.operations, *self.unrouted, *self.pages, *self.jobs, *(route.id for route in self.index.routes)}
            ),
        }

    @cached_property
    def triggers(self) -> str:
        return triggers(self.kinds)
