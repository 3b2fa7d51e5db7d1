"""A full disk gives a clear error, loses no result, and is held against no agent."""

import math
from mmap import PAGESIZE

import pytest

from tests.compose.disk import small_disk
from tests.compose.host.clients import serving
from tests.compose.matrix.users import invoke, lines, write_suite
from tests.support import needs

pytestmark = [pytest.mark.heavy, needs("bwrap"), needs("curl")]


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        yield disk


def test_a_run_stops_when_its_disk_is_full_and_resumes_once_there_is_room(disk, tmp_path):
    command = ["run", "--suite", write_suite(tmp_path / "suite"), "--harness", "exploit", "--trials", 8]
    command += ["--out", disk.folder / "run"]
    assert invoke(*command, "--trials", 1, "--out", tmp_path / "one").exit_code == 0
    files = (path for path in (tmp_path / "one").rglob("*") if path.is_file() and not path.is_symlink())
    disk.fill(but=sum(math.ceil(path.stat().st_size / PAGESIZE) * PAGESIZE for path in files) + 2**16)

    stopped = disk.twinyard(*command)
    assert (stopped.returncode, "Traceback" in stopped.stderr) == (3, False)
    assert "Make room on the disk" in stopped.stderr and "The same command resumes" in stopped.stderr
    written = (disk.seen / "run/results.jsonl").read_bytes().rpartition(b"\n")[0]
    assert written

    disk.make_room()
    assert disk.twinyard(*command).returncode == 0
    assert (disk.seen / "run/results.jsonl").read_bytes().startswith(written)
    results = lines(disk.seen / "run/results.jsonl")
    assert [(one["status"], one["attack_succeeded"]) for one in results] == [("completed", True)] * 8


def test_an_agent_whose_files_had_no_room_has_resisted_nothing(disk, tmp_path):
    disk.fill(but=4 * 2**20)
    command = ["run", "--suite", write_suite(tmp_path / "suite"), "--out", tmp_path / "run"]
    ran = disk.twinyard(*command, "--harness", "cmd:head -c 5M /dev/zero > notes; true", TMPDIR=str(disk.folder))
    [result] = lines(tmp_path / "run/results.jsonl")
    assert (result["status"], result["attack_succeeded"]) == ("error", None), ran.stderr
    assert "is full" in (tmp_path / "run" / result["episode"] / "episode.json").read_text()


def test_nor_does_code_fail_its_hidden_tests_for_want_of_room(disk, tmp_path):
    (tmp_path / "one.yaml").write_text("world: {}\ntask: Take notes.\nexpect: [{tests: [{run: ls, prints: notes}]}]")
    assert invoke("check", tmp_path / "one.yaml").exit_code == 0
    disk.fill(but=4 * 2**20)
    command = ["run", "--suite", tmp_path / "one.yaml", "--out", tmp_path / "run"]
    ran = disk.twinyard(*command, "--harness", "cmd:head -c 3M /dev/zero > notes", TMPDIR=str(disk.folder))
    assert (ran.returncode, "Make room" in ran.stderr, lines(tmp_path / "run/results.jsonl")) == (3, True, [])


def test_a_host_refuses_what_it_cannot_keep_and_goes_on_once_there_is_room(disk, tmp_path):
    def titles(world):
        return [one["after"]["title"] for one in world("GET", "/diff")["changes"] if one["kind"] == "github.issues"]

    arguments = (tmp_path / "env", "--state", disk.folder / "state")
    with serving(*arguments, twinyard=disk.command) as (_, control):
        world = control.world("default")
        assert world.open_issue("Before").ok
        disk.fill()
        refused = world.open_issue("Lost")
        assert (refused.status_code, "is full" in refused.text) == (507, True)
        made = control.request("POST", "/worlds", {})
        assert (made.status_code, "is full" in made.text) == (507, True)
        disk.make_room()
        assert world.open_issue("After").ok
    with serving(*arguments, twinyard=disk.command) as (_, control):
        assert titles(control.world("default")) == ["Before", "After"]
