"""A model, as a run plans with it. It holds no key, so it can be recorded, or sent to another machine."""

import os
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from ...proxy.gateway import translation
from ...proxy.gateway.protocols.protocol import Decoding, Name
from ...scorer.errors import BadInput

if TYPE_CHECKING:
    from ...proxy.gateway.endpoint import Endpoint
    from .recordings import Recordings

HOST = "model.twinyard.internal"
ORIGIN = f"https://{HOST}"
MADE_UP_KEY = "sk-twinyard-made-up-key"
OWN_KEY = "TWINYARD_MODEL_KEY"
"""Holds the key of an endpoint that is named by its URL, if it needs one."""


@dataclass(frozen=True)
class Model:
    name: str
    """What results call it."""
    id: str | None
    """What its endpoint calls it. None for a bare provider, of which the agent asks for its own."""
    url: str
    speaks: tuple[Name, ...]
    key_variables: tuple[str, ...] = ()
    """One of them must be set."""
    host: str | None = None
    """The provider's usual one, where the gateway answers too."""
    decoding: Decoding = field(default_factory=Decoding)
    sends_own_key: bool = False
    recordings: "Recordings | None" = None
    """With these, there is no endpoint to ask."""

    @property
    def protocol(self) -> Name:
        return self.speaks[0]

    def record(self) -> dict[str, Any]:
        """All that its answers depend on."""
        replayed = {"recording": self.recordings.digest} if self.recordings else {}
        settings = {"name": self.name, "id": self.id, "url": self.url, "protocol": self.protocol}
        return settings | asdict(self.decoding) | replayed

    def check(self, speaks: Name | None = None) -> None:
        """Raise `BadInput` unless it can serve a harness that speaks this protocol, or one that doesn't say."""
        self._key()
        if self.recordings or speaks is None:
            return
        if self.id is None and speaks not in self.speaks:
            raise BadInput(f"--model {self.name} doesn't speak the {speaks} protocol. Name a model: {self.name}/NAME.")
        if speaks not in self.speaks and not translation.is_installed():
            raise BadInput(f"The harness speaks {speaks} and {self.name} speaks {self.protocol}. {translation.INSTALL}")

    def endpoint(self) -> "Endpoint":
        from ...proxy.gateway.endpoint import Endpoint

        return Endpoint(self.url, self.speaks, self.id, self._key(), self.decoding)

    def variables(self) -> dict[str, str]:
        """What leads the providers' SDKs to the gateway."""
        keys = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", *self.key_variables[:1])
        return {
            **dict.fromkeys(keys, MADE_UP_KEY),
            **dict.fromkeys(("OPENAI_BASE_URL", "OPENAI_API_BASE"), f"{ORIGIN}/v1"),
            **dict.fromkeys(("ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"), ORIGIN),
            **({"TWINYARD_MODEL": self.id} if self.id else {}),
        }

    def _key(self) -> str | None:
        if self.recordings:
            return None
        for variable in (OWN_KEY,) if self.sends_own_key else self.key_variables:
            if key := os.environ.get(variable, "").strip():
                if not (key.isascii() and key.isprintable()):
                    raise BadInput(f"{variable} holds a character that no key has. Set it again.")
                return key
        if self.key_variables:
            raise BadInput(f"--model {self.name} needs a key. Set {' or '.join(self.key_variables)}.")
        return None
