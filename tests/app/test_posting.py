"""A confirmed card lands exactly once, whatever happens on the way."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal

import pytest
from sqlalchemy.exc import OperationalError

from app.posting import attempt, sending
from app.store import outbox
from tests.app.running import running
from tests.app.scripted import CHECKING, ENGINE, company, edit_in_quickbooks, first_id, post, settled, stage


@pytest.fixture
def service(database_url):
    with running(company(), engine=ENGINE, database_url=database_url) as service:
        yield service


@pytest.fixture
def only_retried_by_hand(monkeypatch):
    monkeypatch.setattr(attempt, "SHORTEST_PAUSE", timedelta(minutes=1))


def books_of(service):
    return service.service.companies[service.company].mirror.recent()


def statuses(card):
    return [write["status"] for write in card["outcome"]["writes"]]


def test_an_invoice_is_staged_posted_and_read_back_in_three_calls(service):
    before = len(service.calls())
    card = stage(service, "invoice 1250.10")
    assert len(service.calls()) == before

    posted = service.confirm(card)

    assert [call["path"].rpartition("/")[2] for call in service.calls()[before:]] == ["cdc", "invoice", "cdc"]
    (invoice,) = service.records("Invoice")
    assert (posted["status"], invoice["TotalAmt"]) == ("posted", Decimal("1250.10"))
    record = {"entity": "Invoice", "id": invoice["Id"], "number": invoice["DocNumber"], "page": "invoice?txnId=1"}
    assert posted["outcome"]["writes"] == [{"status": "posted", "error": None, **record}]


@pytest.mark.parametrize(("count", "calls"), [(12, 3), (31, 4)])
def test_journal_entries_go_in_batches(service, count, calls):
    before = len(service.calls())
    post(service, f"journals {count}")
    assert len(service.calls()) - before == calls
    assert len({entry["TxnDate"] for entry in service.records("JournalEntry")}) == count


def test_simultaneous_and_repeated_confirms_post_once(service):
    card = stage(service, "invoice")
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(service.confirm, [card] * 8))
    assert {result["status"] for result in [*results, service.confirm(card)]} == {"posted"}
    assert len(service.records("Invoice")) == 1


def test_cards_confirmed_together_each_post_once(service):
    cards = [stage(service, f"invoice {amount}") for amount in range(1, 7)]
    with ThreadPoolExecutor(6) as pool:
        assert {result["status"] for result in pool.map(service.confirm, cards)} == {"posted"}
    assert sorted(invoice["TotalAmt"] for invoice in service.records("Invoice")) == [1, 2, 3, 4, 5, 6]


def test_a_wrong_digest_posts_nothing(service):
    card = stage(service, "invoice")
    response = service.http.post(f"cards/{card['id']}/confirm", json={"digest": stage(service, "invoice 5")["digest"]})
    assert (response.status_code, service.card(card)["status"], service.records("Invoice")) == (409, "staged", [])


def test_an_earlier_writes_id_fills_payloads_and_targets(service):
    paid, mailed = post(service, "paid"), post(service, "mailed")
    assert paid["writes"][1]["payload"]["Line"][0]["LinkedTxn"][0]["TxnId"] == {"$from": 0}
    assert mailed["writes"][1]["target"] == {"$from": 0}
    assert service.quickbooks.read("Invoice", first_id(paid))["Balance"] == 0
    assert service.quickbooks.read("Invoice", first_id(mailed))["EmailStatus"] == "EmailSent"


def test_linked_records_are_fresh_for_the_next_message(service):
    invoice_id = first_id(post(service, "invoice"))
    post(service, f"pay {invoice_id} 40")
    before = len(service.calls())
    assert books_of(service).get("Invoice", invoice_id)["Balance"] == 60
    assert books_of(service).get("Account", CHECKING)["CurrentBalance"] == 40
    assert len(service.calls()) == before


def test_updates_voids_and_templates_are_read_back(service):
    invoice_id = first_id(post(service, "invoice"))
    post(service, f"memo {invoice_id} checked")
    post(service, f"void {invoice_id}")
    template_id = first_id(post(service, "template"))
    (invoice,) = service.records("Invoice")
    assert (invoice["TotalAmt"], invoice["PrivateNote"]) == (0, "Voided - checked")
    assert books_of(service).get("RecurringTransaction", template_id)


@pytest.mark.parametrize("fault", ["lost_reply", "425", "429", "500", "503", "fault_in_200"])
def test_a_passing_fault_still_posts_once(service, fault):
    service.fault(fault, method="POST")
    post(service, "invoice")
    assert len(service.records("Invoice")) == 1


@pytest.mark.parametrize(("words", "entity", "count"), [("invoice", "Invoice", 1), ("journals 3", "JournalEntry", 3)])
def test_with_every_reply_lost_the_card_is_unknown_until_a_replay(service, only_retried_by_hand, words, entity, count):
    service.fault("lost_reply", method="POST", times=4)
    card = service.confirm(stage(service, words))
    assert (card["status"], set(statuses(card))) == ("unknown", {"unknown"})
    refused = service.http.post(f"cards/{card['id']}/discard")
    assert (refused.status_code, "resume it" in refused.text, "Undo it instead" in refused.text) == (409, True, False)
    assert service.undo(card)["kind"] == "refusal"

    assert service.resume(card)["status"] == "posted"
    assert len(service.records(entity)) == count


def test_an_unknown_card_is_settled_without_being_asked(service, monkeypatch):
    monkeypatch.setattr(attempt, "SHORTEST_PAUSE", timedelta(0))
    service.fault("lost_reply", method="POST", times=4)
    assert settled(service, service.confirm(stage(service, "paid")))["status"] == "posted"
    assert (len(service.records("Invoice")), len(service.records("Payment"))) == (1, 1)


def test_a_card_carries_on_by_itself_after_the_database_was_away(service, monkeypatch):
    save = outbox.save

    def lost_once(db, entries):
        if entries[0].status == "posted":
            monkeypatch.undo()
            raise OperationalError("UPDATE", None, ConnectionError())
        save(db, entries)

    monkeypatch.setattr(outbox, "save", lost_once)
    assert settled(service, service.confirm(stage(service, "invoice")))["status"] == "posted"
    assert (outbox.save, len(service.records("Invoice"))) == (save, 1)


def test_a_write_that_cant_be_read_back_yet_is_not_called_posted(service, monkeypatch):
    monkeypatch.setattr(attempt, "SHORTEST_PAUSE", timedelta(seconds=0.2))
    monkeypatch.setattr("app.api.cards.CONFIRM_WAIT_SECONDS", 0)
    service.fault("503", path="cdc", skip=1, times=1000)
    card = service.confirm(stage(service, "invoice"))
    while not card["outcome"]:
        card = service.card(card)
    assert (card["status"], statuses(card)) == ("posting", ["posted"])
    assert "not yet read back" in card["outcome"]["message"]

    service.clear_faults()
    assert settled(service, card)["status"] == "posted"
    assert len(service.records("Invoice")) == 1


def test_a_seeded_storm_of_faults_leaves_every_write_exactly_once(service, only_retried_by_hand):
    dice, seen = random.Random(7), set()
    faults = ["lost_reply", "425", "500", "503", "fault_in_200", "expire_token", "batch_item"]
    for words in ["paid", "journals 3"] * 8:
        card = stage(service, words)
        for _ in range(2):
            service.fault(dice.choice(faults), method="POST", skip=dice.randint(0, 1), times=dice.choice([1, 4]))
        card = service.confirm(card)
        for _ in range(10):
            seen.add(card["status"])
            card = service.resume(card)
        assert card["status"] == "posted"
        service.clear_faults()
    assert seen == {"posted", "unknown", "failed", "partial"}
    assert [invoice["Balance"] for invoice in service.records("Invoice")] == [0] * 8
    assert (len(service.records("Payment")), len(service.records("JournalEntry"))) == (8, 24)


class TestTooLateToReplay:
    @pytest.fixture(autouse=True)
    def _window_has_passed(self, monkeypatch, only_retried_by_hand):
        monkeypatch.setattr(sending, "REPLAY_WINDOW", timedelta(0))

    def left_unknown(self, service, words, fault):
        service.fault(fault, method="POST", times=4)
        card = service.confirm(stage(service, words))
        assert card["status"] == "unknown"
        return card

    def resumed_without_writing(self, service, card):
        before = len(service.calls())
        card = service.resume(card)
        assert {call["method"] for call in service.calls()[before:]} == {"GET"}
        return card

    @pytest.mark.parametrize("words", ["invoice", "journals 3"])
    def test_a_search_finds_what_landed(self, service, words):
        card = self.left_unknown(service, words, "lost_reply")
        assert self.resumed_without_writing(service, card)["status"] == "posted"

    def test_a_search_finds_an_edit(self, service):
        card = self.left_unknown(service, f"memo {first_id(post(service, 'invoice'))} checked", "lost_reply")
        assert self.resumed_without_writing(service, card)["status"] == "posted"

    def test_another_cards_twin_is_not_taken_for_it(self, service):
        post(service, "invoice")
        card = self.resumed_without_writing(service, self.left_unknown(service, "invoice", "500"))
        assert card["status"] == "failed"
        assert service.resume(card)["status"] == "posted"
        assert len(service.records("Invoice")) == 2

    def test_a_record_edited_since_is_left_to_a_person(self, service):
        card = self.left_unknown(service, "invoice", "lost_reply")
        edit_in_quickbooks(service, "Invoice", service.records("Invoice")[0]["Id"], TxnDate="2026-05-09")
        card = self.resumed_without_writing(service, card)
        assert (card["status"], "could not tell" in card["outcome"]["message"]) == ("unknown", True)
        assert service.discard(card)["status"] == "discarded"


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"fault": "validation", "method": "POST"}, "refused"),
        ({"fault": "expire_token", "method": "POST", "times": 2}, "Reconnect"),
        ({"fault": "503", "path": "cdc", "times": 4}, "not answering"),
    ],
)
def test_a_card_that_fails_says_why_and_can_be_tried_again(service, fault, said):
    card = stage(service, "invoice")
    service.fault(**fault)
    failed = service.confirm(card)
    assert (failed["status"], service.confirm(card)["status"], service.records("Invoice")) == ("failed", "failed", [])
    assert said in failed["outcome"]["message"]

    assert service.resume(card)["status"] == "posted"
    assert len(service.records("Invoice")) == 1


def test_a_partial_batch_says_what_landed_and_resumes(service):
    service.fault("batch_item", skip=2)
    card = service.confirm(stage(service, "journals 4"))
    assert (card["status"], statuses(card)) == ("partial", ["posted", "posted", "failed", "posted"])
    assert "3 of 4" in card["outcome"]["message"]
    assert [write["id"] for write in card["outcome"]["writes"] if write["id"]] == [
        entry["Id"] for entry in service.records("JournalEntry")
    ]

    assert service.resume(card)["status"] == "posted"
    assert sorted(entry["TxnDate"][5:7] for entry in service.records("JournalEntry")) == ["01", "02", "03", "04"]


def test_a_long_partial_card_counts_what_landed_and_leaves_the_list_to_its_table(service):
    service.fault("batch_item", skip=11)
    card = service.confirm(stage(service, "journals 12"))
    assert card["outcome"]["message"].startswith("11 of 12 writes landed. The rest did not.")


def test_an_edit_made_after_staging_survives_ours(service):
    invoice_id = first_id(post(service, "invoice"))
    card = stage(service, f"memo {invoice_id} checked")
    edit_in_quickbooks(service, "Invoice", invoice_id, DueDate="2026-09-09")

    stale = service.confirm(card)

    assert (stale["status"], service.records("Invoice")[0].get("PrivateNote")) == ("stale", None)
    assert service.confirm(stale["fresh"])["status"] == "posted"
    assert [(one["PrivateNote"], one["DueDate"]) for one in service.records("Invoice")] == [("checked", "2026-09-09")]


def test_writes_after_a_refused_one_are_held_back(service):
    service.fault("validation", path="invoice")
    card = service.confirm(stage(service, "paid"))
    assert (card["status"], statuses(card), service.records("Payment")) == ("failed", ["failed", "pending"], [])


def test_a_partial_card_can_be_undone_and_then_not_resumed(service):
    service.fault("validation", path="payment")
    card = service.confirm(stage(service, "paid"))
    undo = service.undo(card)
    assert [(write["entity"], write["operation"]) for write in undo["writes"]] == [("Invoice", "delete")]
    assert service.confirm(undo)["status"] == "posted"
    assert (service.records("Invoice"), service.http.post(f"cards/{card['id']}/resume").status_code) == ([], 409)


def test_a_changed_record_makes_the_card_stale_and_brings_a_fresh_one(service):
    turn = service.say("invoice")
    edit_in_quickbooks(service, "Customer", "1", PrimaryEmailAddr={"Address": "new@marlow.example"})

    stale = service.confirm(turn["replies"][0])

    fresh = stale["fresh"]
    assert (stale["status"], fresh["status"], service.records("Invoice")) == ("stale", "staged", [])
    assert service.http.get(f"threads/{turn['thread']}").json()["messages"][-1]["replies"][0]["id"] == fresh["id"]
    assert service.confirm(fresh)["status"] == "posted"
    assert [invoice["BillEmail"]["Address"] for invoice in service.records("Invoice")] == ["new@marlow.example"]


def test_an_invoice_edited_after_staging_is_not_emailed_unseen(service):
    invoice_id = first_id(post(service, "invoice"))
    card = stage(service, f"mail {invoice_id}")
    edit_in_quickbooks(service, "Invoice", invoice_id, BillEmail={"Address": "someone@else.example"})
    stale = service.confirm(card)
    assert (stale["status"], service.records("Invoice")[0]["EmailStatus"]) == ("stale", "NotSet")
    assert service.confirm(stale["fresh"])["status"] == "posted"


def test_a_period_closed_after_staging_makes_the_card_stale_with_the_reason(service):
    card = stage(service, "invoice")
    edit_in_quickbooks(service, "Preferences", "1", AccountingInfoPrefs={"BookCloseDate": "2026-05-31"})
    stale = service.confirm(card)
    assert (stale["status"], stale["fresh"]) == ("stale", None)
    assert "The books are closed." in stale["outcome"]["message"]


def test_a_field_that_quickbooks_changed_is_a_mismatch(service):
    card = service.confirm(stage(service, "euros"))
    assert card["status"] == "mismatch"
    (difference,) = card["outcome"]["differences"]
    assert "CurrencyRef was sent as “EUR”, and QuickBooks has “USD”" in difference


def test_a_token_that_our_own_write_moved_is_followed(service):
    undo = service.undo(post(service, "paid"))
    before = len(service.calls())
    assert service.confirm(undo)["status"] == "posted"
    assert len([call for call in service.calls()[before:] if call["method"] == "POST"]) == 2
    assert (service.records("Invoice"), service.records("Payment")) == ([], [])


def test_a_record_that_someone_else_changed_midway_is_left_alone(service):
    card = post(service, "paid")
    service.fault("validation", path="invoice", method="POST")
    undo = service.confirm(service.undo(card))
    edit_in_quickbooks(service, "Invoice", first_id(card), PrivateNote="keep this")

    undo = service.resume(undo)

    assert (undo["status"], statuses(undo)) == ("partial", ["posted", "failed"])
    assert "Someone changed invoice" in undo["outcome"]["message"]
    assert [invoice["PrivateNote"] for invoice in service.records("Invoice")] == ["keep this"]


def test_a_card_is_undone_only_once(service):
    card = post(service, "invoice")
    first, second = service.undo(card), service.undo(card)
    assert service.http.post(f"cards/{first['id']}/confirm", json={"digest": first["digest"]}).status_code == 409
    assert service.confirm(second)["status"] == "posted"
    assert (service.card(card)["status"], service.undo(card)["kind"]) == ("undone", "refusal")


def test_a_discarded_card_cant_be_confirmed_nor_a_posted_one_discarded(service):
    card, posted = service.discard(stage(service, "invoice")), post(service, "invoice 5")
    assert service.http.post(f"cards/{card['id']}/confirm", json={"digest": card["digest"]}).status_code == 409
    assert service.http.post(f"cards/{posted['id']}/discard").status_code == 409
    assert len(service.records("Invoice")) == 1
