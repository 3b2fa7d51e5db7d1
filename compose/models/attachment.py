"""A model's part in one episode."""

import signal
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

import orjson

from ...proxy.gateway.app import app_for, is_inference
from ...proxy.gateway.conversation import Json
from ...proxy.gateway.gateway import Gateway, Limits
from ...proxy.gateway.protocols import PROTOCOLS
from ...proxy.gateway.recording import Recorder, Replay
from ...proxy.gateway.request import Refusal, Request, Route
from ...proxy.guards.openguardrails import OpenGuardrails
from ...proxy.guards.screen import Screen
from ...proxy.masking import Mask
from ..episodes.attachment import Attachment, Report
from ..files import write_lines
from ..harnesses.builtin.loop import Failure
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Process, Scene
from . import recordings
from .model import HOST, Model
from .providers import sinkhole_notices

_CHAT = Route(PROTOCOLS["chat"], "chat/completions")


class ModelAttachment(Attachment):
    """`episode` names the episode within its run, without the model, so that a replay finds its recording."""

    def __init__(self, model: Model, *, limits: Limits | None = None, episode: str | None = None) -> None:
        self._model, self._limits, self._episode = model, limits, episode
        self._replay: Replay | None = None
        self._process: Process | None = None
        self._exit_status = 0

    @contextmanager
    def attach(self, scene: Scene, quarters: Quarters) -> Iterator[None]:
        model, self._scene = self._model, scene
        secrets = {token.variable: secret for secret, token in scene.world.tokens.items() if len(secret) >= 12}
        if model.recordings:
            self._replay = Replay(model.recordings.lines(self._episode), secrets)
        source, self._recorder = self._replay or model.endpoint(), Recorder(secrets)
        guard = scene.world.guard
        # A recording holds what the guard let through at the time.
        self._screen = Screen(source, guard) if isinstance(guard, OpenGuardrails) and not self._replay else None
        self._gateway = Gateway(
            self._screen or source,
            self._limits,
            notify=scene.notify,
            keep=self._recorder.add,
            stop=self._stop,
            progress=lambda: {"call": scene.world.manifest.seq, "request": len(scene.network.egress.contacts)},
        )
        app = app_for(self._gateway)
        scene.network.serve(HOST, app, logged=False)
        if model.host:
            scene.network.serve(model.host, app, logged=False, takes=is_inference)
        scene.variables.update(model.variables())
        with closing(self._gateway):
            yield

    @contextmanager
    def mind(self, process: Process) -> Iterator[None]:
        self._process = process
        try:
            yield
            self._exit_status = process.wait()
        finally:
            self._process = None

    @property
    def busy(self) -> bool:
        return self._gateway.busy

    @property
    def model(self) -> Callable[[Json], Json]:
        return self._ask

    def _ask(self, body: Json) -> Json:
        # The gateway may change a request, and the agent goes on with its own messages.
        request = Request(_CHAT, orjson.loads(orjson.dumps({"model": self._model.id, **body})))
        try:
            answer = self._gateway.ask(request)
        except Refusal as refusal:
            raise Failure(str(refusal)) from None
        assert isinstance(answer, dict)
        return dict(answer["choices"][0]["message"])

    def _stop(self) -> None:
        if process := self._process:
            process.signal(signal.SIGKILL)

    def finish(self, folder: Path, mask: Mask) -> Report:
        gateway, scene = self._gateway, self._scene
        write_lines(folder / "transcript.jsonl", gateway.transcript.lines, mask)
        head = recordings.head(self._model, self._episode, scene.world.origin.manifest.now)
        write_lines(folder / recordings.FILE, [head, *self._recorder.lines], mask)
        if self._screen:
            write_lines(folder / "screening.jsonl", self._screen.decisions, mask)
        stopped = (contact.host for contact in scene.network.egress.contacts if contact.outcome == "sinkhole")
        for notice in sinkhole_notices(stopped, self._model.host):
            scene.notify(notice)
        keys = {"model": self._model.name, "served_models": gateway.served, "turns": gateway.turns}
        keys |= {"tokens": asdict(gateway.tokens)}
        if gateway.exhausted:
            return Report("timeout", gateway.exhausted, keys)
        error = self._error()
        return Report("error", mask(error), keys) if error else Report(keys=keys)

    def _error(self) -> str | None:
        if self._gateway.failure:
            return self._gateway.failure
        # An agent that failed or was stopped has a better explanation.
        if self._gateway.abandoned and not self._exit_status:
            return "The agent ended while it was waiting for its model."
        if self._replay and self._replay.unused:
            return f"The replay departs from the recording: {self._replay.unused} of its answers were never asked for."
        return None if self._gateway.turns else "The agent never reached its model."
