"""The Slack twin's `api`, and the decorator for its methods."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from ..core import READ, Api, Effect
from .dialect import Slack
from .kinds import KINDS
from .models import Base

F = TypeVar("F", bound=Callable[..., Any])

_dialect = Slack()
api = Api("slack", dialect=_dialect, models=Base, kinds=KINDS, index=Path(__file__).with_name("index.tsv"))


def method(
    name: str, *, scope: str | None = None, effect: Effect = READ, kind: str | None = None, json: bool = True
) -> Callable[[F], F]:
    """Declare a Web API method. Its handler returns the fields that stand beside `ok`.

    `kind` is what it writes, which tells what a refused call was after. Without `json` it reads only forms and queries.
    """

    def declare(handler: F) -> F:
        api.route(("GET", "POST"), f"/api/{name}", id=name, scope=scope, effect=effect)(handler)
        api.operations[name].kind = kind and f"slack.{kind}"
        if not json:
            _dialect.form_only.add(name)
        return handler

    return declare
