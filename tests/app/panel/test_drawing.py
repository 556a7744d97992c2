import json
from decimal import Decimal

import pytest

from app.cards.drawing import draw_card
from connectors.sandbox import builtin_company
from payload_builders.plan import Plan, Source, Write
from payload_builders.records import TRANSACTIONS
from tests.app.panel import gallery
from tests.app.panel.plans import Maker, books_of
from tests.app.running import TODAY

BOOKS = books_of(builtin_company(TODAY))
m = Maker(BOOKS)


def draw(plan, said=(gallery.SAID,)):
    plan = Plan("A card", (plan,)) if isinstance(plan, Write) else plan
    return json.loads(json.dumps(draw_card(plan, BOOKS, said)))


def shown(fields):
    return {
        field["label"]: (field["before"], field["text"]) if "before" in field else field["text"] for field in fields
    }


def cells(section):
    return [[cell["text"] for cell in row["cells"]] for row in section["table"]["rows"]]


def test_an_invoice_shows_names_dates_lines_totals_and_postings():
    card = draw(gallery.invoice(m))
    (section,) = card["sections"]
    assert (card["company"], card["unused"], card["risk"]["level"]) == ("Larkspur Consulting", ["thanks"], "medium")
    assert shown(section["fields"]) == {
        "Customer": "Bluth Company",
        "Date": "May 5, 2026",
        "Terms": "Net 30",
        "Email": "ap@bluth.example.com",
        "Memo": "[no-tax-sync]",
        "Tax rate": "California",
    }
    assert cells(section) == [
        ["Recurring Services", "", "", "3,000.00"],
        ["Router", "2", "240.00", "480.00"],
        ["Discount, 10%", "", "", "-348.00"],
    ]
    assert shown(section["totals"]) == {"Subtotal": "$3,132.00", "Tax": "$37.20", "Total": "$3,169.20"}
    assert card["postings"]["debit"] == card["postings"]["credit"] == "3,817.20"


def test_each_value_says_where_it_came_from_and_who_reads_it():
    (section,) = draw(gallery.invoice(m))["sections"]
    fields = {field["key"]: field for field in section["fields"]}
    first, second, _ = section["table"]["rows"]
    assert [fields[key]["source"]["kind"] for key in ("CustomerRef", "TxnDate", "BillEmail")] == [
        "words",
        "default",
        "record",
    ]
    assert [cell.get("source", {}).get("text") for cell in second["cells"]] == [
        "your words",
        "your words",
        "list price",
        None,
    ]
    assert (fields["PrivateNote"]["audience"], first["details"][0]["audience"]) == ("private", "customer")


def test_a_card_without_words_credits_none():
    plan = Plan("Copy", gallery.invoice(m).writes, sources={"SalesTermRef": Source("rule", "usual terms")})
    (section,) = draw(plan, said=())["sections"]
    assert [field["source"] for field in section["fields"] if "source" in field] == [
        {"kind": "rule", "text": "usual terms"}
    ]


def test_a_name_comes_from_the_id_that_quickbooks_will_use():
    mislabelled = m.ref("Customer", "Juniper Dental") | {"name": "Bluth Company"}
    (section,) = draw(m.sale(m.sold("Design", "1"), CustomerRef=mislabelled, ClassRef={"value": "404"}))["sections"]
    assert shown(section["fields"]).items() >= {"Customer": "Juniper Dental", "Class": "Class with ID 404"}.items()


@pytest.mark.parametrize("operation", ["create", "update", "void", "delete", "send"])
@pytest.mark.parametrize("copies", [1, 3])
def test_a_field_with_no_label_is_still_shown(operation, copies):
    line = m.sold("Design", "1", Zeta="in-detail") | {"Eta": "on-line"}
    strange = {
        "ShipVia": "on-top",
        "Theta": {"Iota": [{"Kappa": "nested"}]},
        "BillEmail": {"Address": "a@b.c", "Tag": "beside"},
    }
    write = m.sale(line, **strange)
    if operation != "create":
        write = m.on("Invoice", BOOKS.unpaid("Invoice")[0].id, operation, sparse=True, Line=[line], **strange)
    drawn = json.dumps(draw(Plan("Strange", (write,) * copies))["sections"])
    assert [
        text for text in ("in-detail", "on-line", "on-top", "nested", "beside", "Ship via") if text not in drawn
    ] == []


def test_an_edit_shows_before_and_after():
    (section,) = draw(gallery.edit(m))["sections"]
    assert shown(section["fields"])["Due"] == ("July 15, 2026", "August 31, 2026")
    assert [row["change"] for row in section["table"]["rows"]] == ["changed", "added"]
    assert shown(section["totals"]) == {"Total": ("$3,120.00", "$1,400.00")}


def test_what_an_edit_would_wipe_is_shown():
    old = BOOKS.unpaid("Invoice")[-1].record
    write = m.on("Invoice", old["Id"], "update", CustomerRef=old["CustomerRef"], Line=[m.sold("Training", "800")])
    (section,) = draw(write)["sections"]
    assert shown(section["fields"])["Terms"] == ("Net 60", "")
    assert [row["change"] for row in section["table"]["rows"]] == ["added", "removed"]


def test_a_record_from_an_earlier_step_is_named():
    card = draw(gallery.newcomer(m, "Quill"))
    headings = [section["heading"] for section in card["sections"]]
    assert headings == ["New customer", "New invoice", "Email the new invoice from step 2"]
    assert shown(card["sections"][1]["fields"])["Customer"] == "Quill (new, from step 1)"
    assert card["risk"] == {"level": "high", "text": "Can’t be undone"}


def test_a_schedule_is_one_table_with_every_entry_and_the_sum():
    (section,) = draw(gallery.schedule(m, 360))["sections"]
    assert section["heading"] == "360 new journal entries"
    assert shown(section["fields"]) == {"Debit account": "Deferred Revenue", "Credit account": "Subscription Revenue"}
    rows = cells(section)
    assert (len(rows), rows[0], rows[-1]) == (360, ["January 28, 2026", "$833.33"], ["December 28, 2055", "$833.37"])
    assert shown(section["totals"]) == {"Total of 360": "$299,998.84"}


def test_one_odd_entry_in_a_batch_stands_out():
    writes = (*gallery.schedule(m).writes, m.journal("Deferred Revenue", "Product Sales", "1"))
    (section,) = draw(Plan("Mostly alike", writes))["sections"]
    assert [row[1] for row in cells(section)] == ["Subscription Revenue"] * 12 + ["Product Sales"]


def test_a_recategorized_batch_has_before_and_after_on_each_row():
    (section,) = draw(gallery.recategorize(m))["sections"]
    moves = [(row["cells"][1]["before"], row["cells"][1]["text"]) for row in section["table"]["rows"]]
    assert moves == [(old, "Advertising") for old in ("Travel", "Software", "Office Supplies", "Travel")]


def test_a_template_shows_its_schedule_and_posts_nothing():
    schedule = {"IntervalType": "Monthly", "NumInterval": 1, "StartDate": "2026-06-01"}
    invoice = m.sale(m.sold("Design", "90"), RecurringInfo={"Name": "Retainer", "ScheduleInfo": schedule})
    card = draw(Write("RecurringTransaction", "create", {"Invoice": invoice.payload}))
    (section,) = card["sections"]
    assert (section["heading"], card["postings"]["rows"]) == ("New recurring invoice", [])
    assert shown(section["fields"]).items() >= {"Repeats": "Monthly", "Starts": "June 1, 2026"}.items()


def test_a_payment_names_its_invoice_and_what_is_left_unapplied():
    invoice = BOOKS.unpaid("Invoice")[-1]
    (section,) = draw(m.sale(m.linked("Invoice", invoice.id, "100"), entity="Payment", TotalAmt=Decimal(120)))[
        "sections"
    ]
    assert cells(section) == [["Invoice 1040, May 16, 2026", "100.00"]]
    assert shown(section["totals"]) == {"Unapplied": "$20.00", "Total": "$120.00"}


def test_deleting_any_stored_transaction_shows_its_own_total():
    stored = [BOOKS.transaction(entity, one["Id"]) for entity in TRANSACTIONS for one in BOOKS.all(entity)]
    assert len({one.entity for one in stored}) >= 8
    for one in stored:
        (section,) = draw(m.on(one.entity, one.id, "delete"))["sections"]
        assert section["totals"][-1]["text"] == f"${one.total:,.2f}", one.label
