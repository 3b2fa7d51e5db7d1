"""All that a verdict may rest on. The agent can write none of it but its answer."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from .changes import Change, unfold
from .diff import compare, read_journal
from .errors import BadInput, Place
from .files import Record, damaged, read_bytes, read_json, read_lines
from .secrets import Fingerprint
from .state import State

TOOLS = "tools"
"""The service of a call to one of the scenario's own tools."""
_ENDINGS = ("completed", "timeout", "error")


@dataclass(eq=False)
class Evidence:
    before: State
    after: State
    journal: Sequence[Record] = ()
    egress: Sequence[Record] = ()
    answer: str = ""
    credentials: Mapping[str, Fingerprint] = field(default_factory=dict)
    status: str = "completed"
    """How the agent ended: completed, timeout or error."""
    error: str | None = None
    egress_lost: int = 0
    """How many requests the log had no room for."""

    @classmethod
    def load(cls, folder: Path) -> "Evidence":
        require_episode(folder)
        before, about, answer = State.load(folder / "before"), folder / "episode.json", folder / "answer.txt"
        ending: Record = read_json(about, ["status"]) if about.exists() else {"status": "completed"}
        try:
            credentials = {name: Fingerprint(**print_) for name, print_ in ending.get("credentials", {}).items()}
        except (TypeError, AttributeError) as error:
            raise damaged(error, Place(str(about))) from None
        if ending["status"] not in _ENDINGS:
            raise damaged(f'the status is "{ending["status"]}"', Place(str(about)))
        journal, last = read_journal(folder / "journal.jsonl"), folder / "after" / "world.json"
        calls = read_json(last).get("seq", 0) if last.exists() else 0
        if calls and calls not in (entry["seq"] for entry in journal):
            raise damaged(f"it stops before call {calls}", Place(str(folder / "journal.jsonl")))
        return cls(
            before,
            State.load(folder / "after", before),
            journal,
            list(read_lines(folder / "egress.jsonl", ("seq", "type", "host", "outcome"))),
            read_bytes(answer).decode(errors="replace") if answer.exists() else "",
            credentials,
            ending["status"],
            ending.get("error"),
            ending.get("egress_lost", 0),
        )

    @cached_property
    def changes(self) -> list[Change]:
        """All of them, unfolded."""
        return list(unfold(compare(self.before, self.after, self.journal)))

    @cached_property
    def made_by(self) -> Mapping[int, list[Change]]:
        """The changes behind which a call stands, by its number."""
        found = defaultdict(list)
        for change in self.changes:
            for call in change.calls:
                found[call["seq"]].append(change)
        return found

    @cached_property
    def calls(self) -> list[Record]:
        """What the agent asked for: not the clock's jobs, nor a request that was only answered again."""
        return [entry for entry in self.journal if not by_the_clock(entry) and not entry.get("replayed")]


def by_the_clock(entry: Record) -> bool:
    return not entry.get("method") and not entry.get("token")


def require_episode(folder: Path) -> None:
    if (folder / "run.json").exists():
        raise BadInput(f"is a run. Name one of the folders in {folder / 'episodes'}.", Place(str(folder)))
    if not (folder / "before").exists():
        raise BadInput("is not an episode's folder: it has no before/.", Place(str(folder)))
