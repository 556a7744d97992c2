"""Which of a bill's figures are its own charges, and which total is theirs."""

import pytest

from app.statements.seeing import read_document
from payload_builders.outcomes import Refuse
from tests.statements.files import pdf

HEAD = "Acme Supply\nInvoice # A-1\nInvoice date: 05/04/2026\n"
GOODS = "Item|Description|Qty|Rate|Amount\n1|Paper|2|50.00|100.00\n2|Toner|1|200.00|200.00\n"


def read(rest, head=HEAD):
    """Each part of `rest` is a label and a figure."""
    below = ("||{}||{}".format(*part.rsplit(" ", 1)) for part in rest.split("; "))
    return read_document(pdf(head + GOODS + "\n".join(below)), None)


@pytest.mark.parametrize(
    ("rest", "total", "carried"),
    [
        ("Subtotal 300.00; Promo SAVE10 (30.00); S&H 12.00; CA Tax 21.86; Total 303.86", "303.86", 0),
        ("Total 300.00; Shipping 15.00; VAT 63.00; Grand total 378.00", "378.00", 0),
        ("Total 300.00; Discount 30.00; Amount due 270.00", "270.00", 0),
        ("Total 300.00; Tip 60.00; Total 360.00; Visa 360.00", "360.00", 0),
        ("Materials total 300.00; Labor 50.00; Labor total 50.00; Invoice total 350.00", "350.00", 0),
        ("Carried forward 300.00; Brought forward 300.00; Desk 500.00; Total 800.00", "800.00", 0),
        ("Total 300.00; Deposit paid -100.00; Balance due 200.00", "300.00", 0),
        ("Total 300.00; Amount due if paid early 294.00", "300.00", 0),
        ("Late fee on past due balance 15.00; Total 315.00", "315.00", 0),
        ("Unpaid balance from A-0 120.00; Total due 420.00", "300.00", 120),
        ("Previous balance 120.00; Payment, thank you 100.00; Balance forward 20.00; Amount due 320.00", "300.00", 20),
    ],
)
def test_the_total_is_that_of_its_own_charges(rest, total, carried):
    document = read(rest)
    assert (str(document.total), document.carried) == (total, carried)


def test_a_second_bill_in_the_file_refuses_it():
    with pytest.raises(Refuse, match="several bills"):
        read("Total 300.00; Desk 500.00; Total 500.00")


def test_what_needs_a_question_is_kept_for_one():
    assert read("Less deposit received -100.00; Balance due 200.00").before_payments().total == 300
    assert read("Total 300.00", "Acme Supply\nQuote # 7\n").title == "Quote"
    assert read("Total 300.00", HEAD + "Purchase order\n").title == ""
    assert read("Collection of past due accounts 50.00; Total 350.00").with_unsure().total == 350
    assert read("Total 300.00; Includes VAT 50.00").tax == 50
    assert read("Total (CAD) $300.00").currency == read("Total CA$300.00").currency == "CAD"
