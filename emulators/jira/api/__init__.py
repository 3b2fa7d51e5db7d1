"""Jira's operations."""

from ...core import import_all
from ..declaration import api

__all__ = ["api"]

import_all(__name__)
