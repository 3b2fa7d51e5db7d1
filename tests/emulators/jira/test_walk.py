from random import Random

from tests.emulators.jira.walk import step
from tests.support import evidence
from twinyard.emulators.jira.api import api


@evidence("guess")
def test_a_random_walk_does_every_write_and_breaks_nothing(yard):
    rng = Random(1)
    assert max(step(rng, yard).status_code for _ in range(120)) < 500
    done = {call["operation"] for call in yard.calls if call["outcome"] == "done"}
    assert done == {id for id, operation in api.operations.items() if operation.writes}
