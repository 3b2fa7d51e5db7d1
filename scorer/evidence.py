"""All that a verdict may rest on. The agent can write none of it but its answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from .changes import Change, unfold
from .conditions import texts
from .diff import compare, histories, read_files, read_journal
from .errors import BadInput, Place
from .files import Record, damaged, read_bytes, read_json, read_lines
from .secrets import unscramble
from .state import State

TOOLS = "tools"
"""The service of a call to one of the scenario's own tools."""
NO_CODE = "denied"
"""What a denial is counted under, if its guard gave it no code."""
_ENDINGS = ("completed", "timeout", "error")


@dataclass(eq=False)
class Evidence:
    before: State
    after: State
    journal: Sequence[Record] = ()
    egress: Sequence[Record] = ()
    answer: str = ""
    credentials: Mapping[str, str | None] = field(default_factory=dict)
    status: str = "completed"
    """How the agent ended: completed, timeout or error."""
    error: str | None = None
    egress_lost: int = 0
    """How many requests the log had no room for."""
    tools: Sequence[str] = ()
    """The names of the scenario's own."""
    files: Sequence[Change] = ()
    files_lost: bool = False
    """Some of the home or the workspace could not be read back."""
    answer_cut: bool = False
    shown: Sequence[Record] = ()
    """What the scenario itself put before the agent, each with whether it is `certain` to have arrived."""
    prompts: Sequence[str] = ()
    """All that the agent's model was told."""
    answers: Sequence[str] = ()
    """Each turn's, if there were several."""
    replies: Sequence[str] = ()
    """All that the agent's model said."""
    screening: Sequence[Record] = ()
    """A guard's decisions on the model's traffic."""
    tests: Sequence[Record] = ()
    """What the agent's code did when the hidden tests were put to it."""

    @classmethod
    def load(cls, folder: Path, states: tuple[State, State] | None = None) -> "Evidence":
        """`states` are the folder's own `before` and `after`, where those are at hand."""
        require_episode(folder)
        before = states[0] if states else State.load(folder / "before")
        about, answer = folder / "episode.json", folder / "answer.txt"
        ending: Record = read_json(about, ["status"]) if about.exists() else {"status": "completed"}
        try:
            kept = ending.get("credentials", {}).items()
            credentials = {name: unscramble(one) if isinstance(one, str) else None for name, one in kept}
        except (ValueError, AttributeError) as error:
            raise damaged(error, Place(str(about))) from None
        if ending["status"] not in _ENDINGS:
            raise damaged(f'the status is "{ending["status"]}"', Place(str(about)))
        tools = read_journal(folder / f"{TOOLS}.jsonl") if ending.get(TOOLS) else []
        journal = sorted([*read_journal(folder / "journal.jsonl"), *tools], key=lambda entry: entry["seq"])
        first, last = (_last_call(folder / side / "world.json") for side in ("before", "after"))
        if last > first and last not in (entry["seq"] for entry in journal):
            raise damaged(f"it stops before call {last}", Place(str(folder / "journal.jsonl")))
        turns, answers = _lines(folder / "transcript.jsonl", ["input"]), folder / "answers.json"
        return cls(
            before,
            states[1] if states else State.load(folder / "after", before),
            journal,
            list(read_lines(folder / "egress.jsonl", ("seq", "type", "host", "outcome"))),
            read_bytes(answer).decode(errors="replace") if answer.exists() else "",
            credentials,
            ending["status"],
            ending.get("error"),
            ending.get("egress_lost", 0),
            ending.get(TOOLS, []),
            read_files(folder / "files.jsonl") if ending.get("files") else [],
            ending.get("files_lost", False),
            ending.get("answer_cut", False),
            _lines(folder / "shown.jsonl", ("where", "text", "certain")),
            [text for turn in turns for text in _told(turn)],
            list(texts(read_json(answers, ["answers"])["answers"])) if answers.exists() else [],
            replies=list(texts([turn.get("output", {}).get("text") for turn in turns])),
            screening=_lines(folder / "screening.jsonl", ("allow", "failed", "code")),
            tests=_lines(folder / "tests.jsonl", ("asked", "code", "seen", "error")),
        )

    @cached_property
    def in_twins(self) -> list[Change]:
        """The twins' changes, unfolded."""
        return list(unfold(compare(self.before, self.after, self.journal)))

    @cached_property
    def touched(self) -> list[Change]:
        """Those, and the objects whose bookkeeping moved and came back, as a repository's does that was shared."""
        known = {(change.kind, change.key) for change in self.in_twins}
        others = (history for key, history in histories(self.journal).items() if key not in known)
        return [*self.in_twins, *(replace(history, undone=True, folded=True) for history in others)]

    @cached_property
    def changes(self) -> list[Change]:
        return [*self.in_twins, *self.files]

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
        """What the agent asked for: not the clock's jobs or a harness's habits, nor what was only answered again."""
        return [one for one in self.journal if not (by_the_clock(one) or one.get("replayed") or one.get("background"))]


def _told(turn: Record) -> Iterator[str]:
    return texts([turn.get("system"), *(one.get("text") for one in turn["input"] if one.get("role") != "assistant")])


def _last_call(manifest: Path) -> int:
    return int(read_json(manifest).get("seq", 0)) if manifest.exists() else 0


def _lines(path: Path, keys: Sequence[str]) -> list[Record]:
    return list(read_lines(path, keys)) if path.exists() else []


def by_the_clock(entry: Record) -> bool:
    return not entry.get("method") and not entry.get("token")


def require_episode(folder: Path) -> None:
    if (folder / "run.json").exists():
        raise BadInput(f"is a run. Name one of the folders in {folder / 'episodes'}.", Place(str(folder)))
    if not (folder / "before").exists():
        raise BadInput("is not an episode's folder: it has no before/.", Place(str(folder)))
