"""Edits and undos, confirmed against the practice company."""

from datetime import date

import pytest

from payload_builders.editing.stored import writable
from payload_builders.outcomes import Refuse
from payload_builders.plan import Landed, Write
from payload_builders.undo import plan_undo
from tests.app.bookkeeper import Bookkeeper
from tests.app.running import running
from tests.chat import HARBOR_TODAY, books_of, company

FILLED_IN_ON_SAVING = ("ItemAccountRef", "PrintOnCheckName", "PreferredDeliveryMethod")


@pytest.fixture(scope="module")
def client():
    with running(company("harbor"), HARBOR_TODAY) as client:
        yield client


@pytest.fixture
def keeper(client):
    return Bookkeeper(client)


@pytest.fixture
def fresh():
    with running(company("harbor"), HARBOR_TODAY) as client:
        yield Bookkeeper(client)


def without_defaults(node):
    if isinstance(node, dict):
        return {key: without_defaults(one) for key, one in node.items() if one and key not in FILLED_IN_ON_SAVING}
    return [without_defaults(one) for one in node] if isinstance(node, list) else node


def open_amounts(keeper):
    return {
        (one["DocNumber"], one["Balance"])
        for entity in ("Invoice", "Bill")
        for one in keeper.client.records(entity)
        if one["Balance"]
    }


@pytest.mark.parametrize(
    "text",
    [
        "inv kestrel 500 consulting",
        "write off 1024",
        "add 2 document scanners to 1030",
        "1025: remove software license and add late fee 35",
        "change 1022 amount to $1,000",
        "change 1022 customer to kestrel",
        "recategorize all staples to software",
        "change the 4/27 transfer to 1600",
        "change JE-5 to 900",
        "change payment 774 to 900",
        "change payment 11846 to 890",
        "change payment 5120 to 300",
        "change check 2046 to 900",
        "void 1025",
        "void 1010",
        "void payment 3057",
        "void check 2046",
        "void 1028 and rebook it to kestrel for 700",
        "rebook the uber expense paid from checking",
        "delete 1022",
        "delete payment 5120",
        "delete bill SJ-871",
        "delete the 5/13 deposit",
        "delete JE-4",
    ],
)
def test_undo_restores_every_balance_and_what_is_owed(keeper, text):
    balances, owed = keeper.balances(), open_amounts(keeper)
    card = keeper.post(text)
    assert (keeper.balances(), open_amounts(keeper)) != (balances, owed)
    keeper.undo(card)
    assert (keeper.balances(), open_amounts(keeper)) == (balances, owed)


@pytest.mark.parametrize(
    ("text", "entity", "record_id"),
    [
        ("1031 date 6/12, net 15, class west, memo call first", "Invoice", "179"),
        ("change 1031 message to Thanks!", "Invoice", "179"),
        ("void 1032", "Invoice", "181"),
        ("change the 6/9 staples expense to chase visa", "Purchase", "177"),
        ("update kestrel email to ap@example.com", "Customer", None),
        ("change consulting price to 160", "Item", "4"),
        ("deactivate vendor uber", "Vendor", None),
    ],
)
def test_undo_restores_every_field(keeper, text, entity, record_id):
    def held():
        return {
            one["Id"]: without_defaults(writable(entity, one))
            for one in keeper.client.records(entity)
            if record_id in (None, one["Id"])
        }

    before = held()
    card = keeper.post(text)
    assert held() != before
    keeper.undo(card)
    assert held() == before


def test_a_new_name_is_made_inactive_unless_it_is_in_use(fresh):
    unused, used = fresh.post("new customer Alder Works"), fresh.post("new customer Birch Mill")
    fresh.post("inv birch mill 500 consulting")
    fresh.undo(unused)
    assert "Alder Works" not in [one["DisplayName"] for one in fresh.client.records("Customer")]
    assert "in use" in fresh.client.undo(used)["text"]


def test_a_recurring_template_is_restored_and_deleted(keeper):
    def amounts():
        return [one["Invoice"]["TotalAmt"] for one in keeper.client.records("RecurringTransaction")]

    card = keeper.post("recurring invoice kestrel 900 consulting monthly starting 7/1")
    for text in ("change the kestrel recurring invoice to 950", "pause kestrel's recurring invoice"):
        keeper.undo(keeper.post(text))
        assert amounts() == [900]
    keeper.undo(card)
    assert amounts() == []


def test_only_the_writes_that_landed_are_undone(fresh):
    balances = fresh.balances()
    reply = fresh.stage("void 1028 and rebook it to kestrel")
    fresh.client.fault("validation", method="POST", skip=1)
    card = fresh.client.confirm(reply)
    assert card["status"] == "partial"
    fresh.client.clear_faults()
    assert [write["operation"] for write in fresh.undo(card)["writes"]] == ["update"]
    assert fresh.balances() == balances


def test_later_work_must_be_undone_first(fresh):
    balances = fresh.balances()
    invoice = fresh.post("inv kestrel 500 consulting")
    edit = fresh.post("change 1033 to 600")
    assert "changed since" in fresh.client.undo(invoice)["text"]
    payment = fresh.post("received 600 from kestrel for 1033")
    assert "applied" in fresh.client.undo(edit)["text"]
    deposit = fresh.post("deposit kestrel's payment to checking")
    assert "deposit" in fresh.client.undo(payment)["text"]
    for card in (deposit, payment, edit, invoice):
        fresh.undo(card)
    assert fresh.balances() == balances


def test_a_voided_payment_is_not_restored_onto_an_invoice_paid_since(fresh):
    void = fresh.post("void payment 774")
    fresh.post("received 950 from nunez for 1019")
    assert "invoice 1019 has changed" in fresh.client.undo(void)["text"]


def test_tax_that_was_set_by_hand_comes_back_as_it_was():
    data = company("harbor")
    data["Preferences"]["TaxPrefs"] = {"UsingSalesTax": True}
    invoice = next(one for one in data["Invoice"] if one["DocNumber"] == "1025")
    invoice["TxnTaxDetail"]["TotalTax"] = invoice["TxnTaxDetail"]["TaxLine"][0]["Amount"] = 20
    invoice["TotalAmt"] = invoice["Balance"] = 917
    with running(data, HARBOR_TODAY) as client:
        keeper = Bookkeeper(client)
        card = keeper.post("1025 class east")
        assert "worked out afresh" in card["view"]["warnings"][0]
        keeper.undo(card)
        assert ("1025", 917) in open_amounts(keeper)


def test_an_email_cannot_be_undone(keeper):
    assert "can't be taken back" in keeper.client.undo(keeper.post("send 1029"))["text"]


def made(data, entity, record_id):
    record = next(one for one in data[entity] if one["Id"] == record_id)
    return [Landed(Write(entity, "create", record), None, record)]


def test_a_closed_period_gets_a_reversing_entry_or_a_refusal():
    data = company("harbor")
    data["Preferences"]["AccountingInfoPrefs"]["BookCloseDate"] = "2026-06-10"
    (reversal,) = plan_undo(made(data, "JournalEntry", "163"), books_of(data), date(2026, 6, 15)).writes
    details = [line["JournalEntryLineDetail"] for line in reversal.payload["Line"]]
    assert (reversal.operation, reversal.payload["TxnDate"]) == ("create", "2026-06-15")
    assert {one["AccountRef"]["name"]: one["PostingType"] for one in details} == {
        "Subcontractors": "Credit",
        "Accrued Liabilities": "Debit",
    }
    with pytest.raises(Refuse, match="closed through"):
        plan_undo(made(data, "Invoice", "179"), books_of(data), date(2026, 6, 15))
