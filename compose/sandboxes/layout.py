"""Furnishing a bubblewrap sandbox: system folders, the agent's program, a fresh home and the workspace's copy."""

import sys
from functools import lru_cache
from pathlib import Path

from . import installations, privacy, trust
from .globbing import matches
from .quarters import HOME
from .view import View

LAUNCHER = Path("/run/twinyard/launcher.py")
PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
"""Runs the launcher. A venv's Python would need its venv."""
USER_ID = 1000

_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "libx32", "nix/store")
_ETC = (
    *("alternatives", "ld.so.cache", "localtime", "os-release", "mime.types", "protocols", "services"),
    *("ssl/openssl.cnf", "crypto-policies", "fonts", "terminfo", "java*", "python3*", "perl"),
)
_NOT_SYSTEM = ("/usr/src", "/usr/etc", "/usr/local/etc", "/usr/local/src")
"""Where people keep projects and settings."""
_KERNEL = ("sys", "fs", "acpi", "asound", "driver", "scsi")
"""Root can write to these parts of /proc with no capability, and bubblewrap doesn't cover them."""
_FILES = {
    "passwd": f"root:x:0:0::/root:/bin/sh\nagent:x:{USER_ID}:{USER_ID}::{HOME}:/bin/sh\n",
    "group": f"root:x:0:\nagent:x:{USER_ID}:\n",
    "hosts": "127.0.0.1 localhost sandbox\n",
    "resolv.conf": "nameserver 127.0.0.1\nsearch .\noptions timeout:30\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
}


def system() -> View:
    """Enough to run the launcher."""
    view = View()
    for path in (*matches(Path("/"), *_SYSTEM), *matches(Path("/etc"), *_ETC), *installations.needs([PYTHON])):
        view.show(path)
    for name in _NOT_SYSTEM:
        view.hide(Path(name))
    view.add("/proc", "--proc")
    for name in _KERNEL:
        view.add(f"/proc/{name}", "--ro-bind-try", f"/proc/{name}")
    view.add("/dev", "--dev")
    view.add("/tmp", "--tmpfs")
    view.add("/var/tmp", "--tmpfs")
    view.add(LAUNCHER, "--ro-bind", Path(__file__).with_name(LAUNCHER.name))
    return view


def furnish(view: View, scratch: Path, certificate: Path) -> None:
    """Add a home, a user, a name server and trust in the interceptor, once all installations are shown."""
    view.add(HOME, "--bind", scratch / "home")
    for name, text in _FILES.items():
        (scratch / name).write_text(text)
        view.add(f"/etc/{name}", "--ro-bind", scratch / name)
    (keystore := scratch / "cacerts").write_bytes(trust.keystore(certificate))
    for places, source in ((trust.SYSTEM_BUNDLES, certificate), (trust.SYSTEM_KEYSTORES, keystore)):
        for place in places:
            view.add(place, "--ro-bind", source)
    prefixes = [path for path in (*view.shown, Path("/usr/local")) if path.is_dir()]
    packages = {folder for prefix in prefixes for folder in _package_folders(prefix)}
    for path in trust.bundles(packages):
        view.cover(path, certificate)
    for prefix in prefixes:
        view.cover(prefix / trust.KEYSTORE, keystore)
    for path in privacy.other_copies(packages):
        view.hide(path)


@lru_cache(256)
def _package_folders(prefix: Path) -> list[Path]:
    """Wherever Python packages may lie in a folder that is shown."""
    patterns = ("lib*/python*/*-packages", "*-packages", "envs/*/lib/python*/*-packages", "*venv*/lib/*/*-packages")
    return [prefix, *matches(prefix, *patterns)]
