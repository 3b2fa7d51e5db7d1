"""The inspector's pages, and its two forms."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlencode, urlsplit

import orjson
from flask import Blueprint, Response, current_app, g, redirect, request, url_for
from pydantic import BaseModel, Field
from werkzeug import Response as AnyResponse

from ....emulators.core.call import Outcome
from ....emulators.core.twin import twins
from ....seeds.entry import parse_duration
from ....seeds.validation import validate
from ...host import judging
from ...host.hosted import HostedWorld, NotFound
from ...host.server import origin
from ...host.worlds import DEFAULT, Worlds
from ..rendering import moment, render
from .access import csrf_token
from .queries import Reader

PAGE = 50

pages = Blueprint("pages", __name__)

Number = Annotated[int, Field(ge=1, lt=2**48)]


class Query(BaseModel):
    service: str = ""
    outcome: Outcome | Literal[""] = ""
    q: Annotated[str, Field(max_length=200)] = ""
    before: Number | None = None
    call: Number | None = None
    page: Number = 1
    since: str = ""

    @property
    def offset(self) -> int:
        return (self.page - 1) * PAGE


def _worlds() -> Worlds:
    worlds: Worlds = current_app.config["WORLDS"]
    return worlds


@pages.before_request
def _open_the_world() -> Response | None:
    """Answer a page that asks whether it is out of date. Looking is no use of a world, so an idle one expires."""
    id = (request.view_args or {}).pop("world", DEFAULT)
    world = next((world for world in _worlds() if world.id == id), None)
    if world is None:
        raise NotFound(f'no world has the id "{id}". It may have been deleted, or have expired.')
    g.world, g.query = world, validate(Query, request.args.to_dict())
    g.reader = Reader(world, current_app.config["TOKEN"])
    # Before the page is read, so that a call in between makes the page look older than it is, and never newer.
    listed = [(other.id, request.endpoint == "pages.worlds" and other.manifest.seq) for other in _worlds()]
    g.version = f"{g.reader.version()}.{hash((*listed, *world.snapshots, world.clock.mode))}"
    if request.headers.get("Twinyard-Version") == g.version:
        return Response(status=204, headers={"Twinyard-Clock": moment(world.clock.now())})
    return None


def _page(name: str, **context: Any) -> str:
    def link(endpoint: str, **values: Any) -> str:
        return url_for(f"pages.{endpoint}", **{"world": g.world.id} | values)

    def here(**changed: Any) -> str:
        query = g.query.model_copy(update=changed).model_dump(exclude_defaults=True)
        return f"{link(name, **request.view_args or {})}?{urlencode(query)}".removesuffix("?")

    shared = {
        "tab": name,
        "world": _facts(g.world),
        "worlds": list(map(_facts, _worlds())),
        "query": g.query,
        "version": g.version,
    }
    return render(f"inspector/{name}.html", link=link, here=here, csrf=csrf_token(), **shared, **context)


def _facts(world: HostedWorld) -> dict[str, Any]:
    """Only what a page may show, so that no template can come upon a credential."""
    clock = world.clock
    return {"id": world.id, "calls": world.manifest.seq, "keep": world.keep, "mode": clock.mode, "now": clock.now()}


def _paged(found: Sequence[Any]) -> dict[str, Any]:
    """`found` runs past the page if there is another."""
    return {"rows": found[:PAGE], "more": len(found) > PAGE}


@pages.route("/", methods=["GET", "POST"])
def home() -> str:
    """The token's form is posted here, and goes no further than `admit`."""
    return journal()


@pages.get("/worlds")
def worlds() -> str:
    return _page("worlds")


@pages.get("/worlds/<world>")
def journal() -> str:
    query, reader = g.query, g.reader
    found = reader.calls(
        before=query.before, service=query.service, outcome=query.outcome, words=query.q.split(), limit=PAGE + 1
    )
    call = query.call and reader.call(query.call)
    host = urlsplit(request.host_url).hostname or "127.0.0.1"
    return _page(
        "journal",
        **_paged(found),
        call=call,
        made=call and reader.folded(call),
        aimed=call and reader.folded(call, "aimed"),
        services=list(twins()),
        outcomes=get_args(Outcome),
        origins={service: origin(host, port) for service, port in current_app.config["PORTS"].items()},
    )


@pages.get("/worlds/<world>/calls/<int(min=1, max=281474976710656):seq>")
def whole_call(seq: int) -> Response:
    if (call := g.reader.call(seq)) is None:
        raise NotFound(f"this world has no call {seq}.")
    return Response(orjson.dumps(call, option=orjson.OPT_INDENT_2), mimetype="application/json")


@pages.get("/worlds/<world>/objects")
@pages.get("/worlds/<world>/objects/<kind>")
def objects(kind: str | None = None) -> str:
    census = g.reader.census()
    kind = kind or next((kind for kind, number in census.items() if number), None)
    found = g.reader.objects(kind, words=g.query.q.split(), offset=g.query.offset, limit=PAGE + 1) if kind else []
    by_service: dict[str, dict[str, int]] = {}
    for name, number in census.items():
        by_service.setdefault(name.partition(".")[0], {})[name] = number
    return _page("objects", **_paged(found), kind=kind, total=census.get(kind), census=by_service)


@pages.get("/worlds/<world>/diff")
def diff() -> str:
    changes = judging.diff(g.world, g.query.since or None)
    tally = Counter("undone" if change.undone else change.change for change in changes if not change.folded)
    found = [g.reader.concealed(change.to_json()) for change in changes[g.query.offset :][: PAGE + 1]]
    return _page("diff", **_paged(found), tally=tally, snapshots=list(g.world.snapshots))


@pages.get("/worlds/<world>/webhooks")
def webhooks() -> str:
    return _page("webhooks", **_paged(g.reader.deliveries(offset=g.query.offset, limit=PAGE + 1)))


@pages.post("/worlds/<world>/reset")
def reset() -> AnyResponse:
    _worlds().get(g.world.id).restore(None)
    return redirect(url_for("pages.journal", world=g.world.id), 303)


@pages.post("/worlds/<world>/clock")
def advance_clock() -> AnyResponse:
    _worlds().get(g.world.id).set_clock(by=parse_duration(request.form.get("advance", "").strip()))
    return redirect(url_for("pages.journal", world=g.world.id), 303)
