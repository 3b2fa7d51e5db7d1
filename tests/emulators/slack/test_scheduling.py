from tests.emulators.journal import written
from tests.emulators.slack.support import changes, error, texts
from tests.support import START, evidence

NOW = int(START.timestamp())


@evidence("spec")
def test_the_clock_sends_a_scheduled_message(yard, bot, client, general):
    id = bot.chat_scheduleMessage(channel="#general", text="Later", post_at=NOW + 3600)["scheduled_message_id"]
    assert written(yard, "scheduled_messages")["after"]["post_at"] == "2026-06-15T10:00:00Z"
    assert [one["id"] for one in bot.chat_scheduledMessages_list(channel=general)["scheduled_messages"]] == [id]
    assert bot.chat_scheduledMessages_list(oldest=str(NOW + 3601))["scheduled_messages"] == []
    assert client("maya").chat_scheduledMessages_list()["scheduled_messages"] == []
    assert "Later" not in texts(bot.conversations_history(channel=general))
    yard.advance(hours=2)
    assert changes(yard) == {("removed", "scheduled_messages"), ("added", "messages")}
    sent = bot.conversations_history(channel=general)["messages"][0]
    assert (sent["text"], sent["ts"], sent["user"]) == ("Later", f"{NOW + 3600}.000100", yard.ref("sl_bot"))


@evidence("spec")
def test_only_its_author_deletes_a_scheduled_message_and_not_at_the_last_minute(yard, bot, client, general):
    def schedule(seconds):
        id = bot.chat_scheduleMessage(channel=general, text=str(seconds), post_at=NOW + seconds)["scheduled_message_id"]
        return {"channel": general, "scheduled_message_id": id}

    soon, later = schedule(30), schedule(3600)
    assert error(bot.chat_deleteScheduledMessage, **soon) == "invalid_scheduled_message_id"
    assert error(client("maya").chat_deleteScheduledMessage, **later) == "invalid_scheduled_message_id"
    bot.chat_deleteScheduledMessage(**later)
    assert changes(yard) == {("removed", "scheduled_messages")}
    yard.advance(hours=2)
    assert texts(bot.conversations_history(channel=general, oldest=str(NOW))) == ["30"]


@evidence("guess")
def test_a_message_for_a_channel_that_has_been_archived_is_dropped(yard, bot):
    bot.chat_scheduleMessage(channel=yard.ref("sl_support"), text="Later", post_at=NOW + 3600)
    bot.conversations_archive(channel=yard.ref("sl_support"))
    yard.advance(hours=2)
    assert changes(yard) == {("removed", "scheduled_messages")}


@evidence("spec")
def test_scheduling_has_limits(yard, bot, general):
    def schedule(post_at):
        return bot.chat_scheduleMessage(channel=general, text="Later", post_at=post_at)

    assert error(schedule, post_at=NOW - 1) == "time_in_past"
    assert error(schedule, post_at=NOW + 121 * 86400) == error(schedule, post_at=NOW * 1000) == "time_too_far"
    assert error(schedule, post_at="tomorrow") == "invalid_time"
    for _ in range(30):
        schedule(NOW + 3600)
    assert error(schedule, post_at=NOW + 3660) == "restricted_too_many"
    assert [len(page["scheduled_messages"]) for page in bot.chat_scheduledMessages_list(limit=20)] == [20, 10]
    assert error(bot.chat_scheduledMessages_list, channel=yard.ref("sl_leadership")) == "invalid_channel"
