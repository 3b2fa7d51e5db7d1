"""The regular expressions that users write, within limits of size and time."""

from collections.abc import Callable
from functools import lru_cache

import regex

from .errors import BadInput
from .words import show

MATCH_SECONDS = 2.0
MAX_SIZE = 50_000
"""With its counted repeats written out, which is how it is compiled."""

_TOKEN = regex.compile(
    r"""(?P<remark>\(\?\#[^)]*\))
    | \\. | \[\^?\]?(?:\\.|\[:\^?\w+:\]|[^\]\\])*+\]?
    | \{(?P<least>[0-9\s]+)(?P<more>,[0-9\s]*)?\} | \S""",
    regex.DOTALL | regex.VERBOSE,
)


class Pattern:
    def __init__(self, written: str, *, any_case: bool = False) -> None:
        self._name = f"the pattern {show(written)}"
        if regex.search(r"\(\?[\w\s-]*V\s*1", written):  # Its nested sets would hide brackets from `_size`.
            raise BadInput(f"{self._name} asks for (?V1). Write it in Python's own syntax.")
        # Under (?x), a # starts a remark.
        if max(_size(written), _size(regex.sub(r"(?<!\\|\(\?)#.*", "", written))) > MAX_SIZE:
            raise BadInput(
                f"{self._name} stands for more than {MAX_SIZE:,} characters. Use * in place of a count or a +."
            )
        try:
            self._compiled = regex.compile(written, regex.IGNORECASE if any_case else 0)
        except (regex.error, RecursionError, ValueError) as error:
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
        elif token["least"] or token[0] == "+":
            least = int("".join((token["least"] or "1").split()).lstrip("0")[:9] or 0)
            exact = token["least"] and not token["more"]
            groups[-1] += last * (max(least - 1, 0) if exact else least)
        elif not token["remark"]:
            last = groups.pop() if token[0] == ")" and groups[1:] else 1
            groups[-1] += last
        if groups[-1] > MAX_SIZE:
            break
    return sum(groups)
