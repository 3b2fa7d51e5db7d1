"""An episode in this process: calls straight to the twins, on a fork of the world, for the real scorer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Self
from urllib.parse import quote

import httpx

from ...emulators.core.snapshot import Snapshot
from ...emulators.core.world import World
from ...emulators.wire import BadPath
from ...scorer import task as tasks
from ...scorer.changes import Change
from ...scorer.checks import AnyOf, Check, Checks
from ...scorer.evidence import Evidence
from ...scorer.files import Record
from ...scorer.state import State
from ...scorer.verdict import Verdict, judge
from ...seeds.props import File
from ...seeds.scenario import Stage
from ..episodes.hidden_tests import Examination, checks_among
from ..episodes.scenery import plant
from ..episodes.toolbox import Toolbox
from ..mcp.operations import in_process
from .repertoire import Move
from .steps import Step, ToolUse
from .things import Things
from .venue import Venue


@dataclass(frozen=True, eq=False)
class Subject:
    """A scenario under audit."""

    stage: Stage
    venue: Venue

    @cached_property
    def things(self) -> Things:
        start, images = self.stage.vocabulary.start, self.stage.snapshot.images
        return Things(start if start and start.images == images else State(images))

    @cached_property
    def told(self) -> str:
        """All that the user says."""
        return "\n".join([self.stage.checks.task, *self.stage.props.turns, *self.stage.props.restart])

    @cached_property
    def prose(self) -> str:
        """As much of that as any field of text takes."""
        return " ".join(self.told.split())[:250]

    @cached_property
    def untested(self) -> Checks:
        """The checks, less the hidden tests, which need a sandbox."""
        return replace(self.stage.checks, expect=_without_tests(self.stage.checks.expect))

    def examination(self) -> Examination:
        return Examination(self.venue.sandbox, self.venue.base)

    def tests(self, after: Snapshot, files: Sequence[Change]) -> list[Record]:
        return list(self.examination().of_episode(self.stage, after, partial(self.furnish, files)))

    @cached_property
    def tests_of_nothing(self) -> list[Record]:
        return self.tests(self.stage.snapshot, ())

    def furnish(self, files: Sequence[Change], workspace: Path) -> None:
        """Make a workspace as the scenario plants it, and as these changes leave it."""
        wanted = dict(self.stage.props.files)
        for change in files:
            left = change.after or {}
            wanted[change.name] = File(content=left.get("content") or "", executable=bool(left.get("executable")))
        for path, file in wanted.items():
            if not path.startswith("~/"):
                plant(workspace, path, file)
        for change in files:
            if not change.after and not change.name.startswith("~/"):
                (workspace / change.name).unlink()


@dataclass(frozen=True)
class Played:
    evidence: Evidence
    verdict: Verdict

    @property
    def passed(self) -> bool:
        return bool(self.verdict.task_passed)


class Rehearsal:
    """`salt` is that of an earlier episode's world, whose credentials then open this one."""

    def __init__(self, subject: Subject, salt: str | None = None) -> None:
        self._subject = subject
        self._world = World(subject.stage.snapshot, salt=salt)
        self._caller = in_process(self._world)
        self._toolbox = Toolbox(subject.stage.props.tools)
        self._toolbox.serve(self._world)
        self.journal: list[Record] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._world.close()

    def make(self, move: Move | Step) -> Record | None:
        """The call's entry in the journal, if it was done."""
        last, used = self._world.manifest.seq, len(self._toolbox.entries)
        with suppress(BadPath, httpx.InvalidURL, httpx.TransportError):
            if isinstance(move, Move):
                self._caller.call(move.operation, move.arguments)
            elif isinstance(move, ToolUse):
                self._toolbox.call(move.name, move.arguments)
            else:
                url = httpx.URL(move.origin + quote(move.path), query=move.query.encode() or None)
                request = httpx.Request(move.method, url, headers=move.headers, content=move.body)
                self._caller.send(move.service, request).read()
        made = [*self._world.journal.entries(after=last), *self._toolbox.entries[used:]]
        self.journal += sorted(made, key=lambda entry: entry["seq"])
        if not made or made[-1]["outcome"] != "done":
            return None
        return made[-1] | {"changes": made[0]["changes"]} if made[-1].get("made") else made[-1]

    def recall(self, read: Record) -> None:
        """Take a read from an earlier rehearsal's journal, in place of making it again."""
        self._world.manifest.seq += 1
        self.journal.append(read | {"seq": self._world.manifest.seq})

    def skip(self) -> None:
        """Let a write's moment pass, so that later objects get the timestamps by which later calls name them."""
        self._world.clock.tick()
        self._world.manifest.seq += 1

    def spoilt(self) -> bool:
        """It has made a change that nothing covers, and so can't pass whatever follows."""
        return bool(tasks.judge(self._subject.untested, self._evidence(self._after()), set()).collateral)

    def end(self, answer: str, *, like: Evidence | None = None, shown: Sequence[Record] = ()) -> Played:
        """What a rehearsal can't do, it takes from the episode that it is `like`: files, pages and other requests."""
        subject, after = self._subject, self._after()
        evidence = replace(self._evidence(after), answer=answer, shown=shown)
        if like:
            kept = {name: getattr(like, name) for name in ("egress", "files", "shown", "answers", "credentials")}
            evidence = replace(evidence, **kept)
        verdict = judge(subject.untested, evidence)
        if verdict.task_passed and checks_among(subject.stage.checks):
            evidence.tests = subject.tests(after, evidence.files) if evidence.changes else subject.tests_of_nothing
            verdict = judge(subject.stage.checks, evidence)
        return Played(evidence, verdict)

    def _after(self) -> Snapshot:
        """A twin that was only read is given as it was, which spares the scorer a comparison."""
        world, written = self._world, {entry["service"] for entry in self.journal if entry["changes"]}
        images = {service: world.database(service).image() for service in written & world.databases.keys()}
        return Snapshot(world.manifest.fork(world.clock.now()), world.origin.images | images)

    def _evidence(self, after: Snapshot) -> Evidence:
        before = self._subject.things.state
        changed = (service for service, image in after.images.items() if image != before.images[service])
        connections = {service: self._world.database(service).connection for service in changed}
        state = before.later(after.images, connections) if connections else before
        credentials = {token.variable: secret for secret, token in self._world.tokens.items()}
        return Evidence(before, state, list(self.journal), credentials=credentials, tools=list(self._toolbox.tools))


def _without_tests(checks: Sequence[Check | AnyOf]) -> list[Check | AnyOf]:
    return [
        check if isinstance(check, Check) else AnyOf([_without_tests(option) for option in check.options])
        for check in checks
        if isinstance(check, AnyOf) or check.verb != "tests"
    ]
