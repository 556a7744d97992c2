import csv
import io
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectors.cells import MOST_ROWS, Row, Unreadable, below_titles, read_tabs

ROWS = [("Customer", "Amount", "Memo"), ("Café Müller, Ltd", "1.234,50", "two\nlines"), ("Acme", "7,00", "it’s €5")]


def saved(rows, separator=",", encoding="utf-8", newline="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    return text.getvalue().encode(encoding)


def cells(content):
    return [row.cells for row in below_titles(read_tabs(content)[0].rows)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_separator_and_encoding_gives_the_same_cells(separator, encoding):
    assert cells(saved(ROWS, separator, encoding)) == ROWS


@pytest.mark.parametrize("cell", ["€50", "é", "Ø", "သကြား", "£1 – £2"])
def test_utf8_is_never_taken_for_windows_text(cell):
    assert cells(saved([("Customer", "Amount")] * 3 + [("Acme", cell)]))[-1] == ("Acme", cell)


def test_titles_and_empty_rows_are_passed_over_and_rows_keep_their_numbers():
    rows = below_titles(read_tabs(b"sep=;\nJune billing\n\nName;Amount;;\n;;\nAcme;5,00\n")[0].rows)
    assert rows == (Row(3, ("Name", "Amount")), Row(5, ("Acme", "5,00")))


def test_a_workbook_gives_exact_numbers_and_dates_from_its_visible_tabs():
    book = openpyxl.Workbook()
    book.active.append([0.1 + 0.2, datetime(2026, 6, 1, 9, 30), None, " 007 "])  # noqa: DTZ001
    hidden = book.create_sheet("Old")
    hidden.append(["x"])
    hidden.sheet_state = "hidden"
    content = io.BytesIO()
    book.save(content)
    assert read_tabs(content.getvalue()) == [("Sheet", (Row(1, (Decimal("0.3"), date(2026, 6, 1), "", "007")),))]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (b'a,b\n1,"open\n2,x\n', "Line 2 has a quotation mark"),
        (b"PK\x03\x04broken", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"%PDF-1.7", "isn't a CSV"),
        (b"a,b\n" * (MOST_ROWS + 100), "more than 100,000 rows"),
        (b"a," * 300, "more than 200 columns"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_tabs(content)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.binary(max_size=60))
def test_any_bytes_give_rows_or_a_refusal(content):
    try:
        tabs = read_tabs(content)
    except Unreadable:
        return
    assert all(row.cells[-1] != "" for tab in tabs for row in tab.rows)
