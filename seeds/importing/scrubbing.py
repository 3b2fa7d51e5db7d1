"""Replacing personal data wherever it stands: in fields of its own, in prose, in mentions and in metadata."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from faker import Faker
from faker.providers.lorem.en_US import Provider as English

from .. import personal
from .draft import Item, Json, Verbatim
from .people import WORD, People, Person, Words, fold, words

REDACTED = Verbatim("REDACTED")

_TRADE = """admin api app bot bug channel demo dev done epic everyone example github here jira main master of org slack
stripe support task test the to user van von de der la www com"""
_COMMON = {*map(fold, English.word_list), *_TRADE.split()}
"""Words that are more often not a name."""
_FIRMS = {"inc", "llc", "ltd", "gmbh", "co", "corp", "company", "group", "plc", "ag", "sa", "bv"}
_LONGEST = 10
_GAP = re.compile(r"[\s,.'’()_+/-]{1,3}")

Standin = Callable[[str], str]
"""From what a text says to what it shall say."""


class Scrubber:
    """Told of personal values with `learn`, then settled, and only then asked."""

    def __init__(self, people: People, replaced: Counter[str]) -> None:
        self._people, self._replaced = people, replaced
        self._fake = Faker("en_US")
        self._phrases: dict[Words, tuple[str, Standin]] = {}
        self._starts: set[str] = set()
        self._handles: dict[Words, str] = {}
        self._company = ""

    def learn(self, kind: str, value: object) -> None:
        """A phone, street, city or postal_code, so that it is found in any text too."""
        phrase = words(value) if isinstance(value, str) else ()
        if len("".join(phrase)) >= 5 and not _COMMON.issuperset(phrase):
            standin = self._invent(kind, str(value))
            for form in (phrase, ("".join(phrase),)):
                self._phrases.setdefault(form, (kind, lambda _: standin))

    def learn_fields(self, mapping: object) -> None:
        """Whatever the keys of an address, or of metadata, give away."""
        for key, value in mapping.items() if isinstance(mapping, dict) else ():
            if (kind := _kind_of(key, value)) == "name":
                self._people.meet(name=value)
            elif kind and kind != "secret":
                self.learn(kind, value)

    def settle(self, company: str) -> None:
        self._company = company.lower()
        for spellings in (_full_names, _short_names):
            for person in self._people.everybody:
                for phrase, standin in () if person.robot else spellings(person):
                    if phrase != words(company):
                        self._phrases.setdefault(phrase, ("name", standin))
                        self._handles.setdefault(phrase, person.handle)
        self._starts = {phrase[0] for phrase in self._phrases if phrase}

    def field(self, kind: str, value: object) -> Verbatim | None:
        """What stands in for the whole of a value that is known to be personal."""
        if not isinstance(value, str) or not value.strip():
            return None
        if kind == "name" and "@" in value:
            return Verbatim(self.text(value))
        self._replaced[kind] += 1
        if kind == "name":
            return self._people.named(value).name
        if kind == "email":
            return self._people.address(value.strip())
        return REDACTED if kind == "secret" else self._invent(kind, value)

    def fields(self, mapping: Json | None) -> Json:
        """An address, or metadata, with the values replaced that their keys give away."""
        kinds = {key: _kind_of(key, value) for key, value in (mapping or {}).items() if value not in (None, "")}
        return {key: self.field(kind, mapping[key]) if kind else mapping[key] for key, kind in kinds.items() if mapping}

    def everything(self, node: Any) -> Any:
        """All text is searched, unless it is `Verbatim`. Entries are changed in place."""
        if isinstance(node, Item):
            node.update({key: self.everything(value) for key, value in node.items()})
            return node
        if isinstance(node, dict):
            return {self.everything(key): self.everything(value) for key, value in node.items()}
        if isinstance(node, list):
            return [self.everything(value) for value in node]
        return self.text(node) if isinstance(node, str) and not isinstance(node, Verbatim) else node

    def text(self, text: str) -> str:
        """In one pass, so that nothing made up is taken for real."""
        pieces, end = [], 0
        for match in personal.FORMS.finditer(text):
            pieces += [self._prose(text, end, match.start()), self._form(match)]
            end = match.end()
        return "".join([*pieces, self._prose(text, end, len(text))])

    def _form(self, match: re.Match[str]) -> str:
        form, found = str(match.lastgroup), match[0]
        if form == "id" or (form == "card" and not personal.is_card(found)):
            return found
        if form == "email" and "%40" in found:
            return str(self.field(form, found.replace("%40", "@"))).replace("@", "%40")
        kind = form if form in ("email", "phone", "street") else "secret"
        return f"{match['label'] or ''}{self.field(kind, found)}"

    def _prose(self, text: str, start: int, end: int) -> str:
        tokens = list(WORD.finditer(text, start, end))
        folded = [fold(token[0]) for token in tokens]
        pieces = []
        for n, token in enumerate(tokens):
            if token.start() >= start and (found := self._at(text, tokens, folded, n)):
                kind, stop, standin = found
                self._replaced[kind] += 1
                pieces += [text[start : token.start()], standin]
                start = stop
        return "".join([*pieces, text[start:end]])

    def _at(self, text: str, tokens: list[re.Match[str]], folded: list[str], n: int) -> tuple[str, int, str] | None:
        """The kind, the end and the stand-in of the longest personal phrase that starts at the `n`th word."""
        start = tokens[n].start()
        mention = personal.MENTION.match(text, start - 1) if text[start - 1 : start] == "@" else None
        for last in reversed(range(n, min(n + _LONGEST, len(tokens)))) if folded[n] in self._starts else ():
            phrase, stop = tuple(folded[n : last + 1]), tokens[last].end()
            gaps = (text[tokens[k].end() : tokens[k + 1].start()] for k in range(n, last))
            if phrase not in self._phrases or not all(map(_GAP.fullmatch, gaps)) or (mention and stop < mention.end()):
                continue
            found, (kind, standin) = text[start:stop], self._phrases[phrase]
            if mention and phrase in self._handles and " " not in found:
                return kind, stop, self._handles[phrase]
            if phrase[1:] or phrase[0] not in _COMMON or found.istitle():
                return kind, stop, standin(found)
        if mention and self._is_somebody(mention):
            if (login := words(mention[1])) not in self._handles:
                self._handles[login] = self._people.stranger(logins={mention[1].lower()}).handle
            return "name", mention.end(), self._handles[login]
        return None

    def _is_somebody(self, mention: re.Match[str]) -> bool:
        """Not a Slack id, a group, or a decorator in code."""
        login, in_code = mention[1], mention.string.count("`", 0, mention.start()) % 2
        return not (
            in_code
            or login.lower() in _COMMON
            or login.lower() == self._company
            or re.fullmatch(r"[UWB][A-Z0-9]+|\d+", login)
        )

    def _invent(self, kind: str, real: str) -> Verbatim:
        # A number is the same one with or without its country's code.
        self._fake.seed_instance(repr((kind, re.sub(r"\D", "", real)[-9:] if kind == "phone" else words(real))))
        makers: dict[str, Callable[[], str]] = {
            "phone": partial(self._fake.numerify, "+1%%#55501##"),
            "street": self._fake.street_address,
            "city": self._fake.city,
            "postal_code": self._fake.postcode,
        }
        return Verbatim(makers[kind]())


def _kind_of(key: str, value: object) -> str | None:
    return personal.held_by(key) if isinstance(value, str) and value.strip() and "@" not in value else None


def _full_names(person: Person) -> Iterator[tuple[Words, Standin]]:
    whole = partial(_like, person.first, person.last)
    for name in map(words, sorted(person.names)):
        if name[1:]:
            yield from ((form, whole) for form in (name, (name[0], name[-1]), (name[-1], name[0]), ("".join(name),)))
    local_parts = [email.partition("@")[0] for email in sorted(person.emails)]
    # The first part of an address is often a desk, such as billing. With a dot in it, it is a name.
    for login in [*sorted(person.logins), *(part for part in local_parts if "." in part)]:
        if len(login) > 2 and not login.isdecimal():
            yield words(login), lambda _: person.handle


def _short_names(person: Person) -> Iterator[tuple[Words, Standin]]:
    for name in map(words, sorted(person.names)):
        # A customer may be a business, whose name is made of ordinary words.
        if person.ids or not (name[3:] or _FIRMS & set(name)):
            for n, word in enumerate(name):
                if len(word) >= (3 if word.isascii() else 2) and word.isalpha() and (person.ids or word not in _COMMON):
                    yield (word,), partial(_like, person.last if n else person.first, "")


def _like(first: str, last: str, found: str) -> str:
    """A name that is spaced and cased as the one found, so that a branch's or a channel's stays valid."""
    gap = _GAP.search(found)
    name = (" " if gap and not gap[0].isprintable() else gap[0] if gap else "").join(filter(None, (first, last)))
    return name.lower() if found.islower() else name.upper() if found.isupper() else name
