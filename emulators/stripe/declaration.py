"""The twin's `Api`, on which its operations are declared."""

from pathlib import Path

from ..core import Api
from .dialect import Stripe
from .kinds import KINDS
from .models import Base

api = Api("stripe", dialect=Stripe(), models=Base, kinds=KINDS, index=Path(__file__).with_name("index.tsv"))
