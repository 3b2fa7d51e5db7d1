"""Stateful twins of GitHub, Stripe, Slack and Jira. The public interface is `Twins` and `BadInput`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from twinyard.compose.twins import Twins
    from twinyard.scorer.errors import BadInput

__all__ = ["BadInput", "Twins"]

_HOMES = {"Twins": "twinyard.compose.twins", "BadInput": "twinyard.scorer.errors"}


def __getattr__(name: str) -> Any:
    """Import late, as the command and the pytest plugin both start here."""
    if name not in _HOMES:
        raise AttributeError(f"module 'twinyard' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
