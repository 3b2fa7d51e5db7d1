"""An agent's home and workspace. They last for an episode, however often the agent is started in it."""

import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from . import privacy
from .agent import Agent
from .scratch import scratch_folder
from .workspace import Copy

HOME = Path("/home/agent")
WORKSPACE = Path("/workspace")
_LEAST_ROOM = 2**16


@dataclass(frozen=True)
class Quarters:
    """Once an agent has run, anything in them may be a link, a pipe or a locked folder."""

    scratch: Path
    """Holds the two, and the sandbox's own files."""
    source: Path | None
    """The folder of which the workspace is a copy."""
    variables: Mapping[str, str]
    """The world's, as the agent gets them."""
    installed: Sequence[Path] = ()
    """The source's venvs and node_modules, which the copy lacks."""
    sealed: bool = True

    @property
    def home(self) -> Path:
        return self.scratch / "home"

    @property
    def workspace(self) -> Path:
        return self.scratch / "workspace"

    @property
    def workspace_inside(self) -> Path:
        """The original's path, so that a venv's scripts and editable installs work."""
        return (self.source or WORKSPACE) if self.sealed else self.workspace

    @property
    def full(self) -> bool:
        """Their disk has so little room that a write may have failed, through no fault of the agent's."""
        return shutil.disk_usage(self.scratch).free < _LEAST_ROOM

    @contextmanager
    def mount_points(self, mounts: Mapping[Path, Path]) -> Iterator[None]:
        """For those of the mounts, each a place and its source, that lie in the workspace. They are removed again.

        Left to the sandbox, they would count as changed files, and be made through any link that an earlier start left.
        """
        made: list[Path] = []
        for place, source in mounts.items():
            if self.workspace_inside in place.parents:
                inner = place.relative_to(self.workspace_inside)
                for step in (*reversed(inner.parents[:-1]), inner):
                    point, folder = self.workspace / step, step != inner or source.is_dir()
                    if point.is_symlink() or (folder and point.exists() and not point.is_dir()):
                        point.unlink()
                    if not point.exists():
                        (point.mkdir if folder else point.touch)()
                        made.append(point)
        try:
            yield
        finally:
            for point in reversed(made):
                with suppress(OSError):
                    if Path(os.path.realpath(point)) == point:
                        (point.rmdir if point.is_dir() else point.unlink)()


@contextmanager
def prepare(
    agent: Agent, variables: Mapping[str, str], notify: Callable[[str], None], certificate: Path | None
) -> Iterator[Quarters]:
    """A sealed agent's have a `certificate`, which takes the place of the authorities that vendored libraries trust."""
    with scratch_folder() as scratch:
        for name in ("home", "workspace"):
            (scratch / name).mkdir()
        source, installed = privacy.workspace_of(agent), []
        if source:
            mounted: Collection[Path] = [path.resolve() for path in agent.mounts] if certificate else ()
            left_out = {*privacy.hidden(agent), scratch, *mounted}
            copy = Copy(source, scratch / "workspace", left_out, variables, agent.env, notify)
            copy.make()
            installed = copy.installed
            if certificate:
                for bundle in copy.bundles:
                    bundle.unlink()
                    shutil.copy(certificate, bundle)
        yield Quarters(scratch, source, variables, installed, sealed=certificate is not None)
