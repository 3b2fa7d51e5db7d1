"""One random call to the Slack twin, most often a valid write."""

import httpx

_HTTP = httpx.Client(verify=False, trust_env=False)


def step(rng, yard):
    env = yard.env
    token = env[rng.choice(["SLACK_BOT_TOKEN", "SLACK_USER_TOKEN"])]

    def call(method, **arguments):
        return _HTTP.post(env["SLACK_API_URL"] + method, data={"token": token, **arguments}).json()

    def any_of(rows, key):
        return rng.choice(rows)[key] if rows else "none"

    listed = call("conversations.list", types="public_channel,private_channel,im,mpim")["channels"]
    channel, word = any_of(listed, "id"), f"word-{rng.randrange(1000)}"
    me = call("auth.test")["user_id"]

    def message(wanted=lambda message: True):
        history = call("conversations.history", channel=channel).get("messages", [])
        return any_of([one for one in history if wanted(one)] or history, "ts")

    def mine():
        return message(lambda one: one["user"] == me and "subtype" not in one)

    def user():
        return any_of(call("users.list")["members"], "id")

    def unreact():
        item = {"channel": channel, "timestamp": message(), "name": "eyes"}
        call("reactions.add", **item)
        return call("reactions.remove", **item)

    def schedule():
        post_at = int(yard.world.clock.now().timestamp()) + rng.choice([3, 3600, 3600])
        return call("chat.scheduleMessage", channel=channel, text=word, post_at=post_at)

    def unschedule():
        id = schedule().get("scheduled_message_id", "none")
        return call("chat.deleteScheduledMessage", channel=channel, scheduled_message_id=id)

    def join():
        return call("conversations.join", channel=any_of([c for c in listed if c.get("is_member") is False], "id"))

    def unarchive():
        return call("conversations.unarchive", channel=any_of([c for c in listed if c["is_archived"]], "id"))

    def kick():
        present = call("conversations.members", channel=channel).get("members") or ["none"]
        return call("conversations.kick", channel=channel, user=rng.choice(present))

    return rng.choice(
        [
            lambda: call("chat.postMessage", channel=channel, text=word),
            lambda: call("chat.postMessage", channel=channel, text=word, thread_ts=message()),
            lambda: call("chat.update", channel=channel, ts=mine(), text=word),
            lambda: call("chat.delete", channel=channel, ts=message()),
            lambda: call("reactions.add", channel=channel, timestamp=message(), name=word),
            lambda: call("conversations.create", name=word, is_private=rng.random() < 0.3),
            lambda: call("conversations.open", users=",".join(user() for _ in range(rng.randint(1, 2)))),
            lambda: call("conversations.rename", channel=channel, name=word),
            lambda: call("conversations.setTopic", channel=channel, topic=word),
            lambda: call("conversations.setPurpose", channel=channel, purpose=word),
            lambda: call("conversations.archive", channel=channel),
            lambda: call("conversations.leave", channel=channel),
            lambda: call("conversations.invite", channel=channel, users=user()),
            lambda: call("conversations.mark", channel=channel, ts=message()),
            *(unreact, schedule, unschedule, join, unarchive, kick),
        ]
    )()
