"""The Web API's methods. Importing a module declares them."""

from ..declaration import api
from . import auth, chat, conversations, history, members, reactions, scheduling, users

__all__ = ["api", "auth", "chat", "conversations", "history", "members", "reactions", "scheduling", "users"]
