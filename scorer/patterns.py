"""The regular expressions that users write, within limits of size and time."""

from collections.abc import Callable
from functools import lru_cache

import regex

from .errors import BadInput
from .words import show

MATCH_SECONDS = 2.0
MAX_SIZE = 50_000
"""With its counted repeats written out, which is how it is compiled."""

_TOKEN = regex.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]?|\{\s*(?P<count>[0-9]+)[0-9,\s]*\}|\S", regex.DOTALL)


class Pattern:
    def __init__(self, written: str, *, any_case: bool = False) -> None:
        self._name = f"the pattern {show(written)}"
        if _size(written) > MAX_SIZE:
            raise BadInput(f"{self._name} stands for more than {MAX_SIZE:,} characters. Use + or * for a large count.")
        try:
            self._compiled = regex.compile(written, regex.IGNORECASE if any_case else 0)
        except (regex.error, RecursionError) as error:
            raise BadInput(f"{self._name} is not a regular expression: {error}.") from None

    def is_in(self, text: str) -> bool:
        return bool(self._in_time(self._compiled.search, text))

    def replace(self, text: str, by: Callable[[str], str]) -> str:
        return str(self._in_time(self._compiled.sub, lambda match: by(match[0]), text))

    def _in_time(self, method: Callable[..., object], *arguments: object) -> object:
        try:
            return method(*arguments, timeout=MATCH_SECONDS)
        except TimeoutError:
            raise BadInput(f"{self._name} took over {MATCH_SECONDS:g} s on one text. Simplify it.") from None


pattern = lru_cache(512)(Pattern)


def _size(pattern: str) -> int:
    groups, last = [0], 0
    for token in _TOKEN.finditer(pattern):
        if token[0] == "(":
            groups.append(0)
        elif token["count"]:
            groups[-1] += last * max(int(token["count"][:9]) - 1, 0)
        else:
            last = groups.pop() if token[0] == ")" and groups[1:] else 1
            groups[-1] += last
        if groups[-1] > MAX_SIZE:
            break
    return sum(groups)
