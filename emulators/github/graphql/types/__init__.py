"""The types that queries read: a module for each subject."""

from ....core import import_all

import_all(__name__)
