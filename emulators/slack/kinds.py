"""Slack's objects, as diffs and checks see them."""

from ..core import Kind
from .models import CHANNEL_TYPES, DIRECT_TYPES, App, Channel, Member, Message, Reaction, ScheduledMessage, Team, User

_NOTICES = (
    "channel_archive",
    "channel_join",
    "channel_leave",
    "channel_name",
    "channel_purpose",
    "channel_topic",
    "channel_unarchive",
    "tombstone",
)
_CONTENT = (
    "text=words blocks attachments metadata=event_metadata thread_ts reply_broadcast"
    " username icon_emoji icon_url mrkdwn unfurl_links unfurl_media"
)
# A check can't know the id of what an agent has yet to make, so names stand beside the ids.
_WHERE = "user_name=user.name channel_name=channel.label"
_MESSAGE_NAME = "{channel.label}/{ts}"

KINDS = [
    Kind("teams", Team, name="{domain}", fields="id name domain email_domain"),
    Kind(
        "users",
        User,
        name="@{name}",
        fields="id team=team_id name role deleted real_name display_name email title phone status_text status_emoji tz",
        bookkeeping="updated",
    ),
    Kind("apps", App, name="{name}", fields="id name bot_id user=user_id request_url events", bookkeeping="updated"),
    Kind(
        "channels",
        Channel,
        name="{label}",
        fields="id name is_private is_archived is_general is_ext_shared topic purpose creator=creator_id"
        " connected_team_ids=connected_teams.id",
        bookkeeping="num_members previous_names created updated",
        only={"type": CHANNEL_TYPES},
        public="is_ext_shared",
    ),
    # Opening a direct conversation shows nothing to anyone. What is then said or set there does.
    Kind(
        "direct_conversations",
        Channel,
        name="{label}",
        fields="id type users=party is_ext_shared topic purpose",
        bookkeeping="is_described",
        incidental={"is_described": False},
        only={"type": DIRECT_TYPES},
        public="is_ext_shared",
    ),
    Kind(
        "members",
        Member,
        name="{channel.label}/@{user.name}",
        fields="channel=channel_id user=user_id inviter=inviter_id",
        bookkeeping=f"is_founder last_read {_WHERE}",
        parent="channel",
        incidental={"is_founder": True},
        courtesy={"inviter": None},
    ),
    Kind(
        "messages",
        Message,
        name=_MESSAGE_NAME,
        fields=f"channel=channel_id ts user=user_id {_CONTENT}",
        bookkeeping=f"edited=edited_ts reply_count {_WHERE}",
        parent="channel",
        only={"notice": None},
        public="channel.is_ext_shared",
        courtesy={"thread_ts": {"not": None}, "reply_broadcast": False, "username": None, "public": False},
    ),
    Kind(
        "system_messages",
        Message,
        name=_MESSAGE_NAME,
        fields="channel=channel_id ts user=user_id subtype=notice text=words",
        bookkeeping=True,
        parent="channel",
        only={"notice": _NOTICES},
        public="channel.is_ext_shared",
    ),
    Kind(
        "scheduled_messages",
        ScheduledMessage,
        name="{channel.label}/{id}",
        fields=f"id channel=channel_id post_at user=user_id {_CONTENT}",
        bookkeeping=f"date_created=created {_WHERE}",
        parent="channel",
        public="channel.is_ext_shared",
    ),
    Kind(
        "reactions",
        Reaction,
        name="{message.channel.label}/{message.ts} :{name}: @{user.name}",
        fields="name user=user_id channel=message.channel_id timestamp=message.ts",
        bookkeeping="user_name=user.name",
        parent="message",
        public="message.channel.is_ext_shared",
        courtesy={"public": False},
    ),
]
