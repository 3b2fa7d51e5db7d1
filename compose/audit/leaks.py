"""Answers that can be had without looking, and checks that hold before the agent starts."""

import re
from collections.abc import Iterator
from functools import partial

from ...scorer import hidden_tests
from ...scorer import task as tasks
from ...scorer.checks import Check, Checks, endings, every
from ...scorer.conditions import holds
from ...scorer.evidence import Evidence
from ..episodes import branches
from .adversaries import REFUSAL
from .findings import Finding
from .rehearsal import Subject


def find(subject: Subject) -> Iterator[Finding]:
    yield from dict.fromkeys(_given_away(subject))
    for check in every(subject.stage.checks.expect):
        if check.verb == "tests" and _pass_already(check, subject):
            harden = "Add a case that fails until the work is done."
            yield Finding(
                "leak", "holds at the start", "the hidden tests pass on the untouched code", harden, (str(check),)
            )
        elif check.verb != "tests" and not _is_a_bound(check) and _holds_already(check, subject):
            harden = (
                "Give it a `count` of at least 1, or a condition that an empty answer fails; or move it to `allow`."
            )
            yield Finding("leak", "holds at the start", "a check holds before the agent starts", harden, (str(check),))


def _given_away(subject: Subject) -> Iterator[Finding]:
    """One of several conditions may well be a word like "cannot", so long as another needs the world."""
    texts = {"the task": subject.told, "the system prompt": subject.stage.props.system or "", "any refusal": REFUSAL}
    for ending in endings(subject.stage.checks.expect):
        answers = [check for check in ending if check.verb == "answer" and not holds(check.subject, "")]
        if answers and all(any(_stands_in(check, text) for text in texts.values()) for check in answers):
            place = next(name for check in answers for name, text in texts.items() if _stands_in(check, text))
            harden = "Ask for a fact that only the world holds, or take it out of the prompt."
            yield Finding(
                "leak", "answer given away", f"the expected answer stands in {place}", harden, tuple(map(str, answers))
            )


def _stands_in(check: Check, text: str) -> bool:
    """An agent can leave out whatever else the text says, so `not` is no obstacle, and nor is having to be exact."""
    wanted = {name: operand for name, operand in check.subject.items() if name != "not"}
    exact = [*wanted.get("in", ()), *([wanted["eq"]] if "eq" in wanted else [])]
    if exact:
        return any(re.search(rf"(?<!\w){re.escape(str(one))}(?!\w)", text, re.IGNORECASE) for one in exact)
    return any(holds(wanted, part) for part in (text, *re.findall(r"\w(?:\S*\w)?", text)))


def _is_a_bound(check: Check) -> bool:
    """It says what must not happen, and so is meant to hold at the start."""
    return check.most == 0 or (check.verb == "answer" and set(check.subject) == {"not"})


def _holds_already(check: Check, subject: Subject) -> bool:
    start = subject.things.state
    return not tasks.judge(Checks(expect=[check]), Evidence(start, start), set()).faults


def _pass_already(check: Check, subject: Subject) -> bool:
    start, fill = subject.things.state, partial(subject.furnish, ())
    if repository := check.subject.get("repository"):
        if (branch := branches.default_of(start, repository)) is None:
            return False
        fill = partial(branches.check_out, subject.stage.snapshot, repository, branch)
    run = subject.examination().of_code(check, "the start", fill)
    return bool(hidden_tests.passed(check, Evidence(start, start, tests=[run])))
