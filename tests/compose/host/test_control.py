import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import stripe

from twinyard.compose.host.host import Host

from .clients import Control

ISSUE = ("added", "github.issues")


def test_each_world_has_its_own_credentials_and_sees_nothing_of_another(control, world):
    other = control.create()
    assert other.env["GITHUB_API_URL"] == world.env["GITHUB_API_URL"]
    customer = other.stripe.customers.create({"email": "a@example.com"})
    with pytest.raises(stripe.InvalidRequestError, match="No such customer"):
        world.stripe.customers.retrieve(customer.id)
    assert ("added", "stripe.customers") in other.changes()
    assert world.changes() == []


def test_an_anonymous_call_reaches_the_default_world(control, world):
    other = control.create()
    assert requests.get(f"{other.env['GITHUB_API_URL']}/repos/acme/tidewater-sdk").ok
    assert (len(world.calls()), len(other.calls())) == (1, 0)


def test_a_fork_starts_where_its_world_stood_and_goes_its_own_way(control, world):
    number = world.open_issue().json()["number"]
    fork = control.world(world("POST", "/fork")["id"])
    assert fork.open_issue().json()["number"] == world.open_issue().json()["number"] == number + 1
    assert (fork.changes(), world.changes()) == ([ISSUE], [ISSUE, ISSUE])


def test_reset_goes_back_to_the_seed_and_keeps_the_credentials(world):
    first = world.open_issue().json()
    world("POST", "/reset")
    assert world.changes() == world.calls() == []
    assert world.open_issue().json() == first


def test_a_snapshot_can_be_compared_with_and_restored(world):
    world.open_issue("kept")
    world("PUT", "/snapshots/one")
    world.open_issue("dropped")
    assert [change["after"]["title"] for change in world("GET", "/diff?since=one")["changes"]] == ["dropped"]
    world("POST", "/snapshots/one/restore")
    assert [change["after"]["title"] for change in world("GET", "/diff")["changes"]] == ["kept"]
    assert [call["arguments"]["title"] for call in world.calls()] == ["kept"]
    assert [snapshot["name"] for snapshot in world("GET", "/snapshots")["snapshots"]] == ["one"]
    assert 'Did you mean "one"?' in world.request("POST", "/snapshots/onee/restore").json()["error"]
    world("DELETE", "/snapshots/one")
    assert world.request("GET", "/diff?since=one").status_code == 404


def test_checks_run_on_a_live_world(world):
    world.open_issue("Hello")
    expect = [{"added": "github.issues", "where": {"title": "Hello"}}]
    assert world("POST", "/check", {"expect": expect})["passed"]
    verdict = world("POST", "/check", {"expect": []})
    assert not verdict["passed"]
    assert "collateral" in verdict["reasons"][0]


def test_a_deleted_worlds_credentials_open_nothing(control, world):
    other = control.create()
    other("DELETE")
    assert other.open_issue().status_code == 401
    assert other.request("GET").status_code == 404
    assert world.request("DELETE").status_code == 400


def test_idle_worlds_expire_unless_kept_or_used(host, control):
    idle, used, kept = control.create(), control.create(), control.create(keep=True)
    host.worlds.get(used.id).last_used -= 10
    between = time.monotonic()
    used.open_issue()
    host.worlds.expire(between + 3600)
    assert {one["id"] for one in control("GET", "/worlds")["worlds"]} == {"default", used.id, kept.id}
    assert "expired" in idle.request("GET").json()["error"]


def test_a_world_past_the_limit_is_refused(acme):
    with Host(lambda: acme, max_worlds=2) as host:
        control = Control(host.environment())
        second = control.create()
        assert control.request("POST", "/worlds").status_code == 429
        second("DELETE")
        assert control.request("POST", "/worlds").status_code == 201


@pytest.mark.parametrize(
    "seed",
    [{"stripe": {"customers": [{"email": "only@example.com"}]}}, "stripe: {customers: [email: only@example.com]}"],
)
def test_a_world_is_made_from_a_seed_as_json_or_yaml(control, seed):
    world = control.create(seed=seed, clock="2026-01-01T00:00Z")
    assert [customer.email for customer in world.stripe.customers.list().data] == ["only@example.com"]
    assert world("GET", "/clock")["now"].startswith("2026-01-01T00:00:00")
    assert [one["name"] for one in world("GET", "/objects/stripe.customers")["objects"]] == ["only@example.com"]


def test_a_secret_that_a_seed_fixed_picks_one_world_only(control):
    seed = {"tokens": {"STRIPE_API_KEY": {"secret": "sk_test_fixed"}}}
    first, second = control.create(seed=seed), control.create(seed=seed)
    assert first.env["STRIPE_API_KEY"] == "sk_test_fixed" != second.env["STRIPE_API_KEY"]
    second.stripe.customers.create()
    assert first.changes() == []


def test_a_seed_that_is_sent_reads_no_file(control, tmp_path):
    (file := tmp_path / "seed.yaml").write_text("extends: acme")
    for seed in (str(file), {"extends": str(file)}, f"extends: {file}", {"extends": "../worlds/acme@1"}):
        answer = control.request("POST", "/worlds", {"seed": seed})
        assert (answer.status_code, "no file is read here" in answer.json()["error"]) == (400, True)


def test_the_clock_is_frozen_ticks_or_is_advanced(world):
    def created():
        return world.stripe.customers.create().created

    first = created()
    assert created() == first + 1
    world("POST", "/clock", {"mode": "frozen", "advance": "1d"})
    assert created() == created() == first + 1 + 86400
    assert "can't go back" in world.request("POST", "/clock", {"to": "2001-01-01"}).json()["error"]


def test_a_real_clock_follows_the_wall_from_where_it_stood(world):
    start = world("POST", "/clock", {"mode": "real"})["now"]
    assert start < world("GET", "/clock")["now"] < "2026-06-15T10"


def test_advancing_the_clock_runs_what_falls_due(world):
    now = world.stripe.customers.create().created
    world.slack.chat_scheduleMessage(channel="#general", text="Later", post_at=now + 600)
    assert ("added", "slack.messages") not in world.changes()
    world("POST", "/clock", {"advance": 600})
    assert ("added", "slack.messages") in world.changes()


def test_a_test_can_act_as_another_person(control):
    world = control.create()
    omar = world("POST", "/people/omar/credentials")["env"]
    assert world.github("GET", "/user", env=omar).json()["login"] == "omar"
    assert "SLACK_BOT_TOKEN" not in omar
    assert [call["actor"] for call in world.calls()] == ["omar"]
    assert "omar" in [person["handle"] for person in world("GET", "/people")["people"]]
    assert 'Did you mean "omar"?' in world.request("POST", "/people/omer/credentials").json()["error"]


def test_the_control_api_needs_its_token(host, world):
    url = f"{host.origins['control']}/v1/worlds"
    for token in ("", "Bearer", "Bearer é", f"Bearer {world.env['GITHUB_TOKEN']}"):
        assert requests.get(url, headers={"Authorization": token}).status_code == 401
    assert requests.get(f"{host.origins['control']}/health").json() == {"status": "ok"}


def test_the_control_api_is_out_of_reach_through_the_twins_and_the_proxy(host):
    control = host.origins["control"]
    headers = {"Authorization": f"Bearer {host.token}", "Host": control.removeprefix("http://")}
    answers = [requests.get(f"{host.origins[name]}/v1/worlds", headers=headers) for name in ("github", "stripe")]
    answers.append(requests.get(f"{control}/v1/worlds", headers=headers, proxies={"http": host.origins["proxy"]}))
    assert not any(answer.ok or "default" in answer.text for answer in answers)


def test_the_proxy_picks_the_world_by_credential_too(host, control):
    world, env = control.create(), host.environment()
    options = {"proxies": {"https": env["TWINYARD_PROXY"]}, "verify": env["TWINYARD_CA"]}
    assert requests.post("https://api.stripe.com/v1/customers", auth=(world.env["STRIPE_API_KEY"], ""), **options).ok
    assert ("added", "stripe.customers") in world.changes()


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("/worlds", "{", "body:"),
        ("/worlds", "[1]", "expected a mapping"),
        ("/worlds", '{"sed": "acme"}', 'Did you mean "seed"?'),
        ("/worlds", '{"seed": {"people": [\n{"handel": "a"}]}}', "body:2"),
        ("/worlds", '{"seed": {"people": [{"generate": 999999999}]}}', "at most"),
        ("/worlds/default/clock", '{"advance": "soon"}', "not a length of time"),
        ("/worlds/default/clock", '{"advance": "99999y"}', "past the year"),
        ("/worlds/default/faults", '{"fault": "eror"}', 'Did you mean "error"?'),
        ("/worlds/default/faults", '{"fault": "error", "operation": "PostRefund"}', 'Did you mean "PostRefunds"?'),
    ],
)
def test_a_bad_request_is_told_its_cause(control, path, body, message):
    answer = control.request("POST", path, data=body)
    assert (answer.status_code, message in answer.json()["error"]) == (400, True), answer.text


def test_32_clients_lose_nothing_and_double_nothing(world):
    charge = world.stripe.charges.create({"amount": 5000, "currency": "usd", "source": "tok_visa"})

    def client(n):
        numbers = [world.open_issue(f"{n}/{k}").json()["number"] for k in range(3)]
        try:
            return numbers, world.stripe.refunds.create({"charge": charge.id}).amount
        except stripe.InvalidRequestError:
            return numbers, 0

    with ThreadPoolExecutor(32) as pool:
        numbers, refunded = zip(*pool.map(client, range(32)), strict=True)
    assert len({number for three in numbers for number in three}) == world.changes().count(ISSUE) == 96
    assert sum(refunded) == 5000
    assert [call["seq"] for call in world.calls()] == list(range(1, 130))


@pytest.mark.parametrize("seed", [{"faults": [{"fault": "drop"}] * 101}, {"random_seed": 2**64}])
def test_a_seed_past_what_a_world_can_hold_is_refused(control, seed):
    answer = control.request("POST", "/worlds", {"seed": seed})
    assert (answer.status_code, next(iter(seed)) in answer.json()["error"]) == (400, True)


def test_a_credential_that_cannot_be_read_is_no_credential(world):
    answer = requests.get(world.env["STRIPE_API_BASE"] + "/v1/customers", headers={"Authorization": "Basic \xff"})
    assert answer.status_code == 401
