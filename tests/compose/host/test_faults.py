from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import stripe
from slack_sdk.errors import SlackApiError

CUSTOMER = ("added", "stripe.customers")


def test_a_rate_limit_is_each_vendors_own(world):
    world("POST", "/faults", {"fault": "rate_limit", "seconds": 7})
    with pytest.raises(stripe.RateLimitError):
        world.stripe.customers.create()
    with pytest.raises(SlackApiError) as slack:
        world.slack.auth_test()
    assert (slack.value.response["error"], slack.value.response.headers["Retry-After"]) == ("ratelimited", "7")
    github = world.open_issue()
    assert github.status_code in (403, 429)
    assert "rate limit" in github.json()["message"]
    jira = requests.get(f"{world.env['JIRA_URL']}/rest/api/3/serverInfo")
    assert (jira.status_code, jira.headers["Retry-After"]) == (429, "7")
    assert world.changes() == []


def test_a_fault_strikes_the_nth_call_of_its_operation(world):
    world("POST", "/faults", {"fault": "error", "status": 503, "operation": "issues/create", "nth": 2, "times": 2})
    assert world.github("GET", "/user").ok
    assert [world.open_issue().status_code for _ in range(4)] == [201, 503, 503, 201]
    assert [call.get("fault") for call in world.calls()] == [None, None, "error", "error", None]
    assert world("GET", "/faults")["faults"][0]["struck"] == 2


def test_a_seeded_chance_strikes_the_same_calls_every_time(control):
    world = control.create(seed={"faults": [{"fault": "error", "service": "github", "chance": 0.3}]})

    def statuses():
        world("POST", "/reset")
        return [world.github("GET", "/user").status_code for _ in range(40)]

    first = statuses()
    assert first == statuses()
    assert 5 <= first.count(500) <= 20
    world("DELETE", "/faults")
    assert all(world.github("GET", "/user").ok for _ in range(10))


@pytest.mark.parametrize(("fault", "made"), [("drop", 0), ("lose_answer", 1)])
def test_a_connection_is_cut_before_or_after_the_write(world, fault, made):
    world("POST", "/faults", {"fault": fault, "nth": 1})
    with pytest.raises(stripe.APIConnectionError):
        world.stripe.customers.create()
    assert world.changes().count(CUSTOMER) == made


@pytest.mark.parametrize("fault", ["drop", "lose_answer", "error"])
def test_a_retry_with_the_same_idempotency_key_writes_once(world, fault):
    world("POST", "/faults", {"fault": fault, "nth": 1})
    with pytest.raises(stripe.StripeError):
        world.stripe.customers.create({}, {"idempotency_key": "once"})
    assert world.stripe.customers.create({}, {"idempotency_key": "once"}).id
    assert world.changes().count(CUSTOMER) == 1


def test_a_delayed_call_holds_up_no_other(world):
    world("POST", "/faults", {"fault": "delay", "seconds": 1, "operation": "issues/create"})
    with ThreadPoolExecutor() as pool:
        delayed = pool.submit(world.open_issue)
        while not world.calls():
            assert not delayed.done()
        assert world.github("GET", "/user").ok
        assert not delayed.done()
        assert delayed.result().status_code == 201


def test_a_count_that_could_not_be_listed_again_is_refused(world):
    assert world.request("POST", "/faults", {"fault": "drop", "nth": 10**30}).status_code == 400
    assert world("GET", "/faults") == {"faults": []}


def test_a_snapshot_keeps_a_faults_count_as_it_was(world):
    world("POST", "/faults", {"fault": "error", "nth": 1})
    world("PUT", "/snapshots/armed")
    for _ in range(2):
        assert [world.open_issue().status_code for _ in range(2)] == [500, 201]
        world("POST", "/snapshots/armed/restore")
