"""What is sold, and what lowers or raises its price."""

from ...core import Kind
from ..models import (
    Coupon,
    Discount,
    Meter,
    MeterEvent,
    Price,
    Product,
    PromotionCode,
    TaxCalculation,
    TaxId,
    TaxRate,
    TaxRegistration,
    TaxSettings,
)

_REDUCTION = "amount_off currency percent_off duration duration_in_months applies_to=products"

KINDS = [
    Kind(
        "products",
        Product,
        name="{name}",
        fields="""id name active description default_price=default_price_id images marketing_features package_dimensions
            shippable statement_descriptor tax_code unit_label url metadata=meta""",
        bookkeeping="implicit shown created",
        incidental={"implicit": True},
        public="shown",
    ),
    Kind(
        "prices",
        Price,
        name="{lookup_key|nickname|id}",
        fields="""id product=product_id active currency type unit_amount unit_amount_decimal billing_scheme tiers
            tiers_mode transform_quantity interval interval_count meter=meter_id trial_period_days lookup_key nickname
            tax_behavior metadata=meta""",
        bookkeeping="implicit created",
        incidental={"implicit": True},
        parent="product",
        only={"deleted": False},
    ),
    Kind(
        "coupons",
        Coupon,
        name="{name|id}",
        fields=f"id name {_REDUCTION} max_redemptions redeem_by metadata=meta",
        bookkeeping="times_redeemed created",
        only={"deleted": False},
    ),
    Kind(
        "promotion_codes",
        PromotionCode,
        name="{code}",
        fields="""id code coupon=coupon_id customer=customer_id active expires_at max_redemptions first_time_transaction
            minimum_amount minimum_amount_currency metadata=meta""",
        bookkeeping="times_redeemed created",
        parent="coupon",
    ),
    Kind(
        "discounts",
        Discount,
        name="{coupon_id} on {subscription|invoice|invoice_item|checkout_session|customer_id}",
        fields="""id coupon=coupon_id promotion_code=promotion_code_id customer=customer_id subscription
            subscription_item invoice invoice_item checkout_session position taken_off""",
        bookkeeping=f"{_REDUCTION} coupon_name=coupon.name end created",
        only={"deleted": False},
        public=True,
    ),
    Kind(
        "tax_rates",
        TaxRate,
        name="{display_name}",
        fields="""id display_name percentage inclusive active country state jurisdiction description tax_type
            metadata=meta""",
        bookkeeping="implicit created",
        incidental={"implicit": True},
    ),
    Kind("tax_settings", TaxSettings, name="Stripe Tax", fields="id head_office defaults", bookkeeping="created"),
    Kind(
        "tax_registrations",
        TaxRegistration,
        name="{country}",
        fields="id country country_options=options active_from expires_at",
        bookkeeping="created",
    ),
    Kind(
        "tax_calculations",
        TaxCalculation,
        name="{id}",
        fields="""id currency customer=customer_id customer_details tax_date references=lines.reference
            amounts=lines.amount line_metadata=lines.meta created""",
        bookkeeping=True,
    ),
    Kind(
        "tax_ids",
        TaxId,
        name="{value}",
        fields="id type value customer=customer_id",
        bookkeeping="country verification created",
        parent="customer",
    ),
    Kind(
        "meters",
        Meter,
        name="{event_name}",
        fields="id display_name event_name formula customer_key value_key status",
        bookkeeping="created",
    ),
    Kind(
        "meter_events",
        MeterEvent,
        name="{identifier}",
        fields="id identifier event_name=meter.event_name customer=customer_id value payload timestamp",
        bookkeeping="created",
        parent="meter",
        only={"canceled": False},
    ),
]
