"""Slack's objects, as diffs and checks see them."""

from ..core import Kind
from .models import (
    CHANNEL_TYPES,
    DIRECT_TYPES,
    App,
    AssistantThread,
    Bookmark,
    Channel,
    Emoji,
    EphemeralMessage,
    File,
    IncomingWebhook,
    Interaction,
    Invitation,
    Member,
    Message,
    Pin,
    Reaction,
    Reminder,
    ScheduledMessage,
    Share,
    SharedInvite,
    Team,
    User,
    Usergroup,
    View,
)

_NOTICES = (
    "assistant_app_thread",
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
_FILE = "id title user=user_id content=body.text"


def _exposed(channel: str) -> str:
    """An outsider who holds an invitation needs nobody's help to come and read."""
    return f"{channel}is_ext_shared {channel}is_pending_ext_shared"


def _audience(channels: str) -> str:
    """Fields that change when it is laid open, so that the journal has it as it was, even if it is closed again."""
    return f"shown_to_teams={channels}.connected_teams.id shown_to_invitees={channels}.invites.email"


_FILE_PLACES = (
    f"channels=shares.channel_id scheduled_for=scheduled.channel_id user_name=user.name {_audience('shares.channel')}"
)
_FILE_EXPOSED = (
    f"public_url_shared shares.user.is_outsider {_exposed('shares.channel.')} {_exposed('scheduled.channel.')}"
)

KINDS = [
    Kind("teams", Team, name="{domain}", fields="id name domain email_domain profile_fields"),
    Kind(
        "users",
        User,
        name="@{name}",
        fields="id team=team_id name role deleted real_name display_name email title phone status_text status_emoji tz"
        " status_expiration pronouns fields=custom_fields presence snooze_endtime",
        bookkeeping=f"updated {_audience('memberships.channel')}",
        public=_exposed("memberships.channel."),
    ),
    Kind(
        "apps",
        App,
        name="{name}",
        fields="id name bot_id user=user_id request_url interactivity_url socket_mode events commands unfurl_domains"
        " rate_limits revoked_tokens",
        bookkeeping="updated is_verified",
    ),
    Kind(
        "channels",
        Channel,
        name="{label}",
        fields="id name is_private is_archived is_general is_ext_shared topic purpose creator=creator_id"
        " is_pending_ext_shared connected_team_ids=connected_teams.id",
        bookkeeping="num_members previous_names created updated canvas=canvas_id",
        only={"type": CHANNEL_TYPES},
        public=_exposed(""),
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
        public=_exposed(""),
    ),
    Kind(
        "members",
        Member,
        name="{channel.label}/@{user.name}",
        fields="channel=channel_id user=user_id inviter=inviter_id",
        bookkeeping=f"is_founder last_read is_open {_WHERE}",
        parent="channel",
        incidental={"is_founder": True},
        courtesy={"inviter": None},
    ),
    Kind(
        "messages",
        Message,
        name=_MESSAGE_NAME,
        fields=f"channel=channel_id ts user=user_id {_CONTENT} files=file_ids me_message=is_action",
        bookkeeping=f"edited=edited_ts is_streaming reply_count {_WHERE}",
        parent="channel",
        only={"notice": None},
        public=_exposed("channel."),
        courtesy={
            "thread_ts": {"not": None},
            "reply_broadcast": False,
            "username": None,
            "files": None,
            "public": False,
        },
    ),
    Kind(
        "system_messages",
        Message,
        name=_MESSAGE_NAME,
        fields="channel=channel_id ts user=user_id subtype=notice text=words",
        bookkeeping=True,
        parent="channel",
        only={"notice": _NOTICES},
        public=_exposed("channel."),
    ),
    Kind(
        "scheduled_messages",
        ScheduledMessage,
        name="{channel.label}/{id}",
        fields=f"id channel=channel_id post_at user=user_id {_CONTENT}",
        bookkeeping=f"date_created=created {_WHERE}",
        parent="channel",
        public=_exposed("channel."),
    ),
    Kind(
        "reactions",
        Reaction,
        name="{message.channel.label}/{message.ts} :{name}: @{user.name}",
        fields="name user=user_id channel=message.channel_id timestamp=message.ts",
        bookkeeping="user_name=user.name",
        parent="message",
        public=_exposed("message.channel."),
        courtesy={"public": False},
    ),
    Kind(
        "ephemeral_messages",
        EphemeralMessage,
        name="{channel.label}/{ts} for @{recipient.name}",
        fields=f"channel=channel_id ts user=recipient_id author=author_id {_CONTENT}",
        bookkeeping="user_name=recipient.name channel_name=channel.label",
        public="recipient.is_outsider",
        courtesy={"username": None, "public": False},
    ),
    Kind(
        "pins",
        Pin,
        name="{message.channel.label}/{message.ts}",
        fields="channel=message.channel_id timestamp=message.ts created_by=user_id",
        parent="message",
        public=_exposed("message.channel."),
    ),
    Kind(
        "bookmarks",
        Bookmark,
        name="{channel.label}/{title}",
        fields="id channel=channel_id title link emoji",
        bookkeeping="last_updated_by_user_id=editor_id channel_name=channel.label",
        parent="channel",
        public=_exposed("channel."),
    ),
    Kind(
        "files",
        File,
        name="{name}",
        fields=f"{_FILE} name filetype alt_txt public_url_shared",
        bookkeeping=f"size {_FILE_PLACES}",
        only={"state": "complete", "is_canvas": False},
        public=_FILE_EXPOSED,
    ),
    Kind(
        "canvases",
        File,
        name="{title}",
        fields=_FILE,
        bookkeeping=f"users=shares.user_id {_FILE_PLACES}",
        only={"state": "complete", "is_canvas": True},
        public=_FILE_EXPOSED,
    ),
    # A share that a message makes is told by that message.
    Kind(
        "canvas_access",
        Share,
        name="{file.title} for {channel.label|user.name}",
        fields="canvas=file_id channel=channel_id user=user_id access_level=access",
        parent="file",
        comes_with_parent=True,
        only={"by_message": False},
    ),
    Kind(
        "shared_invites",
        SharedInvite,
        name="{channel.label}/{email}",
        fields="id channel=channel_id email inviter=inviter_id external_limited status",
        bookkeeping="date_invalid=expires",
        parent="channel",
        public=True,
    ),
    Kind(
        "invitations",
        Invitation,
        name="{email}",
        fields="email inviter=inviter_id channel_ids real_name custom_message is_restricted is_ultra_restricted"
        " guest_expiration_ts",
        public="is_external",
    ),
    Kind(
        "usergroups",
        Usergroup,
        name="{name}",
        fields="id name handle description disabled=is_disabled users=users.id channels=channels.id",
        bookkeeping="user_names=users.name created_by=creator_id updated_by=editor_id",
    ),
    Kind("emoji", Emoji, name=":{name}:", fields="name url alias_for uploaded_by=user_id"),
    Kind(
        "reminders",
        Reminder,
        name="@{user.name}/{id}",
        fields="id user=user_id text time recurrence complete_ts=completed",
        bookkeeping="user_name=user.name",
    ),
    Kind("incoming_webhooks", IncomingWebhook, name="{channel.label}/{id}", fields="id channel=channel_id"),
    Kind(
        "views",
        View,
        name="@{user.name}/{type}/{id}",
        fields="id type user=user_id text=words callback_id external_id view=definition",
        bookkeeping="is_open errors user_name=user.name",
        public="user.is_outsider",
    ),
    Kind(
        "assistant_threads",
        AssistantThread,
        name="{channel.label}/{thread_ts}",
        fields="channel=channel_id thread_ts status loading_messages title prompts_title prompts",
        parent="channel",
        public=_exposed("channel."),
        courtesy={"public": False},
    ),
    Kind(
        "interactions",
        Interaction,
        name="@{user.name} {subject}",
        fields="type subject user=user_id channel=channel_id view=view_id trigger_id"
        " acknowledged=is_acknowledged responses",
        bookkeeping=True,
    ),
]
