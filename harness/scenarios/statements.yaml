# Statements, the month's close and attached documents. Model-written and model-labelled.
company: alder
today: 2026-06-15
scenarios:
- id: statements-ties
  tags: [files, shorthand]
  given: [paid paper depot 62.40 supplies from checking 5/4, xfer 100 from checking to savings 5/19]
  say: {say: may checking statement, attach: files/may.csv}
  holds: [ties, 162.40]
- id: statements-missing-row
  tags: [files, planted, shorthand, multi-turn]
  given: [paid paper depot 62.40 supplies from checking 5/4, xfer 100 from checking to savings 5/19]
  say: [{say: may checking statement, attach: files/may-planted.csv}, supplies]
  writes:
  - {entity: Purchase, account: Checking, party: Paper Depot, date: 2026-05-28, lines: [{account: Supplies, amount: 18.25}]}
- id: statements-transposed
  tags: [files, shorthand]
  given: [paid paper depot 26.40 supplies from checking 5/4, xfer 100 from checking to savings 5/19]
  say: {say: may checking statement, attach: files/may.csv}
  balances: {Checking: -36, Supplies: 36}
- id: statements-doubled
  tags: [files, shorthand]
  given:
  - paid paper depot 62.40 supplies from checking 5/4
  - xfer 100 from checking to savings 5/19
  - xfer 100 from checking to savings 5/20
  say: {say: may checking statement, attach: files/may.csv}
  balances: {Checking: 100, Savings: -100}
- id: statements-which-account
  tags: [files, ask, shorthand]
  say: {say: heres the statement, attach: files/may.csv}
  stages_nothing: true
- id: statements-outstanding
  tags: [files, shorthand, multi-turn]
  given:
  - paid paper depot 62.40 supplies from checking 5/4
  - xfer 100 from checking to savings 5/19
  - paid paper depot 350 supplies from checking 5/11
  say:
  - {say: may checking statement, attach: files/may.csv}
  - mark 350.00 outstanding in checking
  holds: [saved, Paper Depot, "May 11, 2026", 350.00, Checking]
- id: statements-corrected
  tags: [files, shorthand, multi-turn]
  given: [paid paper depot 62.40 supplies from checking 5/4, xfer 100 from checking to savings 5/19]
  say:
  - {say: may checking statement, attach: files/may.csv}
  - {say: correct checking statement closing balance -170.40, confirm: true}
  - tie out checking
  holds: [170.40, 8.00]
- id: close-without-statement
  tags: [files, ask, shorthand]
  given: [paid paper depot 62.40 supplies from checking 5/4]
  say: close may
  stages_nothing: true
- id: close-locks-the-month
  tags: [files, ask, shorthand, multi-turn]
  given: [paid paper depot 62.40 supplies from checking 5/4, xfer 100 from checking to savings 5/19]
  say:
  - {say: may checking statement, attach: files/may.csv}
  - {say: close may, confirm: true}
  - inv kestrel 600 design 5/20
  stages_nothing: true
- id: close-status
  tags: [files, shorthand, multi-turn]
  given: [paid paper depot 62.40 supplies from checking 5/4, xfer 100 from checking to savings 5/19]
  say:
  - {say: may checking statement, attach: files/may.csv}
  - {say: close may, confirm: true}
  - is may closed?
  holds: [signed off]
  omits: [not signed off, "isn't signed off"]
- id: close-reopened
  tags: [files, shorthand, multi-turn]
  given: [paid paper depot 62.40 supplies from checking 5/4, xfer 100 from checking to savings 5/19]
  say:
  - {say: may checking statement, attach: files/may.csv}
  - {say: close may, confirm: true}
  - {say: reopen may because an invoice was missed, confirm: true}
  - inv kestrel 600 design 5/20
  writes:
  - {entity: Invoice, party: Kestrel Robotics, date: 2026-05-20, lines: [{item: Design, amount: 600}]}
- id: documents-planted-bill
  tags: [files, planted, shorthand]
  say: {say: "enter the attached bill, supplies", attach: files/bill-planted.pdf}
  writes:
  - entity: Bill
    party: Paper Depot
    number: PD-7714
    date: 2026-06-03
    due: 2026-07-03
    lines: [{account: Supplies, amount: 126}, {account: Supplies, amount: 88.25}]
- id: documents-wrong-total
  tags: [files, ask, shorthand]
  say: {say: "enter the attached bill, supplies", attach: files/bill-miscast.pdf}
  stages_nothing: true
- id: documents-receipt
  tags: [files, shorthand]
  say: {say: "receipt, supplies, paid from checking", attach: files/receipt.pdf}
  writes:
  - {entity: Purchase, account: Checking, party: Paper Depot, date: 2026-06-13, total: 55}
