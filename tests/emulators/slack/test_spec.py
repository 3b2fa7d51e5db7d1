import pytest

from tests.oracle import needs_vendor
from tests.oracle.slack import event_problems, methods, problems
from tests.support import evidence
from twinyard.emulators.slack import scopes
from twinyard.emulators.slack.api import api

pytestmark = [needs_vendor, evidence("spec")]


def test_methods_are_declared_as_the_spec_has_them():
    for name, operation in api.operations.items():
        spec = methods()[name]
        assert (name not in api.dialect.form_only) == bool(spec.get("json_input_supported")), name
        for token in ("bot", "user"):
            accepted = set(scopes.accepted(operation.scope or "", token == "bot"))
            assert accepted <= set(spec["scope"].get(token, ())), name
            assert bool(accepted) == bool(spec["scope"]), name


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ({"ok": False, "error": "name_taken"}, "name_taken is not one of its errors"),
        ({"ok": True, "channel": "C1"}, "ts is missing"),
        ({"ok": True, "channel": "C1", "ts": 1.0}, "/ts is not text"),
        ({"ok": True, "channel": "C1", "ts": "1", "message": {"mood": ""}}, "/message/mood is not in the shape"),
        ([], "the answer has no `ok`"),
    ],
)
def test_the_oracle_finds_a_wrong_answer(body, problem):
    assert problems("/api/chat.postMessage", "chat.postMessage", 200, body) == [problem]


def test_the_oracle_finds_a_wrong_event():
    assert event_problems("ReactionAddedPayload", {"event": {"emoji": "eyes"}}) == ["/event/emoji is not in the shape"]
