# Requests that the product was developed against: questions. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: seed-read-001
  tags: [questions, shorthand]
  say: bluth balance
  holds: [4675.00]
- id: seed-read-002
  tags: [questions, shorthand]
  say: open invoices ironwood
  holds: [1015, 1027]
- id: seed-read-003
  tags: [questions, shorthand]
  say: checking bal?
  holds: [62031.95]
- id: seed-read-004
  tags: [questions, shorthand]
  say: list overdue invoices
  holds: [1001, 1005, 1008, 1010]
- id: seed-read-005
  tags: [questions, shorthand]
  say: show inv 1025
  holds: [906.19, Studio 54]
- id: seed-read-006
  tags: [questions, shorthand]
  say: a/r aging
  holds: [28721.59]
- id: seed-read-007
  tags: [questions, shorthand]
  say: unpaid bills crane & whitlock
  holds: [1875.00, 640.00]
- id: seed-read-008
  tags: [questions, prose]
  say: what was the last invoice we did for Okafor?
  holds: [1007]
- id: seed-read-009
  tags: [questions, shorthand]
  say: p&l may 2026
  holds: [19369.40]
- id: seed-read-010
  tags: [questions, prose]
  say: How much do we owe Dana Kowalski right now?
  holds: [3200.00]
- id: seed-read-011
  tags: [questions, prose]
  say: Has Zephyr paid invoice 1022 yet, or is there still something left on it?
  holds: [2700.00]
- id: seed-read-012
  tags: [questions, prose]
  say: did we already invoice Foxglove? I can't remember
  holds: [1031]
- id: seed-read-013
  tags: [questions, prose]
  say: What have we spent at Staples so far this year?
  holds: [219.49]
- id: seed-read-014
  tags: [questions, prose]
  say: Quick question before I head out, how much is sitting in undeposited funds?
  holds: [1460.00]
