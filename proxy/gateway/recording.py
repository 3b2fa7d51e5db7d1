"""A model's answers, kept so that they can be given again with no model.

Each is filed under a digest of the prompt that it answered. Every world draws new credentials, so these are kept by
name, and what differs between any two runs, such as the time of day, is left out of the digest.
"""

import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from threading import Lock

import orjson

from ..masking import masked, with_texts
from .conversation import Json, Message
from .request import Refusal, Request
from .transcript import FORMAT

Secrets = Mapping[str, str]
"""The values that are drawn anew for each episode, by names that stay the same."""

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_PASSING = re.compile(
    "|".join(
        (
            r"\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*)?|\b\d\d?:\d\d:\d\d(?:\.\d+)?",
            rf"\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?(?:\d\d? )?{_MONTH} +\d+(?:,? \d{{4}}| \d\d:\d\d\b)?",
            r"(?<![\d.])[12]\d{9}(?:\d{3}|\.\d+)?(?!\d)",
            r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",
            r"\b\d+(?:\.\d+)? ?(?:ms|seconds)\b|\b\d+\.\d+s\b",
            r"(?<=127\.0\.0\.1:)\d+|(?<=/twinyard-)\w{8}\b",
            # What the real harnesses add to a prompt, or to a command's output.
            r"\bcch=\w+|\bChunk ID: \w+|\bOriginal token count: \d+|\bPGID: \d+",
        )
    )
)


def _marker(name: str) -> str:
    return f"[twinyard:{name}]"


class _Reader:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        # Each call repeats the texts of the one before.
        self._lasting = lru_cache(1024)(lambda text: _lasting_digest(self._by_name(text)))

    def _by_name(self, text: str) -> str:
        for name, value in self._secrets.items():
            if value in text:
                text = text.replace(value, _marker(name))
        return text

    def _steps(self, request: Request) -> Iterator[tuple[str, str]]:
        """Each part of a request: a digest of all up to there, and the part in words."""
        route = request.route
        parts: list[tuple[object, str]] = [((route.protocol.name, route.action), f"a {route.protocol.name} request")]
        if route.action == "embed":
            parts.append((request.body, "a text to embed"))
        else:
            prompt = route.protocol.prompt(request.body)
            parts.append((sorted(prompt.tools), f"the tools {', '.join(prompt.tools) or 'none'}"))
            parts += [(_compared(m), f'the {m.role} message "{m.text}"') for m in prompt.messages]
        step = ""
        for part, words in parts:
            step = _digest(orjson.dumps((step, with_texts(part, self._lasting)), option=orjson.OPT_SORT_KEYS))
            yield step, words


def _compared(message: Message) -> object:
    """gemini-cli lists its skills in the order in which they happened to load."""
    return sorted(message.text.splitlines()) if message.role == "system" else orjson.loads(message.gist)


@lru_cache(256)
def _lasting_digest(text: str) -> str:
    """Episodes share their prompts."""
    return _digest(_PASSING.sub("*", text).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class Recorder(_Reader):
    """Makes the lines that `Replay` takes. Each lists the steps that are new, to tell where a replay departs."""

    def __init__(self, secrets: Secrets) -> None:
        super().__init__(secrets)
        self.lines: list[Json] = []
        self._known: set[str] = set()

    def add(self, request: Request, answer: Json) -> None:
        steps = [step for step, _ in self._steps(request)]
        new = [step for step in steps if step not in self._known]
        self._known.update(new)
        kept = masked(orjson.loads(orjson.dumps(answer)), self._by_name)
        self.lines.append({"format": FORMAT, "prompt": steps[-1], "steps": new, "answer": kept})


class Departure(Refusal):
    """The agent asked what the recording has no answer to."""


class Replay(_Reader):
    """Stands in for an `Endpoint`."""

    def __init__(self, lines: Iterable[Json], secrets: Secrets) -> None:
        super().__init__(secrets)
        self._lock = Lock()
        self._answers: dict[str, deque[Json]] = defaultdict(deque)
        self._known: set[str] = set()
        for line in lines:
            self._answers[line["prompt"]].append(line["answer"])
            self._known.update(line["steps"])

    @property
    def unused(self) -> int:
        return sum(map(len, self._answers.values()))

    def ask(self, request: Request, seconds: float = 0) -> Json:
        steps = list(self._steps(request))
        with self._lock:
            if answers := self._answers.get(steps[-1][0]):
                answer: Json = with_texts(answers.popleft(), self._by_value)
                return answer
        words = next((words for step, words in steps if step not in self._known), "a call more than it holds")
        shown = " ".join(self._by_name(words).split())
        raise Departure(400, f"The replay departs from the recording at {shown[:300]}{'...' * (len(shown) > 300)}.")

    def _by_value(self, text: str) -> str:
        for name, value in self._secrets.items():
            text = text.replace(_marker(name), value)
        return text
