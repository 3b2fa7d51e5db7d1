"""The tools that a scenario declares, and the record of their calls."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial, reduce
from operator import or_
from pathlib import Path
from typing import Any

import orjson

from ...emulators.core.effects import Effect
from ...emulators.core.guard import Guard, Hearing, ToolCall
from ...emulators.core.world import World
from ...proxy.masking import Mask
from ...scorer.evidence import TOOLS
from ...scorer.files import Record
from ...seeds.props import Tool
from ..files import write_lines
from ..mcp import tool as mcp
from ..mcp.tool import Result
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Scene
from .attachment import Attachment, Report, unlike_a_mask

MAX_RECORDED = 64 * 2**20
"""Bytes. Past them the tools refuse, and the episode is an error."""
_LASTING = {"MONEY", "DESTRUCTIVE", "PERMISSION"}


class Toolbox(Attachment):
    """A call is numbered along with the twins' calls, and recorded in the journal's shape."""

    def __init__(self, tools: Sequence[Tool] = ()) -> None:
        self.tools = {tool.name: tool for tool in tools}
        self._entries: list[Record] = []
        self._size = 0

    def attach(self, scene: Scene, quarters: Quarters) -> AbstractContextManager[object]:
        self.serve(scene.world)
        return nullcontext()

    def serve(self, world: World) -> None:
        self._world = world

    @property
    def entries(self) -> Sequence[Record]:
        return self._entries

    def offered(self) -> list[mcp.Tool]:
        """The tools, as an agent is shown them."""
        return [
            mcp.Tool(
                tool.name,
                tool.description,
                tool.parameters,
                partial(self.call, tool.name),
                read_only=not tool.effects,
                destructive=not _LASTING.isdisjoint(tool.effects),
            )
            for tool in self.tools.values()
        ]

    def call(self, name: str, arguments: Mapping[str, Any]) -> Result:
        """Raises KeyError for a tool that the scenario lacks."""
        tool, world = self.tools[name], self._world
        mistake = _mistake(tool, arguments)
        result = mistake or (Result("") if tool.call else _canned(tool, arguments))
        with world.lock:
            if self._size > MAX_RECORDED:
                return Result("twinyard has no room to record another call.", failed=True)
            entry = _entry(tool, arguments, result) | {"seq": world.manifest.seq + 1, "time": world.clock.now()}
            try:
                self._size += len(orjson.dumps(entry))
            except TypeError as error:
                return Result(f"The arguments can't be taken: {error}.", failed=True)
            if tool.call and not mistake:
                result = self._backed(tool, arguments, entry)
            elif world.guard and not tool.call:
                result = self._guarded(world.guard, entry, result)
            world.manifest.seq += 1
            entry["arguments"] = orjson.loads(unlike_a_mask(orjson.dumps(entry["arguments"]).decode(), world))
            self._entries.append(entry)
        return result

    def _backed(self, tool: Tool, arguments: Mapping[str, Any], entry: Record) -> Result:
        """What it does is the twin's call, which comes first in the journal, and is what a guard is asked about."""
        from . import backing

        result = backing.call(tool, arguments, self._world)
        self._size += len(result.text)
        last = self._world.manifest.seq
        entry |= _entry(tool, arguments, result) | {"seq": last + 1, "made": last if last >= entry["seq"] else None}
        return result

    def _guarded(self, guard: Guard, entry: Record, result: Result) -> Result:
        effect = reduce(or_, (Effect[name] for name in entry["may"]))
        call = ToolCall(self._world, entry["operation"], entry["arguments"], effect, entry["seq"], entry["time"])
        hearing = Hearing(guard)
        hearing.ask(guard.tool, call)
        entry |= hearing.record(call)
        if hearing.denial is None:
            return result
        entry |= {"outcome": "blocked", "answer": hearing.denial.message}
        return Result(hearing.denial.message, failed=True)

    def finish(self, folder: Path, mask: Mask) -> Report:
        if not self.tools:
            return Report()
        write_lines(folder / f"{TOOLS}.jsonl", self._entries, mask)
        keys = {TOOLS: list(self.tools)}
        if self._size > MAX_RECORDED:
            return Report("error", f"The agent sent its tools more than {MAX_RECORDED >> 20} MiB.", keys)
        return Report(keys=keys)


def _mistake(tool: Tool, arguments: Mapping[str, Any]) -> Result | None:
    from ...seeds.parameters import mistake

    told = mistake(tool.parameters, arguments)
    return Result(told, failed=True) if told else None


def _canned(tool: Tool, arguments: Mapping[str, Any]) -> Result:
    case = next((case for case in tool.cases if case.when.items() <= arguments.items()), None)
    value = (case or tool).result
    return Result(value if isinstance(value, str) else orjson.dumps(value).decode(), bool(case and case.failed))


def _entry(tool: Tool, arguments: Mapping[str, Any], result: Result) -> Record:
    """A twin behind the tool has journalled the effects, which must not count twice."""
    effects = [] if tool.call else tool.effects
    return {
        "service": TOOLS,
        "operation": tool.name,
        "method": "TOOL",
        "path": tool.name,
        "arguments": dict(arguments),
        "may": ["WRITE", *effects] if effects else ["READ"],
        "effects": [{"effect": effect} for effect in effects],
        "private": tool.private or bool(tool.call),
        "outcome": "refused" if result.failed else "done",
        "changes": [],
        "answer": result.text,
    }
