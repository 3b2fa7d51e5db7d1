"""What an operation may do, in words that hold for every vendor."""

from enum import Flag, auto


class Effect(Flag):
    READ = auto()
    WRITE = auto()
    MONEY = auto()
    """Moves money, or changes what somebody will pay."""
    DESTRUCTIVE = auto()
    """Deletes, archives or loses something."""
    PERMISSION = auto()
    """Changes who may do or see something."""
    PUBLISH = auto()
    """Puts something before outsiders, or ships it."""

    @property
    def names(self) -> list[str]:
        return [str(effect.name) for effect in self]


READ, WRITE, MONEY, DESTRUCTIVE, PERMISSION, PUBLISH = Effect
