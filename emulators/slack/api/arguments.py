"""Types that many methods' arguments and answers have."""

from typing import Annotated, Any

from pydantic import BeforeValidator

Json = dict[str, Any]


def _split(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return list(dict.fromkeys(filter(None, (word.strip() for word in value.split(",")))))


Words = Annotated[list[str], BeforeValidator(_split)]
"""A list that is sent with commas between its items."""
