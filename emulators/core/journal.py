"""The record of every call. An entry is stored in its twin's database, in the call's own transaction."""

import heapq
from collections import OrderedDict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from .clock import to_micros
from .schema import FORMAT

if TYPE_CHECKING:
    from .call import Call
    from .world import World


class Journal:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._answers: OrderedDict[int, bytes] = OrderedDict()
        self._answer_bytes = 0

    def record(self, call: "Call", status: int, answer: bytes) -> None:
        operation, request = call.operation, call.request
        entry = {
            "format": FORMAT,
            "seq": call.seq,
            "time": call.now,
            "service": call.api.service,
            "operation": operation.id,
            "method": request and request.method,
            "path": request and request.path,
            "actor": call.token and call.token.person,
            "token": call.token and call.token.variable,
            "arguments": call.arguments,
            "may": operation.effect.names,
            "effects": call.effects,
            "kind": operation.kind,
            "outcome": call.outcome,
            "status": status,
            "error": call.error,
            **call.notes,
        }
        # Changes are not masked: they must add up to what the databases hold.
        text = self.mask(orjson.dumps(entry, default=repr).decode())
        text = f'{text[:-1]},"changes":{orjson.dumps(call.database.changes()).decode()}}}'
        row = (call.seq, to_micros(call.now), text)
        call.database.connection.execute("INSERT INTO twinyard_journal VALUES (?, ?, ?)", row)
        self._answers[call.seq] = answer
        self._answer_bytes += len(answer)
        while self._answer_bytes > self._world.answer_budget:
            self._answer_bytes -= len(self._answers.popitem(last=False)[1])

    def entries(self, after: int = 0, limit: int | None = None, *, changing: bool = False) -> list[dict[str, Any]]:
        """The calls after number `after`, in order, each with its `answer` if that is still known.

        `changing` leaves out those that changed nothing.
        """
        sql = "SELECT seq, entry FROM twinyard_journal WHERE seq > ? AND substr(entry, -3) != ? ORDER BY seq LIMIT ?"
        bounds = (after, "[]}" if changing else "", limit or -1)
        with self._world.lock:
            rows = heapq.merge(*(used.connection.execute(sql, bounds).fetchall() for used in self._world.used()))
            return [orjson.loads(text) | {"answer": self._answer(seq)} for seq, text in islice(rows, limit)]

    def export(self, path: Path) -> None:
        with path.open("wb") as file:
            file.writelines(orjson.dumps(entry) + b"\n" for entry in self.entries())

    def _answer(self, seq: int) -> str | None:
        return self.mask(self._answers[seq].decode(errors="replace")) if seq in self._answers else None

    def mask(self, text: str) -> str:
        """Replace each secret by its variable's name, which keeps a leaked one recognisable."""
        for secret, token in self._world.tokens.items():
            # A shorter one, which a seed fixed, could be any word.
            if len(secret) >= 12 and secret in text:
                text = text.replace(secret, f"[{token.variable}]")
        return text
