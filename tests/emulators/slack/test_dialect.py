import json
import random

import httpx
import pytest

from tests.emulators.slack import walk
from tests.emulators.slack.support import error, refusal
from tests.support import evidence
from twinyard.emulators.slack.api import api

JSON = {"Content-Type": "application/json; charset=utf-8"}


@evidence("recording")
def test_a_token_comes_in_the_header_or_the_form(yard, http):
    token = yard.env["SLACK_BOT_TOKEN"]
    assert http.post("auth.test").json()["user"] == "assistant"
    del http.headers["Authorization"]
    assert http.post("auth.test", data={"token": token}).json()["ok"]
    assert "token" not in yard.calls[-1]["arguments"]
    assert http.post("auth.test", files={"token": (None, token)}).json()["ok"]
    assert http.post("auth.test").json() == {"ok": False, "error": "not_authed"}
    assert http.post("auth.test", data={"token": "xoxb-1"}).json() == {"ok": False, "error": "invalid_auth"}
    assert http.get("auth.test", params={"token": token}).json()["error"] == "invalid_auth"
    assert http.post("auth.test", json={"token": token}).json()["error"] == "not_authed"
    assert http.post("auth.test", data={"token": yard.env["SLACK_SIGNING_SECRET"]}).json()["error"] == "invalid_auth"


@evidence("spec")
def test_each_type_of_token_is_somebody_else(yard, bot, client, http):
    assert bot.auth_test()["user_id"] == yard.ref("sl_bot")
    assert bot.auth_test()["bot_id"] == yard.ref("sl_bot", "bot_id")
    maya = client("maya").auth_test().data
    assert (maya["user"], maya["url"], "bot_id" in maya) == ("maya", "https://acme.slack.com/", False)
    http.headers["Authorization"] = f"Bearer {yard.env['SLACK_APP_TOKEN']}"
    assert http.post("auth.test").json()["app_id"] == yard.ref("sl_bot", "id")
    assert http.post("users.list").json()["error"] == "not_allowed_token_type"


@evidence("spec")
def test_api_test_echoes_without_a_token(http):
    del http.headers["Authorization"]
    assert http.get("api.test?foo=bar").json() == {"ok": True, "args": {"foo": "bar"}}
    assert http.get("api.test?error=mine").json() == {"ok": False, "error": "mine", "args": {"error": "mine"}}


@evidence("report")
def test_json_without_a_charset_is_warned_of(yard, http):
    assert http.post("chat.postMessage", json={"channel": yard.ref("sl_leadership"), "text": "Hi"}).json() == {
        "ok": False,
        "error": "channel_not_found",
        "warning": "missing_charset",
        "response_metadata": {"warnings": ["missing_charset"]},
    }
    joined = http.post("conversations.join", json={"channel": yard.ref("general")}).json()
    assert joined["warning"] == "already_in_channel,missing_charset"
    form = {"Content-Type": "application/x-www-form-urlencoded; charset=utf-8"}
    assert http.post("auth.test", content="a=b", headers=form).json()["warning"] == "superfluous_charset"


@evidence("report")
def test_read_methods_drop_a_json_body(yard, http):
    assert http.post("users.info", json={"user": yard.ref("maya", "slack")}).json()["error"] == "user_not_found"
    assert len(http.post("users.list", json={"limit": 1}).json()["members"]) == 11
    missing = http.post("users.lookupByEmail", json={"email": "maya@acme.example"}).json()
    assert missing["error"] == "invalid_arguments"
    assert missing["response_metadata"]["messages"] == ["[ERROR] missing required field: email"]


@evidence("report")
def test_methods_that_are_retired_unknown_or_missing_differ(http, client):
    assert http.post("files.upload").json()["error"] == "method_deprecated"
    assert http.post("channels.list").json()["error"] == "method_deprecated"
    assert http.post("chat.shout").json() == {"ok": False, "error": "unknown_method", "req_method": "chat.shout"}
    assert error(client(scopes=()).search_messages, query="x") == "not_allowed_token_type"
    assert http.post("chat.shout", content="no type").json()["error"] == "unknown_method"
    missing = http.post("pins.add")
    assert (missing.status_code, missing.headers["Twinyard-Unsupported"]) == (501, "pins.add")
    assert http.post("reactions.get", data={"file": "F1"}).status_code == 501


@evidence("recording")
def test_a_missing_scope_says_what_is_needed_and_provided(yard, client, general):
    narrow = client(scopes=("channels:read", "channels:history"))
    assert refusal(narrow.chat_postMessage, channel=general, text="Hi") == {
        "ok": False,
        "error": "missing_scope",
        "needed": "chat:write",
        "provided": "channels:read,channels:history",
    }
    assert [change["kind"] for change in yard.calls[-1]["aimed"]] == ["slack.messages"]
    headers = httpx.Headers(narrow.conversations_list().headers)
    assert headers["x-oauth-scopes"] == "channels:read,channels:history"
    assert headers["x-accepted-oauth-scopes"] == "channels:read,groups:read,mpim:read,im:read"


@evidence("spec")
def test_each_type_of_conversation_has_its_own_scopes(yard, client, general):
    public = client(scopes=("channels:read", "channels:history", "channels:manage"))
    priya, sam = yard.ref("priya", "slack"), yard.ref("sam", "slack")
    assert public.conversations_history(channel=general)["messages"]
    assert public.conversations_create(name="open")["ok"]
    assert refusal(public.conversations_history, channel=yard.ref("sl_private"))["needed"] == "groups:history"
    assert refusal(public.conversations_history, channel=yard.ref("sl_dm"))["needed"] == "im:history"
    assert error(public.conversations_history, channel=yard.ref("sl_leadership")) == "channel_not_found"
    assert refusal(public.conversations_list, types="public_channel,mpim")["needed"] == "mpim:read"
    assert refusal(public.conversations_create, name="shut", is_private=True)["needed"] == "groups:write"
    assert refusal(public.conversations_open, users=[priya])["needed"] == "im:write"
    assert refusal(public.conversations_open, users=[priya, sam])["needed"] == "mpim:write"
    assert refusal(public.conversations_join, channel=general)["needed"] == "channels:join"
    assert refusal(client("sam", ()).conversations_join, channel=general)["needed"] == "channels:write"


@evidence("spec")
@pytest.mark.parametrize(
    ("body", "headers", "code"),
    [
        ("{", JSON, "invalid_json"),
        ("[" * 100 + "]" * 100, JSON, "invalid_json"),
        ("[]", JSON, "json_not_object"),
        ("a=b", {}, "missing_post_type"),
        ("<a/>", {"Content-Type": "text/xml"}, "invalid_post_type"),
        ("{}", {"Content-Type": "application/json; charset=utf-16"}, "invalid_charset"),
        ("channel[]=a", {"Content-Type": "application/x-www-form-urlencoded"}, "invalid_array_arg"),
        ("a b=c", {"Content-Type": "application/x-www-form-urlencoded"}, "invalid_arg_name"),
        ("a=b&" * 3000, {"Content-Type": "application/x-www-form-urlencoded"}, "invalid_form_data"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_body_that_cannot_be_read_is_refused(http, body, headers, code):
    answer = http.post("chat.postMessage", content=body, headers=headers)
    assert (answer.status_code, answer.json()["error"]) == (200, code)


@evidence("spec")
def test_a_form_may_be_in_latin_1(http, general):
    latin = {"Content-Type": "application/x-www-form-urlencoded; charset=iso-8859-1"}
    answer = http.post("chat.postMessage", content=f"channel={general}&text=caf%E9", headers=latin)
    assert answer.json()["message"]["text"] == "café"


@evidence("spec")
def test_a_rate_limit_comes_with_retry_after(yard, http):
    yard.seed("faults: [{service: slack, fault: rate_limit, seconds: 7}]")
    answer = http.post("auth.test")
    assert (answer.status_code, answer.headers["Retry-After"], answer.json()["error"]) == (429, "7", "ratelimited")


@evidence("guess")
@pytest.mark.parametrize("operation", api.operations.values(), ids=list(api.operations))
def test_no_argument_breaks_the_twin(yard, http, general, operation):
    ts = http.post("chat.postMessage", data={"channel": general, "text": "Hi"}).json()["ts"]
    person, soon = yard.ref("priya", "slack"), int(float(ts)) + 600
    valid = {"channel": general, "text": "Hi", "name": "x", "user": person, "users": person, "post_at": soon}
    valid |= dict.fromkeys(["ts", "timestamp", "message_ts"], ts)
    valid |= dict.fromkeys(["topic", "purpose", "email", "scheduled_message_id"], "x")
    for name in operation.parameters.names:
        for bad in ("a\0b", "9" * 30, -1, [{"type": {}}], {"a": None}):
            if operation.id in api.dialect.form_only:
                answer = http.post(operation.id, data=valid | {name: bad if isinstance(bad, str) else json.dumps(bad)})
            else:
                answer = http.post(operation.id, content=json.dumps(valid | {name: bad}), headers=JSON)
            assert answer.status_code == 200, (name, bad, answer.text)


@evidence("guess")
def test_the_walk_reaches_every_write(yard):
    rng = random.Random(1)
    writes = {name for name, operation in api.operations.items() if operation.writes}
    for _ in range(12):
        for _ in range(20):
            walk.step(rng, yard)
        calls = yard.calls
        if not (left := writes - {call["operation"] for call in calls if call["changes"]}):
            break
    assert not left
    assert {call["outcome"] for call in calls} == {"done", "refused"}
