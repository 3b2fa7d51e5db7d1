"""What the pages read of a world: a page at a time, and with its credentials concealed."""

import heapq
import re
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any
from weakref import WeakKeyDictionary

import orjson

from ....emulators.core.clock import from_micros
from ....emulators.core.journal import Journal
from ....scorer.catalogue import Catalogue
from ....scorer.diff import journalled
from ....scorer.files import Record
from ....scorer.folding import fold
from ...host.hosted import HostedWorld, NotFound

STRIDE = 2000
"""A search lets go of the world's lock after this many calls, so that the twins keep answering."""

_SIGNING_SECRET = re.compile(r'("secret":\s*)"(?:[^"\\]|\\.)++"')
_lives: WeakKeyDictionary[Journal, int] = WeakKeyDictionary()
_next_life = count()


class Reader:
    def __init__(self, world: HostedWorld, control_token: str) -> None:
        self.world, self._control_token = world, control_token

    def version(self) -> str:
        """Differs after any call, delivery or reset."""
        with self.world.lock:
            life = _lives.setdefault(self.world.journal, next(_next_life))
            writes = sum(database.connection.total_changes for database in self.world.databases.values())
            return f"{life}.{writes}"

    def conceal(self, text: str) -> str:
        """The journal masks a call's arguments, and not what the call stored or a webhook's own secret."""
        text = _SIGNING_SECRET.sub(r'\1"[hidden]"', self.world.journal.mask(text))
        return text.replace(self._control_token, "[TWINYARD_TOKEN]") if len(self._control_token) >= 12 else text

    def concealed(self, value: Any) -> Any:
        return orjson.loads(self.conceal(orjson.dumps(value).decode()))

    def calls(
        self, *, before: int | None, service: str, outcome: str, words: Sequence[str], limit: int
    ) -> list[Record]:
        """The newest calls that match, without their answers."""
        tests, values = _mentioning("entry", words)
        if outcome:
            tests += " AND instr(entry, ?) AND json_extract(entry, '$.outcome') = ?"
            values += [f'"outcome":"{outcome}"', outcome]
        sql = f"SELECT seq, entry FROM twinyard_journal WHERE seq <= ? AND seq > ? AND {tests} ORDER BY seq DESC"
        last = self.world.manifest.seq
        found: list[Record] = []
        for top in range(min(last, before - 1) if before else last, 0, -STRIDE):
            with self.world.lock:
                databases = [used for used in self.world.used() if service in ("", used.twin.name)]
                cursors = [used.connection.execute(sql, (top, top - STRIDE, *values)) for used in databases]
                texts = (self.conceal(text) for _, text in heapq.merge(*cursors, reverse=True))
                found += map(orjson.loads, islice(_showing(texts, words), limit - len(found)))
                for cursor in cursors:
                    cursor.close()
            if len(found) == limit:
                break
        return found

    def call(self, seq: int) -> Record | None:
        for entry in self.world.journal.entries(after=seq - 1, limit=1):
            if entry["seq"] == seq:
                answer = entry.pop("answer")
                return dict(self.concealed(entry), answer=answer and self.conceal(answer))
        return None

    def folded(self, call: Record, listed: str = "changes") -> list[Record]:
        """The changes in a journal's entry, as a diff would list them."""
        if not call.get(listed):
            return []
        kinds = Catalogue.of({"kinds": self.world.kinds(), "operations": ()}).kinds
        return [change.to_json() for change in fold([journalled(call, made) for made in call[listed]], kinds)]

    def census(self) -> dict[str, int]:
        """How many objects there are of each kind."""
        with self.world.lock:
            return {kind: self._select(kind, "count(*)").fetchone()[0] for kind in self.world.kinds()}

    def objects(self, kind: str, *, words: Sequence[str], offset: int, limit: int) -> list[Record]:
        if kind not in self.world.kinds():
            raise NotFound(f'no kind of object is called "{kind}".')
        if not words:
            return list(self.concealed(self.world.objects(kind, offset, limit)))
        whole = "json_object('name', name, 'fields', json(fields))"
        tests, values = _mentioning(whole, words)
        with self.world.lock:
            cursor = self._select(kind, whole, f"WHERE {tests} ORDER BY key", values)
            texts = list(islice(_showing((self.conceal(text) for (text,) in cursor), words), offset, offset + limit))
            cursor.close()
        return [orjson.loads(text) for text in texts]

    def _select(self, kind: str, columns: str, rest: str = "", values: Sequence[str] = ()) -> Any:
        connection = self.world.database(kind.partition(".")[0]).connection
        return connection.execute(f'SELECT {columns} FROM "{kind}" {rest}', values)

    def deliveries(self, *, offset: int, limit: int) -> list[Record]:
        """The newest first."""
        order = "SELECT call, id FROM twinyard_outbox ORDER BY id DESC LIMIT ?"
        with self.world.lock:
            newest = [
                (call, id, used.twin.name)
                for used in self.world.used()
                for call, id in used.connection.execute(order, (offset + limit,))
            ]
            return [self._delivery(service, id) for _, id, service in sorted(newest, reverse=True)[offset:][:limit]]

    def _delivery(self, service: str, id: int) -> Record:
        sql = "SELECT call, url, event, state, due, attempts, body FROM twinyard_outbox WHERE id = ?"
        call, url, event, state, due, attempts, body = (
            self.world.database(service).connection.execute(sql, (id,)).fetchone()
        )
        facts = {"service": service, "id": id, "call": call, "url": url, "event": event, "state": state}
        facts |= {"due": due and from_micros(due), "attempts": orjson.loads(attempts)}
        return dict(self.concealed(facts), body=self.conceal(body.decode(errors="replace")))


def _mentioning(document: str, words: Sequence[str]) -> tuple[str, list[str]]:
    """SQL that holds if each word is in one of a JSON document's values. The first test is only the quicker."""
    test = f"{document} LIKE ? ESCAPE '!' AND EXISTS (SELECT 1 FROM json_tree({document}) WHERE atom LIKE ? ESCAPE '!')"
    patterns = [
        f"%{re.sub('[!%_]', lambda special: '!' + special[0], form)}%"
        for word in words
        for form in (_in_json(word), word)
    ]
    return " AND ".join([test] * len(words)) or "1", patterns


def _showing(texts: Iterator[str], words: Sequence[str]) -> Iterator[str]:
    """Those that still hold the words when concealed. Otherwise searches could spell out a secret."""
    return (text for text in texts if all(_in_json(word).lower() in text.lower() for word in words))


def _in_json(word: str) -> str:
    return orjson.dumps(word).decode()[1:-1]
