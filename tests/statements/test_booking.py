"""Statements dropped into the chat of a running service."""

import pytest

from tests.app.running import running
from tests.chat import HARBOR_TODAY, company_file
from tests.statements.desk import Thread, april, rows, savings
from tests.statements.files import ofx

VISA = rows(
    ("2026-04-06", "-389.00", "NIMBUS HOSTING"),
    ("2026-04-10", "975.55", "PAYMENT THANK YOU"),
    ("2026-04-14", "-113.60", "PAPERCLIP DEPOT 0042"),
    ("2026-04-20", "-506.20", "SKYWAY AIR"),
)


@pytest.fixture
def chat():
    with running() as service:
        yield Thread(service)


def test_rows_are_grouped_by_payee_and_only_a_saved_rule_categorizes(chat):
    more = [(f"2026-04-{day}", f"-{day}.00", f"POS PURCHASE NIMBUS HOSTING #{day}1") for day in (11, 12, 13)]
    chat.say("remember paperclip goes to office supplies")
    chat.say("checking statement", a_csv=april(*more, ("2026-04-15", "-7.25", "PAPERCLIP DEPOT 0042")))
    (ruled,), question = chat.post(), chat.replies[-1]
    assert ruled["text"].endswith("$7.25 to Office Supplies")
    assert (question["choices"][question["preselected"]], "in 3 rows" in question["text"]) == ("Software", True)
    (card,) = chat.say("travel").post()
    assert [write["payload"]["Line"][0]["Description"] for write in card["writes"]] == [text for *_, text in more]
    assert "Statement line 4, “POS PURCHASE NIMBUS HOSTING #111”" in str(card["view"]["sections"])
    assert (card["from_document"], "bank feed" in card["warnings"][0]) == (True, True)
    assert "14 of 14 rows match the books. Ties." in chat.say("tie out checking").text


def test_a_row_that_pays_an_open_document_settles_it_and_is_never_booked_twice(chat):
    chat.say("bill from vega 75 subcontractors 4/2").post()
    chat.say(
        "checking statement",
        a_csv=april(("2026-04-22", "-75.00", "ACH VEGA CREATIVE"), ("2026-04-23", "775.80", "WIRE 88")),
    )
    cards = [*chat.say("1").cards, *chat.say("1").cards]
    assert [card["writes"][0]["entity"] for card in cards] == ["BillPayment", "Payment"]
    (again,) = chat.say("tie out").say("1").cards
    assert [chat.service.confirm(card)["status"] for card in (*cards, again)] == ["posted", "posted", "stale"]
    assert "Ties." in chat.say("tie out").text


def test_the_two_sides_of_a_transfer_make_one_card_and_a_slip_is_corrected(chat):
    chat.say("paid skyway 45.10 travel from checking 4/8").post()
    chat.say(
        "checking statement", a_csv=april(("2026-04-09", "-54.10", "SKYWAY"), ("2026-04-14", "-900", "TRANSFER 9090"))
    )
    assert "transposed digits" in chat.text
    chat.post()
    chat.say("savings statement opening 25000", s_ofx=savings(("2026-04-15", "900", "TRANSFER IN")))
    (card,) = chat.say("tie out").post()
    assert card["text"] == "Transfer from Checking to Savings, $900.00"
    assert chat.say("tie out").text.count("Ties.") == 2


def test_what_a_file_leaves_open_is_asked_once_for_its_account(chat):
    def file(month):
        return f"Date,Description,Amount\n{month}/02/2026,A,5.00\n{month}/03/2026,B,6.00".encode()

    chat.say("savings statement", a_csv=file("02"))
    for asked, answer in (("day/month", "1"), ("its sign", "1"), ("no opening", "25000"), ("no closing", "25,012")):
        assert asked in chat.replies[-1]["text"]
        chat.say(answer)
    assert "Imported 2 rows" in chat.text
    assert "out on the rows by $1.00" in chat.text
    assert "as the last statement closed" in chat.say("savings statement", b_csv=file("03")).replies[-1]["choices"][0]


def test_a_cards_balance_is_what_is_owed_and_its_number_is_remembered(chat):
    chat.say("", v_qfx=ofx(VISA, "619.80", "2026-04-01", "2026-04-30", account="4417", card=True))
    assert "Ties." in chat.say("yes").say("it is owed").say("586.55").text
    may = ofx(
        rows(("2026-05-02", "9.00", "SKYWAY AIRLINES REFUND")), "610.80", "2026-05-01", "2026-05-03", "4417", True
    )
    (card,) = chat.say("", w_qfx=may).say("yes").say("travel").post()
    assert card["writes"][0]["payload"]["Credit"] is True
    assert "1 of 1 rows match the books. Ties." in chat.say("tie out visa").text


def test_an_overlap_is_refused_and_a_replacement_is_irreversible(chat):
    chat.say("checking statement", a_csv=april())
    assert "imported before" in chat.say("checking statement", same_csv=april()).text
    assert "overlaps" in chat.say("checking statement", b_csv=april(("2026-04-30", "-15", "FEE"))).text
    (card,) = chat.say("replace statement for checking").post()
    assert "can't be undone" in card["irreversible"]
    assert chat.service.undo(card)["kind"] == "refusal"
    assert chat.say("correct checking statement line 12 to -16").post()[0]["irreversible"]
    assert "out on the rows by $1.00" in chat.say("tie out").text
    chat.say("remove checking statement").post()
    assert "No statement has been imported" in Thread(chat.service).say("tie out").text


def test_an_entry_can_be_marked_outstanding(chat):
    chat.say("paid nimbus 61.50 software from checking 4/12").post()
    assert "`mark 61.50 outstanding in Checking`" in chat.say("checking statement", a_csv=april()).text
    assert "Ties." in chat.say("mark 61.50 outstanding in Checking").say("tie out").text
    assert "No entry for 15" in chat.say("mark 15 outstanding").text


def test_a_deposit_banks_the_waiting_payment_and_stripes_payouts_are_left_to_stripe(chat):
    chat.say("copperline paid 3600 on 1035 4/27").post()
    more = ("2026-04-28", "3600", "DEPOSIT"), ("2026-04-07", "926.34", "STRIPE TRANSFER ST-1")
    assert "left to `book stripe payouts`" in chat.say("checking statement", a_csv=april(*more)).text
    (card,) = chat.say("1").post()
    assert card["writes"][0]["payload"]["Line"][0]["LinkedTxn"][0]["TxnType"] == "Payment"
    assert [reply["kind"] for reply in chat.replies] == ["card"]


def test_a_cost_outside_the_us_includes_its_tax():
    with running(company_file("thames"), HARBOR_TODAY) as service:
        file = b"Date,Description,Paid out,Paid in,Balance\n13/06/2026,CORNER SHOP,12.00,,88.00"
        chat = Thread(service).say("", a_csv=file).say("1").say("stationery")
        (chat if chat.cards else chat.say("1")).post()
        assert "1 of 1 rows match" in chat.say("tie out").text
