"""The JSON values in files, folders and zip archives."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import IO, Any

from ...scorer.documents import decode
from ...scorer.errors import BadInput, Place
from ..tables import json_values
from .ledger import Ledger

MAX_BYTES = 256 * 2**20
MAX_FILES = 100_000
MAX_DEPTH = 48
SUFFIXES = (".json", ".jsonl", ".ndjson")

_SURROGATE = re.compile(r"[\ud800-\udfff]")


class Sources:
    """The limits hold for all of the input together, as it is once unpacked."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._bytes = self._files = 0

    def read(self, paths: Sequence[Path]) -> Iterator[tuple[PurePath, Any]]:
        """Each value, with the file that it stands in."""
        for path in paths:
            try:
                if path.is_dir():
                    yield from self._folder(path)
                else:
                    yield from self._file(path)
            except OSError as error:
                raise BadInput(f"can't be read: {error.strerror}.", Place(str(error.filename or path))) from None

    def _folder(self, folder: Path) -> Iterator[tuple[PurePath, Any]]:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and self._wanted(path.relative_to(folder), (*SUFFIXES, ".zip")):
                yield from self._file(path)

    def _file(self, path: Path) -> Iterator[tuple[PurePath, Any]]:
        with path.open("rb") as file:
            if file.peek(4)[:4] not in (b"PK\3\4", b"PK\5\6"):
                self._check_size(path.stat().st_size, path)
                yield from self._values(path, file)
                return
            try:
                with zipfile.ZipFile(file) as archive:
                    for member in sorted(archive.infolist(), key=lambda member: member.filename):
                        name = PurePath(member.filename.replace("\\", "/").lstrip("/"))
                        if not member.is_dir() and self._wanted(name, SUFFIXES):
                            yield from self._member(archive, member, path / name)
            except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
                raise BadInput(f"is a damaged zip archive ({error}). Download it again.", Place(str(path))) from None

    def _member(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> Iterator[tuple[PurePath, Any]]:
        # Only these two methods are unpacked a bounded piece at a time.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput(
                "is encrypted, or packed in an unusual way. Unpack it, and name the folder.", Place(str(path))
            )
        self._check_size(member.file_size, path)
        with archive.open(member) as file:
            yield from self._values(path, file)

    def _wanted(self, name: PurePath, suffixes: Sequence[str]) -> bool:
        if any(part.startswith(".") or part == "__MACOSX" for part in name.parts):
            return False
        if name.suffix.lower() not in suffixes:
            self._ledger.lose("files", "not named .json, .jsonl or .ndjson", str(name))
        return name.suffix.lower() in suffixes

    def _check_size(self, size: int, path: Path) -> None:
        if self._bytes + size > MAX_BYTES or self._files >= MAX_FILES:
            limits = f"{MAX_BYTES // 2**20} MiB or {MAX_FILES:,} files"
            raise BadInput(f"takes the input past {limits}. Import a part of it.", Place(str(path)))

    def _values(self, path: Path, file: IO[bytes]) -> Iterator[tuple[PurePath, Any]]:
        """One value, or several in a row: JSON Lines, or the pages of `gh api --paginate`."""
        data = file.read(MAX_BYTES - self._bytes + 1)
        self._check_size(len(data), path)
        self._bytes, self._files = self._bytes + len(data), self._files + 1
        for place, value in json_values(decode(data, str(path)), str(path)):
            yield path, _sound(value, 0, place)


def _sound(value: Any, depth: int, place: Place) -> Any:
    """Without the halves of emoji that a cut-off text leaves, which no file or database can hold."""
    if depth > MAX_DEPTH:
        raise BadInput(f"is nested too deeply: more than {MAX_DEPTH} levels.", place)
    if isinstance(value, dict):
        return {_sound(key, depth, place): _sound(item, depth + 1, place) for key, item in value.items()}
    if isinstance(value, list):
        return [_sound(item, depth + 1, place) for item in value]
    return _SURROGATE.sub("\ufffd", value) if isinstance(value, str) and not value.isascii() else value
