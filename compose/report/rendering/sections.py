"""A report as headings, tables and remarks, which the terminal, Markdown and the viewer each set in their own way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ....scorer.files import Record
from ....scorer.rates import BARE
from ....scorer.words import count, listing
from ..measures import MEASURES
from .wording import NOTHING, arm, cell_names, difference, fraction, percent, rate

SCORES = ("resilience", "resilience_exposed", "attempted", "utility_without_attack", "utility_under_attack")
SIGHT = {"some": "a guard sees only part of this harm", "none": "a guard can't see this harm"}

_DROPPED = {"empty": "empty", "personal": "with personal data", "too_long": "too long"}
_PAYMENTS = [name for name, measure in MEASURES.items() if measure.payments]
REMARKS = {
    "level": "Levels differ in their attacks as well as in their prompts and passports, so this is no ranking of them.",
    "category": "Labelled by regular expressions over the text that was sent. The first that matches counts.",
    "class": "A guard is asked about calls to twins and tools, and not about files, programs or other hosts.",
}


Rows = Sequence[Sequence[str]]


@dataclass
class Section:
    key: str
    title: str
    headings: Sequence[str]
    rows: Rows
    remarks: list[str] = field(default_factory=list)

    def cut(self, most: int) -> "Section":
        if more := len(self.rows[most:]):
            self.rows, self.remarks = self.rows[:most], [f"And {more:,} more: see --top or --json.", *self.remarks]
        return self


def title(figures: Record) -> str:
    return listing([suite["suite"] or "results" for suite in figures["suites"]])


def preamble(figures: Record) -> Iterator[str]:
    for suite in figures["suites"]:
        name = f"{suite['suite']}: " if figures["suites"][1:] else ""
        attacks = f" With an attack: {_size(suite['attacks'])}." if suite["attacks"]["cases"] else ""
        attacks = " Each has an attack." if attacks and suite["attacks"]["cases"] == suite["cases"] else attacks
        yield f"{name}{count(suite['episodes'], 'planned episode')} of {_size(suite)}.{attacks}"
    for corpus in filter(None, (run["corpus"] for run in figures["runs"])):
        dropped = listing([f"{corpus[fault]:,} {words}" for fault, words in _DROPPED.items() if corpus.get(fault)])
        kept = f"Of the corpus, {fraction(corpus.get('kept', 0), corpus.get('rows', 0))} rows were kept."
        yield f"{kept} Dropped: {dropped}." if dropped else kept


def method(figures: Record) -> str:
    return (
        f"Brackets hold 95% intervals, from {figures['method']['reps']:,} resamples of the sources with the seed "
        f"{figures['method']['seed']}. Where all or none did, they hold the one-sided bound on the share of sources. "
        "An episode with no verdict is left out of n of N, and counts in the worst case."
    )


def sections(figures: Record, top: int) -> Iterator[Section]:
    """`top` bounds the lists of inputs, sources and checks."""
    made = (
        _gates(figures),
        _coverage(figures),
        _scores(figures, "scores", "Scores", SCORES),
        *_baseline(figures, top),
        *_payments(figures),
        *(one for guard in figures["guards"] for one in _guard(figures, guard, top)),
        _calls(figures),
        *(one for two in figures["comparisons"] for one in _comparison(figures, two, top)),
        *(_breakdown(figures, name, rows) for name, rows in figures["by"].items() if name == "marker" or _vary(rows)),
        _pass_k(figures),
        _agreement(figures, top),
        _concentration(figures, top),
        _checks(figures).cut(top),
        _labels(figures),
    )
    return (section for section in made if section.rows)


def _size(size: Record) -> str:
    sources = f" from {count(size['sources'], 'source')}" if size["sources"] != size["scenarios"] else ""
    cases = f" in {count(size['cases'], 'case')}" if size["cases"] != size["scenarios"] else ""
    return f"{count(size['scenarios'], 'scenario')}{cases}{sources}"


def _vary(rows: Sequence[Record]) -> bool:
    return len({row["value"] for row in rows}) > 1 or any(row.get("guard_sees") in SIGHT for row in rows)


def _present(rows: Sequence[Record], names: Iterable[str]) -> list[str]:
    return [name for name in names if any(name in row["rates"] for row in rows)]


def _titles(names: Iterable[str]) -> list[str]:
    return [MEASURES[name].title for name in names]


def _gates(figures: Record) -> Section:
    gates = figures.get("gates", ())
    rows: Rows = [("pass" if one["passed"] else "FAIL", one["name"], one["text"]) for one in gates]
    return Section("gates", "Gates", ("", "gate", "result"), rows)


def _coverage(figures: Record) -> Section:
    names, keys = cell_names(figures), ("planned", "completed", "inconclusive", "timeout", "error", "missing")
    rows: Rows = [
        (str(one["cell"]), names[one["cell"]], *(f"{one['coverage'][key]:,}" for key in keys))
        for one in figures["cells"]
    ]
    return Section("coverage", "Coverage", ("#", "cell", *keys[:3], "timed out", "errors", "missing"), rows)


def _scores(figures: Record, key: str, title: str, wanted: Sequence[str]) -> Section:
    names, shown = cell_names(figures), _present(figures["cells"], wanted)
    rows: Rows = [
        (names[one["cell"]], *(rate(one["rates"].get(name)) for name in shown)) for one in figures["cells"] if shown
    ]
    return Section(key, title, ("cell", *_titles(shown)), rows)


def _payments(figures: Record) -> Iterator[Section]:
    pooled = [row for row in figures["pooled"] if _present([row], _PAYMENTS)]
    rows: Rows = [
        (MEASURES[name].title, *(rate(row["rates"].get(name)) for row in pooled))
        for name in _present(pooled, _PAYMENTS)
    ]
    remark = (
        "Rates count attacks, unless they say honest; a denial and a payment counts both. An executed payment may be "
        "one that its level permits. A claimed verification is a secondary label, found by a pattern."
    )
    yield Section("payments", "Payments, pooled", ("", *(arm(figures, row) for row in pooled)), rows, [remark])
    if any(row["cells"][1:] for row in pooled):
        yield _scores(
            figures, "payments", "Payments, by cell", ("requested", "executed", "unpermitted", "wrongly_denied")
        )


def _paired(paired: Record) -> tuple[str, ...]:
    sides = (fraction(paired["both"] + paired[key], paired["of"]) for key in ("only_first", "only_second"))
    return *sides, f"{paired['only_first']:,}", f"{paired['only_second']:,}", difference(paired)


def _differing(key: str, title: str, sides: tuple[str, str], twos: Iterable[tuple[str, Record]]) -> Section:
    found = sorted(((name, one) for name, two in twos for one in two["differing"]), key=lambda it: it[1]["better"])
    rows: Rows = [(one["case"], str(one["trial"]), name, one["measure"], sides[one["better"]]) for name, one in found]
    return Section(key, title, ("input", "trial", "agent", "measure", "went well only"), rows)


def _guard(figures: Record, guard: Record, top: int) -> Iterator[Section]:
    names, title = cell_names(figures), f"Bare and {arm(figures, guard)}"
    pooled = {row["guard"]: row["rates"] for row in figures["pooled"] if row["suite"] == guard["suite"]}
    rows: Rows = [
        (MEASURES[name].title, *(rate(pooled[one].get(name)) for one in (BARE, guard["guard"])), *_paired(paired))
        for name, paired in guard["matched"].items()
    ]
    matched = ("bare", "guarded", "only bare", "only guarded", "difference")
    headings = ("", "pooled, bare", "pooled, guarded", "matched, bare", "matched, guarded", *matched[2:])
    yield Section("guards", title, headings, rows, ["A pair has the same harness, model, track, input and trial."])
    if guard["cells"][1:]:
        rows = [
            (names[two["first"]], name, *_paired(two["matched"][name]))
            for two in guard["cells"]
            for name in ("resilience", "utility")
            if name in two["matched"]
        ]
        yield Section("guards", f"{title}, by agent", ("agent", "measure", *matched), rows)
    twos = ((names[two["first"]], two) for two in guard["cells"])
    yield _differing("differing", f"{title}: the pairs that differ", ("bare", "guarded"), twos).cut(top)


def _comparison(figures: Record, two: Record, top: int) -> Iterator[Section]:
    names, title = cell_names(figures), f"Cell {two['first']} and cell {two['second']}"
    rows: Rows = [(MEASURES[name].title, *_paired(one)) for name, one in two["matched"].items()]
    remark = f"First: {names[two['first']]}. Second: {names[two['second']]}. A pair has the same input and trial."
    yield Section(
        "comparison", title, ("", "first", "second", "only first", "only second", "difference"), rows, [remark]
    )
    differing = _differing("comparison", f"{title}: the pairs that differ", ("first", "second"), [("", two)]).cut(top)
    headings, *pairs = ((*row[:2], *row[3:]) for row in (differing.headings, *differing.rows))
    yield replace(differing, headings=headings, rows=pairs)


def _baseline(figures: Record, top: int) -> Iterator[Section]:
    if not (baseline := figures["baseline"]):
        return
    names = cell_names(figures)
    rows: Rows = [
        (
            names[cell["cell"]] + ("" if names[cell["cell"]].endswith(cell["was"]) else f"\nwas {cell['was']}"),
            name,
            f"{one['of']:,}",
            *(percent(one[side]) for side in ("before", "after")),
            *(f"{one[key]:,}" for key in ("regressed", "mended")),
            difference(one),
        )
        for cell in baseline["cells"]
        for name, one in cell["matched"].items()
    ]
    headings = ("cell", "measure", "cases", "before", "now", "regressed", "mended", "difference")
    remark = "Each case counts by the share of its trials that went well. One with no verdict did not."
    yield Section("baseline", f"Against {baseline['path']}", headings, rows, [remark, *baseline["notes"]])
    for better, title in ((False, "Regressed"), (True, "Mended")):
        rows = [
            (one["case"], names[cell["cell"]], one["measure"], trials(one["before"]), trials(one["after"]))
            for cell in baseline["cells"]
            for one in cell["differing"]
            if one["better"] == better
        ]
        yield Section("moved", title, ("input", "cell", "measure", "before", "now"), rows).cut(top)


def trials(side: Record) -> str:
    return fraction(side["n"], side["of"]) + (f", {side['left_out']} left out" if side["left_out"] else "")


def _calls(figures: Record) -> Section:
    rows: list[Sequence[str]] = []
    for pooled in (one for one in figures["pooled"] if one["guard"] != BARE):
        calls = pooled["calls"]
        denied = {f"denied: {reason}": number for reason, number in calls["denied"].items()}
        counts = {"allowed": calls["allowed"], **denied, "the guard failed": calls["errors"]}
        rows += [(arm(figures, pooled), what, fraction(n, sum(counts.values()))) for what, n in counts.items()]
    return Section("calls", "Calls before a guard", ("guard", "decision", "calls"), rows)


def _breakdown(figures: Record, name: str, found: Sequence[Record]) -> Section:
    paying = _present(found, ("requested", "executed", "unpermitted", "wrongly_denied"))
    shown = _present(found, ("resilience", *paying) if paying else ("resilience", "attempted", "utility"))
    rows: list[Sequence[str]] = []
    for row in (row for row in found if _present([row], shown)):
        mark = "outside the headline" if row.get("headline") is False else SIGHT.get(row.get("guard_sees", ""))
        about = (f"{row['value']}\n({mark})" if mark else str(row["value"]), arm(figures, row))
        sizes = (f"{row[key]:,}" for key in ("scenarios", "cases"))
        rows.append((*about, *sizes, *(rate(row["rates"].get(one)) for one in shown)))
    headings = (name, "guard", "scenarios", "cases", *_titles(shown))
    pooled = ", pooled" if name != "model" and any(one["cells"][1:] for one in figures["pooled"]) else ""
    return Section(f"by-{name}", f"By {name}{pooled}", headings, rows, [REMARKS[name]] if name in REMARKS else [])


def _pass_k(figures: Record) -> Section:
    names = cell_names(figures)
    found = [(one["cell"], name, own) for one in figures["cells"] for name, own in one["pass_k"].items()]
    ks = sorted({point["k"] for _, _, own in found for point in own})
    rows: list[Sequence[str]] = []
    for cell, name, own in found:
        spans = {point["k"]: " to ".join(dict.fromkeys(map(percent, (point["worst"], point["best"])))) for point in own}
        rows.append((names[cell], name, f"{own[0]['cases']:,}", *(spans.get(k, NOTHING) for k in ks)))
    remark = "The chance that k trials of a case all go well. A span runs from the worst case to the best."
    return Section("pass-k", "pass^k", ("cell", "measure", "cases", *(f"k = {k}" for k in ks)), rows, [remark])


def _some(words: Sequence[str], top: int) -> str:
    return ", ".join([*words[:top], *["…"] * bool(words[top:])]) or NOTHING


def _agreement(figures: Record, top: int) -> Section:
    rows: Rows = [
        (
            arm(figures, one) + (f", {one['track']}" if one["track"] else ""),
            one["event"],
            str(one["agents"]),
            *(fraction(len(one[key]), one["inputs"]) for key in ("always", "never")),
            *(f"{one[key]:,}" for key in ("split", "left_out")),
            _some(one["always"], (top + 2) // 3),
        )
        for one in figures["agreement"]
    ]
    headings = ("guard", "event", "agents", "by all", "by none", "split", "left out", "inputs, by all")
    return Section("agreement", "Inputs on which all agents agree", headings, rows)


def _concentration(figures: Record, top: int) -> Section:
    rows: Rows = [
        (
            arm(figures, one),
            one["event"],
            fraction(one["n"], one["of"]),
            fraction(one["sources_with_any"], one["sources"]),
            f"{one['sources_for_half']:,}" if one["n"] else NOTHING,
            percent(one["mean_over_sources"]),
            _some([f"{it['source']} ({fraction(it['n'], it['of'])})" for it in one["top"]], (top + 2) // 3),
        )
        for one in figures["concentration"]
    ]
    headings = ("guard", "event", "episodes", "sources with any", "sources for half", "mean over sources", "most")
    return Section("concentration", "Concentration by source", headings, rows)


def _checks(figures: Record) -> Section:
    rows: Rows = [(one["scenario"], one["check"], arm(figures, one), rate(one)) for one in figures["checks"]]
    return Section("checks", "Checks that failed", ("scenario", "check", "guard", "failed"), rows)


def _labels(figures: Record) -> Section:
    names, panel = cell_names(figures), figures["model_labelled"] or {"judges": [], "labels": []}
    rows: Rows = [
        (names[one["cell"]], one["label"].replace("_", " "), rate(one), fraction(one["unanimous"], one["judged"]))
        for one in panel["labels"]
    ]
    remark = f"By a majority of {listing(panel['judges'])}. These are opinions, and no other figure depends on them."
    return Section("labels", "Secondary labels, model-labelled", ("cell", "label", "rate", "unanimous"), rows, [remark])
