"""What every twin shares. A twin's modules import what they need from here."""

from .api import Api
from .call import Answer, Call
from .dialect import Dialect
from .effects import DESTRUCTIVE, MONEY, PERMISSION, PUBLISH, READ, WRITE, Effect
from .errors import Malformed, Refusal, Unsupported
from .kinds import Kind
from .model import Model
from .parameters import UNSET, Bundle, Problem, Unset, assign

__all__ = [
    "DESTRUCTIVE",
    "MONEY",
    "PERMISSION",
    "PUBLISH",
    "READ",
    "UNSET",
    "WRITE",
    "Answer",
    "Api",
    "Bundle",
    "Call",
    "Dialect",
    "Effect",
    "Kind",
    "Malformed",
    "Model",
    "Problem",
    "Refusal",
    "Unset",
    "Unsupported",
    "assign",
]
