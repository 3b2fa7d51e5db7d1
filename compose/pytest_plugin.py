"""The `twins` fixture. pytest loads this at every start, so it imports nothing until a test asks."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .twins import Twins


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("twinyard_seed", "The seed of the `twins` fixture: a bundled name or a path.", default="acme")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "twins(seed, clock, clock_mode): the world that the `twins` fixture gives")


@pytest.fixture
def twins(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> Iterator["Twins"]:
    """A fresh world of GitHub, Stripe, Slack and Jira, with its variables in the environment."""
    from .twins import Twins

    marker = request.node.get_closest_marker("twins")
    options: dict[str, Any] = dict(marker.kwargs) if marker else {}
    if marker and marker.args:
        options["seed"] = marker.args[0]
    if "seed" in options:
        options["seed"] = _beside(request.path.parent, options["seed"])
    else:
        options["seed"] = _beside(request.config.rootpath, request.config.getini("twinyard_seed"))
    with Twins(**options) as world:
        for name, value in world.env.items():
            monkeypatch.setenv(name, value)
        yield world


def _beside(folder: Path, seed: Any) -> Any:
    """A seed's path counts from the file that names it, wherever pytest was started."""
    from ..seeds.layers import WORLDS, bundled

    is_path = isinstance(seed, str | Path) and seed not in bundled(WORLDS)
    return folder / seed if is_path and (folder / seed).exists() else seed
