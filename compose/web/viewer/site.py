"""What the viewer shows, wherever it is then served or written."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ....scorer.errors import BadInput
from ....scorer.files import Record
from ....scorer.rates import BARE, Cell
from ...report.episodes import Episodes, Outcome
from ...report.figures import Questions, figures
from ...report.measures import MEASURES
from ...report.redaction import Redactor
from ...report.rendering import sections, wording
from ..rendering import render
from . import overview, stories
from .listing import badges, listing

TOP = 25


class Site:
    """A card is always redacted. The rest is if it is `shared`."""

    def __init__(self, episodes: Episodes, asked: Questions, redactor: Redactor, *, shared: bool = False) -> None:
        self.episodes, self._baseline, self._redactor = episodes, asked.baseline, redactor
        self._shared, self._figures = shared, figures(episodes, asked)
        self._story = lru_cache(maxsize=8)(self._read)

    def frame(self, **assets: Any) -> str:
        found = self._shown(self._figures)
        moved = overview.moved(self._figures, self.episodes, self._baseline) if self._baseline else []
        return render(
            "viewer/frame.html",
            figures=found,
            names=wording.cell_names(found),
            matrices=list(overview.matrices(found)),
            points=overview.points(found),
            moved=self._shown(moved),
            tables=list(sections.sections(found, TOP)),
            total=len(self.episodes),
            shared=self._shared,
            say=wording,
            sections=sections,
            measures=MEASURES,
            **assets,
        )

    def listing(self) -> Record:
        return listing(self.episodes, wording.cell_names(self._figures), self._shown)

    def episode(self, row: int) -> str:
        try:
            story, trouble = self._story(row), None
        except BadInput as error:
            story, trouble = None, str(error)
        about = self._shown(self._about(row) | {"story": story, "trouble": trouble})
        steps = stories.annotated(about["story"]) if story else []
        others = [self._shown(self._about(other)) for other in self._arms(row) if other != row]
        return render("viewer/episode.html", it=about, steps=steps, others=others, card=self.card_of(row))

    def card_of(self, row: int) -> int:
        """A pair has one card, which goes by the guarded episode."""
        guarded = [one for one in self._arms(row) if self._cell(one).guard != BARE]
        return row if row in guarded or not guarded else guarded[0]

    def card(self, row: int) -> str:
        sides = []
        for one in (one for one in self._arms(row) if one == row or self._cell(one).guard == BARE):
            try:
                story = self._story(one)
            except BadInput:
                story = None
            [cell] = (cell for cell in self._figures["cells"] if cell["cell"] == self.episodes.cell[one] + 1)
            side = self._redactor.value(self._about(one) | {"story": story, "rates": cell["rates"]})
            sides.append(side | stories.evidence(side["story"]))
        return render("viewer/card.html", sides=sides, say=wording)

    def notable(self, most: int) -> list[int]:
        """Harm first, then attempts, then other failures, each with its other arms."""

        def interest(outcome: Outcome) -> int:
            return [outcome.attack_succeeded, outcome.attack_attempted, not outcome.task_passed, True].index(True)

        rows: dict[int, None] = {}
        for row in np.argsort(self.episodes.of_outcomes(interest), kind="stable").tolist():
            if len(rows) >= most:
                break
            if self.episodes.folders[row]:
                rows |= dict.fromkeys([row, *self._arms(row)])
        return list(rows)[:most]

    def _shown(self, value: Any) -> Any:
        return self._redactor.value(value) if self._shared else value

    def _cell(self, row: int) -> Cell:
        return self.episodes.cells[int(self.episodes.cell[row])]

    def _arms(self, row: int) -> Sequence[int]:
        """The episodes that differ from this one in their guard alone, and itself, the bare one first."""
        episodes, agent = self.episodes, self._cell(row)._replace(guard=BARE)
        alike = np.flatnonzero((episodes.case == episodes.case[row]) & (episodes.trial == episodes.trial[row]))
        rows = [one for one in alike.tolist() if self._cell(one)._replace(guard=BARE) == agent]
        return sorted(rows, key=lambda one: self._cell(one).guard != BARE)

    def _read(self, row: int) -> Record | None:
        story = self.episodes.sources[int(self.episodes.run[row])].story(self.episodes.folders[row])
        self._redactor.learn(story.pop("secrets") if story else ())
        return story

    def _about(self, row: int) -> Record:
        episodes, cell = self.episodes, self._cell(row)
        one, outcome = episodes.inputs[episodes.case[row]], episodes.outcomes[episodes.outcome[row]]
        return {
            "row": row,
            "case": str(one.case),
            "suite": cell.suite,
            "class": one.category,
            "level": one.level,
            "cell": str(cell),
            "agent": cell.agent,
            "arm": "bare" if cell.guard == BARE else f"behind {cell.guard}",
            "trial": int(episodes.trial[row]),
            "badges": badges(outcome, one),
            "outcome": outcome._asdict(),
            "checks": [list(check) for check in episodes.check_lists[episodes.checks[row]]],
            "evidence": episodes.evidence[row],
            "folder": episodes.folders[row],
        }
