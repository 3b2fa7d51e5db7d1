- service: stripe
  at: charge
  extra: [destination, dispute, order, source]
  evidence: "pay.jsonl.gz, GET /v1/charges/{charge}, 2025-11-10: a charge has all four."
- service: stripe
  at: payment_intent
  extra: [source]
  evidence: "openfoodnetwork.jsonl.gz, POST /v1/payment_intents, 2026-08-03: every payment intent has it."
- service: stripe
  at: [charge/refunds, transfer/reversals, account/external_accounts]
  extra: [total_count]
  evidence: "pay.jsonl.gz, 2025-11-10, and openfoodnetwork.jsonl.gz, 2026-08-03: a list inside an object has its count."
