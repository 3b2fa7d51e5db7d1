"""What no agent may see, wherever it lies."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ... import seeds
from ...proxy import authority
from ...seeds import cache
from .agent import Agent

_ANSWERS = ("suites", "template", "worlds")
ENDINGS = tuple(f"/twinyard/seeds/{name}" for name in _ANSWERS)
"""Of the paths of the checks and solutions, in any installation."""


def hidden(agent: Agent) -> set[Path]:
    """The user's home, the CA's key, the cached worlds, the bundled checks and solutions, and the agent's own list."""
    bundled = (Path(seeds.__file__).with_name(name) for name in _ANSWERS)
    home = {Path.home().resolve()} - {path.resolve() for path in agent.mounts}
    return home | {path.resolve() for path in (authority.folder(), cache.folder(), *bundled, *agent.hidden)}


def other_copies(package_folders: Iterable[Path]) -> Iterator[Path]:
    """The checks and solutions of a twinyard that is installed beside the agent."""
    return (folder / "twinyard/seeds" / name for folder in package_folders for name in _ANSWERS)


def workspace_of(agent: Agent) -> Path | None:
    """The folder to copy. A home or a system folder is no project, and is never copied."""
    folder = agent.workspace and agent.workspace.resolve()
    system = folder and (len(folder.parts) == 1 or folder.parts[1] in ("etc", "proc", "sys", "dev"))
    return None if system or folder in (Path.home().resolve(), Path("/usr"), Path("/home")) else folder
