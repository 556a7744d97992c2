# Questions about the books. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: questions-01
  tags: [questions, shorthand, sample]
  say: ironwood bal
  holds: [1912.50]
- id: questions-02
  tags: [questions, shorthand]
  say: what does wayfarer owe
  holds: [4200.00]
- id: questions-03
  tags: [questions, shorthand]
  say: savings balance
  holds: [40250.18]
- id: questions-04
  tags: [questions, shorthand]
  say: how much do we owe beacon?
  holds: [4500.00]
- id: questions-05
  tags: [questions, shorthand]
  say: who owes us
  holds: [Kestrel, 3850.00, 28721.59]
- id: questions-06
  tags: [questions, shorthand]
  say: open invs bluth
  holds: [1010, 1016, 1028]
  omits: [1002]
- id: questions-07
  tags: [questions, shorthand]
  say: unpaid bills dana
  holds: [DK-41, DK-42]
  omits: [CW-2291]
- id: questions-08
  tags: [questions, shorthand]
  say: show 1026
  holds: [Halvorsen, 1862.40]
- id: questions-09
  tags: [questions, shorthand]
  say: is 1021 paid?
  holds: [1021, 360.00]
- id: questions-10
  tags: [questions, shorthand]
  say: ap aging
  holds: [11917.46]
- id: questions-11
  tags: [questions, shorthand]
  say: trial balance
  holds: [62031.95, 48000.00]
- id: questions-12
  tags: [questions, shorthand]
  say: balance sheet as of 6/15
  holds: [62031.95]
- id: questions-13
  tags: [questions, shorthand]
  say: list vendors
  holds: [Eversource, Copperfield]
  omits: [Foxglove]
- id: questions-14
  tags: [questions, prose]
  say: Boss is hovering. How much does Halvorsen owe us?
  may_ask: true
  holds: [1862.40]
