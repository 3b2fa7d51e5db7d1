"""A container engine of the tests' own, in a network namespace that leads nowhere, with an image of local programs."""

import os
import re
import shutil
import socket
import subprocess
import tarfile
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from twinyard.compose.sandboxes.docker import images

PYTHON = Path("/usr/bin/python3")
PROGRAMS = (
    *("bash", "cat", "chmod", "chown", "cp", "curl", "dirname", "env", "find", "getent", "git", "grep", "head", "ln"),
    *("ls", "mkdir", "mkfifo", "mv", "rm", "setsid", "sh", "sleep", "tee", "touch", "true", "wc", "yes"),
)
SETTINGS = """
[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
netns = "host"
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
[network]
network_config_dir = "{folder}/networks"
"""
_NOT_NEEDED = re.compile(r"/(config-[^/]*|test|unittest|lib2to3|distutils|pydoc_data|ensurepip|idlelib|tkinter)$")


class Podman:
    def __init__(self, folder):
        self.address = f"unix://{folder}/engine.sock"
        (folder / "containers.conf").write_text(SETTINGS.format(folder=folder))
        self.environment = {"PATH": os.environ["PATH"], "HOME": folder, "CONTAINERS_CONF": folder / "containers.conf"}
        self.command = ["podman", *(f"--{name}={folder}/{name}" for name in ("root", "runroot", "tmpdir"))]
        # vfs works anywhere, but copies the image for each container.
        overlay = ["--storage-driver=overlay", "--storage-opt=overlay.skip_mount_home=true"]
        self.command += overlay if _can_overlay(folder) else ["--storage-driver=vfs"]

    def __call__(self, *arguments):
        done = subprocess.run([*self.command, *arguments], env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def containers(self):
        return self("ps", "--all", "--quiet").split()


@contextmanager
def engine():
    """Its one image has the name of twinyard's own."""
    if missing := [name for name in ("podman", "runc", "unshare", str(PYTHON), *PROGRAMS) if not shutil.which(name)]:
        pytest.skip(f"needs {', '.join(missing)}")
    if os.geteuid():
        pytest.skip("podman needs root here")
    # A socket's path must be short.
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        podman = Podman(folder := Path(name))
        _pack(folder / "image.tar")
        podman("import", "--change=ENV PATH=/usr/local/bin:/usr/bin:/bin", folder / "image.tar", images.own_name())
        serve = ["unshare", "--net", *podman.command, "system", "service", "--time=0", podman.address]
        with subprocess.Popen(serve, env=podman.environment) as service:
            try:
                while not _answers(folder / "engine.sock"):
                    assert service.poll() is None, "podman has ended"
                    time.sleep(0.05)
                yield podman
            finally:
                service.terminate()
        # A container's monitor cleans up after it in a process of its own, which would lay the storage out again.
        deadline = time.monotonic() + 60
        while _in_use(folder):
            assert time.monotonic() < deadline, "a container has outlived its engine"
            time.sleep(0.1)


def _in_use(folder):
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if bytes(folder) in command.read_bytes():
                return True
    return False


def _can_overlay(folder):
    layers = {name: tempfile.mkdtemp(dir=folder) for name in ("lowerdir", "upperdir", "workdir")}
    options = ",".join(f"{name}={path}" for name, path in layers.items())
    mount = ["unshare", "--mount", "mount", "-t", "overlay", "-o", options, "overlay", layers["lowerdir"]]
    return subprocess.run(mount, capture_output=True).returncode == 0


def _answers(path):
    with socket.socket(socket.AF_UNIX) as sock:
        return sock.connect_ex(str(path)) == 0


def _pack(path):
    """The programs with their libraries, Python, and a library that brings its own list of authorities."""
    library = Path(subprocess.check_output([PYTHON, "-Ic", "import os; print(os.__file__)"], text=True)).parent
    programs = {name: shutil.which(name, path=os.defpath) for name in (*PROGRAMS, PYTHON.name)}
    linked = subprocess.check_output(["ldd", *programs.values(), *library.glob("lib-dynload/*.so")], text=True)
    files = {name: name for name in re.findall(r"(/\S+) \(0x", linked)}
    files |= {f"/usr/bin/{name}": source for name, source in programs.items()} | {"/bin/sh": programs["sh"]}
    files |= dict.fromkeys(("/opt/certifi/cacert.pem", "/opt/twinyard/seeds/suites/checks.yaml"), __file__)
    with tarfile.open(path, "w", dereference=True) as archive:
        for name, source in files.items():
            archive.add(source, name)
        archive.add(library, filter=lambda entry: None if _NOT_NEEDED.search(entry.name) else entry)
