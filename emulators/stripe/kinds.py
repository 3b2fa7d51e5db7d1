"""Stripe's objects, as diffs and checks see them."""

from ..core import Kind
from .models import (
    Account,
    BalanceTransaction,
    Charge,
    Customer,
    Event,
    PaymentIntent,
    PaymentMethod,
    Refund,
    Transfer,
    WebhookEndpoint,
)

_PAYMENT = """id amount currency customer=customer_id payment_method=payment_method_id status description metadata=meta
    receipt_email shipping statement_descriptor statement_descriptor_suffix transfer_group"""

KINDS = [
    Kind(
        "accounts",
        Account,
        name="{name|email|id}",
        fields="""id type name email country default_currency business_type business_profile capabilities controller
            tos_acceptance metadata=meta""",
        bookkeeping="created",
        public="connected",
    ),
    Kind(
        "customers",
        Customer,
        name="{email|name|id}",
        fields="""id email name business_name individual_name description phone address shipping balance
            default_payment_method=default_payment_method_id default_source=default_source_id invoice_prefix
            invoice_settings next_invoice_sequence preferred_locales tax_exempt metadata=meta""",
        bookkeeping="currency created",
        only={"deleted": False},
    ),
    Kind(
        "payment_methods",
        PaymentMethod,
        name="{id}",
        fields="""id type customer=customer_id brand last4 exp_month exp_year billing_details allow_redisplay
            metadata=meta""",
        bookkeeping="created",
        parent="customer",
        only={"implicit": False},
    ),
    Kind(
        "payment_intents",
        PaymentIntent,
        name="{id}",
        fields=f"""{_PAYMENT} amount_received capture_method confirmation_method payment_method_types allow_redirects
            request_three_d_secure setup_future_usage return_url cancellation_reason
            latest_charge=latest_charge_id""",
        bookkeeping="amount_capturable created",
        parent="customer",
        public="mailed",
    ),
    Kind(
        "charges",
        Charge,
        name="{id}",
        fields=f"{_PAYMENT} payment_intent=payment_intent_id failure_code fraud_details amount_captured_directly",
        bookkeeping="captured amount_captured refunded amount_refunded implicit created",
        incidental={"implicit": True},
        parent="customer",
        public="mailed",
    ),
    Kind(
        "refunds",
        Refund,
        name="{id}",
        fields="id amount currency charge=charge_id payment_intent=payment_intent_id reason status metadata=meta",
        bookkeeping="customer=customer_id created",
        parent="charge",
    ),
    Kind(
        "transfers",
        Transfer,
        name="{id}",
        fields="""id amount currency destination=destination_id description source_transaction=source_transaction_id
            transfer_group metadata=meta""",
        bookkeeping="created",
        parent="destination",
    ),
    Kind(
        "webhook_endpoints",
        WebhookEndpoint,
        name="{url}",
        fields="id url enabled_events status description api_version connect metadata=meta",
        bookkeeping="created",
        public=True,
    ),
    Kind(
        "balance_transactions",
        BalanceTransaction,
        name="{id}",
        fields="id type amount fee net currency source=source_id available_on created",
        bookkeeping=True,
    ),
    Kind("events", Event, name="{type} {object_id}", fields="id type object=object_id", bookkeeping=True),
]
