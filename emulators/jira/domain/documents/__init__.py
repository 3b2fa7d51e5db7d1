"""Descriptions and comments. Each is stored as it was sent, and converted for whoever reads it in the other form."""

from dataclasses import dataclass

from ...errors import BadFields
from ...models.base import Source
from . import adf, html, plain, wiki_reader, wiki_writer

MAX_LENGTH = 32_767


@dataclass(frozen=True)
class Document:
    source: Source
    text: str


def read(source: Source, field: str) -> Document | None:
    """Check what was sent for a field. A blank document is none."""
    if isinstance(source, str):
        _check_length(source, field)
        return Document(source, plain.write(wiki_reader.read(source))) if source.strip() else None
    adf.check(source, field)
    text = plain.write(source)
    _check_length(text, field)
    return Document(source, text) if text.strip() else None


def as_adf(source: Source) -> adf.Node:
    return wiki_reader.read(source) if isinstance(source, str) else source


def as_wiki(source: Source) -> str:
    return source if isinstance(source, str) else wiki_writer.write(source)


def as_html(source: Source) -> str:
    return html.write(as_adf(source))


def _check_length(text: str, field: str) -> None:
    if len(text) > MAX_LENGTH:
        message = f"The entered text is too long. It exceeds the allowed limit of {MAX_LENGTH:,} characters."
        raise BadFields(**{field: message})
