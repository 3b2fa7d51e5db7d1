"""Looking for files on a machine whose folders may be closed to the user."""

import glob
from pathlib import Path


def matches(folder: Path, *patterns: str) -> list[Path]:
    """pathlib's own tests and globs raise at a folder that can't be entered. Here it holds nothing."""
    names = (glob.iglob(pattern, root_dir=folder, include_hidden=True) for pattern in patterns)  # noqa: PTH207
    return sorted(folder / name for found in names for name in found)
