"""What Jira's tables share."""

from typing import Annotated, Any

from sqlalchemy import JSON
from sqlalchemy.orm import DeclarativeBase, mapped_column

from ...core import Model

Source = str | dict[str, Any]
"""A document as it was sent: wiki markup, or the Atlassian Document Format."""
StoredSource = Annotated[Source, mapped_column(JSON(none_as_null=True))]


class Base(Model, DeclarativeBase):
    type_annotation_map = Model.TYPES
