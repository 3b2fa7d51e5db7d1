"""Jira Software's operations."""

from ....core import import_all

import_all(__name__)
