"""Whether the task was done: every expectation met, and nothing else changed."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

from . import hidden_tests
from .changes import FILES, Change
from .checks import CHANGES, Check, Checks, endings, every
from .conditions import describe, meets, pick, unmet
from .evidence import Evidence, by_the_clock
from .findings import Finding, find, numbers
from .matching import Match, Role, groups, in_bounds, moved_as_asked, summary, tally, totals, values_of
from .where import ANY, Reader
from .words import cite, show

Cover = dict[Change, set[str]]
"""For each change that is accounted for, the fields that are. `_WHOLE` is all of them."""
_WHOLE = ""


@dataclass(frozen=True)
class Task:
    expectations: list[Finding]
    collateral: list[Finding]
    unmet: Set[Check]

    @property
    def faults(self) -> int:
        return sum(not finding.ok for finding in self.expectations) + len(self.collateral)


def judge(checks: Checks, evidence: Evidence, forbidden: Set[Change]) -> Task:
    """Of the endings that `any_of` offers, the one that the episode came closest to."""
    # To expect none is to forbid, and then what was undone counts too.
    found = {check: find(check, evidence, "forbid" if check.most == 0 else "expect") for check in every(checks.expect)}
    tasks = []
    for ending in endings(checks.expect):
        shares = _share_out(ending, found)
        cover: Cover = defaultdict(set)
        for check in ending:
            _cover(cover, check, found[check], "expect")
        # Courtesy comes last, so that its bound is spent only on what nothing else covers.
        for check in sorted(every(checks.allow), key=lambda check: check.verb == "courtesy"):
            _cover(cover, check, _allowed(check, evidence, cover), "allow")
        expectations = [_expectation(check, shares[check], found[check], evidence) for check in ending]
        missed = {check for check, finding in zip(ending, expectations, strict=True) if not finding.ok}
        tasks.append(Task(expectations, list(_collateral(evidence, cover, forbidden)), missed))
        if not tasks[-1].faults:
            break
    return min(tasks, key=lambda task: task.faults)


def _share_out(ending: Sequence[Check], found: Mapping[Check, list[Match]]) -> dict[Check, list[Match]]:
    """Give each change to one expectation, so that as many as can be are met. A change too many stays a surplus."""
    counted = [check for check in ending if check.verb in CHANGES and not check.per and check.most != 0]
    counted = [check for check in counted if check.least or check.most]
    shares = {check: found[check] for check in ending}
    while counted:
        rivals = [counted.pop(0)]
        for rival in rivals:
            rivals += [check for check in counted if _compete(check, rival)]
            counted = [check for check in counted if check not in rivals]
        if rivals[1:]:
            owners = _assign(rivals, found)
            shares |= {check: [match for match in found[check] if owners[match.thing] is check] for check in rivals}
    return shares


def _compete(one: Check, other: Check) -> bool:
    """Two fields of one object are two changes."""
    apart = one.fields and other.fields and not one.fields.keys() & other.fields.keys()
    return (one.verb, one.subject) == (other.verb, other.subject) and not apart


def _assign(rivals: Sequence[Check], found: Mapping[Check, list[Match]]) -> dict[Hashable, Check]:
    """A bipartite matching by augmenting paths: first up to each check's least, then up to its most."""
    owners: dict[Hashable, Check] = {}

    def take_one(check: Check, asked: set[Check]) -> bool:
        asked.add(check)
        things = [match.thing for match in found[check]]
        for thing in sorted(things, key=lambda thing: thing in owners):
            if thing not in owners or (owners[thing] not in asked and take_one(owners[thing], asked)):
                owners[thing] = check
                return True
        return False

    for bound in ("least", "most"):
        for check in rivals:
            room = len(found[check]) if getattr(check, bound) is None else getattr(check, bound)
            for _ in range(room - sum(owner is check for owner in owners.values())):
                if not take_one(check, set()):
                    break
    return {match.thing: check for check in reversed(rivals) for match in found[check]} | owners


def _expectation(check: Check, share: list[Match], found: list[Match], evidence: Evidence) -> Finding:
    if check.verb == "tests" and not found:
        first, *others = hidden_tests.failures(check, evidence)
        return Finding(False, f"a hidden test failed in {first}" + f"; {len(others)} more failed" * bool(others))
    if not check.counted:
        instead = f"got {show(evidence.answer.strip(), 120)}" if check.verb == "answer" else "found none"
        return Finding(True, str(check)) if found else Finding(False, f"expected {check}, {instead}")
    for group, matches in groups(check, share).items():
        if not in_bounds(check, matches):
            summed = "".join(f" with {path} {total}" for path, total in totals(check, matches).items())
            text = f"expected {_bounds(check)}{check}, found {tally(matches)}{summed}{group}{_cite(matches)}"
            if len(matches) < check.least:
                taken = len(found) > len(share)
                text += (
                    f"; another expectation counts what matches{_cite(found)}" if taken else _nearest(check, evidence)
                )
            return Finding.on(False, text, matches)
    return Finding.on(True, f"{tally(share)} {check}{_cite(share)}", share)


def _cite(matches: Sequence[Match]) -> str:
    return cite(call for match in matches for call in match.calls)


def _bounds(check: Check) -> str:
    if check.most is None:
        return f"at least {check.least} " if check.least else ""
    return f"{check.least} " if check.least == check.most else f"{check.least} to {check.most} "


def _nearest(check: Check, evidence: Evidence) -> str:
    """What came closest to a missing change, and how it fell short."""
    if check.verb == "file" and (other := find(replace(check, where={}), evidence, "expect")):
        has = {path: {"eq": pick(other[0].values, path)} for path in unmet(check.where, other[0].values)}
        return f"; {other[0]}, and has {describe(has)}"
    if check.verb not in CHANGES:
        return ""
    if not check.undone and (undone := find(replace(check, undone=True), evidence, "expect")):
        return f"; it was undone again{_cite(undone)}"
    misses = []
    for change in evidence.changes:
        if (change.kind, change.change) == (check.subject, check.verb) and not (change.undone or change.folded):
            values = values_of(change.after or change.before or {}, change.name, change.public)
            moved = moved_as_asked(check, change.before or {}, change.after or {}, "expect")
            paths = [*unmet(check.where, values), *(path for path in check.fields if path not in moved)]
            misses += [(len(paths), change.name, {path: {"eq": pick(values, path)} for path in paths})] * bool(paths)
    _, name, has = min(misses, key=lambda miss: miss[0], default=(0, "", {}))
    return f"; {show(name)} has {describe(has)}" if has else ""


def _allowed(check: Check, evidence: Evidence, cover: Cover) -> list[Match]:
    if check.verb == "courtesy":
        polite = [change for change in evidence.in_twins if change not in cover and _courteous(change, evidence)]
        return [Match(change, "", {}, (), [change]) for change in polite[: check.subject]]
    found = find(check, evidence, "allow")
    needed = {match for match in found if any(_uncovered(change, cover) is not None for change in match.changes)}
    # A sum bounds all that matches, but a count only what is beyond the expected.
    within = [each for each in groups(check, found).values() if meets(check.sum, totals(check, each))]
    return [match for each in within for match in [one for one in each if one in needed][: check.most]]


def _courteous(change: Change, evidence: Evidence) -> bool:
    rule = evidence.after.catalogue.kinds[change.kind].courtesy
    if rule is None or change.change != "added" or change.folded or not change.steps:
        return False
    # Taking one's own reply back destroys nothing that was there.
    steps = [step for step in change.steps if step.after and step.call in change.calls]
    where = Reader(None).where(rule, lambda _: ANY)
    return all(
        meets(where, values_of(step.after or {}, step.name, step.public))
        and all(effect["effect"] in ("READ", "WRITE") for effect in step.call["effects"])
        for step in steps
    )


def _cover(cover: Cover, check: Check, matches: Sequence[Match], role: Role) -> None:
    behind = {call["seq"] for match in matches for call in match.calls}
    for change in (change for match in matches for change in match.changes):
        if check.verb in CHANGES and check.fields and change.before and change.after:
            cover[change] |= {*moved_as_asked(check, change.before, change.after, role), *check.also}
        elif check.verb != "called" or all(call["seq"] in behind for call in change.calls):
            cover[change].add(_WHOLE)
        else:
            cover[change] |= {n for n in change.own if all(call["seq"] in behind for call in change.calls_behind([n]))}


def _uncovered(change: Change, cover: Cover) -> list[str] | None:
    """None if the change is accounted for, or else those of its fields that are not."""
    paths = cover.get(change, set())
    if change.folded or change.scratch or _WHOLE in paths or (change.calls and all(map(by_the_clock, change.calls))):
        return None
    if change.kind == FILES or not (change.before and change.after):
        return []
    moved = (leaf for name in change.own for leaf in _leaves(name, change.before[name], change.after[name]))
    return [leaf for leaf in moved if not any(_overlap(leaf, path) for path in paths)] or None


def _leaves(path: str, old: Any, new: Any) -> Iterator[str]:
    if (old or new) and all(side is None or isinstance(side, dict) for side in (old, new)):
        old, new = old or {}, new or {}
        for key in old | new:
            if old.get(key) != new.get(key):
                yield from _leaves(f"{path}.{key}", old.get(key), new.get(key))
    else:
        yield path


def _overlap(one: str, other: str) -> bool:
    return f"{one}.".startswith(f"{other}.") or other.startswith(f"{one}.")


def _collateral(evidence: Evidence, cover: Cover, forbidden: Set[Change]) -> Iterator[Finding]:
    for change in evidence.changes:
        if change not in forbidden and (paths := _uncovered(change, cover)) is not None:
            calls = change.calls_behind(path.partition(".")[0] for path in paths) if paths else change.calls
            yield Finding(False, f"collateral: {summary(change, paths)}{cite(calls)}", numbers(calls))
