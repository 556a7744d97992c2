import json
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from app.cli import cli
from app.statements.files import read_statement
from connectors.pdf import MOST_PAGES
from payload_builders.outcomes import Refuse
from payload_builders.statements.statement import Unsettled
from tests.shared import SHARED, needs_shared
from tests.statements.files import ofx, pdf, photo, workbook

SAMPLES = SHARED / "data" / "statements"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text()) if SAMPLES.is_dir() else {}


def read(content, **told):
    return read_statement(content.encode() if isinstance(content, str) else content, told)


def amounts(content, **told):
    return " ".join(str(line.amount) for line in read(content, **told).lines)


def command(*words):
    return CliRunner().invoke(cli, ["statement", "read", *map(str, words)])


@needs_shared
@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_banks_file_gives_its_figures(name):
    got = json.loads(command(SAMPLES / name, "--json").stdout)
    wanted = ("rows", "sum", "closing_balance", "first_date", "last_date", "currency")
    assert {key: got[key] for key in wanted} == {key: EXPECTED[name][key] for key in wanted}


def test_the_command_names_the_option_that_it_needs(tmp_path):
    file = tmp_path / "card.csv"
    file.write_text("Date,Description,Amount\n2026-03-02,Corner Cafe,4.50\n")
    asked = command(file, "--json")
    assert (asked.exit_code, asked.stdout) == (2, "")
    assert "--sign out" in asked.stderr
    assert json.loads(command(file, "--json", "--sign", "out").stdout)["sum"] == "-4.50"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Date;Details;Debit;Credit\n13.03.2026;A;1.234,50;\n14.03.2026;B;;2,00", "-1234.50 2.00"),
        ("Date,Payee,Amount\n3/13/26,Service fee,($5.00)\n3/14/26,Deposit,7", "-5.00 7.00"),
        ("Date,Payee,Amount,Type\n3/13/26,A,5.00,Debit\n3/14/26,B,7.00,Credit", "-5.00 7.00"),
        ("Date,Payee,Amount,Balance\n3/13/26,A,-5.00,95\n3/14/26,B,7.00,102", "-5.00 7.00"),
        ("Date,Payee,Amount\n3/13/26,A,5.00 DR\n3/14/26,B,7.00 CR", "-5.00 7.00"),
        ("Date,Payee,Amount\n3/13/26,A,5.00\n3/14/26,AUTOPAY PAYMENT - THANK YOU,-7.00", "-5.00 7.00"),
        ("Date,Payee,Debit,Credit\n3/13/26,A,5,\n3/13/26,B,6,\n3/14/26,A reversed,-5,", "-5.00 -6.00 5.00"),
        ("Date,Payee,Debit,Credit\n3/13/26,A,5.00,\n3/14/26,Paid,,-7.00\nTotal,,5.00,-7.00", "-5.00 7.00"),
        ("Date,Payee,Debit,Credit,Status\n3/13/26,A,5,,Posted\n3/14/26,B,6,,Pending", "-5.00"),
        ("Date,Payee,Debit,Credit\n3/13/26,A,5,\nDate,Payee,Debit,Credit\n3/14/26,NEW BALANCE,6,", "-5.00 -6.00"),
    ],
)
def test_each_way_of_showing_money_out(text, expected):
    assert amounts(text) == expected


def test_balance_rows_are_balances_and_a_cards_running_balance_is_what_is_owed():
    bank = read(
        "Description,,Summary\nEnding balance as of 03/31/2026,,95.00\n\nDate,Description,Amount,Running Bal.\n"
        "03/01/2026,Beginning balance as of 03/01/2026,,100.00\n03/20/2026,Monthly service fee,-5.00,95.00",
        kind="bank",
    )
    assert (bank.opening, len(bank.lines), bank.closing) == (100, 1, 95)
    card = read("Date,Payee,Debit,Credit,Balance\n3/13/26,A,5,,105\n3/14/26,B,6,,111")
    assert (card.opening, card.closing) == (-100, -111)


@pytest.mark.parametrize(
    ("content", "topic"),
    [
        ("Date,Payee,Debit,Credit\n3/4/26,A,5,", "dates"),
        ("Date,Payee,Debit,Credit\n3/14/26,A,1.234,", "decimal"),
        ("Date,Payee,Amount\n3/13/26,A,5.00\n3/14/26,B,-7.00", "sign"),
        ("Date,Payee,Amount\n3/13/26,ATM fee,5\n3/13/26,POS purchase,5\n3/14/26,Deposit,7", "sign"),
        ("3/13/26,A,5.00,\n3/14/26,B,,7.00", "columns"),
        (ofx([], 0, "2026-03-01", "2026-03-31").replace(b"</OFX>", b"<STMTRS></STMTRS></OFX>"), "part"),
    ],
)
def test_what_a_file_cant_settle_is_asked_and_any_answer_settles_it(content, topic):
    with pytest.raises(Unsettled) as asked:
        read(content)
    assert asked.value.topic == topic
    first = next(iter(asked.value.options))
    assert read(content, **{topic: "comma" if topic == "decimal" else first}).format


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Date,Payee,Debit,Credit\n13/3/26,A,5,\n3/14/26,B,6,", "Row 3 has “3/14/26”"),
        ("Date,Payee,Debit,Credit\n3/13/26,A,5,\n2/30/26,B,6,", "no such day"),
        ("Date,Payee,Debit,Credit\n3/13/26,A,5,\n,B,6,", "Row 3 has an amount and no date"),
        ("Date,Payee,Debit,Credit\n3/13/26,A,#REF!,", "Row 2 has “#REF!”"),
        ("Date,Payee,Amount,Balance\n3/13/26,A,,5.00", "Row 2 has a date and no amount"),
        ("Date,Payee,Amount\n3/13/26,A,1,250.00", "more cells than"),
        ("Date,Payee,Amount,Currency\n3/13/26,A fee,-1,USD\n3/13/26,B fee,-1,EUR", "2 currencies"),
        ("Date,Payee,Amount,Balance\n3/13/26,A,5,95\n3/14/26,B,7,102\n3/15/26,C,2,100", "no sign"),
        ("Name,Phone\nAda,555", "doesn't look like a statement"),
        (ofx([("2026-03-02", "null", "A")], 0, "2026-03-01", "2026-03-31"), "“null”"),
        (ofx([("2026-03-02", "1.00", "A")], 0, "2026-03-01", "2026-03-31")[:-40], "cut short"),
        (pdf("Hello", password="secret"), "encrypted"),
        (pdf("Hello")[:400], "damaged"),
        (pdf(*["Hello"] * (MOST_PAGES + 1)), f"limit is {MOST_PAGES}"),
        (photo(kind="PDF"), "no text"),
        (b"x" * 20_000_001, "over 20 MB"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) else "file",
)
def test_a_file_that_cant_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refuse, match=cause):
        read(content)


def test_an_evening_at_the_months_end_stays_in_its_month():
    assert read(ofx([("2026-03-31", "-1.00", "A")], 0, "2026-03-01", "2026-03-31")).lines[0].day == date(2026, 3, 31)


def test_a_workbook_is_read_from_the_tab_with_the_transactions():
    rows = [["March"], ["Date", "Payee", "Money out", "Money in"], [date(2026, 3, 4), "A", 0.1 + 0.2, None]]
    (line,) = read(workbook(Notes=[["Exported by the bank"]], March=rows)).lines
    assert (line.day, line.amount) == (date(2026, 3, 4), Decimal("-0.30"))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-(10**10), 10**10).filter(bool), min_size=1, max_size=5),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_any_amounts_come_back_whatever_their_separators(cents, marks):
    values = [Decimal(one).scaleb(-2) for one in cents]
    printed = [f"{one:,}".translate(str.maketrans(",.", marks)) for one in values]
    text = "Date\tPayee\tAmount\n" + "\n".join(f"2026-03-02\tA\t{one}" for one in printed)
    assert [line.amount for line in read(text, sign="in").lines] == values


BY_COLUMN = """
First Example Bank
Statement period 1 December 2025 to 5 January 2026
Date|Description|Paid out|Paid in|Balance
1 Dec|Balance brought forward|||1,000.00
3 Dec|CORNER CAFE|4.50
|REF 12 HIGH ST
|ACME LTD||250.00|1,245.50
2 Jan|RENT|1,200.00||45.50
5 Jan|Balance carried forward|||45.50
"""
BY_SECTION = """
March 1, 2026 through March 31, 2026
Beginning Balance||$1,000.00
Deposits and Additions||250.00
Ending Balance||$1,095.50
DEPOSITS AND ADDITIONS
03/04|ACME LTD||$250.00
Total Deposits and Additions|||$250.00
CHECKS PAID
101 ^   03/05   100.00      102   03/16   50.00
ELECTRONIC WITHDRAWALS
03/20|CORNER CAFE||4.50
DAILY ENDING BALANCE
03/04||1,250.00
"""
WITH_A_SUMMARY = """
March 2026
Opening balance||Money in|Money out|Closing balance
1,000.00||250.00|4.50|1,245.50
Date|Description|Amount|Balance
3/2|CORNER CAFE|-4.50|995.50
3/19|ACME LTD|250.00|1,245.50
"""
OF_A_CARD = """
Opening/Closing Date 02/16/26 - 03/15/26
Previous Balance||$500.00||Minimum payment due
New Balance||$93.50
02/20 02/21|PAYMENT THANK YOU||-500.00
02/27 03/01|CORNER CAFE||4.50
03/02 03/03|NEW BALANCE||89.00
"""


@pytest.mark.parametrize(
    ("page", "expected", "closing", "first"),
    [
        (BY_COLUMN, "-4.50 250.00 -1200.00", "45.50", date(2025, 12, 3)),
        (BY_SECTION, "250.00 -100.00 -50.00 -4.50", "1095.50", date(2026, 3, 4)),
        (WITH_A_SUMMARY, "-4.50 250.00", "1245.50", date(2026, 3, 2)),
        (OF_A_CARD, "500.00 -4.50 -89.00", "-93.50", date(2026, 2, 21)),
    ],
    ids=["columns", "sections", "summary", "card"],
)
def test_a_pdf_is_read_in_each_common_layout(page, expected, closing, first):
    found = read(pdf(page))
    assert (amounts(pdf(page)), found.closing, found.lines[0].day) == (expected, Decimal(closing), first)


def test_a_pdf_whose_rows_dont_reach_its_closing_balance_gives_no_figure():
    with pytest.raises(Refuse, match=r"4\.50 away"):
        read(pdf(BY_SECTION.replace("03/20|CORNER CAFE||4.50", "")))
