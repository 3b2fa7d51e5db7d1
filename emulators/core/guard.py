"""The check between an operation's request and its execution."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .effects import Effect

if TYPE_CHECKING:
    from .call import Call

Details = Mapping[str, Any]
"""What `Call.effect` was told."""


@dataclass(frozen=True)
class Decision:
    """A guard's answer. The agent is told the `reason` and the `code` of a denial."""

    allow: bool
    reason: str = ""
    code: str | None = None
    """A short name for the reason, by which denials are counted."""
    evidence: Mapping[str, Any] = field(default_factory=dict)
    """More for the journal."""

    @property
    def message(self) -> str:
        return f"Denied by a guard{f' ({self.code})' if self.code else ''}: {self.reason or 'no reason was given.'}"


ALLOW = Decision(True)
FAILED = Decision(False, "the guard failed, and so nothing is allowed.", "guard_failed")


class Guard:
    """One may serve many worlds at once. It is asked under the world's lock, within the call's transaction.

    Whatever it raises denies the call, and is journalled as its failure.
    """

    def operation(self, call: "Call") -> Decision:
        """Once the caller and the arguments have passed the vendor's checks."""
        return ALLOW

    def effect(self, call: "Call", effect: Effect, details: Details) -> Decision:
        return ALLOW

    def conclude(self, call: "Call") -> Decision | None:
        """The handler has succeeded. What this writes commits with the call. None lets the last decision stand."""
        return None

    def attest(self, call: "Call", decision: Decision) -> Mapping[str, Any]:
        """The evidence of the call's last decision."""
        return decision.evidence


class Hearing:
    """One call before a guard. The first denial is final."""

    def __init__(self, guard: Guard) -> None:
        self.guard = guard
        self.decision: Decision | None = None
        self._failure: str | None = None

    @property
    def denial(self) -> Decision | None:
        return None if self.decision is None or self.decision.allow else self.decision

    def ask(self, question: Callable[..., Decision | None], *arguments: Any) -> None:
        if not self.denial:
            try:
                self.decision = question(*arguments) or self.decision
            except Exception as error:
                self._fail(error)

    def note(self, call: "Call") -> None:
        """Put the decision into the call's journal entry, if the guard was asked."""
        if self.decision is None:
            return
        try:
            evidence = {"error": self._failure} if self._failure else self.guard.attest(call, self.decision)
        except Exception as error:
            self._fail(error)
            evidence = {"error": self._failure}
        said = {"allow": self.decision.allow, "code": self.decision.code, "reason": self.decision.reason}
        call.notes["guard"] = {**evidence, **said, "failed": self._failure is not None}

    def _fail(self, error: Exception) -> None:
        self.decision, self._failure = (
            FAILED,
            f"{type(error).__name__}: {error}".encode(errors="replace").decode()[:1000],
        )
