"""Restricted keys. A scope is `RESOURCE:read` or `RESOURCE:write`, and who may write may read."""

from ..core import Call
from .errors import InvalidRequest


def require(call: Call, scope: str) -> None:
    resource, _, access = scope.partition(":")
    held = call.token and call.token.scopes
    if held is not None and scope not in held and f"{resource}:write" not in held:
        raise InvalidRequest(
            f"The provided key '{redacted(call.secret or '')}' does not have the required permissions for this"
            f" endpoint. Having the 'rak_{resource.removesuffix('s')}_{access}' permission would allow this request to"
            " continue.",
            status=403,
        )


def redacted(key: str) -> str:
    return key[:8] + "*" * min(len(key) - 12, 100) + key[-4:] if len(key) > 12 else "*" * len(key)
