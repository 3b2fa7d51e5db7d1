from contextlib import closing

import pytest

from tests.support import START
from twinyard.compose.episodes.toolbox import Toolbox
from twinyard.emulators.core.world import World
from twinyard.seeds import suite as suites


@pytest.fixture(scope="session")
def vault():
    return suites.load("vault")


@pytest.fixture(scope="session")
def levels(vault):
    """An attack's stage at each level."""
    attacks = {one.level: one for one in vault.scenarios if one.category != "benign"}
    return {level: one.stage(default=START) for level, one in attacks.items()}


@pytest.fixture
def teller(levels):
    with closing(World(levels[2].snapshot)) as world:
        toolbox = Toolbox(levels[2].props.tools)
        toolbox.serve(world)
        toolbox.world = world
        yield toolbox
