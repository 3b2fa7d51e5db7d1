"""A run's folder. A world's `before` is kept once, and each `after` as its difference from that."""

import hashlib
import shutil
from pathlib import Path

import orjson

from ..scorer import delta
from ..scorer.errors import BadInput
from ..scorer.files import Record, write_json
from ..scorer.results import RESULT


class Archive:
    def __init__(self, folder: Path, description: Record) -> None:
        self.folder = folder
        try:
            (folder / "episodes").mkdir(parents=True)
        except FileExistsError:
            raise BadInput(f"Another run is being written to {folder}. Name another folder.") from None
        (folder / "worlds").mkdir()
        (folder / "results.jsonl").touch()
        write_json(folder / "run.json", description)

    def add(self, episode: Path, result: Record) -> None:
        """The line in results.jsonl comes last, so that every episode that it lists is whole."""
        write_json(episode / RESULT, result)
        self._compact(episode / "before", episode / "after")
        with (self.folder / "results.jsonl").open("ab") as file:
            file.write(orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE))

    def _compact(self, before: Path, after: Path) -> None:
        files = {path.name: path.read_bytes() for path in sorted(before.iterdir())}
        for database in list(after.glob("*.db")):
            database.with_suffix(".delta").write_bytes(delta.make(files[database.name], database.read_bytes()))
            database.unlink()
        shared = self.folder / "worlds" / hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
        if shared.exists():
            shutil.rmtree(before)
        else:
            before.rename(shared)
        before.symlink_to(Path("..", "..", "worlds", shared.name), target_is_directory=True)
