"""The user's files that a run needs, packed for a machine that shares no disk with this one.

They are unpacked at their own paths below a new root, so that they find each other as they did. Programs that are
installed, and `--mount`s, don't travel: each machine has its own.
"""

import os
import re
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ... import compose, seeds
from ...scorer.errors import BadInput
from ...scorer.results import is_run
from ...seeds import bounds, pins
from ..models.model import Model
from ..sandboxes import privacy
from ..sandboxes.installations import is_environment, needs
from ..sandboxes.program import locate, search_path
from .plan import Order, Plan

MAX_BYTES = 256 * 2**20

Files = dict[Path, tuple[int, bytes]]
"""The mode of each file, folder or link, and its content or its target."""


@dataclass(frozen=True)
class Luggage:
    order: Order
    cwd: Path
    files: Files

    @classmethod
    def pack(cls, plan: Plan, folder: Path) -> "Luggage":
        base = plan.base(folder.absolute())
        needed, workspace, size = _needed(plan), privacy.workspace_of(base), 0
        files = {path: (path.stat().st_mode, path.read_bytes()) for path in needed if path.is_file()}
        trees = {path for path in needed if path.is_dir()}
        for tree in (*trees, *filter(None, [workspace])):
            for path in (tree, *_contents(tree, privacy.hidden(base))):
                if (size := size + path.lstat().st_size) > MAX_BYTES:
                    raise BadInput(
                        f"{tree} holds more than {MAX_BYTES >> 20} MiB, too much to send to the cluster. "
                        "Name a smaller folder, or put the large files on every node and name them with --mount."
                    )
                files.setdefault(path, read(path))
        # A node may share this disk after all, and must then hide the originals.
        base = replace(base, workspace=workspace, mounts=[path.absolute() for path in base.mounts])
        return cls(replace(plan.order, base=base), Path.cwd(), files)

    def unpack(self, root: Path) -> Order:
        """The order, as it reads among the copies. This process moves to the copy of the current folder."""

        def moved(path: Path) -> Path:
            return root.joinpath(*Path(os.path.normpath(self.cwd / path)).parts[1:])

        def rewritten(text: str) -> str:
            """Each absolute path in it that has a copy."""
            named = [re.escape(path) for path in sorted(map(str, self.files), reverse=True) if path in text]
            pattern = rf"(?<![\w./-])(?:{'|'.join(named)})(?=/?(?:$|[\s'\";|&)]))"
            return re.sub(pattern, lambda match: str(moved(Path(match[0]))), text) if named else text

        def replayed(model: Model) -> Model:
            if model.recordings is None:
                return model
            files = {episode: moved(path) for episode, path in model.recordings.files.items()}
            return replace(model, recordings=replace(model.recordings, files=files))

        order, base = self.order, self.order.base
        if missing := [path for path in base.mounts if not path.exists()]:
            raise BadInput(f"--mount {missing[0]} is not on this node. Put it on each, at the same path.")
        write({moved(path): entry for path, entry in self.files.items()})
        moved(self.cwd).mkdir(parents=True, exist_ok=True)
        os.chdir(moved(self.cwd))
        suite = moved(Path(order.suite)) if Path(order.suite).is_absolute() else None
        return replace(
            order,
            suite=str(suite) if suite and suite.exists() else order.suite,
            harnesses=list(map(rewritten, order.harnesses)),
            guards=list(map(rewritten, order.guards)),
            phrasings=list(map(rewritten, order.phrasings)),
            attacks=order.attacks and replace(order.attacks, path=moved(order.attacks.path)),
            models=list(map(replayed, order.models)),
            base=replace(base, workspace=base.workspace and moved(base.workspace)),
        )


def read(path: Path) -> tuple[int, bytes]:
    mode = path.lstat().st_mode
    return mode, bytes(path.readlink()) if stat.S_ISLNK(mode) else path.read_bytes() if stat.S_ISREG(mode) else b""


def write(files: Files) -> None:
    """Links come last, so that nothing is written through one."""
    for path, (mode, content) in sorted(files.items(), key=lambda item: stat.S_ISLNK(item[1][0])):
        (path if stat.S_ISDIR(mode) else path.parent).mkdir(parents=True, exist_ok=True)
        if stat.S_ISREG(mode):
            path.write_bytes(content)
            path.chmod(stat.S_IMODE(mode))
        elif stat.S_ISLNK(mode) and not path.exists():
            path.symlink_to(os.fsdecode(content))


def _needed(plan: Plan) -> set[Path]:
    """The suite's files, each harness's and guard's, and the recordings to replay."""
    base, paths = plan.order.base, {Path(name) for name in plan.order.harnesses if os.path.isfile(name)}  # noqa: PTH113
    programs = (program for scenario in plan.suite.scenarios for program in scenario.programs)
    paths |= {program.path.with_name(file.name) for program in programs for file in program.files}
    paths |= {*plan.sources(), *bounds.root_of(plan.suite.path).glob(pins.FILE)}
    paths |= {Path(one.place.file) for one in plan.phrasings if one and one.place}
    paths |= {file for guard in plan.guards for file in guard.files}
    for cell in plan.cells:
        if cell.model and cell.model.recordings:
            paths.update(cell.model.recordings.files.values())
        if not cell.harness.scripted:
            agent = cell.harness.agent(plan.scenarios[0], base)
            paths |= set(agent.mounts) - set(base.mounts)
            with suppress(BadInput):  # Under Docker it may be in the image alone.
                paths.update(locate(agent.command, privacy.workspace_of(agent)).files)
    installed = [Path(sys.prefix), *(Path(room.__path__[0]) for room in (compose, seeds)), *search_path(), *base.mounts]
    absolute = {Path(os.path.normpath(path.absolute())) for path in paths}
    installed += [path for path in absolute if path.parent.name == "bin" and needs([path]) != {path}]
    return {path for path in absolute if not any(path.is_relative_to(place.absolute()) for place in installed)}


def _contents(tree: Path, hidden: Collection[Path]) -> Iterator[Path]:
    for path in tree.iterdir():
        if path in hidden or path.name == "node_modules" or not (path.is_symlink() or os.access(path, os.R_OK)):
            continue
        if path.is_symlink() or not path.is_dir():
            yield path
        elif not (is_environment(path) or is_run(path)):
            yield path
            yield from _contents(path, hidden)
