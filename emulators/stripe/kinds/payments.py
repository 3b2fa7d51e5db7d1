"""Cards, payments, and what follows them."""

from ...core import Kind
from ..models import (
    Charge,
    Dispute,
    EarlyFraudWarning,
    File,
    FileLink,
    PaymentIntent,
    PaymentMethod,
    PaymentMethodDomain,
    Refund,
    SetupIntent,
    Token,
)

_PAYMENT = """id amount currency customer=customer_id payment_method=payment_method_id status description metadata=meta
    receipt_email shipping statement_descriptor statement_descriptor_suffix transfer_group application_fee_amount
    destination=destination_id transfer_amount on_behalf_of=on_behalf_of_id"""

KINDS = [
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
        bookkeeping="amount_capturable managed_by created",
        incidental={"managed_by": "invoice"},
        steered_by=("invoices", "credit_notes"),
        parent="customer",
        public="mailed",
    ),
    Kind(
        "charges",
        Charge,
        name="{id}",
        fields=f"{_PAYMENT} payment_intent=payment_intent_id failure_code fraud_details amount_captured_directly",
        bookkeeping="""captured amount_captured refunded amount_refunded billing_details dispute=dispute_id implicit
            created""",
        only={"mirrored": False},
        incidental={"implicit": True},
        parent="customer",
        public="mailed",
    ),
    Kind(
        "statement_lines",
        Charge,
        name="{id}",
        fields="id descriptor=calculated_statement_descriptor",
        bookkeeping=True,
        only={"described": True},
        public=True,
    ),
    Kind(
        "refunds",
        Refund,
        name="{id}",
        fields="id amount currency charge=charge_id payment_intent=payment_intent_id reason status metadata=meta",
        bookkeeping="customer=customer_id created",
        parent="charge",
        only={"mirrored": False},
    ),
    Kind(
        "setup_intents",
        SetupIntent,
        name="{id}",
        fields="""id customer=customer_id payment_method=payment_method_id status usage description payment_method_types
            allow_redirects request_three_d_secure return_url cancellation_reason metadata=meta""",
        bookkeeping="latest_attempt=latest_attempt_id created",
        parent="customer",
    ),
    Kind(
        "payment_method_domains",
        PaymentMethodDomain,
        name="{domain_name}",
        fields="id domain_name enabled",
        bookkeeping="created",
        public=True,
    ),
    Kind("tokens", Token, name="{id}", fields="id type used created", bookkeeping=True),
    Kind(
        "disputes",
        Dispute,
        name="{id}",
        fields="id amount currency charge=charge_id reason evidence submitted accepted metadata=meta",
        bookkeeping="status payment_intent=payment_intent_id due_by created",
        parent="charge",
        public="submitted",
    ),
    Kind(
        "early_fraud_warnings",
        EarlyFraudWarning,
        name="{id}",
        fields="id charge=charge_id fraud_type",
        bookkeeping=True,
    ),
    Kind(
        "files",
        File,
        name="{filename|id}",
        fields="id purpose filename type size content=text",
        bookkeeping="shared created",
        public="shared",
    ),
    Kind(
        "file_links",
        FileLink,
        name="{id}",
        fields="id file=file_id expires_at metadata=meta",
        bookkeeping="created",
        parent="file",
    ),
]
