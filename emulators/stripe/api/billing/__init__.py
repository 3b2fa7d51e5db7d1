"""The operations of Billing and Checkout."""

from ....core import import_all

import_all(__name__)
