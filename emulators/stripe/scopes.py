"""Restricted keys. A scope is `RESOURCE:read` or `RESOURCE:write`, and who may write may read."""

from ..core import Call
from .errors import InvalidRequest

_RESOURCES = """
    account_links account_sessions accounts apple_pay application_fees apps balance balance_settings
    balance_transactions billing billing_portal charges checkout climate confirmation_tokens country_specs coupons
    credit_notes customer_sessions customers disputes entitlements ephemeral_keys events exchange_rates
    external_accounts file_links files financial_connections forwarding identity invoice_payments
    invoice_rendering_templates invoiceitems invoices issuing link_account_sessions linked_accounts mandates
    payment_attempt_records payment_intents payment_links payment_method_configurations payment_method_domains
    payment_methods payment_records payouts plans prices products promotion_codes quotes radar refunds reporting reviews
    setup_attempts setup_intents shipping_rates sigma sources subscription_items subscription_schedules subscriptions
    tax tax_codes tax_ids tax_rates terminal test_helpers tokens topups transfers treasury webhook_endpoints
"""
KNOWN = frozenset(f"{resource}:{access}" for resource in _RESOURCES.split() for access in ("read", "write"))


def require(call: Call, scope: str) -> None:
    resource, _, access = scope.partition(":")
    held = call.token and call.token.scopes
    if held is not None and scope not in held and f"{resource}:write" not in held:
        raise InvalidRequest(
            f"The provided key '{redacted(call.secret or '')}' does not have the required permissions for this"
            f" endpoint. Having the 'rak_{resource.removesuffix('s')}_{access}' permission would allow this request to"
            " continue.",
            status=403,
        )


def redacted(key: str) -> str:
    return key[:8] + "*" * min(len(key) - 12, 100) + key[-4:] if len(key) > 12 else "*" * len(key)
