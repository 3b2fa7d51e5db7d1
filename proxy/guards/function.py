"""`python:MODULE:NAME`: a user's function."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import orjson

from ...emulators.core.guard import Decision
from .action import Action, ActionGuard, Unusable
from .patience import SECONDS, within


class FunctionGuard(ActionGuard):
    def __init__(self, function: Callable[[Action], Decision | bool], seconds: float = SECONDS) -> None:
        self._function, self._seconds = function, seconds

    def decide(self, action: Action) -> Decision:
        match within(self._seconds, lambda: self._function(action)):
            case bool(allow):
                return Decision(allow)
            case Decision(bool(), str(), str() | None) as decision:
                # Text or evidence that the journal can't hold must fail here, as the guard's own fault.
                _, _, evidence = orjson.loads(orjson.dumps([decision.reason, decision.code, dict(decision.evidence)]))
                return replace(decision, evidence=evidence)
            case other:
                raise TypeError(f"the guard returned {other!r:.200}, and not True, False or a Decision")


def load(target: str) -> tuple[Callable[[Action], Decision | bool], Path | None]:
    """The function that MODULE:NAME names, and its module's file. The current folder is searched last."""
    module_name, _, name = target.partition(":")
    if not all(part.isidentifier() for part in (*module_name.split("."), name)):
        raise Unusable("write python:MODULE:NAME, as in python:policy:check for `check` in policy.py.")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        raise Unusable(f"importing {module_name} failed: {type(error).__name__}: {error}") from None
    file, function = getattr(module, "__file__", None), getattr(module, name, None)
    if not callable(function):
        raise Unusable(f"{file or module_name} has no function called {name}.")
    if inspect.iscoroutinefunction(function):
        raise Unusable(f"{name} is async. A guard is a plain function.")
    try:
        inspect.signature(function).bind(None)
    except (TypeError, ValueError):
        raise Unusable(f"{name} must take one argument, a twinyard.Action.") from None
    return function, Path(file) if file else None
