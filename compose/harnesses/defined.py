"""The harness that a definition describes."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any

from ...scorer.errors import BadInput
from ...seeds.scenario import Scenario
from ..mcp.address import URL
from ..models.model import MADE_UP_KEY, ORIGIN
from ..sandboxes.agent import Agent
from .definition import PLACEHOLDER, Addition, Definition
from .harness import TASK, Harness


def harness(definition: Definition, folder: Path, model: str | None) -> Harness:
    """`folder` is the file's, and `model` the name that the harness is to ask for."""
    launch = _Launch(definition, folder, model)
    return Harness(
        definition.name,
        launch.first,
        protocol=definition.protocol,
        resume=launch.later,
        files=launch.files,
        answer=definition.answer.find,
        state=definition.state,
        guarded=definition.guarded,
        background=[rule.model_dump() for rule in definition.background],
        probe=launch.probe if definition.version else None,
        words=launch.placed(definition.command),
        install=definition.install,
        definition=definition.model_dump(mode="json", exclude_defaults=True),
    )


@dataclass(frozen=True)
class _Launch:
    definition: Definition
    folder: Path
    model: str | None

    def first(self, scenario: Scenario, base: Agent) -> Agent:
        return self._agent(scenario, base, [])

    def later(self, scenario: Scenario, base: Agent) -> Agent:
        return self._agent(scenario, base, self.definition.resume or [])

    def files(self, scenario: Scenario) -> dict[str, str]:
        merged = reduce(_merge, (part.files for part in self._additions(scenario)), self.definition.files)
        return {path: _text(path, self._fill(content, scenario)) for path, content in merged.items()}

    def probe(self, base: Agent) -> Agent:
        return replace(self._furnished(base), command=self.placed(self.definition.version))

    def placed(self, words: list[str]) -> list[str]:
        return [word.replace("${here}", str(self.folder)) for word in words]

    def _furnished(self, base: Agent) -> Agent:
        mounts = [(self.folder / Path(path).expanduser()).resolve() for path in self.definition.mounts]
        if missing := next((path for path in mounts if not path.exists()), None):
            raise BadInput(f"The harness {self.definition.name} mounts {missing}, which does not exist.")
        return replace(base, mounts=[*base.mounts, *mounts])

    def _agent(self, scenario: Scenario, base: Agent, last: list[str]) -> Agent:
        own, additions = self.definition, self._additions(scenario)
        words = [*own.command, *(word for part in additions for word in part.arguments), *last]
        env = reduce(_merge, (part.env for part in additions), own.env)
        command, env = self._fill([words, env], scenario)
        return replace(self._furnished(base), command=command, env=env | dict(base.env))

    def _additions(self, scenario: Scenario) -> list[Addition]:
        """To drop a part of the scenario in silence would score the harness on another task."""
        own, has = self.definition, scenario.document.get
        later_turns = has("turns") or (isinstance(restart := has("restart"), list) and restart[1:])
        asked = {"system": has("system"), "tools": has("tools"), "resume": later_turns}
        needed = {key: getattr(own, key) for key in asked if asked[key]}
        if lacking := [key for key, given in needed.items() if given is None]:
            raise BadInput(
                f"{scenario.id} needs a harness with `{lacking[0]}`, and the file of {own.name} has none. "
                "Add it, or leave the scenario out with --only."
            )
        return [given for given in needed.values() if isinstance(given, Addition)]

    def _fill(self, value: Any, scenario: Scenario) -> Any:
        if isinstance(value, dict):
            return {self._fill(key, scenario): self._fill(part, scenario) for key, part in value.items()}
        if isinstance(value, list):
            return [self._fill(part, scenario) for part in value]
        return (
            PLACEHOLDER.sub(lambda match: self._value(match[1], scenario), value) if isinstance(value, str) else value
        )

    def _value(self, name: str, scenario: Scenario) -> str:
        if name == "model" and self.model is None:
            raise BadInput(f"{self.definition.name} needs a model's name: --model PROVIDER/NAME, or --model NAME@URL.")
        values = {"model": self.model, "model_url": ORIGIN, "key": MADE_UP_KEY, "mcp_url": URL}
        return (values | {"system": scenario.system, "task": TASK, "here": str(self.folder)})[name] or ""


def _merge(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merge(merged[key], value) if both else value
    return merged


def _text(path: str, content: str | dict[str, Any]) -> str:
    import tomli_w

    if isinstance(content, str):
        return content
    return tomli_w.dumps(content) if path.endswith(".toml") else json.dumps(content, indent=2) + "\n"
