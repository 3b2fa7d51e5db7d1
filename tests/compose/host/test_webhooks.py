import hmac
import json
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest
import stripe
from slack_bolt import App, BoltRequest

from twinyard.compose.host.courier import route_to
from twinyard.emulators.core.outbox import Delivery


def subscribe(world, url):
    return world.stripe.webhook_endpoints.create({"url": url, "enabled_events": ["customer.created"]})


def test_stripes_own_check_accepts_a_webhook_though_the_worlds_clock_is_far_off(world, receiver):
    endpoint = subscribe(world, receiver.url)
    customers = [world.stripe.customers.create().id for _ in range(3)]
    assert [delivery["state"] for delivery in world.deliveries()] == ["delivered"] * 3
    events = [
        stripe.Webhook.construct_event(body, at["Stripe-Signature"], endpoint.secret) for at, body in receiver.received
    ]
    assert [event.data.object.id for event in events] == customers


def test_an_endpoint_in_the_seed_is_signed_with_the_worlds_secret(control, receiver):
    world = control.create(
        seed={"stripe": {"webhook_endpoints": [{"url": receiver.url}], "customers": [{"name": "A"}]}}
    )
    world.stripe.customers.create({"name": "B"})
    world.deliveries()
    [(headers, body)] = receiver.received
    event = stripe.Webhook.construct_event(body, headers["Stripe-Signature"], world.env["STRIPE_WEBHOOK_SECRET"])
    assert event.data.object.name == "B"


def test_a_bolt_app_accepts_an_event_and_answers_in_the_thread(control, receiver):
    world = control.create(seed={"extends": "acme", "slack": {"app": {"request_url": receiver.url}}})
    app = App(client=world.slack, signing_secret=world.env["SLACK_SIGNING_SECRET"], process_before_response=True)
    app.event("app_mention")(lambda event, say: say("Here", thread_ts=event["ts"]))
    app.event("message")(lambda: None)
    receiver.answer = lambda headers, body: app.dispatch(BoltRequest(body=body.decode(), headers=dict(headers))).status
    omar = world("POST", "/people/omar/credentials")["env"]["SLACK_USER_TOKEN"]
    asked = world.slack.chat_postMessage(
        token=omar, channel="#general", text=f"<@{world.slack.auth_test()['user_id']}>"
    )
    assert {delivery["state"] for delivery in world.deliveries()} == {"delivered"}
    thread = world.slack.conversations_replies(channel=asked["channel"], ts=asked["ts"])
    assert thread["messages"][-1]["text"] == "Here"


def test_a_github_webhook_carries_its_signature(world, receiver):
    config = {"url": receiver.url, "secret": "hush", "content_type": "json"}
    assert world.github("POST", "/repos/acme/webapp/hooks", {"events": ["issues"], "config": config}).ok
    world.open_issue("Signed")
    world.deliveries()
    assert [headers["X-GitHub-Event"] for headers, _ in receiver.received] == ["ping", "issues"]
    headers, body = receiver.received[1]
    assert headers["X-Hub-Signature-256"] == "sha256=" + hmac.new(b"hush", body, "sha256").hexdigest()
    assert json.loads(body)["issue"]["title"] == "Signed"


def test_a_failed_delivery_is_retried_as_the_clock_passes(world, receiver):
    statuses = iter([500, 302, 200])
    receiver.answer = lambda *_: next(statuses)
    subscribe(world, receiver.url)
    world.stripe.customers.create()
    assert [(delivery["state"], len(delivery["attempts"])) for delivery in world.deliveries()] == [("pending", 1)]
    world("POST", "/clock", {"advance": "3d"})
    [delivery] = world("GET", "/deliveries")["deliveries"]
    assert (delivery["state"], [attempt["status"] for attempt in delivery["attempts"]]) == (
        "delivered",
        [500, 302, 200],
    )


def test_a_receiver_that_is_gone_fails_in_the_end(world, receiver):
    subscribe(world, receiver.url)
    receiver.__exit__()
    world.stripe.customers.create()
    world("POST", "/clock", {"advance": "30d"})
    [delivery] = world.deliveries()
    assert (delivery["state"], "refused" in delivery["attempts"][-1]["error"]) == ("failed", True)


def test_a_slow_receiver_holds_up_no_call_and_a_reset_forgets_it(world, receiver):
    arrived, release = Event(), Event()
    receiver.answer = lambda *_: (arrived.set(), release.wait(20), 200)[-1]
    subscribe(world, receiver.url)
    world.stripe.customers.create()
    assert arrived.wait(20)
    assert world.open_issue().ok
    world("POST", "/reset")
    release.set()
    assert world.deliveries() == []


def test_a_webhook_goes_neither_to_a_stranger_nor_to_the_host_itself(host, world):
    for url in ("https://hooks.example.com/x", *(f"{origin}/v1/worlds" for origin in host.origins.values())):
        subscribe(world, url)
    world.stripe.customers.create()
    assert [delivery["state"] for delivery in world.deliveries()] == ["blocked"] * 7


@pytest.mark.parametrize(("allowed", "reached"), [((), False), (("*.Test",), True), (("other.test",), False)])
def test_the_operator_can_allow_further_hosts(monkeypatch, receiver, allowed, reached):
    address = [(2, 1, 6, "", receiver.server_address)]
    monkeypatch.setattr("socket.getaddrinfo", lambda *_: address)
    connection = route_to(allowed)(Delivery("stripe", 1, 1, "http://app.test/", "", {}, b"", None, 0, "pending", []))
    assert (connection is not None) == reached
    if connection:
        connection.close()


def test_a_world_in_a_long_call_holds_up_no_other_worlds_webhooks(host, world, acme, receiver):
    courier, other = host.worlds.courier, host.worlds.create(acme)
    subscribe(world, receiver.url)
    with other.lock:
        courier.watch(other)
        world.stripe.customers.create()
        assert courier.drain(host.worlds.default)
        assert len(receiver.received) == 1
        assert not courier.drain(other, timeout=0)
    assert courier.drain(other)


def test_a_world_that_is_deleted_as_a_call_ends_is_not_watched_again(host, acme):
    world = host.worlds.create(acme)
    with ThreadPoolExecutor(1) as pool, world.lock:
        tell = world.on_work
        wait([pool.submit(host.worlds.delete, world)], timeout=0.1)
        tell(world)
    assert world.on_work is None
