"""Jira Service Management's operations."""

from ....core import import_all

import_all(__name__)
