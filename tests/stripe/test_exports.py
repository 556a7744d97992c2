"""Payouts from Stripe's CSV exports."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from tests.stripe.office import BANK, CLEARING, Office, at, entities, lines, on

BOOK = "book stripe export"
ITEMIZED = (
    "automatic_payout_id,automatic_payout_effective_at_utc,balance_transaction_id,created_utc,currency,"
    "gross,fee,net,reporting_category,description\n"
)
HISTORY = (
    "id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Available On (UTC),Description,Transfer,Transfer Date (UTC)\n"
    'txn_4,charge,ch_3,"20,00","0,88","19,12",usd,2026-06-02 09:00,,,,\n'
    'txn_3,payout,po_1,"-944,00","0,00","-944,00",usd,2026-06-02 01:00,,,po_1,2026-06-03 00:00\n'
    'txn_2,adjustment,du_1,"-200,00","15,00","-215,00",usd,2026-06-01 10:00,,,po_1,2026-06-03 00:00\n'
    'txn_1,payment,py_1,"1.200,00","-41,00","1.159,00",usd,2026-05-31 10:00,,,po_1,2026-06-03 00:00\n'
)


@pytest.fixture
def office(server):
    return Office(server)


@pytest.fixture
def keyless(server):
    return Office(server, key="")


def exported(office, payout, leaving_out=0):
    by_id, text = {one["id"]: one for one in office.stripe.data["objects"]}, ITEMIZED
    for row in [by_id[one] for one in office.stripe.data["payout_members"][payout["id"]]][leaving_out:-1]:
        arrival, created = (datetime.fromtimestamp(one, UTC) for one in (payout["arrival_date"], row["created"]))
        figures = ",".join(str(Decimal(row[key]).scaleb(-2)) for key in ("amount", "fee", "net"))
        text += f"{payout['id']},{arrival:%F %T},{row['id']},{created:%F %T},usd,{figures},charge,\n"
    return text


def two_sales(office):
    office.stripe.charge(at(5, 31), 10000)
    office.stripe.charge(at(6, 1), 25000)
    return office.stripe.payout(at(6, 2), on(6, 3))


def test_an_export_books_what_the_api_would_and_never_as_well(office):
    office.attach(exported(office, two_sales(office)))
    from_api = office.card("book june's stripe payouts").writes
    assert office.post("book june's stripe payouts from this file").writes == from_api
    assert "already booked" in office.refusal("book june's stripe payouts")
    assert "already booked" in office.refusal(BOOK)


def test_an_export_with_a_row_missing_does_not_tie_to_stripe(office):
    office.attach(exported(office, two_sales(office), leaving_out=1))
    assert "a difference of $96.80" in office.refusal(BOOK)


def test_another_accounts_export_is_refused(office):
    office.attach(HISTORY)
    assert "this company's Stripe doesn't" in office.refusal(BOOK)


def test_with_no_key_an_amount_that_the_file_lacks_is_confirmed(keyless):
    keyless.attach(exported(keyless, two_sales(keyless)))
    assert "Jun 3, 2026, $339.25" in keyless.question("book stripe payouts").text
    assert "sales tax" in keyless.post("yes").warnings[0]
    assert (keyless.moved(CLEARING), keyless.moved(BANK)) == (0, Decimal("339.25"))
    assert not keyless.server.requests


def test_balance_history_with_decimal_commas_and_either_sign_of_fee(keyless):
    keyless.attach(HISTORY + HISTORY.splitlines()[-1])
    plan = keyless.card(BOOK)
    assert lines(plan.writes[0]) == [("Recurring Revenue", "-1200.00"), ("Stripe Fees", "41.00"), (CLEARING, "1159.00")]
    assert lines(plan.writes[1])[0] == ("Bad Debt Expense", "200.00")
    assert plan.writes[2].payload["Amount"] == 944
    assert "Left out, as in no payout: 1 row." in plan.notes


def test_a_later_export_reverses_a_payout_that_failed(keyless):
    keyless.attach(HISTORY)
    keyless.post(BOOK)
    keyless.attach(HISTORY.splitlines()[0] + "\ntxn_9,payout_failure,po_1,944.00,0,944.00,usd,2026-06-06 08:00,,,,\n")
    assert entities(keyless.post(BOOK)) == ["Transfer"]
    assert keyless.moved(BANK) == 0


def test_times_in_the_exports_own_zone_and_invoice_numbers_in_metadata(server):
    office = Office(server, key="", zone="America/Los_Angeles")
    heading = ITEMIZED.replace("_utc", "").replace("description", "payment_metadata[invoice]")
    office.attach(heading + "po_1,2026-06-11 17:00:00,txn_1,2026-06-10 22:00:00,usd,595.00,5.00,590.00,charge,1030")
    office.question(BOOK)
    days = [(write.entity, write.payload["TxnDate"]) for write in office.card("yes").writes]
    assert days == [("Payment", "2026-06-10"), ("JournalEntry", "2026-06-10"), ("Transfer", "2026-06-12")]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"1.159,00"', '"1.158,00"', "Row 5 of payouts.csv"),
        ("2026-05-31 10:00", "end of May", "isn't a time"),
        ('"-200,00"', "=SUM(A1)", "isn't an amount"),
        ("du_1", "", "“adjustment”"),
        ("Transfer,", "Other,", "lacks the column automatic_payout_id"),
        ("id,Type,Source", "Date,Payee,Memo", "No export from Stripe"),
    ],
)
def test_a_bad_export_says_what_is_wrong(keyless, old, new, why):
    keyless.attach(HISTORY.replace(old, new))
    assert why in keyless.refusal(BOOK)


def test_an_export_that_a_spreadsheet_saved_again_is_read_alike(keyless):
    rows = 'po_1,6/3/26 0:00,txn_1,6/1/26 9:30 PM,usd,"$1,200.00",35.1,1164.9,charge,\n'
    rows += "po_1,6/3/26 0:00,txn_2,6/2/26 11:30,usd,(200.00),0,(200.00),refund,\n,,,,Total,1000,35.1,964.9\n"
    keyless.attach("June payouts\n\n" + ITEMIZED + rows)
    assert "day/month order" in keyless.question(BOOK).text
    keyless.question("1")
    transfer = keyless.card("yes").writes[-1].payload
    assert (transfer["TxnDate"], transfer["Amount"]) == ("2026-06-03", Decimal("964.90"))


def test_a_day_with_no_time_cant_be_placed_in_another_zone(server):
    office = Office(server, key="", zone="America/Chicago")
    office.attach(ITEMIZED + "po_1,2026-06-03,txn_1,2026-06-01,usd,50,2,48,charge,\n")
    assert "no time of day" in office.refusal(BOOK)
