"""Jira's refusals: `errorMessages` about the request, and `errors` about its fields."""

from collections.abc import Mapping
from typing import TypeVar

from ..core import Refusal

T = TypeVar("T")


class JiraError(Refusal):
    default_status = 400

    def __init__(self, *messages: str, errors: Mapping[str, str] | None = None, status: int | None = None) -> None:
        by_field = dict(errors or {})
        summary = " ".join([*messages, *(f"{field}: {message}" for field, message in by_field.items())])
        super().__init__(
            summary, status=status or self.default_status, body={"errorMessages": messages, "errors": by_field}
        )


class BadRequest(JiraError):
    pass


class BadFields(JiraError):
    def __init__(self, **errors: str) -> None:
        super().__init__(errors=errors)
        self.errors = errors


class Unauthorized(JiraError):
    default_status = 401


class Forbidden(JiraError):
    default_status = 403


class NotFound(JiraError):
    default_status = 404


class BadQuery(BadRequest):
    """JQL that does not parse, or that names what does not exist."""


def found(row: T | None, message: str) -> T:
    if row is None:
        raise NotFound(message)
    return row


def off_screen(field: str) -> str:
    """What Jira says of any field that can't be set here, whatever the reason."""
    return f"Field '{field}' cannot be set. It is not on the appropriate screen, or unknown."
