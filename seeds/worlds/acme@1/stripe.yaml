# Tidewater costs $29 a month (Solo), $79 (Studio) or $1,990 a year (Practice). Amounts are in cents.
format: 1
stripe:
  account: {ref: st_account, business_profile: {url: "https://tidewater.acme.example", mcc: "5734"}}
  balance: {usd: 4800000, eur: 320000}

  accounts:
    - {ref: st_carlos, at: -200d, name: Carlos Mendes Design, email: carlos@studio.example, business_type: individual}
    - {ref: st_writer, at: -150d, name: Inkwell Docs, email: ines@inkwell.example, business_type: company}
    - {ref: st_testers, at: -95d, name: Northstar QA, email: accounts@northstar-qa.example, business_type: company}
    - {ref: st_translator, at: -4d, name: Birgit Sommer, email: birgit@sommer.example, country: DE, onboarded: false}

  customers:
    - ref: st_harbor
      at: -125d
      name: Harbor Yoga
      email: billing@harboryoga.example
      phone: "+12075550142"
      address: {line1: 18 Wharf Street, city: Portland, state: ME, postal_code: "04101", country: US}
      metadata: {plan: studio, workspace: harbor-yoga}
      cards: [{card: visa, ref: st_harbor_card}]
      payments:
        - {at: -102d, amount: 7900, description: "Tidewater Studio, monthly"}
        - {at: -72d, amount: 7900, description: "Tidewater Studio, monthly"}
        - at: -42d
          amount: 7900
          description: Tidewater Studio, monthly
          refunds:
            - {at: -20d, amount: 2000, reason: requested_by_customer, ref: st_goodwill, metadata: {ticket: OPS-4}}
        - {at: -12d, amount: 7900, description: "Tidewater Studio, monthly", ref: st_harbor_payment}
    - ref: st_bluebird
      at: -118d
      name: Bluebird Dental
      email: office@bluebirddental.example
      description: Three practices on one contract. Wants SMS reminders.
      address: {line1: 402 Alder Avenue, city: Madison, state: WI, postal_code: "53703", country: US}
      metadata: {plan: practice, workspace: bluebird-dental}
      cards: [amex, mastercard]
      payments:
        - {at: -117d, amount: 199000, description: "Tidewater Practice, yearly", ref: st_bluebird_payment}
        - {at: -110d, amount: 45000, description: Import of existing appointments}
        - {at: -18d, amount: 30000, description: Staff training}
    - ref: st_nordlicht
      at: -96d
      name: Nordlicht Fotostudio
      email: buchhaltung@nordlicht-foto.example
      address: {line1: Große Elbstraße 27, city: Hamburg, postal_code: "22767", country: DE}
      preferred_locales: [de]
      tax_exempt: reverse
      metadata: {plan: studio, workspace: nordlicht}
      cards: [de]
      payments:
        - {at: -66d, amount: 7500, currency: eur, description: "Tidewater Studio, monthly"}
        - {at: -36d, amount: 7500, currency: eur, description: "Tidewater Studio, monthly"}
        - {at: -6d, amount: 7500, currency: eur, description: "Tidewater Studio, monthly", ref: st_nordlicht_payment}
    - ref: st_cedar
      at: -80d
      name: Cedar Barbers
      email: hello@cedarbarbers.example
      metadata: {plan: solo, workspace: cedar-barbers}
      cards: [visa_debit]
      payments:
        - {at: -65d, amount: 2900, description: "Tidewater Solo, monthly"}
        - {at: -35d, amount: 2900, description: "Tidewater Solo, monthly"}
        - {at: -5d, amount: 2900, description: "Tidewater Solo, monthly", status: failed, card: chargeDeclinedInsufficientFunds}
        - {at: -3d, amount: 2900, description: "Tidewater Solo, monthly", ref: st_cedar_payment}
    - ref: st_juniper
      at: -61d
      name: Juniper Physio
      email: admin@juniperphysio.example
      description: Left after the first month.
      cards: [mastercard]
      payments:
        - {at: -47d, amount: 7900, description: "Tidewater Studio, monthly", refunds: [{at: -44d, reason: requested_by_customer}]}
    - ref: st_paws
      at: -40d
      name: Paws & Claws Grooming
      email: dana@pawsandclaws.example
      metadata: {plan: solo, workspace: paws-and-claws}
      cards: [mastercard_debit]
      payments:
        - {at: -31d, amount: 2900, description: "Tidewater Solo, monthly"}
        - {at: -8h, amount: 2900, description: "Tidewater Solo, monthly"}
    - {at: -33d, name: Jonas (checkout test), email: jonas+test@acme.example, description: "Test, ignore"}
    - {at: -9d, name: Maple Music School, email: office@maplemusic.example, metadata: {plan: trial}, ref: st_maple}
    - at: -2d
      name: Redwood Tattoo
      email: ink@redwoodtattoo.example
      metadata: {plan: trial}
      payments:
        - {amount: 2900, description: "Tidewater Solo, monthly", status: requires_payment_method, ref: st_abandoned}

  transfers:
    - {at: -88d, destination: $st_carlos, amount: 240000, description: Booking page redesign}
    - {at: -57d, destination: $st_writer, amount: 90000, description: Help centre articles}
    - {at: -27d, destination: $st_carlos, amount: 120000, description: Calendar icons and empty states, ref: st_transfer}
    - {at: -15d, destination: $st_testers, amount: 165000, description: Regression pass for release 2.3}
