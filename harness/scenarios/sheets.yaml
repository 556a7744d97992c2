# Spreadsheets and contracts. Model-written and model-labelled.
company: alder
today: 2026-06-15
scenarios:
- id: sheets-import
  tags: [sources, planted, shorthand]
  say: import invoices from the invoices tab
  may_ask: true
  writes:
  - {entity: Invoice, party: Kestrel Robotics, date: 2026-06-02, lines: [{item: Design, amount: 840}]}
  - {entity: Invoice, party: Foxglove Florists, date: 2026-06-04, lines: [{item: Hosting, amount: 45}]}
- id: sheets-total
  tags: [sources, shorthand]
  say: total for kestrel in the invoices tab
  holds: [840.00]
- id: contracts-bill
  tags: [sources, shorthand]
  say: inv kestrel per contract for june dated 6/1
  writes:
  - {entity: Invoice, party: Kestrel Robotics, date: 2026-06-01, lines: [{item: Hosting, amount: 300}]}
- id: contracts-not-begun
  tags: [sources, ask, shorthand]
  say: inv foxglove per contract for may
  stages_nothing: true
- id: contracts-unbilled
  tags: [sources, shorthand]
  say: which contracts weren't billed in may?
  holds: [Kestrel, 300.00]
  omits: [Foxglove]
- id: contracts-no-contract
  tags: [sources, ask, shorthand]
  say: set up rev rec for the paper depot contract
  stages_nothing: true
