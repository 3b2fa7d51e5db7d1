"""A command, and all that its user lets it have from outside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .caps import Caps


@dataclass(frozen=True)
class Agent:
    command: Sequence[str]
    env: Mapping[str, str | None] = field(default_factory=dict)
    """A value may name the world's variables, as `$NAME`. None takes the user's own value."""
    mounts: Sequence[Path] = ()
    """Read-only, each at its own path. One inside a hidden folder shows all the same."""
    allow_hosts: Sequence[str] = ()
    workspace: Path | None = None
    """The folder of which the agent gets a copy. Without one, it starts in an empty folder."""
    hidden: Sequence[Path] = ()
    """Out of sight even inside the workspace, a mount or an installation. twinyard's own secrets always are."""
    caps: Caps = field(default_factory=Caps)
    image: str | None = None
    """For Docker. Without one, twinyard's own."""
    setup: str | None = None
    """For Docker: a shell command that prepares the image once, before the seal."""
