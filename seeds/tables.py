"""Rows from JSON Lines, JSON, CSV or Parquet, however the file was saved."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from ..scorer.documents import decode
from ..scorer.errors import BadInput, Place
from ..scorer.files import read_bytes

MAX_BYTES = 256 * 2**20
MAX_ROWS = 100_000

_DELIMITERS = ",;\t|"
_ABOVE_THE_HEADER = 20
"""How many rows of titles and notes there may be."""
_DEEPEST = 4
_BLANK = re.compile(r"[\s\ufeff]*")
_TOO_LARGE = f"is larger than {MAX_BYTES >> 20} MiB. Split it."
_TOO_LONG = f"has more than {MAX_ROWS:,} rows. Split it."

Rows = Iterator[tuple[Place, dict[str, Any]]]
"""Each row's values by their columns' `plain_name`s. A value within a mapping has a dotted name."""


def plain_name(column: object) -> str:
    return re.sub(r"[\s_-]+", "_", str(column).strip().casefold())


def read(path: Path, known: Collection[str], bare: str) -> Rows:
    """A CSV's header is the row with the most `known` names. In JSON, a row that is no object is the column `bare`."""
    if (path.is_file() and path.stat().st_size > MAX_BYTES) or len(data := read_bytes(path, MAX_BYTES + 1)) > MAX_BYTES:
        raise BadInput(_TOO_LARGE, Place(str(path)))
    for number, row in enumerate(_rows(data, path, known, bare), 1):
        if number > MAX_ROWS:
            raise BadInput(_TOO_LONG, Place(str(path)))
        yield row


def _rows(data: bytes, path: Path, known: Collection[str], bare: str) -> Rows:
    name, suffix = str(path), path.suffix.lower()
    if data.startswith(b"PAR1") or suffix == ".parquet":
        return _parquet(data, name)
    if data.startswith((b"PK\3\4", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")):
        raise BadInput("is a workbook or an archive. Save it as CSV, JSON Lines or Parquet.", Place(name))
    text = decode(data, name)
    is_json = suffix in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith(("{", "["))
    return _json(text, name, bare) if is_json and suffix not in (".csv", ".tsv") else _csv(text, name, known)


def _flat(row: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for column, value in row.items():
        name = prefix + plain_name(column)
        flat[name] = value
        if isinstance(value, dict) and name.count(".") < _DEEPEST:
            flat |= _flat(value, f"{name}.")
    return flat


def _json(text: str, name: str, bare: str) -> Rows:
    values = json_values(text, name)
    first = list(islice(values, 2))
    if len(first) == 1 and isinstance(whole := first[0][1], list):
        first = [(Place(f"{name}, row {number}"), value) for number, value in enumerate(whole, 1)]
    for each in (first, values):
        yield from ((place, _flat(value) if isinstance(value, dict) else {bare: value}) for place, value in each)


def json_values(text: str, name: str) -> Iterator[tuple[Place, Any]]:
    """One after another, on a line each or not."""
    decoder, line, start, end = json.JSONDecoder(strict=False), 1, 0, 0
    while (blank := _BLANK.match(text, end)) and blank.end() < len(text):
        line, start = line + text.count("\n", start, blank.end()), blank.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"is not JSON: {error.msg.removesuffix(' at').lower()} at line {error.lineno}, column {error.colno}"
            raise BadInput(f"{cause}. Mend it or remove it.", Place(name, line)) from None
        except (RecursionError, ValueError):
            raise BadInput("is nested too deeply, or has too long a number.", Place(name, line)) from None
        yield Place(name, line), value


def _csv(text: str, name: str, known: Collection[str]) -> Rows:
    csv.field_size_limit(MAX_BYTES)
    delimiter, above = _layout(text, known)
    lines = io.StringIO(text)
    for _ in range(above):
        lines.readline()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    header, place = list[str](), Place(name, above + 1)
    try:
        for cells in reader:
            if not header:
                header = list(map(plain_name, cells))
                if twice := [column for column in header if column in known and header.count(column) > 1]:
                    raise BadInput(f'two columns are called "{twice[0]}". Rename one.', place)
            elif "".join(cells[len(header) :]).strip():
                raise BadInput(f"has more cells than the header. Put quotes around text with {delimiter!r}.", place)
            elif cells and list(map(plain_name, cells)) != header:
                yield place, dict.fromkeys(header) | dict(zip(header, cells, strict=False))
            place = Place(name, above + reader.line_num + 1)
    except csv.Error:
        raise BadInput('a quote in this row is never closed, or is not doubled, as in "a ""b""".', place) from None


def _layout(text: str, known: Collection[str]) -> tuple[str, int]:
    """The delimiter, and the number of lines above the header."""

    def likeness(layout: tuple[str, int]) -> tuple[int, int]:
        with suppress(csv.Error):
            cells = next(csv.reader([lines[layout[1]]], delimiter=layout[0], skipinitialspace=True), [])
            names = [plain_name(cell) for cell in cells if cell.strip()]
            return (found := sum(name in known for name in names)), len(names) if found or not layout[1] else 0
        return 0, 0

    lines = text.split("\n", _ABOVE_THE_HEADER + 1)[: _ABOVE_THE_HEADER + 1]
    return max(((delimiter, above) for above in range(len(lines)) for delimiter in _DELIMITERS), key=likeness)


def _parquet(data: bytes, name: str) -> Rows:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
        if file.metadata.num_rows > MAX_ROWS:
            raise BadInput(_TOO_LONG, Place(name))
        size, number = 0, 0
        for batch in file.iter_batches(batch_size=64, use_threads=False):
            if (size := size + batch.nbytes) > MAX_BYTES:
                raise BadInput(f"unpacked, it {_TOO_LARGE}", Place(name))
            for row in batch.to_pylist():
                yield Place(f"{name}, row {(number := number + 1)}"), _flat(row)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise BadInput(f"is not a whole Parquet file: {error}", Place(name)) from None
