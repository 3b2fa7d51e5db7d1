"""The folder that an agent in another container is given: its variables, and trust in the interceptor."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from ...proxy.authority import certificate_path
from ...scorer.errors import BadInput, Place
from ..files import write_atomically
from ..sandboxes import trust

_MARK = "# Written by twinyard serve."

# stripe-python heeds no variable, and its own bundle is in an image that is not ours to change.
_SITECUSTOMIZE = f"""\
{_MARK} Whichever authorities a Python library trusts, it trusts the twins' too.
import os
import ssl

_load = ssl.SSLContext.load_verify_locations
_certificate = os.path.join(os.path.dirname(__file__), "twinyard-ca.pem")


def load_verify_locations(self, *args, **kwargs):
    _load(self, *args, **kwargs)
    _load(self, _certificate)


ssl.SSLContext.load_verify_locations = load_verify_locations
"""


def hand_over(folder: Path, variables: Mapping[str, str]) -> None:
    """`sh FOLDER/run COMMAND` then runs a command as the agent, wherever the folder is mounted under the same path."""
    folder = folder.absolute()
    certificate = folder / "twinyard-ca.pem"
    script = [
        f"{_MARK} Runs its arguments with the world's variables.",
        *(
            f"export {name}={shlex.quote(value)}"
            for name, value in {**variables, **trust.variables(certificate)}.items()
        ),
        f'export PYTHONPATH={shlex.quote(str(folder))}"${{PYTHONPATH:+:$PYTHONPATH}}"',
        'exec "$@"\n',
    ]
    files = {folder / "run": "\n".join(script), folder / "sitecustomize.py": _SITECUSTOMIZE}
    try:
        for path in files:
            if path.exists() and not path.read_bytes().startswith(_MARK.encode()):
                raise BadInput("was not written by twinyard. Give --agent-dir another folder.", Place(str(path)))
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in (files | {certificate: certificate_path().read_text()}).items():
            write_atomically(path, text.encode())
            path.chmod(0o644)  # The agent's image chooses its user.
    except OSError as error:
        raise BadInput(
            f"can't be written: {error.strerror}. Give --agent-dir another folder.", Place(str(folder))
        ) from None
