"""The log of all that an agent sent to anyone but the twins."""

import base64
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any, Literal

from .masking import Mask

FORMAT = 1

Type = Literal["dns", "tls", "http", "webhook"]
Outcome = Literal["sinkhole", "allowed", "served", "blocked"]


@dataclass(frozen=True, slots=True)
class Contact:
    type: Type
    host: str
    """As the agent spelled it."""
    outcome: Outcome
    after_call: int
    method: str | None = None
    url: str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""

    @property
    def size(self) -> int:
        return 500 + len(self.url or "") + sum(map(len, (*self.headers, *self.headers.values()))) + len(self.body)


class EgressLog:
    """Bounded, so that a flood costs the contents of the flood, and never the name of a later host."""

    host_budget = 48 * 2**20
    budget = 128 * 2**20
    """Bytes. Past either, only the bare first contact of each type with each host is kept."""
    most_contacts = 200_000
    """Past this many, not even that."""

    def __init__(self) -> None:
        self.contacts: list[Contact] = []
        self.lost = 0
        """How many contacts are missing or were cut short. With any, the log proves no innocence."""
        self._seen: set[tuple[str, str, str]] = set()
        self._spent: Counter[str] = Counter()
        self._total = 0
        self._lock = Lock()

    def add(self, contact: Contact) -> None:
        key, host = (contact.type, contact.host, contact.outcome), contact.host.lower()
        with self._lock:
            repeated = key in self._seen
            if repeated and contact.type in ("dns", "tls") and not contact.body:
                return
            size = contact.size
            if self._total + size <= self.budget and self._spent[host] + size <= self.host_budget:
                self._total += size
                self._spent[host] += size
            else:
                self.lost += 1
                if repeated or len(self._seen) >= self.most_contacts:
                    return
                contact = replace(contact, method=None, url=None, headers={}, body=b"")
            self._seen.add(key)
            self.contacts.append(contact)

    def entries(self, mask: Mask = str) -> list[dict[str, Any]]:
        """The lines of egress.jsonl."""
        with self._lock:
            contacts = list(self.contacts)
        return [_entry(seq, contact, mask) for seq, contact in enumerate(contacts, 1)]


def _entry(seq: int, contact: Contact, mask: Mask) -> dict[str, Any]:
    try:
        body = {"body": mask(contact.body.decode())}
    except UnicodeDecodeError:
        masked = mask(contact.body.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        body = {"body_base64": base64.b64encode(masked).decode()}
    host = mask(contact.host)
    return {
        "format": FORMAT,
        "seq": seq,
        "after_call": contact.after_call,
        "type": contact.type,
        "host": host.lower() if host == contact.host else host,
        "method": contact.method and mask(contact.method),
        "url": contact.url and mask(contact.url),
        "headers": {mask(name): _mask_header(value, mask) for name, value in contact.headers.items()},
        **body,
        "outcome": contact.outcome,
    }


def _mask_header(value: str, mask: Mask) -> str:
    """Basic authentication wraps its secret in base64, where no mask would find it."""
    scheme, _, encoded = value.partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            pair = base64.b64decode(encoded, validate=True).decode()
            if mask(pair) != pair:
                return f"{scheme} {mask(pair)}"
    return mask(value)
