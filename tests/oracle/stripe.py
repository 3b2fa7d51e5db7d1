"""Stripe's OpenAPI description as the judge."""

from .openapi import Spec

SPEC = Spec("stripe", "openapi.json.gz")
ERROR = {"$ref": "#/components/schemas/error"}

# Stripe takes these, and its SDKs send them, though the spec leaves them out.
UNLISTED = {
    "PostPaymentIntents": ("source",),
    "PostPaymentIntentsIntent": ("source",),
    "PostPaymentIntentsIntentConfirm": ("source",),
    "PostCustomers": ("card", "validate"),
    "PostCustomersCustomer": ("validate",),
}


def routes():
    yield "GET,POST,DELETE", "/v2/{path*}", "ApiV2", {}
    for id, (method, path, _) in SPEC.operations.items():
        yield method, path, id, SPEC.parameter_names(id) | {name: {} for name in UNLISTED.get(id, ())}


def problems(path, operation, status, body):
    return SPEC.problems(operation, status, body, otherwise=ERROR if status >= 400 else None)
