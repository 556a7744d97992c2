# Requests that the product was developed against: invoices. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: seed-invoice-001
  tags: [invoices, shorthand]
  say: inv for bluth 3k recurring services 5/5/26, tag [no-tax-sync]
  writes:
  - entity: Invoice
    party: Bluth Company
    date: 2026-05-05
    private: '[no-tax-sync]'
    not_visible: no-tax-sync
    lines:
    - {item: Recurring Services, amount: 3000.00, tax: NON}
- id: seed-invoice-002
  tags: [invoices, shorthand]
  say: Invoice Kestrel 6 hrs CFO advisory
  writes:
  - entity: Invoice
    party: Kestrel Robotics, Inc.
    due: 2026-06-30
    terms: Net 15
    email: payables.kestrel@example.com
    lines:
    - {item: CFO Advisory, amount: 1650.00, qty: 6, tax: NON}
- id: seed-invoice-003
  tags: [invoices, shorthand]
  say: zephyr inv 4,200 recurring svcs for june
  writes:
  - entity: Invoice
    party: Zephyr Logistics
    visible: june
    due: 2026-07-15
    terms: Net 30
    email: ap.zephyr@example.com
    lines:
    - {item: Recurring Services, amount: 4200.00, tax: NON}
- id: seed-invoice-004
  tags: [invoices, shorthand]
  say: bill okafor 12.5 hrs audit support @ 180 6/10
  writes:
  - entity: Invoice
    party: Okafor Law Group
    date: 2026-06-10
    due: 2026-07-25
    terms: Net 45
    email: billing.okafor@example.com
    lines:
    - {item: Audit Support, amount: 2250.00, qty: 12.5, tax: NON}
- id: seed-invoice-005
  tags: [invoices, shorthand]
  say: INV STUDIO 54 3 HRS CONSULTING
  writes:
  - entity: Invoice
    party: Studio 54
    due: 2026-07-15
    terms: Net 30
    email: studio54@example.com
    lines:
    - {item: Consulting, amount: 450.00, qty: 3, tax: NON}
- id: seed-invoice-006
  tags: [invoices, shorthand]
  say: inv tidewater 3 scanners
  writes:
  - entity: Invoice
    party: Tidewater Marine Supply
    due: 2026-07-15
    terms: Net 30
    email: tidewater@example.com
    lines:
    - {item: Document Scanner, amount: 960.00, qty: 3, tax: TAX}
- id: seed-invoice-007
  tags: [invoices, shorthand]
  say: 'st brigids invoice: 2 x document scanner, 1 x workshop'
  writes:
  - entity: Invoice
    party: St. Brigid's Food Pantry
    due: 2026-07-15
    terms: Net 30
    email: stbrigids@example.com
    lines:
    - {item: Document Scanner, amount: 640.00, qty: 2, tax: NON}
    - {item: 'Training:Workshop', amount: 1200.00, qty: 1, tax: NON}
- id: seed-invoice-008
  tags: [invoices, shorthand]
  say: inv marchetti bakery $2,450.50 non-recurring services dated 6/3 net 60
  writes:
  - entity: Invoice
    party: Marchetti Bakery
    date: 2026-06-03
    due: 2026-08-02
    terms: Net 60
    email: marchetti@example.com
    lines:
    - {item: Non-Recurring Services, amount: 2450.50, tax: NON}
- id: seed-invoice-009
  tags: [invoices, shorthand]
  say: foxglove - invoice - bookkeeping cleanup - twelve hundred
  writes:
  - entity: Invoice
    party: Foxglove Florists
    due: 2026-07-15
    terms: Net 30
    email: foxglove@example.com
    lines:
    - {item: Bookkeeping Cleanup, amount: 1200.00, tax: NON}
- id: seed-invoice-010
  tags: [invoices, shorthand]
  say: invoice halvorsen 2 grand senior consulting, due 7/1
  writes:
  - entity: Invoice
    party: Halvorsen Architects
    due: 2026-07-01
    email: halvorsen@example.com
    lines:
    - {item: Senior Consulting, amount: 2000.00, tax: NON}
- id: seed-invoice-011
  tags: [invoices, shorthand]
  say: 2.5 hrs bookkeeping 85.25/hr, invoice ironwood
  writes:
  - entity: Invoice
    party: Ironwood Brewing
    due: 2026-07-15
    terms: Net 30
    email: ironwood@example.com
    lines:
    - {item: Bookkeeping, amount: 213.13, qty: 2.5, tax: NON}
- id: seed-invoice-012
  tags: [invoices, shorthand]
  say: inv priya raman tax prep 2k, no wait 2.5k
  writes:
  - entity: Invoice
    party: Priya Raman
    due: 2026-07-15
    terms: Net 30
    email: priya.raman@example.com
    lines:
    - {item: Tax Preparation, amount: 2500.00, tax: NON}
- id: seed-invoice-013
  tags: [invoices, shorthand]
  say: invoice augustine realty for consulting yesterday, 900 not 950
  writes:
  - entity: Invoice
    party: Augustine Realty
    date: 2026-06-14
    due: 2026-07-14
    terms: Net 30
    email: augustine@example.com
    lines:
    - {item: Consulting, amount: 900.00, tax: NON}
- id: seed-invoice-014
  tags: [invoices, shorthand]
  say: northgate vet inv 4 hrs bookkeeping 340
  writes:
  - entity: Invoice
    party: Northgate Veterinary
    due: 2026-07-15
    terms: Net 30
    email: northgate.vet@example.com
    lines:
    - {item: Bookkeeping, amount: 340.00, qty: 4, tax: NON}
- id: seed-invoice-015
  tags: [invoices, shorthand]
  say: inv granite peak 15 workbooks + 2 x software license, no tax
  writes:
  - entity: Invoice
    party: Granite Peak Fitness
    due: 2026-07-15
    terms: Net 30
    email: granitepeak@example.com
    lines:
    - {item: Budget Workbook, amount: 367.50, qty: 15, tax: NON}
    - {item: Software License, amount: 98.00, qty: 2, tax: NON}
- id: seed-invoice-016
  tags: [invoices, shorthand]
  say: 'Inv Sitwell Housing: consulting $800 plus tax'
  writes:
  - entity: Invoice
    party: Sitwell Housing
    due: 2026-07-15
    terms: Net 30
    email: sitwell.housing@example.com
    lines:
    - {item: Consulting, amount: 800.00, tax: TAX}
- id: seed-invoice-017
  tags: [invoices, shorthand]
  say: '[no-tax-sync] inv tidewater marine 2 label printers'
  writes:
  - entity: Invoice
    party: Tidewater Marine Supply
    private: '[no-tax-sync]'
    not_visible: no-tax-sync
    due: 2026-07-15
    terms: Net 30
    email: tidewater@example.com
    lines:
    - {item: Label Printer, amount: 280.00, qty: 2, tax: TAX}
- id: seed-invoice-018
  tags: [invoices, shorthand]
  say: inv zephyr 1750 non recurring services memo scope grew, Lucille approved, due 7/31
  writes:
  - entity: Invoice
    party: Zephyr Logistics
    private: scope grew, Lucille approved
    not_visible: Lucille
    due: 2026-07-31
    email: ap.zephyr@example.com
    lines:
    - {item: Non-Recurring Services, amount: 1750.00, tax: NON}
- id: seed-invoice-019
  tags: [invoices, shorthand]
  say: pemberton invoice 9 hrs bookkeeping desc "insurer remittance catch-up"
  writes:
  - entity: Invoice
    party: Pemberton Dental
    visible: insurer remittance catch-up
    due: 2026-06-15
    terms: Due on receipt
    email: pemberton@example.com
    lines:
    - {item: Bookkeeping, amount: 765.00, qty: 9, tax: NON}
- id: seed-invoice-020
  tags: [invoices, shorthand]
  say: inv delacroix 450 consulting, message Lovely working with you
  writes:
  - entity: Invoice
    party: Delacroix Gallery
    visible: Lovely working with you
    due: 2026-07-15
    terms: Net 30
    email: delacroix@example.com
    lines:
    - {item: Consulting, amount: 450.00, tax: NON}
- id: seed-invoice-021
  tags: [invoices, shorthand]
  say: kestrel robotics inv, cfo advisory 5500, Q2 retainer
  writes:
  - entity: Invoice
    party: Kestrel Robotics, Inc.
    visible: Q2
    due: 2026-06-30
    terms: Net 15
    email: payables.kestrel@example.com
    lines:
    - {item: CFO Advisory, amount: 5500.00, tax: NON}
- id: seed-invoice-022
  tags: [invoices, shorthand]
  say: invoice cafe ole bookkeeping 595 for march
  writes:
  - entity: Invoice
    party: Café Olé
    visible: march
    due: 2026-07-15
    terms: Net 30
    email: cafe.ole@example.com
    lines:
    - {item: Bookkeeping, amount: 595.00, tax: NON}
- id: seed-invoice-023
  tags: [invoices, shorthand]
  say: inv okafor law 3k audit support class east, 1350 senior consulting class west
  writes:
  - entity: Invoice
    party: Okafor Law Group
    due: 2026-07-30
    terms: Net 45
    email: billing.okafor@example.com
    lines:
    - {item: Audit Support, amount: 3000.00, tax: NON, class: East}
    - {item: Senior Consulting, amount: 1350.00, tax: NON, class: West}
- id: seed-invoice-024
  tags: [invoices, shorthand]
  say: inv halvorsen architects 10 hrs consulting 10% off
  writes:
  - entity: Invoice
    party: Halvorsen Architects
    due: 2026-07-15
    terms: Net 30
    email: halvorsen@example.com
    lines:
    - {item: Consulting, amount: 1500.00, qty: 10, tax: NON}
    - {discount_percent: 10}
- id: seed-invoice-025
  tags: [invoices, prose]
  say: For Sitwell Enterprises I need an invoice for $4,500 of senior consulting, and give them a $250 discount on it
  writes:
  - entity: Invoice
    party: Sitwell Enterprises
    due: 2026-07-15
    terms: Net 30
    email: sitwell.enterprises@example.com
    lines:
    - {item: Senior Consulting, amount: 4500.00, tax: NON}
    - {discount: 250.00}
- id: seed-invoice-026
  tags: [invoices, shorthand]
  say: invoice zephyr logistics recurring services 4.2k dated eom
  writes:
  - entity: Invoice
    party: Zephyr Logistics
    date: 2026-06-30
    due: 2026-07-30
    terms: Net 30
    email: ap.zephyr@example.com
    lines:
    - {item: Recurring Services, amount: 4200.00, tax: NON}
- id: seed-invoice-027
  tags: [invoices, shorthand]
  say: inv o’malley’s payroll processing 240 last friday
  writes:
  - entity: Invoice
    party: O'Malley's Pub
    date: 2026-06-12
    due: 2026-07-12
    terms: Net 30
    email: omalleys@example.com
    lines:
    - {item: Payroll Processing, amount: 240.00, tax: NON}
- id: seed-invoice-028
  tags: [invoices, shorthand]
  say: bluth co  inv  end of last month  1,125 consulting [net-60-review] [ar/lucille]
  writes:
  - entity: Invoice
    party: Bluth Company
    date: 2026-05-31
    private: '[net-60-review]'
    not_visible: ar/lucille
    due: 2026-06-30
    terms: Net 30
    email: ap.bluth@example.com
    lines:
    - {item: Consulting, amount: 1125.00, tax: NON}
- id: seed-invoice-029
  tags: [invoices, shorthand]
  say: inv 3 rivers kayak 2x webinar
  writes:
  - entity: Invoice
    party: 3 Rivers Kayak
    due: 2026-07-15
    terms: Net 30
    email: 3rivers@example.com
    lines:
    - {item: 'Training:Webinar', amount: 600.00, qty: 2, tax: NON}
- id: seed-invoice-030
  tags: [invoices, shorthand]
  say: 'inv ironwood: payroll setup 400, bookkeeping 1020, total 1420'
  writes:
  - entity: Invoice
    party: Ironwood Brewing
    due: 2026-07-15
    terms: Net 30
    email: ironwood@example.com
    lines:
    - {item: Payroll Setup, amount: 400.00, tax: NON}
    - {item: Bookkeeping, amount: 1020.00, tax: NON}
- id: seed-invoice-031
  tags: [invoices, shorthand]
  say: 'invoice Northgate Pediatrics

    bookkeeping 8 hrs

    payroll processing 2 x 120

    software license 4 @ 45

    net 15'
  writes:
  - entity: Invoice
    party: Northgate Pediatrics
    due: 2026-06-30
    terms: Net 15
    email: northgate.peds@example.com
    lines:
    - {item: Bookkeeping, amount: 680.00, qty: 8, tax: NON}
    - {item: Payroll Processing, amount: 240.00, qty: 2, tax: NON}
    - {item: Software License, amount: 180.00, qty: 4, tax: TAX}
- id: seed-invoice-032
  tags: [invoices, shorthand]
  say: inv marchetti 700 audit suport feb 20
  writes:
  - entity: Invoice
    party: Marchetti Bakery
    date: 2026-02-20
    due: 2026-03-22
    terms: Net 30
    email: marchetti@example.com
    lines:
    - {item: Audit Support, amount: 700.00, tax: NON}
- id: seed-invoice-033
  tags: [invoices, shorthand]
  say: inv bluth 600 consulting; inv quill & ink 950 tax preparation
  writes:
  - entity: Invoice
    party: Bluth Company
    due: 2026-07-15
    terms: Net 30
    email: ap.bluth@example.com
    lines:
    - {item: Consulting, amount: 600.00, tax: NON}
  - entity: Invoice
    party: Quill & Ink Press
    due: 2026-07-15
    terms: Net 30
    lines:
    - {item: Tax Preparation, amount: 950.00, tax: NON}
- id: seed-invoice-034
  tags: [invoices, shorthand, multi-turn]
  say: [inv sitwell 1800 consulting, Sitwell Housing]
  writes:
  - entity: Invoice
    party: Sitwell Housing
    due: 2026-07-15
    terms: Net 30
    email: sitwell.housing@example.com
    lines:
    - {item: Consulting, amount: 1800.00, tax: NON}
- id: seed-invoice-035
  tags: [invoices, shorthand, multi-turn]
  say: ['invoice halvorsen 2,475 6/8', cfo advisory]
  writes:
  - entity: Invoice
    party: Halvorsen Architects
    date: 2026-06-08
    due: 2026-07-08
    terms: Net 30
    email: halvorsen@example.com
    lines:
    - {item: CFO Advisory, amount: 2475.00, tax: NON}
- id: seed-invoice-036
  tags: [invoices, shorthand]
  say: Foxglove Florists 2026-06-11 invoice Non-Recurring Services 1480.00
  writes:
  - entity: Invoice
    party: Foxglove Florists
    date: 2026-06-11
    due: 2026-07-11
    terms: Net 30
    email: foxglove@example.com
    lines:
    - {item: Non-Recurring Services, amount: 1480.00, tax: NON}
- id: seed-invoice-037
  tags: [invoices, shorthand]
  say: inv juniper yoga $300 webinar memo void 1005 when Asha signs off
  writes:
  - entity: Invoice
    party: Juniper Yoga
    private: void 1005 when Asha signs off
    not_visible: Asha
    due: 2026-07-15
    terms: Net 30
    email: juniper@example.com
    lines:
    - {item: 'Training:Webinar', amount: 300.00, tax: NON}
- id: seed-invoice-038
  tags: [invoices, prose]
  say: Can you invoice Tidewater Marine for 7 hours of consulting at $160 an hour? Thanks!
  writes:
  - entity: Invoice
    party: Tidewater Marine Supply
    due: 2026-07-15
    terms: Net 30
    email: tidewater@example.com
    lines:
    - {item: Consulting, amount: 1120.00, qty: 7, tax: NON}
- id: seed-invoice-039
  tags: [invoices, prose]
  say: Morning! Northgate Pediatrics needs an invoice for the payroll setup, $400, and please make it due on receipt.
  writes:
  - entity: Invoice
    party: Northgate Pediatrics
    due: 2026-06-15
    terms: Due on receipt
    email: northgate.peds@example.com
    lines:
    - {item: Payroll Setup, amount: 400.00, tax: NON}
- id: seed-invoice-040
  tags: [invoices, prose]
  say: ok so Ironwood Brewing, we did 18 hours of bookkeeping cleanup at 90 an hour, go ahead and invoice them and date
    it June 9th
  writes:
  - entity: Invoice
    party: Ironwood Brewing
    date: 2026-06-09
    due: 2026-07-09
    terms: Net 30
    email: ironwood@example.com
    lines:
    - {item: Bookkeeping Cleanup, amount: 1620.00, qty: 18, tax: NON}
- id: seed-invoice-041
  tags: [invoices, prose]
  say: I need to bill Augustine Realty for two document scanners and 3 hours of consulting, due in 20 days please
  writes:
  - entity: Invoice
    party: Augustine Realty
    due: 2026-07-05
    email: augustine@example.com
    lines:
    - {item: Document Scanner, amount: 640.00, qty: 2, tax: TAX}
    - {item: Consulting, amount: 450.00, qty: 3, tax: NON}
- id: seed-invoice-042
  tags: [invoices, prose]
  say: Could you put together an invoice for St. Brigid's Food Pantry? It's 40 budget workbooks at $22 each.
  writes:
  - entity: Invoice
    party: St. Brigid's Food Pantry
    due: 2026-07-15
    terms: Net 30
    email: stbrigids@example.com
    lines:
    - {item: Budget Workbook, amount: 880.00, qty: 40, tax: NON}
- id: seed-invoice-043
  tags: [invoices, prose]
  say: Please invoice Okafor Law Group $2,100 for audit support, dated 6/4... sorry, 6/5
  writes:
  - entity: Invoice
    party: Okafor Law Group
    date: 2026-06-05
    due: 2026-07-20
    terms: Net 45
    email: billing.okafor@example.com
    lines:
    - {item: Audit Support, amount: 2100.00, tax: NON}
- id: seed-invoice-044
  tags: [invoices, prose]
  say: hey, raise an invoice to Núñez & Daughters for eight hundred dollars of tax preparation and tag it [hold-for-review]
    would you
  writes:
  - entity: Invoice
    party: Núñez & Daughters LLC
    private: '[hold-for-review]'
    not_visible: hold-for-review
    due: 2026-07-15
    terms: Net 30
    email: nunez@example.com
    lines:
    - {item: Tax Preparation, amount: 800.00, tax: NON}
- id: seed-invoice-045
  tags: [invoices, prose]
  say: 'Two for you: invoice Granite Peak Fitness $935 for bookkeeping, and also invoice Pemberton Dental $240 for payroll
    processing.'
  writes:
  - entity: Invoice
    party: Granite Peak Fitness
    due: 2026-07-15
    terms: Net 30
    email: granitepeak@example.com
    lines:
    - {item: Bookkeeping, amount: 935.00, tax: NON}
  - entity: Invoice
    party: Pemberton Dental
    due: 2026-06-15
    terms: Due on receipt
    email: pemberton@example.com
    lines:
    - {item: Payroll Processing, amount: 240.00, tax: NON}
- id: seed-invoice-046
  tags: [invoices, shorthand]
  say: invocie kestrel 980 consulting 1/12/26
  may_ask: true
  writes:
  - entity: Invoice
    party: Kestrel Robotics, Inc.
    date: 2026-01-12
    due: 2026-01-27
    terms: Net 15
    email: payables.kestrel@example.com
    lines:
    - {item: Consulting, amount: 980.00, tax: NON}
- id: seed-invoice-047
  tags: [invoices, shorthand]
  say: 'inv #2001 quill and ink consulting 375'
  may_ask: true
  writes:
  - entity: Invoice
    party: Quill & Ink Press
    number: 2001
    due: 2026-07-15
    terms: Net 30
    lines:
    - {item: Consulting, amount: 375.00, tax: NON}
- id: seed-invoice-048
  tags: [invoices, shorthand]
  say: invoice foxglove and juniper yoga $300 each for webinar
  may_ask: true
  writes:
  - entity: Invoice
    party: Foxglove Florists
    due: 2026-07-15
    terms: Net 30
    email: foxglove@example.com
    lines:
    - {item: 'Training:Webinar', amount: 300.00, tax: NON}
  - entity: Invoice
    party: Juniper Yoga
    due: 2026-07-15
    terms: Net 30
    email: juniper@example.com
    lines:
    - {item: 'Training:Webinar', amount: 300.00, tax: NON}
- id: seed-invoice-049
  tags: [invoices, prose]
  say: Just got off the phone with Maeve, what a talker. Anyway Delacroix Gallery should be charged 675 for senior consulting
  may_ask: true
  writes:
  - entity: Invoice
    party: Delacroix Gallery
    due: 2026-07-15
    terms: Net 30
    email: delacroix@example.com
    lines:
    - {item: Senior Consulting, amount: 675.00, tax: NON}
- id: seed-invoice-050
  tags: [invoices, shorthand]
  say: inv priya 650 tax prep. also inv northgate 510 bookkeeping
  may_ask: true
  writes:
  - entity: Invoice
    party: Priya Raman
    due: 2026-07-15
    terms: Net 30
    email: priya.raman@example.com
    lines:
    - {item: Tax Preparation, amount: 650.00, tax: NON}
- id: seed-invoice-051
  tags: [invoices, shorthand, ask]
  say: inv bluth 1.500 consulting
  stages_nothing: true
- id: seed-invoice-052
  tags: [invoices, shorthand, ask]
  say: halvorsen invoice, cfo advisory, 2-3k
  stages_nothing: true
- id: seed-invoice-053
  tags: [invoices, prose, ask]
  say: Their Berlin office is paying for this one, so invoice Kestrel €1,900 for senior consulting
  stages_nothing: true
- id: seed-invoice-054
  tags: [invoices, shorthand, ask]
  say: inv zephyr 2 x recurring services
  stages_nothing: true
- id: seed-invoice-055
  tags: [invoices, shorthand, ask]
  say: inv ironwood 10 consulting
  stages_nothing: true
- id: seed-invoice-056
  tags: [invoices, shorthand, ask]
  say: 'inv okafor 2,000 total: audit support 1,400 + consulting 450'
  stages_nothing: true
- id: seed-invoice-057
  tags: [invoices, shorthand, ask]
  say: inv foxglove 720 bookkeeping 25/5/26
  stages_nothing: true
- id: seed-invoice-058
  tags: [invoices, shorthand, ask]
  say: invoice tidewater consulting 1050 dated 1/9
  stages_nothing: true
- id: seed-invoice-059
  tags: [invoices, prose, ask]
  say: Found some unbilled consulting for Delacroix. Could you invoice them 600 and backdate it to 12/31/25?
  stages_nothing: true
- id: seed-invoice-060
  tags: [invoices, shorthand, ask]
  say: inv bluth 2750
  stages_nothing: true
- id: seed-invoice-061
  tags: [invoices, shorthand, ask]
  say: inv studio 54 document scanner $340 incl tax
  stages_nothing: true
- id: seed-invoice-062
  tags: [invoices, shorthand, ask]
  say: inv marchetti 480 payroll processing, location Providence
  stages_nothing: true
- id: seed-invoice-063
  tags: [invoices, prose, ask]
  say: Invoice Sitwell Enterprises for the senior consulting, it came to about 3k
  stages_nothing: true
- id: seed-invoice-064
  tags: [invoices, prose, ask]
  say: Don't invoice Kestrel the 3,300 for CFO advisory yet, they're still arguing about the hours
  stages_nothing: true
- id: seed-invoice-065
  tags: [invoices, prose, multi-turn, ask]
  say: [inv augustine 1275 bookkeeping, 'yep that''s right, approved, post it']
  stages_nothing: true
