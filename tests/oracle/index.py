"""Writes the twins' indexes of the vendors' routes: `python -m tests.oracle.index [SERVICE...]`."""

import json
import sys
from pathlib import Path

from . import oracle
from .hook import SERVICES


def path_of(service):
    return Path(__file__).parents[2] / "emulators" / service / "index.tsv"


def text_of(service):
    """A line for each of `routes()`: the methods, the path, the id and the tree of parameter names."""
    return "".join(
        f"{methods}\t{path}\t{id}\t{json.dumps(names, separators=(',', ':'), sort_keys=True)}\n"
        for methods, path, id, names in sorted(oracle(service).routes(), key=lambda route: (route[1], route[0]))
    )


if __name__ == "__main__":
    for service in sys.argv[1:] or SERVICES:
        path_of(service).write_text(text_of(service), encoding="utf-8")
