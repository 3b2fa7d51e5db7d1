from collections import Counter
from contextlib import closing
from itertools import islice

import pytest

from tests.support import START
from twinyard.compose.audit import repertoire
from twinyard.compose.audit.auditor import Auditor
from twinyard.compose.audit.rehearsal import Rehearsal, Subject
from twinyard.compose.audit.venue import Venue
from twinyard.emulators.core.twin import twins


@pytest.mark.heavy
@pytest.mark.parametrize("writing", [False, True])
def test_calls_drawn_from_the_catalogue_are_often_done_and_never_break_a_twin(writing):
    with closing(Auditor.of("starter")) as auditor:
        subject = Subject(auditor.plan.scenarios[0].stage(default=START), Venue(auditor.plan))
    tried, done, broken = Counter(), Counter(), []
    for operation in repertoire.operations(writing=writing):
        each = (repertoire.moves(operation, subject.things, "audit", way) for way in repertoire.ways(operation)[:4])
        moves = [move for some in each for move in islice(some, 3)]
        with Rehearsal(subject) as rehearsal:
            tried[operation.api.service] += bool(moves)
            done[operation.api.service] += any(map(rehearsal.make, moves))
            broken += [(one["operation"], one["error"]) for one in rehearsal.journal if one["outcome"] == "twin_error"]
    assert broken == []
    assert all(done[service] > tried[service] / (5 if writing else 2) for service in twins()), (done, tried)
