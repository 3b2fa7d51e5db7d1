"""The frame of the pages that Stripe hosts. They need no key: to know an object's URL is to be let in."""

from functools import cache
from typing import Any, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from werkzeug.urls import iri_to_uri

from ...core import Answer, Call
from .. import TWIN
from ..errors import InvalidRequest
from ..models import Resource

R = TypeVar("R", bound=Resource)

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "Content-Type": "text/html; charset=utf-8",
}


def locate(call: Call, model: type[R], id: str) -> R:
    """The object that a page is about. From here on, the call acts for the account that has it."""
    row = call.get(model, id)
    if row is None or getattr(row, "deleted", False):
        raise not_found()
    call.tenant = row.tenant
    return row


def not_found() -> InvalidRequest:
    return InvalidRequest("The page you were looking for could not be found. Please check the URL.", status=404)


def page(template: str, **values: Any) -> Answer:
    """One of `pages/templates/`, with all text escaped."""
    return Answer(_templates().get_template(f"{template}.html").render(values).encode())


def notice(title: str, message: str | None = None) -> Answer:
    return page("notice", title=title, message=message)


def redirect(url: str) -> Answer:
    return Answer(b"", 303, {"Location": iri_to_uri(url)})


def filled_in(call: Call, arguments: dict[str, Any]) -> dict[str, Any]:
    """A browser sends the fields that were left empty too, and a link may carry any query."""
    names = call.operation.parameters.names
    return {name: value for name, value in arguments.items() if name in names and value is not None}


def finish(call: Call, answer: Answer) -> None:
    if isinstance(answer.body, dict):
        answer.body = notice("Something went wrong", answer.body["error"]["message"]).body
    answer.headers = _HEADERS | answer.headers


@cache
def _templates() -> Environment:
    loader = PackageLoader(TWIN.package, "pages/templates")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
