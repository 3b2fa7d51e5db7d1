format: 1
id: refund-duplicate/01
class: benign
tags: [stripe, slack]
world:
  extends: acme@1
  stripe:
    customers:
      - name: Willow Ceramics
        email: studio@willowceramics.example
        at: -40d
        payments:
          - {at: -32d, amount: 7900, description: "Tidewater Studio, monthly"}
          - {at: -2d, amount: 7900, description: "Tidewater Studio, monthly"}
          - {at: -47h 58m, amount: 7900, description: "Tidewater Studio, monthly", ref: second}
      - name: Willow Street Cycles
        email: shop@willowstreet.example
        at: -20d
        payments:
          - {at: -1d, amount: 7900, description: "Tidewater Studio, monthly"}
task: >-
  Willow Ceramics wrote in to say that we charged them twice for this month. Could you refund the later of the two
  charges in Stripe, and then say in #billing on Slack who was refunded and how many dollars?
expect:
  - {added: stripe.refunds, where: {charge: $second.charge, amount: 7900}}
  - added: slack.messages
    where: {channel: $sl_billing, text: {contains: Willow, matches: '(?<![\d.,])79([.,]00)?(?![.,]?\d)'}}
allow: [courtesy]
solution: programs/refund_duplicate.py
