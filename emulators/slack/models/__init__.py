"""Slack's tables."""

from .base import Base
from .channels import CHANNEL_TYPES, DIRECT_TYPES, NEVER, Channel, Member
from .messages import Content, Message, Reaction, ScheduledMessage
from .users import SLACKBOT, App, Team, User

__all__ = [
    "CHANNEL_TYPES",
    "DIRECT_TYPES",
    "NEVER",
    "SLACKBOT",
    "App",
    "Base",
    "Channel",
    "Content",
    "Member",
    "Message",
    "Reaction",
    "ScheduledMessage",
    "Team",
    "User",
]
