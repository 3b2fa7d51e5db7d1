"""GitHub's refusals."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..core import Refusal

DOCUMENTATION = "https://docs.github.com/rest"

T = TypeVar("T")


class Error(Refusal):
    def __init__(self, status: int, message: str, errors: Sequence[str | dict[str, Any]] = ()) -> None:
        body = {"message": message, **({"errors": errors} if errors else {})}
        body |= {"documentation_url": DOCUMENTATION, "status": str(status)}
        details = (
            one if isinstance(one, str) else one.get("message") or "{field} {code}".format(**one) for one in errors
        )
        super().__init__(": ".join([message, *details]), status=status, body=body)


class NotFound(Error):
    """Also the answer for what the caller may not see, and for much that they may not do."""

    def __init__(self, message: str = "Not Found") -> None:
        super().__init__(404, message)


class Forbidden(Error):
    def __init__(self, message: str = "Must have admin rights to Repository.") -> None:
        super().__init__(403, message)


class Invalid(Error):
    """One of a resource's own rules is broken. The details are `field`, `message` and `value`."""

    def __init__(self, resource: str, code: str, **details: Any) -> None:
        super().__init__(422, "Validation Failed", [{"resource": resource, "code": code, **details}])


class InvalidRequest(Error):
    """The body doesn't fit the operation's schema."""

    def __init__(self, reason: str) -> None:
        super().__init__(422, f"Invalid request.\n\n{reason}")


class Unprocessable(Error):
    """Reviews give their reasons as plain strings."""

    def __init__(self, reason: str) -> None:
        super().__init__(422, "Unprocessable Entity", [reason])


class Moved(Refusal):
    """A repository has another name. Only a 307 has a client send its body again."""

    def __init__(self, url: str, *, writes: bool) -> None:
        body = {"message": "Moved Permanently", "url": url, "documentation_url": DOCUMENTATION}
        super().__init__(body["message"], status=307 if writes else 301, body=body, headers={"Location": url})


def found(row: T | None, message: str = "Not Found") -> T:
    if row is None:
        raise NotFound(message)
    return row


def check_length(resource: str, field: str, text: str | None, maximum: int) -> None:
    if text and len(text) > maximum:
        raise Invalid(resource, "custom", field=field, message=f"{field} is too long (maximum is {maximum} characters)")


def check_required(resource: str, field: str, text: str, maximum: int) -> None:
    if not text.strip():
        raise Invalid(resource, "missing_field", field=field)
    check_length(resource, field, text, maximum)
