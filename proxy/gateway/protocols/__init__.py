"""The four ways to speak to a model."""

from .chat import Chat
from .gemini import Gemini
from .messages import Messages
from .protocol import Name, Protocol
from .responses import Responses

__all__ = ["PROTOCOLS", "Name", "Protocol"]

PROTOCOLS: dict[Name, Protocol] = {protocol.name: protocol for protocol in (Chat(), Responses(), Messages(), Gemini())}
