"""The pages that Stripe hosts for a company's customers and partners."""

from ...core import import_all

import_all(__name__)
