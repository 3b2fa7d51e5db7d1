"""A commit's files as a tarball or a zipball."""

import gzip
import io
import stat
import tarfile
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ....core import unix
from ...models import Commit
from .values import EXECUTABLE, FOLDER, LINK, Broken

if TYPE_CHECKING:
    from .commits import Store

MAX_BYTES = 256 * 2**20


def tarball(store: "Store", commit: Commit, folder: str) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", pax_headers={"comment": commit.sha}) as archive:
        for path, mode, content in _members(store, commit, folder):
            member = tarfile.TarInfo(path)
            member.mode, member.mtime = stat.S_IMODE(mode), unix(commit.committed_at)
            if stat.S_ISLNK(mode):
                member.type, member.linkname = tarfile.SYMTYPE, content.decode(errors="replace")
            else:
                member.type, member.size = tarfile.DIRTYPE if stat.S_ISDIR(mode) else tarfile.REGTYPE, len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), 1, mtime=0)


def zipball(store: "Store", commit: Commit, folder: str) -> bytes:
    packed, when = io.BytesIO(), commit.committed_at
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = commit.sha.encode()
        for path, mode, content in _members(store, commit, folder):
            date = (min(max(when.year, 1980), 2107), when.month, when.day, when.hour, when.minute, when.second)
            member = zipfile.ZipInfo(path + "/" * stat.S_ISDIR(mode), date)
            member.external_attr = mode << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def _members(store: "Store", commit: Commit, folder: str) -> Iterator[tuple[str, int, bytes]]:
    yield folder, FOLDER | 0o775, b""
    size = 0
    for path, entry in store.walk(commit.tree, f"{folder}/"):
        if entry.type != "blob":
            yield path, FOLDER | 0o775, b""
            continue
        if (size := size + len(content := store.read(entry))) > MAX_BYTES:
            raise Broken(f"An archive may hold {MAX_BYTES // 2**20} MiB.")
        yield path, {LINK: LINK | 0o777, EXECUTABLE: 0o100775}.get(entry.mode, 0o100664), content
