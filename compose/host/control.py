"""The control API: what a test does to its world, and an agent must not."""

import hmac
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import orjson
from flask import Blueprint, Flask, Response, current_app, request
from pydantic import BaseModel, Field
from werkzeug.exceptions import HTTPException, Unauthorized

from ...emulators.core.app import tell_of_a_full_disk
from ...emulators.core.bodies import MAX_BYTES
from ...emulators.core.clock import Mode, top_of_the_hour
from ...emulators.core.faults import Fault
from ...emulators.core.snapshot import Snapshot
from ...scorer import documents
from ...scorer.errors import BadInput
from ...seeds import cache, layers
from ...seeds.entry import parse_duration, parse_moment
from ...seeds.validation import validate
from . import judging
from .hosted import HostedWorld, NotFound, PastLimit
from .server import origin
from .worlds import Worlds

M = TypeVar("M", bound=BaseModel)

MAX_PAGE = 1000

api = Blueprint("api", __name__, url_prefix="/v1")


class NewWorld(BaseModel, extra="forbid"):
    seed: Any = None
    clock: str | None = None
    keep: bool = False


class Fork(BaseModel, extra="forbid"):
    snapshot: str | None = None
    keep: bool = False


class ClockChange(BaseModel, extra="forbid"):
    advance: str | None = None
    to: str | None = None
    mode: Mode | None = None


class Page(BaseModel, extra="forbid"):
    after: Annotated[int, Field(ge=0, lt=2**62)] = 0
    limit: Annotated[int, Field(ge=1, le=MAX_PAGE)] = MAX_PAGE


class Since(BaseModel, extra="forbid"):
    since: str | None = None


def create_app(worlds: Worlds, ports: Mapping[str, int], token: str) -> Flask:
    """`ports` are the twins'."""
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=MAX_BYTES, WORLDS=worlds, PORTS=ports, TOKEN=token)
    app.register_blueprint(api)
    app.add_url_rule("/health", "health", lambda: {"status": "ok"})
    for error, status in ((BadInput, 400), (NotFound, 404), (PastLimit, 429)):
        app.register_error_handler(error, _refusing(status))
    app.register_error_handler(HTTPException, lambda error: _json({"error": error.description}, error.code))
    tell_of_a_full_disk(app, "error")
    app.wsgi_app = _beside_the_inspector(app.wsgi_app, worlds, ports, token)  # type: ignore[method-assign,assignment]
    return app


def _beside_the_inspector(
    own: WSGIApplication, worlds: Worlds, ports: Mapping[str, int], token: str
) -> WSGIApplication:
    """Every other path than the API's is the inspector's, which is loaded when somebody first opens it."""

    @lru_cache(maxsize=1)
    def inspector() -> Flask:
        from ..web.inspector import app

        return app.create_app(worlds, ports, token)

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        first = environ["PATH_INFO"].lstrip("/").partition("/")[0]
        return (own if first in ("v1", "health") else inspector())(environ, start_response)

    return serve


def _refusing(status: int) -> Callable[[Exception], Response]:
    return lambda error: _json({"error": str(error)}, status)


def _json(value: Any, status: int = 200) -> Response:
    return Response(orjson.dumps(value, default=str), status, mimetype="application/json")


def _body(model: type[M]) -> M:
    """JSON or YAML, read as a file is, so that a mistake in a seed is reported with its line."""
    return validate(model, documents.parse(request.get_data(), "body") or {})


def _worlds() -> Worlds:
    worlds: Worlds = current_app.config["WORLDS"]
    return worlds


@api.before_request
def _authenticate_and_find_the_world() -> None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), current_app.config["TOKEN"].encode()):
        raise Unauthorized("Send the header `Authorization: Bearer $TWINYARD_TOKEN`.")
    if request.view_args and "world" in request.view_args:
        request.view_args["world"] = _worlds().get(request.view_args["world"])


def _describe(world: HostedWorld) -> dict[str, Any]:
    host = urlsplit(request.host_url).hostname or "127.0.0.1"
    origins = {service: origin(host, port) for service, port in current_app.config["PORTS"].items()}
    return {"id": world.id, "env": world.environment(origins), "clock": _clock(world), "calls": world.manifest.seq}


def _clock(world: HostedWorld) -> dict[str, Any]:
    return {"now": world.clock.now(), "mode": world.clock.mode}


@lru_cache(maxsize=8)
def _bundled(name: str, start: Any, hour: Any) -> Snapshot:
    return cache.build(layers.find(name, None), clock=start, default=hour)


@api.get("/worlds")
def list_worlds() -> Response:
    return _json({"worlds": [{"id": world.id, "calls": world.manifest.seq} for world in _worlds()]})


@api.post("/worlds")
def create_world() -> Response:
    new, hour = _body(NewWorld), top_of_the_hour()
    start = parse_moment(new.clock, hour) if new.clock else None
    if new.seed is None and start:
        raise BadInput("`clock` needs a `seed` to plant at that time.")
    if new.seed is None:
        seed = _worlds().default.seed
    elif not isinstance(new.seed, str):
        seed = cache.build(layers.of(new.seed, None), clock=start)
    elif ":" in new.seed:
        seed = cache.build(layers.of(documents.parse(new.seed.encode(), "seed"), None), clock=start)
    else:
        seed = _bundled(str(new.seed), start, hour)
    return _json(_describe(_worlds().create(seed, keep=new.keep)), 201)


@api.get("/worlds/<world>")
def get_world(world: HostedWorld) -> Response:
    return _json(_describe(world))


@api.delete("/worlds/<world>")
def delete_world(world: HostedWorld) -> Response:
    _worlds().delete(world)
    return Response(status=204)


@api.post("/worlds/<world>/fork")
def fork_world(world: HostedWorld) -> Response:
    fork = _body(Fork)
    seed = world.named(fork.snapshot) if fork.snapshot else world.snapshot()
    return _json(_describe(_worlds().create(seed, keep=fork.keep)), 201)


@api.post("/worlds/<world>/reset")
@api.post("/worlds/<world>/snapshots/<name>/restore")
def restore(world: HostedWorld, name: str | None = None) -> Response:
    world.restore(name)
    return _json(_describe(world))


@api.get("/worlds/<world>/snapshots")
def list_snapshots(world: HostedWorld) -> Response:
    manifests = {name: snapshot.manifest for name, snapshot in dict(world.snapshots).items()}
    return _json({"snapshots": [{"name": name, "time": at.now, "calls": at.seq} for name, at in manifests.items()]})


@api.put("/worlds/<world>/snapshots/<name>")
def take_snapshot(world: HostedWorld, name: str) -> Response:
    world.take_snapshot(name)
    return _json({"name": name}, 201)


@api.delete("/worlds/<world>/snapshots/<name>")
def delete_snapshot(world: HostedWorld, name: str) -> Response:
    world.delete_snapshot(name)
    return Response(status=204)


@api.get("/worlds/<world>/diff")
def diff(world: HostedWorld) -> Response:
    return _json(judging.diff_json(world, validate(Since, request.args.to_dict()).since))


@api.post("/worlds/<world>/check")
def check(world: HostedWorld) -> Response:
    since = validate(Since, request.args.to_dict()).since
    return _json(judging.check(world, documents.parse(request.get_data(), "body"), since))


@api.get("/worlds/<world>/journal")
def journal(world: HostedWorld) -> Response:
    page = validate(Page, request.args.to_dict())
    return _json({"calls": world.journal.entries(page.after, page.limit)})


@api.get("/worlds/<world>/objects/<kind>")
def objects(world: HostedWorld, kind: str) -> Response:
    page = validate(Page, request.args.to_dict())
    return _json({"objects": world.objects(kind, page.after, page.limit)})


@api.get("/worlds/<world>/refs")
def refs(world: HostedWorld) -> Response:
    return _json({"refs": world.manifest.refs})


@api.get("/worlds/<world>/clock")
def get_clock(world: HostedWorld) -> Response:
    return _json(_clock(world))


@api.post("/worlds/<world>/clock")
def set_clock(world: HostedWorld) -> Response:
    change = _body(ClockChange)
    if change.advance and change.to:
        raise BadInput("give `advance` or `to`, not both.")
    by = parse_duration(change.advance) if change.advance else None
    world.set_clock(by=by, to=parse_moment(change.to, world.clock.now()) if change.to else None, mode=change.mode)
    _worlds().courier.drain(world)
    return _json(_clock(world))


@api.get("/worlds/<world>/faults")
def list_faults(world: HostedWorld) -> Response:
    return _json({"faults": [fault.model_dump() for fault in world.manifest.faults]})


@api.post("/worlds/<world>/faults")
def add_fault(world: HostedWorld) -> Response:
    world.add_fault(fault := _body(Fault))
    return _json(fault.model_dump(), 201)


@api.delete("/worlds/<world>/faults")
def clear_faults(world: HostedWorld) -> Response:
    world.clear_faults()
    return Response(status=204)


@api.get("/worlds/<world>/deliveries")
def deliveries(world: HostedWorld) -> Response:
    return _json({"deliveries": world.deliveries()})


@api.post("/worlds/<world>/deliveries/wait")
def wait_for_deliveries(world: HostedWorld) -> Response:
    _worlds().courier.drain(world)
    return deliveries(world)


@api.get("/worlds/<world>/people")
def people(world: HostedWorld) -> Response:
    return _json({"people": [{"handle": handle, **dict(person)} for handle, person in world.manifest.people.items()]})


@api.post("/worlds/<world>/people/<handle>/credentials")
def credentials_of(world: HostedWorld, handle: str) -> Response:
    return _json({"env": world.credentials_of(handle)})
