"""The Web API's methods."""

from ...core import import_all
from ..declaration import api

__all__ = ["api"]

import_all(__name__)
