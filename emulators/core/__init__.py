"""What every twin shares. A twin's modules import what they need from here."""

from .api import Api, import_all
from .call import Answer, Call
from .clock import Time, in_utc, unix
from .dialect import Dialect
from .effects import DESTRUCTIVE, MONEY, PERMISSION, PUBLISH, READ, WRITE, Effect
from .errors import Malformed, Refusal, Unsupported
from .kinds import Kind
from .model import Model, joining, part_of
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
    "Time",
    "Unset",
    "Unsupported",
    "assign",
    "import_all",
    "in_utc",
    "joining",
    "part_of",
    "unix",
]
