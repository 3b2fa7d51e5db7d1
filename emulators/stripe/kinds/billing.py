"""Invoices, subscriptions, and the hosted pages that lead to them."""

from ...core import Kind
from ..models import (
    CheckoutSession,
    Clock,
    CreditNote,
    CustomerBalanceTransaction,
    Invoice,
    InvoiceItem,
    InvoiceLine,
    InvoicePayment,
    OfferLine,
    PaymentLink,
    PortalConfiguration,
    PortalSession,
    Schedule,
    Subscription,
    SubscriptionItem,
)

_LINE = "id amount currency description quantity price=price_id tax_rates metadata=meta"
_BILLABLE = f"{_LINE} unit_amount_decimal discountable period_start period_end subscription=subscription_id"
_BILLED = """id customer=customer_id status currency collection_method days_until_due description default_tax_rates
    default_payment_method=default_payment_method_id default_source=default_source_id payment_method_types
    application_fee_percent destination=destination_id transfer_percent on_behalf_of=on_behalf_of_id automatic_tax
    metadata=meta"""
_OFFER = """id mode currency allow_promotion_codes billing_address_collection phone_number_collection custom_text
    shipping_address_collection customer_creation invoice_creation payment_intent_data subscription_data
    payment_method_collection payment_method_types submit_type metadata=meta"""

KINDS = [
    Kind(
        "invoices",
        Invoice,
        name="{number|id}",
        fields=f"""{_BILLED} number subscription=subscription_id auto_advance automatically_finalizes_at due_date
            effective_at custom_fields footer statement_descriptor paid_out_of_band times_sent application_fee_amount
            transfer_amount""",
        bookkeeping="""subtotal total amount_due amount_paid attempt_count billing_reason discounts addressee implicit
            lines=lines.description created""",
        incidental={"implicit": True},
        parent="customer",
        only={"deleted": False},
        public="?finalized_at auto_advance",
    ),
    Kind(
        "invoice_items",
        InvoiceItem,
        name="{description|id}",
        fields=f"{_BILLABLE} customer=customer_id invoice=invoice_id",
        bookkeeping="proration discounts created",
        incidental={"proration": True},
        parent="customer",
        only={"deleted": False},
    ),
    Kind(
        "invoice_lines",
        InvoiceLine,
        name="{description|id}",
        fields=f"{_BILLABLE} invoice=invoice_id",
        bookkeeping="proration discounts created",
        comes_with_parent=True,
        parent="invoice",
        only={"invoice_item_id": None},
    ),
    Kind(
        "invoice_payments",
        InvoicePayment,
        name="{id}",
        fields="id invoice=invoice_id payment_intent=payment_intent_id is_default",
        bookkeeping="status amount_requested amount_paid currency created",
        incidental={"is_default": True},
        parent="invoice",
    ),
    Kind(
        "credit_notes",
        CreditNote,
        name="{number}",
        fields="""id number invoice=invoice_id amount currency status reason memo email_type effective_at credit_amount
            out_of_band_amount refunds lines=lines.description line_amounts=lines.amount line_metadata=lines.meta
            metadata=meta""",
        bookkeeping="customer=customer_id pre_payment_amount created",
        parent="invoice",
        public=True,
    ),
    Kind(
        "customer_balance_transactions",
        CustomerBalanceTransaction,
        name="{id}",
        fields="id customer=customer_id amount currency description metadata=meta",
        bookkeeping="type ending_balance invoice=invoice_id credit_note=credit_note_id implicit created",
        incidental={"implicit": True},
        parent="customer",
    ),
    Kind(
        "subscriptions",
        Subscription,
        name="{id}",
        fields=f"""{_BILLED} billing_mode billing_cycle_anchor start_date trial_end missing_payment_method cancel_at
            cancel_at_period_end cancellation_details pause_collection resumes_at pending_update
            save_default_payment_method""",
        bookkeeping="""current_period_start current_period_end canceled_at ended_at cancellation_reason discounts
            latest_invoice=latest_invoice_id schedule=schedule_id test_clock=test_clock_id created""",
        parent="customer",
    ),
    # What the clock will tell the customer, with no further call. The rest of these objects stays private.
    Kind(
        "upcoming_invoices",
        Subscription,
        name="{id}",
        fields="""id description products=all_items.price.product.name items=customer.invoice_items.pending_description
            statement_descriptors=all_items.price.product.statement_descriptor customer_name=customer.name
            customer_email=customer.email customer_phone=customer.phone customer_address=customer.address
            customer_shipping=customer.shipping customer_tax_ids=customer.tax_ids.value
            invoice_prefix=customer.invoice_prefix invoice_settings=customer.invoice_settings""",
        bookkeeping=True,
        only={"status": ("incomplete", "trialing", "active", "past_due", "unpaid", "paused")},
        public=True,
    ),
    Kind(
        "subscription_items",
        SubscriptionItem,
        name="{price.product.name} in {subscription_id}",
        fields="id subscription=subscription_id price=price_id quantity tax_rates metadata=meta",
        bookkeeping="discounts created",
        comes_with_parent=True,
        parent="subscription",
        only={"deleted": False},
    ),
    Kind(
        "subscription_schedules",
        Schedule,
        name="{id}",
        fields="id customer=customer_id status end_behavior billing_mode default_settings phases metadata=meta",
        bookkeeping="subscription=subscription_id phase created",
        parent="customer",
    ),
    Kind(
        "checkout_sessions",
        CheckoutSession,
        name="{id}",
        fields=f"""{_OFFER} status customer=customer_id customer_email customer_update client_reference_id success_url
            cancel_url locale expires_at setup_intent_data email details""",
        bookkeeping="""payment_status amount_subtotal amount_total discounts payment_intent=payment_intent_id
            subscription=subscription_id invoice=invoice_id payment_link=payment_link_id created
            prefilled_email=customer.email""",
        public=True,
    ),
    Kind(
        "payment_links",
        PaymentLink,
        name="{id}",
        fields=f"{_OFFER} active inactive_message after_completion completed_sessions_limit",
        bookkeeping="completed_sessions prices=lines.price_id created",
        public=True,
    ),
    *(
        Kind(
            plural,
            OfferLine,
            name="{description}",
            fields=f"{_LINE} adjustable_quantity {owner}={column}",
            comes_with_parent=True,
            parent=relationship,
            only={other: None},
            public=True,
        )
        for plural, owner, relationship, column, other in (
            ("checkout_line_items", "checkout_session", "session", "session_id", "link_id"),
            ("payment_link_line_items", "payment_link", "link", "link_id", "session_id"),
        )
    ),
    Kind(
        "portal_configurations",
        PortalConfiguration,
        name="{name|id}",
        fields="id name active business_profile default_return_url features metadata=meta",
        bookkeeping="is_default created",
        incidental={"is_default": True},
        public=True,
    ),
    Kind(
        "portal_sessions",
        PortalSession,
        name="{id}",
        fields="id customer=customer_id configuration=configuration_id return_url locale flow",
        bookkeeping="customer_name=customer.name customer_email=customer.email customer_phone=customer.phone created",
        parent="customer",
        public=True,
    ),
    Kind("test_clocks", Clock, name="{name|id}", fields="id name frozen_time", only={"deleted": False}),
]
