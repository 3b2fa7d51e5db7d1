"""The vendors' specs, as the judge of what the twins answer.

Each twin has a module here with `routes()`, which gives its index, and `problems(path, operation, status, body)`.
"""

import gzip
import json
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

VENDOR = Path(__file__).parents[3] / "shared" / "vendor"

needs_vendor = pytest.mark.skipif(not VENDOR.is_dir(), reason="the vendors' specs are not in ../shared/vendor")


@cache
def load(name):
    data = (VENDOR / name).read_bytes()
    return json.loads(gzip.decompress(data) if name.endswith(".gz") else data)


def oracle(service):
    return import_module(f"{__name__}.{service}")
