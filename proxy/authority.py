"""The certificate authority of this installation. It is made at first use, and its key never leaves its folder."""

import os
import tempfile
from pathlib import Path

from platformdirs import user_data_path

CERTIFICATE, KEY = "certificate.pem", "key.pem"


def folder() -> Path:
    return Path(os.environ.get("TWINYARD_HOME") or user_data_path("twinyard")).absolute() / "authority"


def certificate_path() -> Path:
    """The certificate that a client must trust."""
    home = folder()
    if not (home / CERTIFICATE).exists():
        _found(home)
    return home / CERTIFICATE


def key_path() -> Path:
    return certificate_path().with_name(KEY)


def _found(home: Path) -> None:
    """Both files appear in one rename, so processes that race agree on the winner's pair."""
    from .certificates import new_authority

    key, certificate = new_authority()
    home.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home.parent, prefix=".") as scratch:
        draft = Path(scratch, home.name)
        draft.mkdir(0o700)
        (draft / KEY).touch(0o600)
        (draft / KEY).write_bytes(key)
        (draft / CERTIFICATE).write_bytes(certificate)
        try:
            draft.rename(home)
        except OSError:
            if not (home / CERTIFICATE).exists():
                raise OSError(f"{home} holds no {CERTIFICATE}. Delete the folder, and a new one is made.") from None
