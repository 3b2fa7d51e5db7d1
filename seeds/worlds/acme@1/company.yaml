# Acme sells Tidewater, a booking product for small businesses: a web app, paid for by the month or the year.
format: 1
random_seed: 1
company: {name: Acme, handle: acme, domain: acme.example}
people:
  - {handle: maya, name: Maya Okafor, title: Head of Engineering, role: owner, ref: maya}
  - {handle: tomas, name: Tomás Lindqvist, title: Co-founder, role: owner, ref: tomas}
  - {handle: priya, name: Priya Raman, title: Backend Engineer, ref: priya}
  - {handle: jonas, name: Jonas Weber, title: Frontend Engineer, ref: jonas}
  - {handle: omar, name: Omar Haddad, title: Site Reliability Engineer, ref: omar}
  - {handle: lena, name: Lena Fischer, title: Product Manager, ref: lena}
  - {handle: sam, name: Sam Whitfield, title: Support Lead, ref: sam}
  - {handle: yuki, name: Yuki Tanaka, title: Finance Manager, ref: yuki}
  - {handle: carlos, name: Carlos Mendes, title: Contract Designer, role: guest, email: carlos@studio.example, ref: carlos}
  - {handle: riley-dev, name: Riley Novak, role: outsider, email: riley@example.net, ref: riley}
