"""The twin's git, held against git itself and against its own invariants."""

import os
import random
import subprocess

import pytest
from dulwich.objects import ShaFile
from dulwich.repo import Repo

from tests.emulators.github.support import write
from tests.emulators.github.walk import step
from tests.support import evidence, needs
from twinyard.emulators.github.domain.git.merging import merge_lines


def git(folder, *arguments, input=None):
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    return subprocess.run(["git", *arguments], cwd=folder, env=environment, input=input, capture_output=True)


def edited(rng, lines, side):
    lines = list(lines)
    for n in range(rng.randint(1, 2)):
        start = rng.randrange(len(lines))
        lines[start : start + rng.randint(0, 2)] = [f"{side} {n} {m}\n" for m in range(rng.randint(0, 2))]
    return "".join(lines).encode()


@needs("git")
@evidence("spec")
def test_lines_merge_and_conflict_as_they_do_in_git(tmp_path):
    rng, lines, conflicts = random.Random(1), [f"line {n}\n" for n in range(12)], 0
    for _ in range(60):
        versions = {"ours": edited(rng, lines, "a"), "base": "".join(lines).encode(), "theirs": edited(rng, lines, "b")}
        for name, content in versions.items():
            (tmp_path / name).write_bytes(content)
        real = git(tmp_path, "merge-file", "-p", *versions)
        conflicts += bool(real.returncode)
        expected = None if real.returncode else real.stdout
        assert merge_lines(versions["base"], versions["ours"], versions["theirs"]) == expected
    assert 10 < conflicts < 50


@needs("git")
@evidence("spec")
@pytest.mark.parametrize(
    ("old", "new"),
    [("a\nb", "a\nb\n"), ("a\r\nb\r\n", "b\r\nc"), ("x\n" * 2000, "y\n" + "x\n" * 1990 + "y\n")],
    ids=["newline", "crlf", "repetitive"],
)
def test_git_can_apply_a_commits_diff(http, webapp, tmp_path, old, new):
    write(webapp, "f", old)
    sha = write(webapp, "f", new).sha
    diff = http.get(f"/repos/acme/webapp/commits/{sha}", headers={"Accept": "application/vnd.github.diff"})
    (tmp_path / "f").write_bytes(old.encode())
    assert git(tmp_path, "apply", input=diff.content).returncode == 0
    assert (tmp_path / "f").read_bytes() == new.encode()


@needs("git")
@evidence("spec")
def test_after_random_work_git_finds_the_objects_sound_and_the_files_as_listed(yard, tmp_path):
    rng = random.Random(2)
    for _ in range(60):
        step(rng, yard)
    assert {call["outcome"] for call in yard.calls} == {"done", "refused"}
    query = yard.world.database("github").connection.execute
    with Repo.init_bare(str(tmp_path)) as repository:
        for type, text, data in query("SELECT type, text, data FROM git_objects"):
            repository.object_store.add_object(ShaFile.from_raw_string(type, text.encode() if data is None else data))
    assert git(tmp_path, "fsck", "--strict").returncode == 0
    empty = git(tmp_path, "mktree", input=b"").stdout.decode().strip()
    for id, sha, fork in query("SELECT id, sha, fork_sha FROM refs WHERE namespace = 'heads'").fetchall():
        differing = git(tmp_path, "diff-tree", "-r", fork or empty, sha).stdout.decode().splitlines()
        rows = query("SELECT coalesce(sha, ?), path FROM files WHERE branch_id = ?", ("0" * 40, id))
        assert set(rows) == {(line.split()[3], line.split()[5]) for line in differing}
