"""The base of Slack's tables."""

from sqlalchemy.orm import DeclarativeBase

from ...core import Model


class Base(Model, DeclarativeBase):
    type_annotation_map = Model.TYPES
