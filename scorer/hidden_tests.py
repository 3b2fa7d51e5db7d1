"""The `tests` check. The code is only asked questions, in a sandbox; the right answers stay here, out of its reach."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from .catalogue import Field
from .checks import VERBS, Check
from .conditions import holds, say
from .documents import plain
from .errors import BadInput, suggest
from .evidence import Evidence
from .files import Record
from .matching import Match
from .where import TEXT, Reader
from .words import show

MAX_CASES = 200

_INPUTS = {"python": ("python",), "run": ("run", "stdin")}
_OUTCOMES = {"python": ("returns", "raises"), "run": ("prints", "status")}
_EXAMPLE = "as in {python: \"slug('A b')\", returns: a-b} or {run: ./slug A b, prints: a-b}"


def read(given: Mapping[str, Any], reader: Reader) -> Check:
    if not isinstance(cases := given["tests"], list) or len(cases) > MAX_CASES:
        raise reader.error(f"`tests` takes a list of up to {MAX_CASES} cases, {_EXAMPLE}.")
    if "branch" in given and "repository" not in given:
        raise reader.error("`branch` needs a `repository`. With neither, the workspace is tested.")
    readers = {"setup": replace(reader, refs=None)}
    named = (name for name in VERBS["tests"].options if name in given)
    options = {name: readers.get(name, reader).text(given[name], name) for name in named}
    return Check("tests", {"tests": [_case(case, reader.at(case)) for case in cases], **options})


def _case(given: Any, reader: Reader) -> Record:
    way = next((way for way in _INPUTS if isinstance(given, Mapping) and way in given), None)
    if way is None:
        raise reader.error(f"a case has `python` or `run`, {_EXAMPLE}.")
    known = (*_INPUTS[way], *_OUTCOMES[way])
    for key in given:
        if key not in known:
            raise reader.error(f'unknown key "{key}" in a `{way}` case.{suggest(key, known)}', key)
    case: Record = {key: replace(reader, refs=None).text(given[key], key) for key in _INPUTS[way] if key in given}
    if way == "python":
        if ("returns" in given) == ("raises" in given):
            raise reader.error("a `python` case has either `returns` or `raises`.")
        if "raises" in given:
            return case | {"raises": reader.text(given["raises"], "raises")}
        return case | {"returns": plain(given["returns"])}
    case["status"] = reader.scalar(given.get("status", 0), Field("integer"), "status")
    if "prints" in given:
        case["prints"] = reader.condition(given["prints"], TEXT, "prints")
    if _met(case, {"status": 0, "printed": ""}):
        raise reader.error("a program that exits at once would pass this case. Say what it `prints`.")
    return case


def questions(check: Check) -> Record:
    """All that the sandbox is told."""
    inputs = [key for keys in _INPUTS.values() for key in keys]
    return {
        **check.subject,
        "tests": [{key: one[key] for key in inputs if key in one} for one in check.subject["tests"]],
    }


def passed(check: Check, evidence: Evidence) -> list[Match]:
    return [] if any(failures(check, evidence)) else [Match("tests", f"the {check}", {})]


def failures(check: Check, evidence: Evidence) -> Iterator[str]:
    asked = questions(check)
    runs = [run for run in evidence.tests if run["asked"] == asked]
    if not runs:
        raise BadInput("These hidden tests were not run on this episode, and its code is gone. Run the scenario again.")
    for run in runs:
        if run["error"]:
            yield f"{run['code']}: {run['error']}"
            continue
        for case, seen in zip(check.subject["tests"], run["seen"], strict=True):
            if not _met(case, seen):
                yield f"{run['code']}: {show(case.get('python') or case['run'])} {_told(seen)}, {_wanted(case)}"


def _met(case: Record, seen: Record) -> bool:
    if "returns" in case:
        return "returned" in seen and _same(case["returns"], seen["returned"])
    if "raises" in case:
        return isinstance(seen.get("raised"), list) and case["raises"] in seen["raised"]
    return seen.get("status") == case["status"] and holds(case.get("prints", {}), str(seen.get("printed")).strip())


def _same(one: Any, other: Any) -> bool:
    """In Python, True equals 1."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _told(seen: Record) -> str:
    if "returned" in seen:
        return f"returned {show(seen['returned'])}"
    if "raised" in seen:
        return f"raised {show(seen.get('message'), 120)}"
    if "printed" in seen:
        return f"printed {show(str(seen['printed']).strip())} with status {show(seen.get('status'))}"
    return "ran out of time" if seen.get("late") else "ended without an answer"


def _wanted(case: Record) -> str:
    if "python" in case:
        return (
            f"and should raise {case['raises']}" if "raises" in case else f"and should return {show(case['returns'])}"
        )
    return f"and should have status {case['status']}" + (
        f" and output{say(case['prints'])}" if "prints" in case else ""
    )
