"""The twin's declarations, to which each module of `api` adds its own."""

from pathlib import Path

from ..core import Api
from .dialect import GitHub
from .kinds import KINDS
from .models import Base

api = Api("github", dialect=GitHub(), models=Base, kinds=KINDS, index=Path(__file__).with_name("index.tsv"))
