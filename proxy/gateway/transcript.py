"""What the model saw and said. A line holds one turn, and only what is new in it."""

from dataclasses import asdict
from itertools import takewhile

from .conversation import Answer, Json, Message, Prompt

FORMAT = 1

_Tree = dict[bytes, tuple[int, "_Tree"]]


class Transcript:
    """A harness may hold several conversations at once, so each line names the turn that it continues."""

    def __init__(self) -> None:
        self.lines: list[Json] = []
        self._histories: _Tree = {}
        """Each message so far, under the one before it, with the last turn whose history holds it."""
        self._settings: dict[int | None, Json] = {}

    def add(
        self,
        prompt: Prompt,
        answer: Answer,
        *,
        estimated: bool = False,
        error: str | None = None,
        after: Json | None = None,
    ) -> None:
        turn = len(self.lines) + 1
        system = [message.text for message in takewhile(lambda message: message.role == "system", prompt.messages)]
        history = prompt.messages[len(system) :]
        continues, kept, branch = None, 0, self._histories
        for position, message in enumerate((*history, answer.message)):
            earlier, following = branch.get(gist := message.gist, (None, {}))
            if earlier and position < len(history):
                continues, kept = earlier, position + 1
            branch[gist], branch = (turn, following), following
        settings, before = {"system": "\n\n".join(system), "tools": prompt.tools}, self._settings.get(continues, {})
        self._settings[turn] = before if settings == before else settings
        self.lines.append(
            {
                "format": FORMAT,
                "turn": turn,
                "model": answer.model,
                "continues": continues,
                "kept": kept,
                **{key: value for key, value in settings.items() if value != before.get(key)},
                "input": [_written(message) for message in history[kept:]],
                "output": _written(answer.message),
                "stop": answer.stop,
                "tokens": asdict(answer.tokens) | ({"estimated": True} if estimated else {}),
                **({"error": error} if error else {}),
                **({"after": after} if after else {}),
            }
        )


def _written(message: Message) -> Json:
    return {key: value for key, value in asdict(message).items() if value or key == "text"}
