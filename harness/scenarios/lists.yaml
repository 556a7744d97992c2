# Customers, vendors, items, accounts and saved rules. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: lists-01
  tags: [lists, shorthand, sample]
  say: add customer Harlow Ceramics, email hello@harlow.example.com
  writes:
  - {entity: Customer, name: Harlow Ceramics, email: hello@harlow.example.com}
- id: lists-02
  tags: [lists, shorthand]
  say: new vendor Pinecrest Couriers net 15
  writes:
  - {entity: Vendor, name: Pinecrest Couriers, terms: Net 15}
- id: lists-03
  tags: [lists, shorthand]
  say: new item Forecast Review, 250/hr, income account consulting revenue
  writes:
  - {entity: Item, name: Forecast Review, price: 250, account: Consulting Revenue}
- id: lists-04
  tags: [lists, shorthand]
  say: add expense account Conferences
  writes:
  - {entity: Account, name: Conferences, type: Expense}
- id: lists-05
  tags: [lists, shorthand]
  say: change zephyr email to ap@zephyr.example.com
  writes:
  - {entity: Customer, operation: update, target: Zephyr Logistics, email: ap@zephyr.example.com}
- id: lists-06
  tags: [lists, shorthand]
  say: set bookkeeping price to 90
  writes:
  - {entity: Item, operation: update, target: Bookkeeping, price: 90}
- id: lists-07
  tags: [lists, shorthand]
  say: rename augustine realty to Augustine Homes
  writes:
  - {entity: Customer, operation: update, target: Augustine Realty, name: Augustine Homes}
- id: lists-08
  tags: [lists, shorthand]
  say: deactivate vendor copperfield
  writes:
  - {entity: Vendor, operation: update, target: Copperfield Signs, active: false}
- id: lists-09
  tags: [lists, shorthand]
  say: reactivate oldham textiles
  writes:
  - {entity: Customer, operation: update, target: Oldham Textiles, active: true}
- id: lists-10
  tags: [lists, shorthand, ask]
  say: deactivate sitwell
  stages_nothing: true
- id: lists-11
  tags: [lists, shorthand, multi-turn]
  say: [inv Harlow Ceramics 400 consulting, create it]
  writes:
  - {entity: Customer, name: Harlow Ceramics}
  - entity: Invoice
    party: (new)
    lines:
    - {item: Consulting, amount: 400}
- id: lists-12
  tags: [lists, shorthand]
  given: [remember the brewery means ironwood]
  say: inv the brewery 255 bookkeeping
  writes:
  - entity: Invoice
    party: Ironwood Brewing
    lines:
    - {item: Bookkeeping, amount: 255}
- id: lists-13
  tags: [lists, shorthand, multi-turn]
  say: [remember uber goes to travel, paid uber 17.30 amex]
  writes:
  - entity: Purchase
    party: Uber
    account: Amex
    lines:
    - {account: Travel, amount: 17.30}
- id: lists-14
  tags: [lists, shorthand]
  given: [remember uber goes to travel]
  say: list rules
  holds: [Uber, Travel]
- id: lists-15
  tags: [lists, shorthand, multi-turn, ask]
  given: [remember uber goes to travel, forget all rules, yes]
  say: paid uber 17.30 amex
  stages_nothing: true
