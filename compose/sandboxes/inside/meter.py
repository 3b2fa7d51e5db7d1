"""Measuring what an agent takes, from the sandbox's first process, which the agent can't signal.

This needs no control group, so it works for any user on any kernel, and it can name the cap that was passed. The
kernel's own limits, where there are any, lie a little above the caps, and stop what grows between two looks.
"""
# pathlib is slow to import.
# ruff: noqa: PTH116, PTH123, PTH208

import errno
import os
import resource
import stat
import time

INTERVAL = 0.1
_ENTRY = 4096
"""The least that a file counts for, so that their number is capped too."""
_KILLS = ("/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control")


def with_slack(cap: int, spare: int) -> int:
    """The kernel's limit for a cap."""
    return cap + cap // 4 + spare


def step_back() -> None:
    """Be the first that the kernel ends when memory runs out, and leave no core file."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with open("/proc/self/oom_score_adj", "wb") as score:
        score.write(b"1000")


class Meter:
    """`folders` are those on disk that the agent can write in."""

    def __init__(self, caps: dict[str, int], folders: list[str]) -> None:
        self._caps, self._folders = caps, folders
        self._kills = _kills()
        self._stored, self._free, self._next_walk = 0, 0, 0.0
        self.breach = ""
        """The first cap that was passed."""

    def watch(self) -> None:
        """Return when a cap is passed."""
        while not self.breach:
            time.sleep(INTERVAL)
            self._look(peak=0)

    def outlast(self, agent: int) -> int:
        """Reap orphans until the agent has ended, take a last look, and give its exit status as a shell would."""
        while (ended := os.wait3(0))[0] != agent:
            pass
        self._next_walk = 0
        self._look(peak=ended[2].ru_maxrss * 1024)
        status = os.waitstatus_to_exitcode(ended[1])
        return 128 - status if status < 0 else status

    def _look(self, peak: int) -> None:
        caps, processes = self._caps, [name for name in os.listdir("/proc") if name.isdigit() and name != "1"]
        if len(processes) > caps["processes"]:
            return self._passed("processes")
        statuses = {process: _numbers(f"/proc/{process}/status") for process in processes}
        if sum(status.get(b"Threads:", 0) for status in statuses.values()) > caps["processes"]:
            return self._passed("processes")
        devices = self._temporary()
        temporary = sum(devices.values())
        if temporary + self._on_disk(caps["disk"] - temporary, processes, set(devices)) > caps["disk"]:
            return self._passed("disk")
        room = caps["memory"] - temporary
        # Forks share their pages. To count those once is slow, so it is done only when it matters.
        full = sum(map(_resident, statuses.values())) > room and sum(map(_share, processes)) > room
        if full or peak > caps["memory"] or _kills() > self._kills:
            self._passed("memory")
        return None

    def _passed(self, cap: str) -> None:
        self.breach = self.breach or cap

    def _temporary(self) -> dict[int, int]:
        """By device, the size of the files that lie in memory, such as those of /tmp."""
        used, own = {}, {os.stat(folder).st_dev for folder in self._folders}
        for line in _read("/proc/self/mounts").splitlines():
            _, escaped, kind, options, *_ = line.split(b" ")
            if kind == b"tmpfs" and options.startswith(b"rw"):
                place = escaped.replace(b"\\040", b" ")
                try:
                    found, system = os.stat(place), os.statvfs(place)
                except OSError:
                    continue
                if stat.S_ISDIR(found.st_mode) and found.st_dev not in own:
                    blocks, files = system.f_blocks - system.f_bfree, system.f_files - system.f_ffree
                    used[found.st_dev] = max(blocks * system.f_frsize, files * _ENTRY)
        return used

    def _on_disk(self, room: int, processes: list[str], counted: set[int]) -> int:
        """A walk is slow in a large workspace, so it is rare unless the disk's free space says that it is due."""
        system, started = os.statvfs(self._folders[0]), time.monotonic()
        free = system.f_bfree * system.f_frsize
        if started >= self._next_walk or self._stored + max(self._free - free, 0) > room:
            self._stored, self._free = _size(self._folders, room) + _nameless(processes, counted), free
            self._next_walk = started + 20 * (time.monotonic() - started)
        return self._stored


def _size(folders: list[str], room: int) -> int:
    """What is mounted read-only is not the agent's. What lies too deep to be measured is taken to be too much."""
    size, ahead, linked = 0, list(folders), set()
    while ahead and size <= room:
        try:
            if os.statvfs(folder := ahead.pop()).f_flag & os.ST_RDONLY:
                continue
            for path, found in _entries(folder, follow_symlinks=False):
                size += _ENTRY if found.st_ino in linked else max(found.st_size, found.st_blocks * 512, _ENTRY)
                if stat.S_ISDIR(found.st_mode):
                    ahead.append(path)
                elif found.st_nlink > 1:
                    linked.add(found.st_ino)
        except OSError as error:
            if error.errno == errno.ENAMETOOLONG:
                return room + 1
    return size


def _nameless(processes: list[str], counted: set[int]) -> int:
    """The files that are open but in no folder, save on the devices that are counted whole."""
    sizes = {}
    for process in processes:
        try:
            for _, found in _entries(f"/proc/{process}/fd", follow_symlinks=True):
                if not found.st_nlink and found.st_dev not in counted:
                    sizes[found.st_dev, found.st_ino] = found.st_blocks * 512
        except OSError:
            continue
    return sum(sizes.values())


def _entries(folder: str, *, follow_symlinks: bool) -> list[tuple[str, os.stat_result]]:
    """A file that has just gone must not hide its neighbours."""
    entries = []
    for name in os.listdir(folder):
        try:
            entries.append((path := f"{folder}/{name}", os.stat(path, follow_symlinks=follow_symlinks)))
        except FileNotFoundError:
            continue
    return entries


def _resident(status: dict[bytes, int]) -> int:
    return 1024 * sum(status.get(name, 0) for name in (b"RssAnon:", b"RssShmem:", b"VmSwap:"))


def _share(process: str) -> int:
    shares = _numbers(f"/proc/{process}/smaps_rollup")
    if b"Pss_Anon:" not in shares:
        return _resident(_numbers(f"/proc/{process}/status"))
    return 1024 * sum(shares.get(name, 0) for name in (b"Pss_Anon:", b"Pss_Shmem:", b"SwapPss:"))


def _kills() -> int:
    """How many processes the kernel has ended for a container's memory."""
    return sum(_numbers(path).get(b"oom_kill", 0) for path in _KILLS)


def _numbers(path: str) -> dict[bytes, int]:
    lines = (line.split() for line in _read(path).split(b"\n"))
    return {words[0]: int(words[1]) for words in lines if len(words) > 1 and words[1].isdigit()}


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""
