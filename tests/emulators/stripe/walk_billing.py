"""Billing's random calls."""


def calls(rng, one):
    customer = one("customers", "NOT deleted AND email IS NOT NULL")
    plan = one("prices", "interval IS NOT NULL AND active")
    new_price = {"currency": "usd", "unit_amount": rng.choice((0, 999, 2900)), "product_data[name]": "Plan"}
    meter = {"display_name": "Texts", "event_name": "sms", "default_aggregation[formula]": "count"}
    usage = {"event_name": "sms", "identifier": rng.randrange(3), "payload[stripe_customer_id]": customer}
    retraction = {"event_name": "sms", "type": "cancel", "cancel[identifier]": rng.randrange(3)}
    made = [
        ("POST", "prices", new_price | {"recurring[interval]": "week"}),
        ("POST", "coupons", {"percent_off": 12.5, "duration": rng.choice(("once", "forever"))}),
        ("POST", "customers", {"email": "payer@example.com", "source": "tok_visa"}),
        ("POST", "checkout/sessions", {"mode": "setup", "currency": "usd", "success_url": "https://example.com"}),
        ("POST", "tax/settings", {"head_office[address][country]": rng.choice(("DE", "FR"))}),
        ("POST", "tax/registrations", {"country": "DE", "country_options[de][type]": "standard", "active_from": "now"}),
        ("POST", "billing/meters", meter),
        ("POST", "billing/meter_events", usage),
        ("POST", "billing/meter_event_adjustments", retraction),
        ("POST", "test_helpers/test_clocks", {"frozen_time": 1_800_000_000}),
        ("POST", f"test_helpers/test_clocks/{one('test_clocks')}/advance", {"frozen_time": 1_800_086_400}),
    ]
    return [*made, *invoicing(rng, one, customer), *subscribing(rng, one, customer, plan)]


def invoicing(rng, one, customer):
    draft, unpaid = one("invoices", "status = 'draft' AND NOT deleted"), one("invoices", "status = 'open'")
    line, item = one("invoice_lines", f"invoice_id = '{draft}'"), one("invoice_items", "NOT deleted AND NOT proration")
    part = {"amount": rng.choice((-300, 40, 999, 4900, 4900))}
    sent = {"collection_method": "send_invoice", "days_until_due": 2}
    invoice = {"customer": customer, "pending_invoice_items_behavior": "include"}
    credit = {"invoice": one("invoices", "status = 'paid' AND amount_paid"), "amount": 100}
    debtor = one("customers", f"id = (SELECT customer_id FROM invoices WHERE id = '{unpaid}')")
    loose = one("payment_intents", f"customer_id = '{debtor}' AND managed_by IS NULL AND status != 'canceled'")
    return [
        ("POST", "payment_intents", {"customer": debtor, "amount": 50, "currency": "usd"}),
        ("POST", f"invoices/{unpaid}/attach_payment", {"payment_intent": loose}),
        ("POST", f"customers/{customer}/balance_transactions", part | {"currency": "usd"}),
        ("POST", "invoiceitems", {"customer": customer} | part),
        ("POST", f"invoiceitems/{item}", part),
        ("DELETE", f"invoiceitems/{item}", {}),
        ("POST", "invoices", invoice),
        ("POST", "invoices", invoice | sent),
        ("POST", f"invoices/{draft}", rng.choice(({"discounts[0][coupon]": one("coupons")}, {"auto_advance": "true"}))),
        ("POST", f"invoices/{draft}/add_lines", {"lines[0][amount]": 2500}),
        ("POST", f"invoices/{draft}/lines/{line}", part),
        ("POST", f"invoices/{draft}/update_lines", {"lines[0][id]": line, "lines[0][quantity]": 2}),
        ("POST", f"invoices/{draft}/remove_lines", {"lines[0][id]": line, "lines[0][behavior]": "delete"}),
        ("POST", f"invoices/{draft}/finalize", {}),
        ("POST", f"invoices/{one('invoices', 'due_date AND NOT deleted')}/send", {}),
        ("DELETE", f"invoices/{draft}", {}),
        *(("POST", f"invoices/{unpaid}/{verb}", {}) for verb in ("pay", "void", "mark_uncollectible")),
        ("POST", "credit_notes", {"invoice": unpaid, "amount": 100}),
        ("POST", "credit_notes", credit | {rng.choice(("refund_amount", "credit_amount")): 100}),
        ("POST", f"credit_notes/{one('credit_notes', 'pre_payment_amount AND voided_at IS NULL')}/void", {}),
    ]


def subscribing(rng, one, customer, plan):
    live = "status IN ('active', 'trialing', 'past_due')"
    running, discounted = one("subscriptions", live), one("subscriptions", f"{live} AND discounts != '[]'")
    item = one("subscription_items", f"NOT deleted AND subscription_id = '{running}'")
    schedule, paused = one("subscription_schedules", "status = 'active'"), one("subscriptions", "status = 'paused'")
    coupon = {"discounts[0][coupon]": one("coupons")}
    behavior = {
        "proration_behavior": rng.choice(("always_invoice", "create_prorations", "none")),
        "payment_behavior": rng.choice(("allow_incomplete", "default_incomplete", "pending_if_incomplete")),
    }
    trial = {"trial_period_days": 2, "trial_settings[end_behavior][missing_payment_method]": "pause"}
    order = {"items[0][price]": plan} | rng.choice(({}, coupon))
    onward = {"transfer_data[destination]": one("accounts", "connected"), "application_fee_percent": 12.5}
    phases = {"phases[0][items][0][price]": plan, "phases[1][items][0][price]": plan}
    change = rng.choice((coupon, {"billing_cycle_anchor": "now"}, {"cancel_at_period_end": "true"}))

    def nested(id):
        owner = one("customers", f"id IN (SELECT customer_id FROM subscriptions WHERE id = '{id}')")
        return f"customers/{owner}/subscriptions/{id}"

    return [
        ("POST", "subscriptions", order | {"customer": customer}),
        ("POST", "subscriptions", order | {"customer": customer, "payment_behavior": "default_incomplete"}),
        ("POST", "subscriptions", order | onward | {"customer": customer}),
        ("POST", f"customers/{customer}/subscriptions", order | trial),
        ("POST", f"subscriptions/{paused}/resume", {}),
        *(("POST", path, change) for path in (f"subscriptions/{running}", nested(running))),
        *(("DELETE", path, {"prorate": "true"}) for path in (f"subscriptions/{running}", nested(running))),
        *(("DELETE", f"{path}/discount", {}) for path in (f"subscriptions/{discounted}", nested(discounted))),
        ("POST", "subscription_items", {"subscription": running, "price": plan} | behavior),
        ("POST", f"subscription_items/{item}", rng.choice(({"quantity": 3}, {"price": plan})) | behavior),
        ("DELETE", f"subscription_items/{one('subscription_items', 'position AND NOT deleted')}", behavior),
        ("POST", "subscription_schedules", {"customer": customer, "start_date": "now"} | phases),
        ("POST", f"subscription_schedules/{schedule}", {"end_behavior": "cancel"}),
        *(("POST", f"subscription_schedules/{schedule}/{verb}", {}) for verb in ("cancel", "release")),
        ("POST", "invoices/create_preview", {"subscription": running}),
    ]
