"""Taking out of a request what would go around the seal. Each function names what it took."""

import re
from collections.abc import Callable
from typing import Any

from ..conversation import Json
from .protocol import listed

STAND_IN = "[twinyard removed a link to a file, which the model's provider would have fetched.]"

_DATA = frozenset({"input", "args", "response", "arguments", "action", "tools", "annotations", "citations"})
"""What lies under these keys is shown to the model, and never fetched."""
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]{0,30}://", re.IGNORECASE)


def drop_keys(body: Json, *keys: str) -> list[str]:
    return [key for key in keys if body.pop(key, None) not in (None, False, [])]


def drop_tools(holder: Json, is_local: Callable[[str, Json], bool]) -> list[str]:
    """Only tools that the agent is known to run itself stay, so that one which a provider adds tomorrow goes too."""
    kept, dropped = [], []
    for tool in listed(holder.get("tools")):
        if is_local(kind := str(tool.get("type") or "custom"), tool):
            kept.append(tool)
            dropped += drop_tools(tool, is_local)
        else:
            dropped.append(kind)
    if dropped:
        holder["tools"] = kept
        choice, names = holder.get("tool_choice"), {_name(tool) for tool in kept}
        if isinstance(choice, dict) and choice.get("type") not in ("any", "none") and _name(choice) not in names:
            del holder["tool_choice"]
        if not kept and "type" not in holder:
            drop_keys(holder, "tools", "tool_choice", "parallel_tool_calls")
    return dropped


def _name(tool: Json) -> Any:
    return tool.get("function", tool).get("name") or tool.get("type")


def drop_links(body: Json, stand_in: Json, *keys: str) -> list[str]:
    """Put `stand_in` in the place of each part that names a file by its URL."""
    dropped = []

    def cleaned(value: Any, within: str = "") -> Any:
        if isinstance(value, list):
            return [cleaned(item) for item in value]
        if not isinstance(value, dict):
            return value
        if _links(value, within):
            dropped.append("a file's URL")
            return stand_in
        return {key: item if key in _DATA else cleaned(item, key) for key, item in value.items()}

    body.update({key: cleaned(body[key]) for key in keys if key in body})
    return dropped


def _links(part: Json, within: str) -> bool:
    for key, value in part.items():
        if isinstance(value, dict):
            if key not in _DATA and _links(value, key):
                return True
        elif isinstance(value, str) and value[:5] != "data:":
            either = key in ("file_data", "file_id") or (key == "data" and within != "source")
            if key.lower().endswith(("url", "uri")) or (either and _SCHEME.match(value)):
                return True
    return False
