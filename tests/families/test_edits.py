"""Edits, voids and deletions of posted transactions, as cards."""

from datetime import date
from decimal import Decimal

import pytest

from payload_builders.editing.stored import lines_of
from payload_builders.postings.ledger import detail_of
from tests.chat import Chat, company
from tests.shared import needs_shared

IDENTITY = ("Id", "SyncToken", "sparse")


def changed(text, chat=None):
    """The target of the one write, and the fields that it sets."""
    (write,) = (chat or Chat()).card(text).writes
    assert write.operation == "update"
    assert write.payload["sparse"]
    return write.target, {key: value for key, value in write.payload.items() if key not in IDENTITY}


def rows(payload):
    def row(line):
        detail = detail_of(line)
        return (detail.get("ItemRef") or detail.get("AccountRef") or {}).get("name"), detail.get("Qty"), line["Amount"]

    return [row(line) for line in payload["Line"]]


def stored(data, entity, record_id):
    return next(record for record in data[entity] if record["Id"] == record_id)


def steps(plan):
    return [(write.operation, write.entity, write.target) for write in plan.writes]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("change 1031 due date to 7/31", {"DueDate": "2026-07-31"}),
        ("1031 due 7/31", {"DueDate": "2026-07-31"}),
        ("inv 1031 due 7/31", {"DueDate": "2026-07-31"}),
        ("change the due date on 1031 from 7/10 to 7/31", {"DueDate": "2026-07-31"}),
        ("change invoice number 1031 due date to 7/31", {"DueDate": "2026-07-31"}),
        ("push 1031 due date out 2 weeks", {"DueDate": "2026-07-24"}),
        ("redate 1031 6/12", {"TxnDate": "2026-06-12", "DueDate": "2026-07-12"}),
        ("wrong date on 1031, please change it to June 12", {"TxnDate": "2026-06-12", "DueDate": "2026-07-12"}),
        ("change 1031 date to 6/12, due 7/1", {"TxnDate": "2026-06-12", "DueDate": "2026-07-01"}),
        ("renumber 1031 to 1099", {"DocNumber": "1099"}),
        ("change the memo on 1031 to rush job", {"PrivateNote": "rush job"}),
        ("foxglove's last invoice - memo call first", {"PrivateNote": "call first"}),
        ("tag 1031 [hold]", {"PrivateNote": "[hold]"}),
        ("change 1031 message to Thanks!", {"CustomerMemo": {"value": "Thanks!"}}),
        ("1031 net 15", {"SalesTermRef": {"value": "2", "name": "Net 15"}, "DueDate": "2026-06-25"}),
    ],
)
def test_bug_4_and_7_an_edit_is_sparse_and_sends_only_what_was_asked(text, fields):
    assert changed(text) == ("179", fields)


def test_a_due_date_set_by_hand_stays_when_the_date_moves():
    data = company("harbor")
    stored(data, "Invoice", "179")["DueDate"] = "2026-08-15"
    assert changed("redate 1031 to 6/12", Chat(data))[1] == {"TxnDate": "2026-06-12"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1031 should be 1,580 not 1,480", [("Non-Recurring Services", 1, 1580)]),
        ("change the amount on 1031 to 1025", [("Non-Recurring Services", 1, 1025)]),
        ("reduce 1031 by 100", [("Non-Recurring Services", 1, 1380)]),
        ("change the hours on 1030 from 7 to 9", [("Bookkeeping", 9, 765)]),
        ("change 1030 to 8 @ 90", [("Bookkeeping", 8, 720)]),
        ("change JE-5 debit to legal fees", [("Legal Fees", None, 880), ("Accrued Liabilities", None, 880)]),
        ("change 1030 to 8 hrs and add late fee $35", [("Bookkeeping", 8, 680), ("Late Fee", 1, 35)]),
        ("change 1031 to 1500 and add late fee 35", [("Non-Recurring Services", 1, 1500), ("Late Fee", 1, 35)]),
        ("change 1030 rate to 90", [("Bookkeeping", 7, 630)]),
        ("add 35 late fee to 1030", [("Bookkeeping", 7, 595), ("Late Fee", 1, 35)]),
        ("1026: remove the travel line", [("CFO Advisory", 6, 1650)]),
        ("take the travel off 1026", [("CFO Advisory", 6, 1650)]),
        ("remove line 2 from 1026", [("CFO Advisory", 6, 1650)]),
        ("1025: remove software license and add late fee 35", [("Consulting", 5, 750), ("Late Fee", 1, 35)]),
        (
            "1025 change consulting to 6 hrs and license qty to 4",
            [("Consulting", 6, 900), ("Software License", 4, 196)],
        ),
        ("replace cfo advisory with consulting on 1029", [("Consulting", 14, 3850)]),
        ("change 1032 to 12 hrs", [("Bookkeeping Cleanup", 12, 1140), (None, None, 114)]),
        ("remove the discount from 1032", [("Bookkeeping Cleanup", 11, 1045)]),
        ("change the staples expense from 86.42 to 96.42", [("Office Supplies", None, Decimal("96.42"))]),
        ("the uber charge should be in meals not travel", [("Meals", None, Decimal("38.75"))]),
        ("change JE-5 to 900", [("Subcontractors", None, 900), ("Accrued Liabilities", None, 900)]),
        (
            "add 12 postage to the 6/9 staples expense",
            [("Office Supplies", None, Decimal("86.42")), ("Printing & Postage", None, 12)],
        ),
    ],
)
def test_lines_change_as_asked(text, expected):
    assert rows(changed(text)[1]) == expected


def test_bug_5_and_6_other_lines_and_fields_are_resent_whole_with_what_quickbooks_demands():
    data = company("harbor")
    _, expense = changed("recat check 2045 interest to bank fees")
    before = lines_of(stored(data, "Purchase", "167"))
    assert expense["Line"][0] == before[0]
    assert detail_of(expense["Line"][1]) | {"AccountRef": None} == detail_of(before[1]) | {"AccountRef": None}
    assert expense["PaymentType"] == "Check"
    assert changed("change bill CB-88317 to 199.99")[1]["VendorRef"] == stored(data, "Bill", "168")["VendorRef"]


@needs_shared
def test_bug_10_new_lines_go_with_the_tax_code_and_without_the_old_tax():
    _, fields = changed("1035 change sprinkler pipes qty to 6", Chat("craigs", date(2025, 1, 15)))
    assert list(fields["TxnTaxDetail"]) == ["TxnTaxCodeRef"]


def test_lines_that_do_not_add_up_are_never_sent_back():
    data = company("harbor")
    stored(data, "Invoice", "176")["TotalAmt"] += 81
    assert "don't add up" in Chat(data).refusal("add late fee $35 to 1030")
    assert changed("1030 due 7/31", Chat(data))[1] == {"DueDate": "2026-07-31"}


def test_a_new_customer_brings_their_own_email():
    _, fields = changed("change 1031 customer to ironwood")
    customer = stored(company("harbor"), "Customer", fields["CustomerRef"]["value"])
    assert customer["DisplayName"] == "Ironwood Brewing"
    assert fields["BillEmail"] == customer["PrimaryEmailAddr"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("add a note to the 6/9 staples expense: ask Lee", "old [a] ask Lee"),
        ("change the memo on the 6/9 staples expense to ask Lee", "[a] ask Lee"),
        ("remove [a] from the 6/9 staples expense", "old"),
        ("remove the memo from the 6/9 staples expense", "[a]"),
    ],
)
def test_memos_and_tags_leave_each_other_alone(text, note):
    data = company("harbor")
    stored(data, "Purchase", "177")["PrivateNote"] = "old [a]"
    assert changed(text, Chat(data))[1]["PrivateNote"] == note


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("push 1031 to 7/31", "Which date"),
        ("1025 change license to 4", "Which figure"),
        ("change 1030 bookkeeping to 90", "Which figure"),
        ("change 1025 to 1000", "Which line"),
        ("change 1032 to 1000", "before tax and discount"),
        ("change invoice number 1031 to 1099", "number, or the new amount"),
        ("change 1022 amount to $1,000", "$500.00 would be left unapplied"),
        ("change 1022 customer to kestrel", "$1,500.00 would be left unapplied"),
        ("void inv 1010", "unapplied"),
        ("void the payment on invoice 1019", "Payment 774"),
        ("change payment 11846 to 890", "would be open"),
        ("change payment 5120 date to 6/2", "is in the deposit"),
        ("void the comcast bill", "can't void a bill"),
    ],
)
def test_doubts_and_side_effects_are_asked_about(text, words):
    assert words in Chat().question(text).text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("redate 1001 to 1/2/26", "closed"),
        ("change the date on 1008 to 12/30/25", "closed"),
        ("remove bookkeeping from 1030", "only line"),
        ("change JE-2 wages to 12000", "balance"),
        ("change the 6/9 staples expense to checking", "rebook"),
        ("change 1031 due date to 7/10", "already"),
        ("void 1028 for kestrel", "found no"),
        ("change the 6/8 staples expense to 96.42", "found no"),
    ],
)
def test_what_cannot_be_done_is_refused(text, words):
    assert words in Chat().refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "change 9999 due 7/31",
        "change 1031 from 1490 to 1580",
        "change staples 86.40 date to 6/10",
        "change 1030 consulting to 6 hrs",
        "add 500 consulting for kestrel",
        "add memo call first to 1031",
        "remove 2 hrs from 1030",
        "inv 1031 to kestrel",
        "1030 2 hrs more",
        "replace 1029 with 1030",
        "move payment 774 to 1020",
        "don't void 1028",
        "void 1028 if they don't pay",
    ],
)
def test_a_doubtful_edit_never_falls_on_the_last_posted_record(text):
    assert Chat(last_posted=(("Invoice", "171"),)).stages_nothing(text)


@pytest.mark.parametrize(
    "text",
    [
        "inv kestrel 500 consulting memo x",
        "add invoice kestrel 500 consulting",
        "inv foxglove 1031 consulting due 7/31",
        "reclass 500 from office supplies to software 5/31",
        "move 1500 to amex from checking on 4/27",
    ],
)
def test_a_new_document_is_never_an_edit(text):
    assert [write.operation for write in Chat(last_posted=(("Invoice", "171"),)).card(text).writes] == ["create"]


def test_only_a_change_that_the_bank_would_show_warns_of_reconciliation():
    def warns(text):
        return any("reconciled" in warning for warning in Chat().card(text).warnings)

    assert all(map(warns, ("change the uber charge to 40", "redate the uber charge to 6/6", "delete the uber charge")))
    assert not warns("recategorize uber to meals")


def test_bug_13_and_14_each_kind_is_voided_its_own_way_or_not_at_all():
    assert Chat().payload("void 1028") == {"Id": "164", "SyncToken": "0"}
    chat = Chat()
    chat.question("void payment 774")
    assert chat.payload("1") == {"Id": "180", "SyncToken": "0", "sparse": True}
    chat = Chat()
    chat.question("void JE-5")
    assert steps(chat.card("1")) == [("delete", "JournalEntry", "163")]


def test_each_record_gets_only_its_own_change():
    chat = Chat()
    chat.say("1031 due 7/31, 1030 memo call first")
    writes = {write.target: set(write.payload) - set(IDENTITY) for draft in chat.drafts for write in draft.writes}
    assert writes == {"179": {"DueDate"}, "176": {"PrivateNote"}}


def test_several_numbers_make_one_card():
    assert steps(Chat().card("void 1028 and 1029")) == [("void", "Invoice", "164"), ("void", "Invoice", "171")]


def test_a_rebooked_invoice_keeps_its_date_and_gets_a_new_number():
    plan = Chat().card("void 1028 and rebook it to kestrel")
    assert steps(plan) == [("void", "Invoice", "164"), ("create", "Invoice", None)]
    copy = plan.writes[1].payload
    assert (copy["CustomerRef"]["name"], copy["TxnDate"]) == ("Kestrel Robotics, Inc.", "2026-06-01")
    assert rows(copy) == [("Consulting", Decimal("4.5"), 675)]
    assert "DocNumber" not in copy


def test_many_rows_are_recategorized_on_one_card():
    def targets(text, chat=None):
        return [write.target for write in (chat or Chat()).card(text).writes]

    assert targets("recategorize all staples to software") == ["116", "177"]
    assert targets("recategorize all office supplies to software") == ["116", "139", "177"]
    assert targets("recategorize all amazon from office supplies to computer equipment in may") == ["139"]
    assert Chat().question("recategorize staples to software").choices[-1] == "All 2"
    shown = Chat(last_posted=(("Purchase", "177"), ("Purchase", "139")))
    assert targets("recategorize those staples expenses to software", shown) == ["177"]


def test_a_bulk_change_has_a_limit_and_passes_over_closed_periods():
    data = company("harbor")
    expense = stored(data, "Purchase", "177")
    data["Purchase"].append(expense | {"Id": "900", "TxnDate": "2025-12-01"})
    plan = Chat(data).card("recategorize all staples to software")
    assert len(plan.writes) == 2
    assert "closed period" in plan.warnings[0]
    data["Purchase"] += [expense | {"Id": str(901 + at)} for at in range(50)]
    assert "at most 50" in Chat(data).refusal("recategorize all staples to software")


def test_rows_that_were_shown_can_be_pointed_at():
    chat = Chat()
    (table,) = chat.answer("open invoices for granite peak").tables
    assert steps(chat.card("void the second one")) == [("void", *table.rows[1].record)]
    assert steps(Chat(last_posted=(("Invoice", "171"),)).card("void it")) == [("void", "Invoice", "171")]
    assert Chat().stages_nothing("void it")


def test_a_number_answers_the_question_of_which_record():
    chat = Chat()
    chat.question("void the invoice")
    assert steps(chat.card("1031")) == [("void", "Invoice", "179")]
