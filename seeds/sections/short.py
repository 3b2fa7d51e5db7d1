"""The short form of an entry."""

from typing import Any, ClassVar

from pydantic import model_validator

from ..entry import Entry


class Short(Entry):
    """An entry that can be written as the value of its main key alone."""

    main: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {cls.main: value} if isinstance(value, str | int) else value
