"""Rows whose meaning depends on more than their mapped cells."""

from datetime import date

import pytest

from payload_builders.closing.sign_offs import SignOff
from payload_builders.sheets.pasted import split_off_rows
from tests.chat import company
from tests.sheets.rows import Rows, entries, held

VENDOR = company("harbor")["Vendor"][0]["DisplayName"]


def bills(headings, *rows):
    lines = [f"{VENDOR},2026-06-0{at},Office Supplies,{row}" for at, row in enumerate(rows, 1)]
    return Rows("\n".join([f"Vendor,Date,Category,{headings}", *lines]))


def amounts(plan):
    return [lines for *_, lines in entries(plan)]


@pytest.mark.parametrize(
    ("headings", "row", "answers", "expected"),
    [
        ("Subtotal,Tax,Shipping,Total", "100,7.75,5,112.75", (), ["100.00", "7.75", "5.00"]),
        ("Subtotal,Discount,Total", "100,(10),90", (), ["90.00"]),
        ("Tax,Total", "7.75,107.75", (), ["107.75"]),
        ("Amount,Tax", "100,7.75", ("No, it is before that",), ["100.00", "7.75"]),
        ("Amount,Tax", "100,7.75", ("Yes, it is the whole amount",), ["100.00"]),
        ("Qty,Cost", "3,10.07", ("Each unit",), ["30.21"]),
        ("Amount", "-40", ("The negative ones",), ["40.00"]),
    ],
)
def test_a_bill_comes_to_what_its_whole_row_says(headings, row, answers, expected):
    assert amounts(bills(headings, row).through("import bills", *answers)[0]) == [expected]


@pytest.mark.parametrize(
    ("headings", "row", "why"),
    [
        ("Subtotal,Tax,Total", "100,7.75,120", "Its total is 120"),
        ("Amount,Status", "100,Void", "“Void” under “Status”"),
        ("Amount,Type", "100,Credit", "“Credit” under “Type”"),
        ("Qty,Rate,Discount", "2,50,10%", "“10%” under “Discount”"),
        ("Qty,Rate", ",50", "no quantity"),
        ("Amount (EUR)", "100", "isn't in USD"),
    ],
)
def test_a_row_that_says_something_else_is_held(headings, row, why):
    plan, answer = bills(headings, row).through("import bills")
    assert plan is None
    assert why in held(answer)["2"]


@pytest.mark.parametrize("figures", ["Net,VAT\n{}100,20\n{}100,5", "VAT,Total\n{}20,120\n{}5,105"])
def test_a_costs_vat_picks_its_code(figures):
    rows = Rows("Date,Category," + figures.format(*["2026-06-01,Stationery,"] * 2), books="thames")
    plan, _ = rows.through("import expenses paid from current account")
    details = [write.payload["Line"][0]["AccountBasedExpenseLineDetail"] for write in plan.writes]
    codes = [rows.context.books.name("TaxCode", one["TaxCodeRef"]["value"]) for one in details]
    assert (amounts(plan), codes) == ([["100.00"], ["100.00"]], ["20.0% S", "5.0% R"])


def test_an_invoice_is_held_if_quickbooks_would_tax_it_otherwise():
    rows = Rows("Customer,Date,Item,Amount,Tax\nBluth Company,2026-06-01,Consulting,100,20")
    assert "Its tax is 20" in held(rows.through("import invoices", "No, it is before that")[1])["2"]


def test_a_total_is_known_by_adding_up_and_a_payee_called_total_is_not_one():
    rows = bills("Amount,Description", "30,Total Security", "30,Total Security", "45,Toner", "105,June total")
    assert "comes to 105.00" in rows.answer("total the sheet").text
    plan, answer = rows.through("import bills")
    assert (amounts(plan), list(held(answer))) == ([["30.00"], ["30.00"], ["45.00"]], ["5"])


def test_a_row_in_a_signed_off_month_is_held_and_the_rest_staged():
    rows = bills("Amount", "31", "32")
    rows.content = rows.content.replace("2026-06-01", "2026-05-01")
    rows.signed.append(SignOff(date(2026, 5, 31), "A reviewer", date(2026, 6, 2)))
    plan, answer = rows.through("import bills")
    assert (amounts(plan), "signed off" in held(answer)["2"]) == ([["32.00"]], True)


def test_a_journal_may_mark_its_amounts_dr_and_cr():
    rows = Rows("Date,Account,Side,Amount\n2026-06-01,Office Supplies,Dr,10\n2026-06-01,Operating Checking,Cr,10")
    lines = rows.through("import journal entries")[0].writes[0].payload["Line"]
    assert [line["JournalEntryLineDetail"]["PostingType"] for line in lines] == ["Debit", "Credit"]


def test_pasted_rows_may_be_a_markdown_table_or_set_out_with_spaces():
    assert split_off_rows("bills\n|Date|Amount|\n|---|--:|\n|1|2|") == ("bills", "|Date|Amount|\n|1|2|")
    assert split_off_rows("Date  Vendor  Amount\n5/1   A B     2") == ("", "Date\tVendor\tAmount\n5/1\tA B\t2")
