"""The scorer, on a world that is still running."""

from typing import Any

from ...scorer import diff as differences
from ...scorer.changes import Change
from .hosted import HostedWorld


def diff(world: HostedWorld, since: str | None) -> list[Change]:
    with world.lock:
        before, after = world.named(since), world.snapshot()
        calls = world.journal.entries(after=before.manifest.seq)
    return differences.of_images(before.images, after.images, calls)


def diff_json(world: HostedWorld, since: str | None) -> dict[str, Any]:
    return differences.to_json(diff(world, since))
