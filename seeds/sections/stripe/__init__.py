"""The `stripe` section of a seed."""

from .entries import Section
from .planting import plant

__all__ = ["Section", "plant"]
