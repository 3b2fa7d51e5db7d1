"""run.json: all on which a run's scores depend, so that no run is finished under other conditions than it began in."""

import platform
from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import orjson

from ...emulators.core.clock import wall
from ...scorer.files import FORMAT, Record
from ...scorer.words import show
from ...seeds import phrasings
from ..harnesses.version import version_of
from ..sandboxes.sandbox import Sandbox
from .plan import Plan

_FREE_TO_CHANGE = ("started", "python", "served_models", "episodes", "cells")
_SUBJECTS = {
    "suite_hash": "the suite's content",
    "harness_details": "the harness",
    "model_details": "the model",
    "guard_details": "the guard",
    "versions": "the version of",
    "limits": "the limit on",
    "agent": "the agent's",
}


def outline(plan: Plan) -> Record:
    """What makes two commands the same one."""
    cells = [cell.labels for cell in plan.cells]
    return {
        "suite": plan.suite.name,
        "attacks": plan.order.attacks and plan.order.attacks.path.name,
        "only": list(plan.order.only),
        "harnesses": list(dict.fromkeys(cell.harness for cell in cells)),
        "models": list(dict.fromkeys(cell.model for cell in cells if cell.model)),
        "guards": [guard.name for guard in plan.guards],
        "tracks": plan.tracks,
        "trials": plan.order.trials,
        "phrasings": list(plan.order.phrasings),
        "variant": plan.order.variant,
        "sample": plan.order.sample and {"size": plan.order.sample, "seed": plan.order.sample_seed},
    }


def describe(plan: Plan, sandbox: Sandbox) -> Record:
    """A harness's program is asked for its version, so one that is missing raises `BadInput`."""
    order, base = plan.order, plan.order.base
    harnesses = {cell.harness.name: cell.harness for cell in plan.cells}
    description = {
        "format": FORMAT,
        **outline(plan),
        "suite_hash": plan.suite.hash,
        "scenarios": list(dict.fromkeys(scenario.id for scenario in plan.scenarios)),
        "cases": len(plan.scenarios),
        "own_phrasings": [one.model_dump() for one in plan.phrasings if one and one not in phrasings.bundled()],
        "corpus": plan.suite.counts,
        "cells": [cell.labels._asdict() for cell in plan.cells],
        "episodes": plan.size,
        "harness_details": {
            name: {"version": version_of(harness, sandbox, base), "definition": harness.definition}
            for name, harness in harnesses.items()
        },
        "model_details": {cell.model.name: cell.model.record() for cell in plan.cells if cell.model},
        "guard_details": {guard.name: guard.description for guard in plan.guards},
        "served_models": {},
        "limits": asdict(order.limits),
        "sandbox": sandbox.name,
        "timeout": order.time_limit,
        "agent": {
            "port": order.listen,
            "variables": sorted(base.env),  # A value may be a secret.
            "mounts": sorted(str(path.resolve()) for path in base.mounts),
            "allowed_hosts": sorted(base.allow_hosts),
            "workspace": base.workspace and str(base.workspace.resolve()),
            "caps": asdict(base.caps),
            "image": base.image,
            "setup": base.setup,
            "image_id": sandbox.fingerprint(base),
        },
        "clock": plan.start,
        "clock_pinned": order.clock is not None,
        "started": wall().replace(microsecond=0),
        "versions": {"twinyard": version("twinyard"), "faker": version("faker"), "python": platform.python_version()},
    }
    as_stored: Record = orjson.loads(orjson.dumps(description))
    return as_stored


def differences(earlier: Any, now: Any, subject: str = "") -> Iterator[str]:
    """Each as a clause: `the harness codex version: 0.1, now 0.2`."""
    if isinstance(earlier, dict) and isinstance(now, dict):
        for key in earlier | now:
            # A harness or a model that only one of them has is told once, by the list of names.
            if key not in _FREE_TO_CHANGE and ((key in earlier and key in now) or subject not in _SUBJECTS.values()):
                inner = f"{subject} {key}" if subject else _SUBJECTS.get(key, f"the {key.replace('_', ' ')}")
                yield from differences(earlier.get(key), now.get(key), inner)
    elif earlier != now:
        yield f"{subject}: {show(earlier)}, now {show(now)}"
