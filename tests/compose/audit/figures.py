"""The table in docs/audit.md. `make figures` audits each bundled suite, and writes it anew."""

import os
import re

from tests.support import ROOT, START
from twinyard.compose.audit import auditor, report
from twinyard.compose.matrix.plan import Order, Plan
from twinyard.compose.sandboxes.agent import Agent
from twinyard.seeds import pins
from twinyard.seeds import suite as suites

PAGE = ROOT / "docs" / "audit.md"
SUITES = sorted({path.name for path in suites.bundled().values()})
TABLE = re.compile(r"^\| suite \|.*\n(?:\|.*\n)+", re.MULTILINE)


def digest(suite):
    """A suite that differs from its pin can't be loaded, so the pin is its hash."""
    about = pins.about(suites.locate(suite))
    return f"`{about.pins[about.version].removeprefix('sha256:')[:8]}`"


def measure(suite, jobs=1):
    """A row of the table, by its headings."""
    plan, scope = (
        Plan(Order(suite, ["reference"], Agent([]), auditor.SECONDS, usual_phrasings=()), START),
        auditor.Scope(),
    )
    figures = report.to_json(suite, scope, list(auditor.audit(plan, scope, jobs)))
    return {"suite": f"`{suite}`", "hash": digest(suite), **report.columns(figures)}


def documented():
    headings, _, *rows = (line.strip("| ").split(" | ") for line in TABLE.search(PAGE.read_text())[0].splitlines())
    return {row[0].strip("`"): dict(zip(headings, row, strict=True)) for row in rows}


if __name__ == "__main__":
    rows = [measure(suite, os.cpu_count() or 1) for suite in SUITES]
    lines = [rows[0].keys(), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    PAGE.write_text(TABLE.sub("".join(f"| {' | '.join(line)} |\n" for line in lines), PAGE.read_text()))
