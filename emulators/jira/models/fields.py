"""Custom fields. Their values are in `Issue.custom`."""

from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .vocabulary import Term


class CustomField(Term):
    __tablename__ = "custom_fields"
    type: Mapped[str]

    options: Mapped[list["Option"]] = relationship(back_populates="field", order_by="Option.id", lazy="joined")

    @property
    def key(self) -> str:
        return f"customfield_{self.id}"


class Option(Base):
    __tablename__ = "options"
    id: Mapped[int] = mapped_column(primary_key=True)
    field_id: Mapped[int] = part_of("custom_fields")
    name: Mapped[str]
    disabled: Mapped[bool]

    field: Mapped[CustomField] = relationship(back_populates="options")
