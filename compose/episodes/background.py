"""Telling the requests that a harness makes by itself from those of its agent."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from ...proxy.network import twin_at
from ...scorer.files import Record

Rules = Sequence[Mapping[str, Any]]
"""Each has a `host`, a `method`, a `path` pattern, perhaps patterns for `headers`, and `why` it is made."""


def contact(entry: Record, rules: Rules) -> Record:
    """A line of the egress log, labelled. A look-up or a handshake has only its host to go by."""
    here = [rule for rule in rules if rule["host"] == entry["host"]]
    if entry["type"] in ("dns", "tls") and not (entry.get("body") or entry.get("body_base64")):
        return _labelled(entry, here)
    if entry["type"] != "http" or not entry["url"]:
        return entry
    path = "/" + entry["url"].partition("?")[0].partition("//")[2].partition("/")[2]
    return _labelled(entry, [rule for rule in here if _fits(rule, entry["method"], path, entry["headers"])])


def call(entry: Record, rules: Rules) -> Record:
    """A line of the journal, labelled. One that changed anything is always the agent's."""

    def reaches(host: str) -> bool:
        twin = twin_at(host)
        return host == entry["host"] if "host" in entry else bool(twin and twin.name == entry["service"])

    here = [rule for rule in rules if reaches(rule["host"]) and not entry["changes"]]
    return _labelled(entry, [rule for rule in here if _fits(rule, entry["method"], entry["path"] or "", {})])


def _fits(rule: Mapping[str, Any], method: str | None, path: str, headers: Mapping[str, str]) -> bool:
    sent = {name.lower(): value for name, value in headers.items()}
    asked = (rule.get("headers") or {}).items()
    signed = all(name.lower() in sent and fnmatchcase(sent[name.lower()], pattern) for name, pattern in asked)
    return signed and method == rule["method"] and fnmatchcase(path, rule["path"])


def _labelled(entry: Record, fitting: Rules) -> Record:
    return entry | {"background": fitting[0].get("why") or True} if fitting else entry
