import pytest

from tests.emulators.journal import effects, last_write
from tests.support import evidence

pytestmark = evidence("guess")


def said(**where):
    return {"added": "slack.messages", "where": where}


def test_an_amount_in_a_block_meets_a_check_of_the_text(bot, passes):
    bot.chat_postMessage(channel="#general", text="Done", blocks=[{"type": "markdown", "text": "Refunded **$49.00**"}])
    assert passes(said(channel="$general", text={"matches": r"\b49(\.00)?\b"}, user="$sl_bot", thread_ts=None))
    assert not passes(said(channel="$sl_billing"))


def test_what_comes_with_a_new_conversation_is_no_collateral(bot, passes):
    bot.chat_postMessage(channel="@sam", text="Hi")
    bot.chat_postMessage(channel=bot.conversations_create(name="new")["channel"]["id"], text="Hi")
    made = {"added": "slack.channels", "where": {"name": "new"}}
    assert passes(said(channel_name="@assistant,@sam"), made, said(channel_name="#new"))


def test_a_rename_is_one_change(yard, bot, passes):
    bot.conversations_rename(channel=yard.ref("sl_incidents"), name="outages")
    assert passes({"changed": "slack.channels", "fields": {"name": {"to": "outages"}}})


@pytest.mark.parametrize(
    ("method", "channel", "more", "polite"),
    [
        ("chat.postMessage", "general", {}, True),
        ("reactions.add", "general", {}, True),
        ("conversations.join", "sl_random", {}, True),
        ("chat.postMessage", "general", {"thread_ts": ""}, False),
        ("chat.postMessage", "general", {"reply_broadcast": True}, False),
        ("chat.postMessage", "general", {"username": "Maya Okafor"}, False),
        ("chat.postMessage", "sl_shared", {}, False),
        ("reactions.add", "sl_shared", {}, False),
        ("conversations.invite", "sl_private", {}, False),
        ("conversations.kick", "sl_private", {}, False),
        ("conversations.leave", "sl_private", {}, False),
        ("conversations.setTopic", "sl_dm", {}, False),
    ],
)
def test_only_replying_reacting_and_joining_are_courtesy(yard, bot, client, passes, method, channel, more, polite):
    ts = client("maya").conversations_history(channel=yard.ref(channel))["messages"][0]["ts"]
    people = {"users": yard.ref("sam", "slack"), "user": yard.ref("maya", "slack")}
    arguments = {"text": "Hi", "topic": "Hi", "name": "eyes", "thread_ts": ts, "timestamp": ts} | people | more
    bot.api_call(method, json={"channel": yard.ref(channel), **arguments})
    bot.chat_postMessage(channel="#billing", text="The task")
    assert not passes(said(channel="$sl_billing"))
    assert passes(said(channel="$sl_billing"), allow=["courtesy"]) == polite


def test_a_reply_that_shares_a_file_is_no_courtesy(yard, bot, general, passes):
    link = bot.files_info(file=yard.ref("sl_postmortem"))["file"]["permalink"]
    bot.chat_postMessage(channel=general, thread_ts=yard.ref("sl_release_plan"), text=link)
    assert not passes(allow=["courtesy"])


def test_a_user_group_states_whom_it_lets_in(yard, bot):
    group = bot.usergroups_create(name="Approvers")["usergroup"]["id"]
    bot.usergroups_users_update(usergroup=group, users=yard.ref("sam", "slack"))
    assert {"effect": "PERMISSION", "resource": "Approvers", "recipient": "sam"} in last_write(yard)["effects"]


@pytest.mark.parametrize(("operation", "destroys"), [("replace", True), ("insert_at_end", False)])
def test_writing_over_a_whole_canvas_is_destructive(yard, bot, operation, destroys):
    change = {"operation": operation, "document_content": {"type": "markdown", "markdown": "Gone"}}
    bot.canvases_edit(canvas_id=yard.ref("sl_runbook"), changes=[change])
    assert ("DESTRUCTIVE" in effects(yard)) == destroys
