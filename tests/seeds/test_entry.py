from datetime import UTC, datetime, timedelta

import pytest

from tests.support import START
from twinyard.scorer.errors import BadInput
from twinyard.seeds.entry import parse_duration, parse_time


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("now", START),
        ("-3d", START - timedelta(days=3)),
        ("-2h30m", START - timedelta(minutes=150)),
        ("5 days ago", START - timedelta(days=5)),
        ("2 months ago", START - timedelta(days=60)),
        ("in 2 weeks", START + timedelta(days=14)),
        ("+90s", START + timedelta(seconds=90)),
        ("2026-03-01", datetime(2026, 3, 1, tzinfo=UTC)),
        ("2026/03/01", datetime(2026, 3, 1, tzinfo=UTC)),
        ("1 Mar 2026", datetime(2026, 3, 1, tzinfo=UTC)),
        ("2026-03-01 09:30 UTC", datetime(2026, 3, 1, 9, 30, tzinfo=UTC)),
        ("2026-03-01T09:30+02:00", datetime(2026, 3, 1, 7, 30, tzinfo=UTC)),
    ],
)
def test_times_are_absolute_or_count_from_the_start(text, moment):
    assert parse_time(text, START) == moment


@pytest.mark.parametrize("text", ["3d", "01/02/2026", "soon", "2026-02-30", "-99999y", "0001-01-01"])
def test_a_time_that_is_ambiguous_or_impossible_is_refused(text):
    with pytest.raises(ValueError, match="is not"):
        parse_time(text, START)


def test_a_length_of_time_is_a_span_or_seconds():
    assert parse_duration("1d 12h") == parse_duration(129600) == timedelta(hours=36)
    with pytest.raises(BadInput, match="not a length of time"):
        parse_duration("a while")
