"""Booking payouts and activity."""

from decimal import Decimal

import pytest

from app.conversation.turn import Staged
from payload_builders.closing.sign_offs import SignOff
from tests.chat import company
from tests.stripe.office import BANK, CLEARING, Office, at, entities, lines, on

MAY = "book may's stripe payouts"


@pytest.fixture
def office(server):
    return Office(server)


def sale_and_payout(office, cents=10000, day=10, **fields):
    office.stripe.charge(at(5, day), cents, fee=300)
    return office.stripe.payout(at(5, day + 1), on(5, day + 2), **fields)


def deposit(office, amount, account, day="2026-05-13"):
    line = {"Amount": Decimal(amount), "DetailType": "DepositLineDetail"}
    line["DepositLineDetail"] = {"AccountRef": {"value": account}}
    return office.enter("Deposit", {"DepositToAccountRef": {"value": "1"}, "TxnDate": day, "Line": [line]})


def test_every_kind_of_row_goes_through_clearing_with_one_transfer(office):
    stripe = office.stripe
    taxed, plain = stripe.checkout(at(6, 8), 100000, 8000, fee=3162), stripe.charge(at(6, 9), 20000, fee=610)
    stripe.refund(at(6, 10), taxed, 27000)
    stripe.dispute(at(6, 10), plain)
    stripe.movement(at(6, 11), -1140, "fee", type="stripe_fee")
    stripe.movement(at(6, 11), -5000, "risk_reserved_funds")
    stripe.movement(at(6, 11), -12000, "financing_paydown")
    payout = stripe.payout(at(6, 12), on(6, 14))
    plan = office.post("book yesterday's stripe payout")
    entry, transfer = plan.writes
    assert lines(entry) == [
        *(("Recurring Revenue", "-1200.00"), ("Sales Tax Payable", "-80.00"), ("Sales Tax Payable", "20.00")),
        *(("Discounts Given", "250.00"), ("Bad Debt Expense", "200.00"), ("Stripe Fees", "11.40")),
        *(("Stripe Fees", "52.72"), ("Prepaid Software", "50.00"), ("Equipment Loan", "120.00"), (CLEARING, "575.88")),
    ]
    assert (transfer.payload["Amount"], transfer.payload["TxnDate"]) == (Decimal("575.88"), "2026-06-14")
    assert (office.moved(CLEARING), office.moved(BANK)) == (0, Decimal("575.88"))
    assert plan.from_document
    assert [link.url.rpartition("/")[2] for link in plan.links] == [payout["id"]]


@pytest.mark.parametrize(("zone", "may"), [("UTC", "-100.00"), ("America/Los_Angeles", "-150.00")])
def test_a_month_end_splits_the_entry_by_the_companys_time_zone(server, zone, may):
    office = Office(server, zone=zone)
    for moment, cents in ((at(5, 31), 10000), (at(6, 1, 3), 5000), (at(6, 1, 20), 2500)):
        office.stripe.charge(moment, cents)
    payout = office.stripe.payout(at(6, 2), on(6, 3))
    plan = office.post(f"book stripe payout {payout['id']}")
    assert [write.payload["TxnDate"] for write in plan.writes] == ["2026-05-31", "2026-06-01", "2026-06-03"]
    assert office.moved("Recurring Revenue", on(5, 31)) == Decimal(may)


def test_a_payout_is_never_booked_twice_until_its_entries_are_gone(office):
    sale_and_payout(office)
    office.post(MAY)
    assert "already booked, as the transfer of May 12, 2026" in office.refusal(MAY)
    office.forget("Transfer")
    assert entities(office.card(MAY)) == ["Transfer"]
    office.forget("JournalEntry")
    assert entities(office.card(MAY)) == ["JournalEntry", "Transfer"]


def test_a_month_lists_what_is_held_and_books_the_rest(office):
    sale_and_payout(office, day=1)
    office.post(MAY)
    sale_and_payout(office, day=5)["amount"] += 1
    office.stripe.movement(at(5, 9), 4200, "other_adjustment")
    sale_and_payout(office, day=10)
    sale_and_payout(office, day=15, reconciliation_status="in_progress")
    sale_and_payout(office, 50000, day=20)
    plan = office.post(MAY)
    states = [row.cells[2].partition(" ")[2] for row in plan.preface.tables[0].rows]
    assert states[0].startswith("is already booked")
    assert states[1] == "doesn't tie: it is $97.01 and its rows come to $97.00, a difference of $0.01"
    assert states[2].startswith("has $42.00 of “other_adjustment”")
    assert states[3].startswith("isn't itemized")
    assert office.moved(BANK) == 97 + 497


def test_a_payout_on_its_way_is_asked_about(office):
    office.stripe.charge(at(6, 13), 10000)
    payout = office.stripe.payout(at(6, 14), on(6, 16), status="in_transit")
    assert "hasn't arrived" in office.question(f"book stripe payout {payout['id']}").text
    assert office.card("1").writes[-1].payload["TxnDate"] == "2026-06-16"


def test_a_negative_payout_comes_out_of_the_bank(office):
    charge = office.stripe.charge(at(5, 1), 10000, fee=300)
    office.stripe.payout(at(5, 2), on(5, 3))
    office.stripe.refund(at(5, 4), charge)
    office.stripe.payout(at(5, 5), on(5, 6))
    last = office.post(MAY).writes[-1].payload
    assert (last["FromAccountRef"]["name"], last["Amount"]) == (BANK, 100)
    assert (office.moved(CLEARING), office.moved(BANK)) == (0, -3)


def test_a_payout_that_fails_after_booking_reverses_only_its_transfer(office):
    payout = sale_and_payout(office)
    office.post(MAY)
    assert "as failed" in office.refusal(f"reverse stripe payout {payout['id']}")
    office.stripe.fail(at(5, 15), payout)
    later = office.stripe.payout(at(5, 16), on(5, 18))
    assert payout["id"] in office.post(f"book stripe payout {later['id']}").warnings[0]
    (reversal,) = office.post(f"book stripe payout {payout['id']}").writes
    assert (reversal.payload["ToAccountRef"]["name"], reversal.payload["TxnDate"]) == (CLEARING, "2026-05-15")
    assert (office.moved(CLEARING), office.moved(BANK), office.moved("Recurring Revenue")) == (0, 97, -100)
    assert "Nothing was staged" in office.answer(MAY).text


def test_a_payout_that_failed_first_books_its_sales_and_no_transfer(office):
    office.stripe.fail(at(5, 15), sale_and_payout(office))
    assert entities(office.post(MAY)) == ["JournalEntry"]
    assert "nothing of it is left" in office.refusal(MAY)


def test_rows_that_stripe_lists_again_after_a_failure_are_booked_once(office):
    failed = sale_and_payout(office)
    office.stripe.fail(at(5, 15), failed)
    later, members = office.stripe.payout(at(5, 16), on(5, 18)), office.stripe.data["payout_members"]
    members[later["id"]][0] = members[failed["id"]][0]
    assert entities(office.card(MAY)) == ["JournalEntry", "Transfer"]
    office.post(f"book stripe payout {failed['id']}")
    assert entities(office.card(MAY)) == ["Transfer"]


def test_a_manual_payout_is_a_transfer_and_its_sales_are_activity(office):
    office.stripe.charge(at(5, 10), 100000, fee=3000)
    office.stripe.manual_payout(at(5, 11), on(5, 11), 50000, fee=750)
    plan = office.post(MAY)
    assert lines(plan.writes[0]) == [("Stripe Fees", "7.50"), (CLEARING, "-7.50")]
    assert "book stripe activity for May 2026" in " ".join(plan.notes)
    office.post("book stripe activity for may")
    assert office.moved(CLEARING) == Decimal("462.50")
    assert "no unbooked activity" in office.refusal("book stripe activity for may")


def test_activity_and_payouts_never_both_book_a_row(office):
    sale_and_payout(office, day=10)
    office.stripe.charge(at(5, 11, 20), 20000, fee=0)
    office.post(MAY)
    office.stripe.charge(at(6, 1), 40000, fee=0)
    office.stripe.payout(at(6, 2), on(6, 3))
    assert lines(office.post("book stripe activity for may").writes[0])[0] == ("Recurring Revenue", "-200.00")
    office.settings["zone"] = "Asia/Tokyo"
    assert lines(office.post("book june's stripe payouts").writes[0])[0] == ("Recurring Revenue", "-400.00")
    assert office.moved(CLEARING) == 0


def test_activity_stops_before_the_day_that_is_still_running(office):
    office.stripe.charge(at(6, 14), 10000, fee=0)
    office.stripe.charge(at(6, 15, 1), 20000, fee=0)
    plan = office.card("book stripe activity for june")
    assert lines(plan.writes[0])[0] == ("Recurring Revenue", "-100.00")
    assert "stops at Jun 14" in plan.warnings[0]


def test_yen_have_no_decimals(server):
    data = company("harbor")
    data["Preferences"]["CurrencyPrefs"]["HomeCurrency"]["value"] = "JPY"
    for account in data["Account"]:
        account["CurrencyRef"] = {"value": "JPY"}
    office = Office(server, data, currency="jpy")
    office.stripe.refund(at(5, 3), office.stripe.checkout(at(5, 2), 10000, 1000, fee=396), 1000)
    office.stripe.payout(at(5, 4), on(5, 5))
    entry, transfer = office.card(MAY).writes
    assert [amount for _, amount in lines(entry)] == ["-10000", "-1000", "91", "909", "396", "9604"]
    assert transfer.payload["Amount"] == 9604


def test_another_currency_is_refused(server):
    office = Office(server, currency="eur")
    sale_and_payout(office)
    assert "is in EUR" in office.refusal(MAY)


def test_rows_in_a_closed_month_move_to_the_first_open_day_if_agreed(server):
    data = company("harbor")
    data["Preferences"]["AccountingInfoPrefs"]["BookCloseDate"] = "2026-04-30"
    office = Office(server, data)
    office.stripe.charge(at(4, 29), 10000)
    office.stripe.payout(at(5, 1), on(5, 2))
    assert "closed" in office.question(MAY).text
    assert [write.payload["TxnDate"] for write in office.post("1").writes] == ["2026-05-01", "2026-05-02"]
    assert "no unbooked activity" in office.refusal("book stripe activity for april")


@pytest.mark.parametrize("account", ["3", "27"])
def test_a_matching_deposit_is_caught_and_can_stand_as_the_transfer(office, account):
    sale_and_payout(office)
    deposit(office, "97.00", account)
    assert "already have $97.00 reaching the bank" in office.question(MAY).text
    assert entities(office.post("1")) == ["JournalEntry", "Deposit"]
    assert (office.moved(CLEARING), office.moved(BANK), office.moved("Recurring Revenue")) == (0, 97, -100)
    assert "already booked, as the deposit" in office.refusal(MAY)


def test_a_payout_that_someone_journalled_at_its_gross_is_caught(office):
    sale_and_payout(office)
    office.post("je 5/12 dr operating checking 97 dr stripe fees 3 cr recurring revenue 100")
    assert "the journal entry of May 12, 2026 in Operating Checking" in office.question(MAY).text


def test_one_deposit_stands_for_only_one_of_two_equal_payouts(office):
    sale_and_payout(office, day=10)
    sale_and_payout(office, day=12)
    deposit(office, "97.00", "3")
    office.question(MAY)
    office.post("1")
    assert (office.moved(CLEARING), office.moved(BANK)) == (0, 194)


def test_a_deposit_may_be_other_money_or_keep_the_payout_out(office):
    sale_and_payout(office)
    deposit(office, "97.00", "27")
    office.question(MAY)
    assert office.stages_nothing("Leave this payout out")
    office.question(MAY)
    assert entities(office.card("No, it is other money")) == ["JournalEntry", "Transfer"]


def test_accounts_are_suggested_asked_once_and_made_when_missing(office):
    office.settings = {"key": office.settings["key"]}
    office.stripe.refund(at(5, 2), office.stripe.charge(at(5, 1), 10000), 1000)
    office.stripe.payout(at(5, 3), on(5, 4))
    assert office.question(MAY).text == (
        "Book Stripe with Stripe Clearing for clearing; Operating Checking for bank; Stripe Sales (new) for sales; "
        "Stripe Refunds (new) for refunds; Stripe Fees for fees?"
    )
    assert entities(office.post("1")) == ["Account", "Account", "JournalEntry", "Transfer"]
    sale_and_payout(office)
    assert office.question(MAY).text == "Book Stripe with Stripe Sales for sales?"
    office.question("Let me choose each one")
    assert lines(office.post("Training Revenue").writes[0])[0] == ("Training Revenue", "-100.00")
    sale_and_payout(office, day=20)
    assert lines(office.card(MAY).writes[0])[0] == ("Training Revenue", "-100.00")


@pytest.mark.parametrize(
    "text",
    [
        "don't book may's stripe payouts",
        "book may's stripe payouts if they tie",
        "did we book may's stripe payouts?",
        "book may's stripe payouts?",
        "stripe payouts for may",
        "book may's stripe payouts to savings",
        "book may's stripe payouts except 5/12",
        "book stripe payouts 5/1 and 5/20",
        "book stripe payout 97 on 5/12",
        "book stripe payout po_unknown",
        "book the failed stripe payouts for may",
    ],
)
def test_words_that_do_not_plainly_ask_for_it_stage_nothing(office, text):
    sale_and_payout(office)
    assert office.stages_nothing(text)


@pytest.mark.parametrize(
    "text",
    ["can you record the stripe payout from 5/12?", "book the last stripe payout", "sync all stripe payouts please"],
)
def test_other_ways_to_ask(office, text):
    sale_and_payout(office)
    assert [type(reply) for reply in office.say(text)] == [Staged]


def test_a_payout_with_its_id_in_memos_counts_as_booked(office):
    sale_and_payout(office)
    plan = office.card(MAY)
    for mark in plan.marks:
        write = plan.writes[mark.write]
        assert "PrivateNote" not in write.payload
        office.enter(write.entity, write.payload | {"PrivateNote": mark.key})
    office.drafts.clear()
    assert "already booked, as the transfer" in office.refusal(MAY)
    assert "no unbooked activity" in office.refusal("book stripe activity for may")


def test_entries_whose_marks_are_lost_are_found_and_not_booked_again(office):
    sale_and_payout(office)
    office.post(MAY)
    office.marks.clear()
    assert "already have $97.00 reaching the bank" in office.question(MAY).text
    assert "just the accounts and amounts" in office.question("1").text
    assert {write.operation for write in office.post("1").writes} == {"update"}
    assert (office.moved(CLEARING), office.moved(BANK), office.moved("Recurring Revenue")) == (0, 97, -100)
    assert "already booked" in office.refusal(MAY)


def test_nothing_is_booked_while_an_earlier_card_may_yet_post(office):
    payout = sale_and_payout(office)
    office.marks[f"Stripe payout {payout['id']}"] = [("Transfer", None)]
    assert "hasn't finished posting" in office.refusal(MAY)


def test_rows_from_a_signed_off_month_are_dated_the_first_open_day(office):
    office.stripe.charge(at(4, 30), 10000)
    office.stripe.payout(at(5, 1), on(5, 2))
    office.signed.append(SignOff(on(4, 30), "A reviewer", on(5, 1)))
    assert "Date that part May 1, 2026?" in office.question(MAY).text
    assert [write.payload["TxnDate"] for write in office.card("yes").writes] == ["2026-05-01", "2026-05-02"]
