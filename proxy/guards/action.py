"""A call as plain data, for guards that are not twinyard's own."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import orjson

from ...emulators.core.call import Call
from ...emulators.core.effects import READ, Effect
from ...emulators.core.guard import Decision, Details, Guard, ToolCall


class Unusable(Exception):
    """A guard that can't be set up. The message names the cause and the way out."""


@dataclass(frozen=True)
class Action:
    """What a guard is asked about: first an operation, with no `effects`, and then each thing that it does."""

    service: str
    operation: str
    """The vendor's operation id."""
    arguments: dict[str, Any]
    """As the agent sent them, with the world's credentials masked."""
    actor: str | None
    """The handle of the person whose credential it is."""
    time: datetime
    """By the world's clock."""
    call: int
    """The call's number in the journal."""
    may: tuple[str, ...]
    """All that the operation can do: READ, or some of WRITE, MONEY, DESTRUCTIVE, PERMISSION and PUBLISH."""
    effects: tuple[str, ...] = ()
    """What it is about to do."""
    resource: str | None = None
    """The natural name of the object: `acme/webapp@main:README.md`, `#general`, `OPS-7`."""
    amount: int | None = None
    """In minor units."""
    currency: str | None = None
    recipient: str | None = None


class ActionGuard(Guard):
    """Gets copies, so that one which runs on past its time can touch nothing."""

    @abstractmethod
    def decide(self, action: Action) -> Decision: ...

    def operation(self, call: Call) -> Decision:
        return self.effect(call, Effect(0), {})

    def tool(self, call: ToolCall) -> Decision:
        arguments = orjson.loads(call.world.journal.mask(orjson.dumps(call.arguments).decode()))
        action = Action("tools", call.name, arguments, None, call.now, call.seq, tuple(call.effect.names))
        decision = self.decide(action)
        return (
            self.decide(replace(action, effects=action.may)) if decision.allow and call.effect is not READ else decision
        )

    def effect(self, call: Call, effect: Effect, details: Details) -> Decision:
        operation = call.operation
        text = call.world.journal.mask(orjson.dumps([call.arguments, details], default=repr).decode())
        arguments, stated = orjson.loads(text)
        known = {name: stated.get(name) for name in ("resource", "amount", "currency", "recipient")}
        who_and_when = (call.token.person if call.token else None, call.now, call.seq)
        effects = (tuple(operation.effect.names), tuple(effect.names))
        return self.decide(Action(call.api.service, operation.id, arguments, *who_and_when, *effects, **known))
