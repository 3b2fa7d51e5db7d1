"""Jira's ids are numbers, which its API writes as text."""


def number(given: object) -> int | None:
    """The id in a number or in its digits, if it is one that can exist."""
    text = str(given)
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 18 else None
