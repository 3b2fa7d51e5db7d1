"""A user's command, as it is run in an image. Programs are the image's; scripts are the user's."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ....scorer.errors import BadInput
from ..installations import is_environment
from ..program import Program, existing, with_script
from .images import Image


def locate(command: Sequence[str], workspace: Path | None, image: Image) -> Program:
    """Its files are those that must be mounted."""
    name, *arguments = command or [""]
    file = existing(name, workspace) if "/" in name else None
    if name == sys.executable:
        name, file = image.python, None
    elif file and is_environment(file.parent.parent):
        name, file = file.name, None
    if "/" not in name and name not in image.programs:
        hint = (
            f"For the file here, write ./{name}." if name and existing(name, workspace) else "--setup can install it."
        )
        raise BadInput(f'The command "{name}" was not found in the Docker image. {hint}')
    if file and not _is_own(file, workspace):
        file = None
    if file is None and "/" in name and not name.startswith("/"):
        raise BadInput(f'The command "{name}" was not found, or is not a script, which alone can come from outside.')
    program = with_script(file or Path(name), arguments, workspace)
    return Program(program.argv, [*([file] if file else []), *program.files])


def _is_own(file: Path, workspace: Path | None) -> bool:
    """This machine's binaries and system scripts would not run in the image, which may have its own at their paths."""
    if workspace and file.is_relative_to(workspace):
        return True
    with suppress(OSError), file.open("rb") as text:
        return text.read(2) == b"#!" and file.parts[1] not in ("usr", "bin", "sbin")
    return False
