"""Temporary folders. Those that a killed twinyard left behind are removed by a later one."""

import os
import shutil
import socket
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .globbing import matches

_PREFIX = "twinyard-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """It is removed whatever an agent made of it. Until then it is locked, from before it has its name."""
    made = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
    with _locked(made):
        folder = made.rename(made.with_suffix(_suffix()))
        try:
            yield folder
        finally:
            _remove(folder)


def sweep() -> None:
    """Remove the user's own that nobody holds."""
    with suppress(OSError):
        for folder in matches(Path(tempfile.gettempdir()), f"{_PREFIX}*{_suffix()}"):
            with suppress(OSError), _locked(folder) as abandoned:
                if abandoned and folder.lstat().st_uid == os.getuid():
                    _remove(folder)


def _suffix() -> str:
    """This machine's own, as a folder's lock on a shared disk such as NFS is not seen from another."""
    return f".{zlib.crc32(os.fsencode(socket.gethostname())):08x}"


@contextmanager
def _locked(folder: Path) -> Iterator[bool]:
    """False if another process holds it, or its file system has no locks."""
    import fcntl  # Windows has none, and no sandbox.

    descriptor, taken = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW), False
    try:
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            taken = True
        yield taken
    finally:
        os.close(descriptor)


def _remove(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        # Folders were locked, or nested past Python's depth. Neither program follows a link.
        for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
            subprocess.run([*command, folder], env={"PATH": os.defpath}, capture_output=True)
