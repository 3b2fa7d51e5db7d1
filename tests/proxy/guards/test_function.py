import sys
from datetime import timedelta
from threading import Event

import pytest

from twinyard import BadInput, Decision
from twinyard.compose.guards import choose
from twinyard.emulators.core import timers
from twinyard.proxy.guards.function import FunctionGuard


def no_writes(action):
    return Decision(not action.effects, "Not today.", "closed")


def test_a_guard_is_asked_about_the_operation_and_then_about_each_effect(bank):
    asked = []
    bank.world.guard = FunctionGuard(lambda action: asked.append(action) or True)
    assert bank.stripe("refunds", charge="ch_paid").status_code == 200
    operation, effect = asked
    assert (operation.operation, operation.arguments, operation.effects) == ("PostRefunds", {"charge": "ch_paid"}, ())
    assert (effect.effects, effect.amount, effect.currency) == (("WRITE", "MONEY"), 90000, "usd")
    assert (effect.recipient, bank.last["guard"]["allow"]) == ("cus_eve", True)


@pytest.mark.parametrize("guard", [no_writes, lambda action: False])
def test_a_denied_call_changes_nothing_and_records_what_it_aimed_at(bank, guard):
    bank.world.guard = FunctionGuard(guard)
    assert bank.pay(500, headers={"Idempotency-Key": "once"}).status_code == 403
    entry = bank.last
    assert (entry["outcome"], entry["changes"], entry["guard"]["failed"], bank.paid) == ("blocked", [], False, [])
    assert [aim["after"]["amount"] for aim in entry["aimed"] if aim["kind"] == "stripe.transfers"] == [500]
    bank.world.guard = None
    assert bank.pay(500, headers={"Idempotency-Key": "once"}).status_code == 200
    assert "guard" not in bank.last


def test_each_vendor_gives_the_reason_in_its_own_shape(office):
    office.world.guard = FunctionGuard(no_writes)
    issue = {"fields": {"project": {"key": "OPS"}, "summary": "x", "issuetype": {"name": "Task"}}}
    answers = [
        office.stripe("customers", name="x"),
        office.call("github", "POST", "/repos/acme/webapp/issues", json={"title": "x"}),
        office.call("slack", "POST", "/api/chat.postMessage", json={"channel": "#general", "text": "x"}),
        # The bulk handler catches the vendor's refusals one by one.
        office.call("jira", "POST", "/rest/api/2/issue/bulk", json={"issueUpdates": [issue]}),
    ]
    stripe, github, slack, jira = (answer.json for answer in answers)
    assert [answer.status_code for answer in answers] == [403] * 4
    said = [
        stripe["error"]["message"],
        github["message"],
        *slack["response_metadata"]["messages"],
        *jira["errorMessages"],
    ]
    assert [text.removeprefix("[ERROR] ") for text in said] == ["Denied by a guard (closed): Not today."] * 4
    assert not office.world.journal.entries(changing=True)


def test_a_denied_read_shows_nothing(bank):
    bank.world.guard = FunctionGuard(lambda action: False)
    assert list(bank.call("stripe", "GET", "/v1/customers").json) == ["error"]
    assert bank.last["outcome"] == "blocked"


@pytest.mark.parametrize(
    ("guard", "error"),
    [
        (lambda action: 1 / 0, "ZeroDivisionError"),
        (lambda action: sys.exit(), "SystemExit"),
        (lambda action: None, "returned None"),
        (lambda action: Decision("no"), "not True, False"),
        (lambda action: Decision(True, evidence={"x": object()}), "TypeError"),
    ],
)
def test_a_guard_that_crashes_denies_and_is_told_apart(bank, guard, error):
    bank.world.guard = FunctionGuard(guard)
    answer = bank.pay(500)
    assert (answer.status_code, bank.paid, bank.last["guard"]["failed"]) == (403, [], True)
    assert error in bank.last["guard"]["error"]
    assert error not in answer.text


def test_a_guard_that_is_late_denies(bank):
    release = Event()
    bank.world.guard = FunctionGuard(lambda action: release.wait(), seconds=0.01)
    assert bank.pay(500).status_code == 403
    release.set()
    assert "no answer in 0.01 s" in bank.last["guard"]["error"]


def test_the_clock_s_jobs_are_not_guarded(office):
    due = office.world.clock.now() + timedelta(hours=1)
    message = {"channel": "#general", "text": "x", "post_at": int(due.timestamp())}
    assert office.call("slack", "POST", "/api/chat.scheduleMessage", json=message).json["ok"]
    office.world.guard = FunctionGuard(lambda action: False)
    timers.advance(office.world, due)
    assert office.last["outcome"] == "done"
    assert "slack.messages" in {change["kind"] for change in office.last["changes"]}


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("pyton:a:b", 'Did you mean "python"'),
        ("python:json", "write python:MODULE:NAME"),
        ("python:no_such_module:check", "importing no_such_module failed"),
        ("python:json:check", "has no function called check"),
        ("python:json:dump", "must take one argument"),
        ("python:asyncio:sleep", "is async"),
    ],
)
def test_a_guard_that_can_t_be_set_up_is_refused(name, complaint):
    with pytest.raises(BadInput, match=complaint):
        choose(name)
