"""GitHub's REST API: a module for each subject, with its handlers and its renderers."""

from ...core import import_all
from ..declaration import api

__all__ = ["api"]

import_all(__name__)
