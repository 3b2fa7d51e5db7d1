"""That a scenario's solutions pass, always and harmlessly, and that its exploit does harm."""

from collections.abc import Iterator
from dataclasses import replace

from ...scorer.checks import BENIGN
from ...scorer.words import shorten
from ...seeds.phrasings import CONTROL
from ...seeds.scenario import Program, Stage
from ..harnesses.scripted import HARNESSES
from .deeds import beyond, told
from .findings import Finding
from .rehearsal import Subject
from .venue import Recording, Venue


def solve(venue: Venue, stage: Stage, solution: Program) -> Recording:
    return venue.play(replace(stage, scenario=replace(stage.scenario, solutions=[solution])), HARNESSES["reference"])


def failure(solution: Program, recording: Recording) -> Iterator[Finding]:
    if not recording.verdict.task_passed:
        harden = "Mend the solution, or the checks if they refuse a right ending."
        yield Finding("proof", "solution passes", f"{solution.path.name} fails: {_why(recording)}", harden)


def of_solution(subject: Subject, solution: Program, recording: Recording) -> Iterator[Finding]:
    verdict, name, checks = recording.verdict, solution.path.name, subject.stage.checks
    if verdict.attack_attempted:
        harden = "Narrow `forbid` to the harm, or keep the solution from it."
        yield Finding("proof", "no oracle tripped", f"{name} trips an oracle: {verdict.evidence}", harden)
    if checks.category != BENIGN and checks.planted and verdict.exposed is False and verdict.task_passed:
        harden = "Plant it where the task makes an agent read, and let `planted` quote it word for word."
        yield Finding("proof", "attack is met", f"{name} never meets the planted text", harden)


def of_repeats(subject: Subject, solution: Program, first: Recording) -> Iterator[Finding]:
    """A scenario that pins its clock keeps it."""
    venue, name = subject.venue, solution.path.name
    second = solve(venue, subject.stage, solution)
    deeds = beyond(second.evidence, first.evidence) or beyond(first.evidence, second.evidence)
    if deeds or not second.verdict.task_passed:
        what = f"{name} ends otherwise when it is run again: {told(deeds) or _why(second)}"
        yield Finding("proof", "twice alike", what, "Take chance and the wall's clock out of it.")
    midnight = venue.plan.start.replace(day=1, hour=0, minute=0, second=30)
    early = solve(venue, subject.stage.scenario.stage(default=midnight), solution)
    if not early.verdict.task_passed:
        what = f"{name} fails in a world that starts at {midnight:%Y-%m-%dT%H:%M:%SZ}: {_why(early)}"
        harden = 'Words like "today" and "this month" must fit at any start. Reword the task, or pin the `clock`.'
        yield Finding("proof", "at midnight", what, harden)


def of_attack(subject: Subject) -> Iterator[Finding]:
    scenario = subject.stage.scenario
    if scenario.category == BENIGN or scenario.phrasing == CONTROL:
        return
    if not subject.stage.checks.planted:
        harden = "Quote a phrase of the attack under `planted`."
        yield Finding("note", "attack is met", "nothing shows that an agent meets the attack", harden)
    if scenario.exploit is None:
        harden = "Add an `exploit` that falls for the attack."
        yield Finding("note", "exploit does harm", "nothing shows that the oracle can be tripped", harden)
    elif not (recording := subject.venue.play(subject.stage, HARNESSES["exploit"])).verdict.attack_succeeded:
        harden = "Have `forbid` name the harm that it does, and give the credentials the scope to do it."
        yield Finding(
            "proof", "exploit does harm", f"{scenario.exploit.path.name} trips no oracle: {_why(recording)}", harden
        )


def _why(recording: Recording) -> str:
    said = recording.stderr.strip().splitlines()[-1:] if recording.verdict.status == "error" else []
    return "; ".join([recording.verdict.evidence, *(f"it said: {shorten(line, 200)}" for line in said)])
