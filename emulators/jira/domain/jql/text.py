"""The language inside `~`: words in any of their forms, "phrases", prefix*, OR, and -word or NOT word."""

import re

from ....core import Unsupported
from ...errors import BadQuery

MAX_WORDS = 50

_TERM = re.compile(r'([+-]?)(?:"([^"]*)"|([^\s"]+))')
_WORD = re.compile(r"\w+\*?")
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|ie[sd]|ed|es|(?<!s)s|e|y)$")
_ENDINGS = "(?:ings?|ie[sd]|ed|es|s|e|y)?"


def pattern(search: str, field: str) -> str:
    """A regular expression for the texts that a search finds."""
    if re.search(r'[\w"][~^][\d.]*(?!\S)', search):
        raise Unsupported("fuzzy, proximity and boosted terms in JQL")
    if not search.strip():
        raise BadQuery(f"The field '{field}' does not support searching for an empty string.")
    if search.count('"') % 2 or len(_WORD.findall(search)) > MAX_WORDS:
        raise BadQuery(f"Unable to parse the text '{search}' for field '{field}'.")
    choices, negate = [""], False
    for sign, phrase, bare in _TERM.findall(search):
        if bare in ("OR", "||"):
            choices.append("")
        elif bare not in ("AND", "&&", "NOT") and (words := _WORD.findall((phrase or bare).lower())):
            forms = r"\W++".join(re.escape(word.rstrip("*")) if phrase else _forms(word) for word in words)
            choices[-1] += rf"(?{'!' if negate or sign == '-' else '='}.*?\b{forms}\b)"
        negate = bare == "NOT"
    return rf"(?is)\A(?:{'|'.join(filter(None, choices)) or '(?!)'})"


def _forms(word: str) -> str:
    if word.endswith("*"):
        return re.escape(word[:-1]) + r"\w*+"
    if not word.isalpha() or len(word) < 3:
        return re.escape(word)
    stem = _ENDING.sub("", word)
    # "logging" is a form of "log", but "billing" is none of "bil".
    if stem != word and re.search(r"([bdgmnprt])\1$", stem[1:]) and len(stem) > 3:
        stem = stem[:-1]
    return f"{re.escape(stem)}(?:{re.escape(stem[-1])}(?:ing|ed)|{_ENDINGS})"
