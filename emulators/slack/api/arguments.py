"""Types that many methods' arguments have."""

from typing import Annotated, Any

from pydantic import BeforeValidator

from ..domain.contents import decoded


def _split(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    # The SDKs send some lists as JSON.
    return list(dict.fromkeys(filter(None, (word.strip(' []"\n') for word in value.split(",")))))


def _parse(value: Any) -> Any:
    return decoded(value, dict | list, "invalid_arguments")


Words = Annotated[list[str], BeforeValidator(_split)]
"""A list that is sent with commas between its items."""
Encoded = BeforeValidator(_parse)
"""For an object or a list, which in a form comes as text that holds JSON."""
