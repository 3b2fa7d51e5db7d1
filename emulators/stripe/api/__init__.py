"""Stripe's operations, and how its objects read."""

from ...core import import_all
from .. import pages
from ..declaration import api

__all__ = ["api", "pages"]

import_all(__name__)
