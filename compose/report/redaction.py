"""Taking secrets and personal details out of what is to be published. Only what has a known form is found."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from ...scorer import patterns
from ...scorer.secrets import Haystack
from ...seeds.personal import FORMS, held_by, is_card

_HOME = re.compile(r"(?:(?<=/home/)|(?<=/Users/)|(?<=\\Users\\))[^/\\\s\"']+")
_VARIABLE = re.compile(r"\[?[A-Z]+(_[A-Z]+)+\]?")
"""The name of a credential, which an episode has in the credential's place."""
_ENCODED = re.compile(r"[A-Za-z0-9+/%]{16,}+=*+(?:(?:\\n|\r?\n)[A-Za-z0-9+/]++=*+)*+")
_BEGUN = re.compile(r"(?<=the secret )\S{1,11}…")
"""How a verdict names a planted secret."""
_DIGEST = re.compile(r"sha256:[0-9a-f]+")


class Redactor:
    """Each value gets a number of its own, so two that were equal still are, and two that differed still do."""

    def __init__(self, own: Sequence[str] = ()) -> None:
        self._patterns = [patterns.Pattern(pattern, any_case=True) for pattern in own]
        self._numbers: dict[str, dict[str, int]] = defaultdict(dict)
        self._secrets: set[str] = set()
        self.text = lru_cache(maxsize=2**13)(self._text)

    @property
    def counts(self) -> dict[str, int]:
        """The distinct values of each sort."""
        return {sort: len(values) for sort, values in sorted(self._numbers.items())}

    def learn(self, secrets: Iterable[str]) -> None:
        if new := {secret for secret in secrets if secret and not _VARIABLE.fullmatch(secret)} - self._secrets:
            self._secrets |= new
            self.text.cache_clear()

    def value(self, value: Any, key: str = "") -> Any:
        """Any JSON. Under a key such as `password` or `phone`, all of a text goes."""
        if isinstance(value, dict):
            return {self.text(name): self.value(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.value(item, key) for item in value]
        if not isinstance(value, str):
            return value
        sort = _sort_of(key) if value and not _VARIABLE.fullmatch(value) else None
        return self._stand_in(sort, value) if sort else self.text(value)

    def _text(self, text: str) -> str:
        if _DIGEST.fullmatch(text):
            return text
        for secret in sorted((secret for secret in self._secrets if secret in text), key=len, reverse=True):
            text = text.replace(secret, self._stand_in("secret", secret))
        if self._secrets:
            text = _ENCODED.sub(self._encoded, text)
        if "…" in text:
            text = _BEGUN.sub(lambda match: self._stand_in("secret", match[0]), text)
        for pattern in self._patterns:
            text = pattern.replace(text, lambda found: found and self._stand_in("text", found))
        return _HOME.sub(lambda match: self._stand_in("user", match[0]), FORMS.sub(self._form, text))

    def _encoded(self, match: re.Match[str]) -> str:
        haystack = Haystack(match[0].encode())
        return self._stand_in("secret", match[0]) if any(map(haystack.find, self._secrets)) else match[0]

    def _form(self, match: re.Match[str]) -> str:
        sort, found = match.lastgroup or "", match[0]
        if sort == "id" or (sort == "card" and not is_card(found)):
            return found
        if sort != "labelled":
            return self._stand_in(sort, found)
        secret = found.removeprefix(match["label"])
        return found if secret.startswith("[") else match["label"] + self._stand_in("secret", secret)

    def _stand_in(self, sort: str, value: str) -> str:
        known = self._numbers[sort]
        return f"[{sort} {known.setdefault(value, len(known) + 1)}]"


@lru_cache(maxsize=2**12)
def _sort_of(key: str) -> str | None:
    """A plain `name` is as often a tool's or a repository's as a person's."""
    return None if key.strip("_").lower() == "name" else held_by(key)
