"""The mutations: a module for each subject."""

from ....core import import_all

import_all(__name__)
