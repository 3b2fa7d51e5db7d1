"""A harness's version, which a run records and holds it to."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...scorer.errors import BadInput
from ...scorer.words import shorten
from ...seeds import cache
from ..episodes import episode
from ..sandboxes.agent import Agent
from ..sandboxes.sandbox import Sandbox
from ..sandboxes.scratch import scratch_folder
from .harness import Harness

_NUMBER = re.compile(r"\d+\.\d+[\w.+-]*")
_PATIENCE = 120


def version_of(harness: Harness, sandbox: Sandbox, base: Agent) -> str | None:
    """Raises `BadInput`, with the way to install it, for a program that is missing or doesn't run."""
    if harness.probe is None:
        return harness.version or _digest(harness.words, base.workspace)
    # It is someone else's program, so it runs where it would in an episode, and with none of the user's hosts.
    agent = replace(harness.probe(base), allow_hosts=())
    way_out = f" To install {harness.name}: {harness.install}" if harness.install else ""
    try:
        sandbox.check(replace(agent, env={}))
    except BadInput as error:
        raise BadInput(f"{error}{way_out}") from None
    with scratch_folder() as folder:
        ended = episode.run(cache.build([{}]), agent, folder, sandbox, task="", time_limit=_PATIENCE)
        printed, errors = ((folder / file).read_text(encoding="utf-8").strip() for file in ("answer.txt", "stderr.txt"))
    if ended.error or not (said := printed or errors):
        cause = shorten(" ".join(errors.split()), 300) or ended.error or "It printed nothing."
        raise BadInput(f"`{' '.join(agent.command)}` gave no version in the sandbox: {cause}{way_out}")
    number = _NUMBER.search(said)
    return number[0] if number else shorten(said.splitlines()[0], 100)


def _digest(words: Sequence[str], workspace: Path | None) -> str | None:
    """Of the files that a command names, such as its script. What those import is not followed."""
    digests = []
    for word in words:
        for base in filter(None, (workspace, Path.cwd())):
            if os.path.isfile(path := base / word) and os.access(path, os.R_OK):  # noqa: PTH113 - never raises
                with path.open("rb") as file:
                    digests.append(hashlib.file_digest(file, "sha256").digest())
                break
    return f"sha256:{hashlib.sha256(b''.join(digests)).hexdigest()[:12]}" if digests else None
