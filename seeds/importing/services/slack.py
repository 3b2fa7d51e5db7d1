"""Slack's API answers and exports. A message rarely names its channel, so its file or its folder must."""

import re
from pathlib import PurePath

from ..draft import Item, Json, Verbatim, mappings, verbatim
from .service import NO_PLACE, Service, grouped

_ID = re.compile(r"([UWCGDTF])[A-Z0-9]{2,20}")
_MENTION = re.compile(r"<@([UW][A-Z0-9]+)(?:\|([^<>]{1,80}))?>")
_SAID = (None, "bot_message", "thread_broadcast", "reply_broadcast", "file_share", "me_message")
_BOT, _SLACKBOT = Verbatim("bot"), Verbatim("slackbot")


class Slack(Service):
    name = "slack"

    def take(self, thing: Json, file: PurePath) -> bool:
        letter = (match := _ID.fullmatch(str(thing.get("id")))) and match[1]
        if "ok" in thing:
            return self._answer(thing, file)
        if "ts" in thing and (thing.get("type") == "message" or "text" in thing):
            self._take_message(thing, file)
        elif letter in ("U", "W") and thing.keys() & {"profile", "name"}:
            self._take_user(thing)
        elif letter in ("C", "G", "D") and thing.keys() & {"name", "members", "user"}:
            kinds = {"groups": {"is_private": True}, "mpims": {"is_mpim": True}}.get(file.stem, {})
            self.keep("channels", thing["id"], kinds | thing)
            self._meet(thing.get("creator"), thing.get("user"), *thing.get("members") or [])
        elif letter == "T" and "domain" in thing:
            self.keep("teams", thing["id"], thing)
        elif letter == "F" and "filetype" in thing:
            self.lose("files", NO_PLACE, thing["id"])
        else:
            return False
        return True

    def _answer(self, answer: Json, file: PurePath) -> bool:
        """Take those answers whose parts mean nothing alone."""
        if answer["ok"] is False:
            self.lose("answers", "errors", answer.get("error"))
        elif isinstance(answer.get("message"), dict) and isinstance(answer.get("channel"), str):
            self._take_message({"ts": answer.get("ts"), "channel": answer["channel"]} | answer["message"], file)
        elif answer.get("members") and all(isinstance(member, str) for member in answer["members"]):
            self.keep("members", (file, answer["members"][0]), {"file": file, "members": answer["members"]})
            self._meet(*answer["members"])
        else:
            return False
        return True

    def _take_user(self, user: Json) -> None:
        profile = user.get("profile") or {}
        self.keep("users", user["id"], user)
        if user["id"] == "USLACKBOT" or user.get("is_bot"):
            return
        roles = {"is_stranger": "outsider", "is_restricted": "guest", "is_owner": "owner"}
        role = next((role for flag, role in roles.items() if user.get(flag)), "member")
        self.people.meet(self.name, user["id"], login=user.get("name"), email=profile.get("email"), role=role)
        for name in (user.get("real_name"), profile.get("real_name"), profile.get("display_name")):
            self.people.meet(self.name, user["id"], name=name)
        self.scrubber.learn("phone", profile.get("phone"))

    def _take_message(self, message: Json, file: PurePath) -> None:
        self.keep("messages", (file, str(message["ts"])), message | {"file": file})
        if (id := message.get("user")) and (profile := message.get("user_profile")) and id not in self.found["users"]:
            self._take_user({"id": id, "name": profile.get("name"), "profile": profile})
        if not message.get("bot_id"):
            self._meet(message.get("user"))
        for part in mappings(message):
            self._meet(*part.get("users") or [])
            self.people.meet(name=part.get("author_name"))
        self._meet(*(id for id, _ in _MENTION.findall(message.get("text") or "")))

    def _meet(self, *ids: object) -> None:
        """Whether an id is a person's or a bot's is known only when every file has been read."""
        self.found["ids"].update({id: {} for id in ids if isinstance(id, str) and id[:1] in ("U", "W")})

    def finish(self) -> None:
        for id in self.found["ids"].keys() - self.found["users"].keys() - {"USLACKBOT"}:
            self.people.meet(self.name, id)

    def candidates(self) -> list[str]:
        return [str(team["domain"]) for team in self.found["teams"].values()]

    def section(self, company: str) -> Json:
        channels, users = self.found["channels"], self.found["users"]
        self._named: dict[str, str] = {
            str(channel["name"]): id for id, channel in channels.items() if "name" in channel
        }
        self._messages = grouped(self.found["messages"].values(), self._channel_of)
        self._members = grouped(self.found["members"].values(), self._channel_of)
        direct = {id for id, one in channels.items() if id[0] == "D" or one.get("is_mpim")}
        bots = [id for id, user in users.items() if user.get("is_bot")]
        for id in bots[1:]:
            self.change("users", "bots, which all become the seed's one app", id)
        profiles = self.convert(
            "users", (user for id, user in users.items() if id not in (*bots, "USLACKBOT")), self._profile
        )
        teams = [*self.found["teams"], *(user["team_id"] for user in users.values() if user.get("team_id"))]
        return {
            "team": teams
            and self.item("teams", teams[0], {"id": verbatim(max(teams, key=teams.count))}, "id", needed=True),
            "app": bots and self.item("apps", bots[0], {"user_id": Verbatim(bots[0])}, "user_id", needed=True),
            "users": {self._handle(profile.label): profile for profile in profiles if profile},
            "channels": self.convert(
                "channels", (one for id, one in channels.items() if id not in direct), self._channel
            ),
            "dms": self.convert("dms", (one for id, one in channels.items() if id in direct), self._direct),
        }

    def _channel_of(self, thing: Json) -> str:
        """The key of its channel, which is made up if the files don't describe it."""
        file, named = thing["file"], thing.get("channel")
        named = named.get("id") if isinstance(named, dict) else named
        daily = re.fullmatch(r"\d{4}-\d\d-\d\d", file.stem)
        hints = (
            [str(named)]
            if named
            else [file.parent.name]
            if daily
            else [file.stem, *file.stem.split("."), file.parent.name]
        )
        known = (self._named.get(hint, hint) for hint in hints)
        if described := next((key for key in known if key in self.found["channels"]), None):
            return described
        name = re.sub(r"[^\w-]+", "-", hints[0].lower())[:80]
        self._named[hints[0]] = key = hints[0] if _ID.fullmatch(hints[0]) else f"#{name}"
        if key not in self.found["channels"]:
            self.keep("channels", key, {"id": key if key == hints[0] else None, "name": name})
            self.change("channels", "made up for messages whose channel the files don't describe", name)
        return key

    def _handle(self, id: str) -> Verbatim:
        if id == "USLACKBOT":
            return _SLACKBOT
        user = self.found["users"].get(id)
        is_bot = user.get("is_bot") if user else id not in self.found["ids"]
        return _BOT if is_bot else self.people.find(self.name, id).handle

    def _profile(self, user: Json) -> Item:
        profile = user.get("profile") or {}
        values = {
            "phone": self.scrubber.field("phone", profile.get("phone")),
            "tz": None if user.get("tz") == "UTC" else verbatim(user.get("tz")),
            "admin": (user.get("is_admin") and not user.get("is_owner")) or None,
            "deactivated": user.get("deleted") or None,
        }
        return self.item("users", user["id"], values, *values)

    def _conversation(self, channel: Json) -> tuple[Json, list[Verbatim]]:
        """What channels and direct conversations share, and everybody who has a part in it."""
        key = channel["id"] or f"#{channel['name']}"
        messages = {message["ts"]: message for message in self._messages[key]}
        self._replies = grouped(
            messages.values(), lambda one: one.get("thread_ts") if one.get("thread_ts") != one["ts"] else None
        )
        self._present = dict.fromkeys(
            self._handle(id) for listed in (channel, *self._members[key]) for id in listed.get("members") or []
        )
        posted = self.convert("messages", self._replies.pop(None, []), self._message)
        orphans = self.convert("messages", [one for replies in self._replies.values() for one in replies], self._reply)
        for orphan in orphans:
            orphan.pop("broadcast", None)
            self.change(
                "messages", "replies, now in the channel, as their thread's start is not in the seed", orphan.label
            )
        values = {
            "at": self.time(channel.get("created")),
            **{field: (channel.get(field) or {}).get("value") for field in ("topic", "purpose")},
            "messages": sorted(posted + orphans, key=lambda message: message.label),
        }
        return values, [handle for handle in self._present if handle != _SLACKBOT]

    def _channel(self, channel: Json) -> Item:
        values, members = self._conversation(channel)
        creator = self._handle(channel["creator"]) if channel.get("creator") else None
        head = {
            "id": verbatim(channel["id"]),
            "name": channel["name"],
            "by": None if creator == _SLACKBOT else creator,
            "private": channel.get("is_private") or channel.get("is_group") or None,
            "archived": channel.get("is_archived") or None,
            "members": list(dict.fromkeys([*members, _BOT])),
        }
        self.without("channels", channel["id"], channel, "pins")
        return self.item(
            "channels", channel["id"] or channel["name"], head | values, "by", "topic", "purpose", "archived"
        )

    def _direct(self, channel: Json) -> Item:
        values, members = self._conversation(channel)
        if channel.get("user"):  # The API names only the other party.
            members = list(dict.fromkeys([*members, self._handle(channel["user"])]))
            members += [] if members[1:] or _BOT in members else [_BOT]
        head = {"id": Verbatim(channel["id"]), "between": members}
        return self.item("dms", channel["id"], head | values, "topic", "purpose")

    def _message(self, message: Json) -> Item | None:
        entry = self._posted(message)
        if entry and (replies := self.convert("messages", self._replies.pop(message["ts"], []), self._reply)):
            entry["replies"] = replies
        elif entry and message.get("reply_count"):
            self.change("messages", "without the replies that the files lack", message["ts"])
        return entry

    def _reply(self, message: Json) -> Item | None:
        entry = self._posted(message)
        if entry and str(message.get("subtype")).endswith("_broadcast"):
            entry["broadcast"] = True
        return entry

    def _posted(self, message: Json) -> Item | None:
        ts, blocks = message["ts"], message.get("blocks") or []
        if message.get("subtype") not in _SAID:
            self.lose("messages", "Slack's own notices, such as of joining", ts)
            return None
        # Slack derives rich text from the text, and there a name may be cut in two.
        if message.get("text") and all(block["type"] == "rich_text" for block in blocks):
            blocks = []
        if not (message.get("text") or blocks or message.get("attachments")):
            self.lose("messages", "nothing but a file, or empty", ts)
            return None
        self.time(float(ts))
        by = self._handle(message.get("user") or "")
        reactions = {
            one["name"]: list(dict.fromkeys(map(self._handle, one["users"]))) for one in message.get("reactions") or []
        }
        self._present |= dict.fromkeys([by, *(handle for handles in reactions.values() for handle in handles)])
        values = {
            "ts": Verbatim(ts),
            "by": by,
            "username": (message.get("username") or (message.get("bot_profile") or {}).get("name"))
            if by == _BOT
            else None,
            "text": _MENTION.sub(r"<@\1>", message.get("text") or ""),
            "blocks": [_as_sent(block) for block in blocks],
            "attachments": [_attachment(one) for one in message.get("attachments") or []],
            "metadata": message.get("metadata")
            and message["metadata"] | {"event_payload": self.scrubber.fields(message["metadata"]["event_payload"])},
            "reactions": reactions,
        }
        self.without("messages", ts, message, "files", "edited", "pinned_to")
        return self.item("messages", ts, values, "blocks", "attachments", "reactions", "metadata")


def _as_sent(block: Json) -> Json:
    """Slack adds an image's measures to a block, and refuses a block that comes with them."""
    for image in (part for part in mappings(block) if part.get("type") == "image"):
        for key in image.keys() - {"type", "block_id", "image_url", "slack_file", "alt_text", "title"}:
            del image[key]
    return block


def _attachment(attachment: Json) -> Json:
    """Without what leads to its author's face and profile."""
    return {
        key: value for key, value in attachment.items() if key not in ("author_icon", "author_link", "author_subname")
    }
