import pytest
from playwright.sync_api import expect

from app.store import credentials
from tests.app.panel.browsing import cards, press, say, signed_in
from tests.app.running import exact, running
from tests.app.scripted import edit_in_quickbooks
from tests.statements.desk import Thread, april, rows
from tests.statements.files import ofx


@pytest.fixture
def chat():
    with running() as service:
        yield Thread(service)


def attach(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def confirm(page):
    posted = cards(page, "posted").count()
    cards(page, "staged").get_by_role("button", name="Confirm").click()
    expect(cards(page, "posted")).to_have_count(posted + 1)


def test_a_missing_fee_and_a_doubled_transfer_hold_up_the_sign_off_until_they_are_fixed(browser, chat):
    for _ in range(2):
        Thread(chat.service).say("transfer 5000 from checking to savings 4/14").post()
    with signed_in(browser, chat.service) as page:
        press(page, "New thread")
        attach(page, "april.csv", april(("2026-04-14", "-5000", "TO SAVINGS"), ("2026-04-30", "-15", "SERVICE FEE")))
        say(page, "checking statement")
        say(page, "bank fees")
        say(page, "close april")
        checklist = page.locator(".turn").last
        for text in ("can't be signed off", "A missing fee", "A transfer recorded on both sides", "$4,985.00"):
            expect(checklist).to_contain_text(text)
        expect(checklist.locator(".card")).to_have_count(0)
        for left in (2, 1):
            expect(cards(page, "staged")).to_have_count(left)
            cards(page, "staged").get_by_role("button", name="Confirm").first.click()
        expect(cards(page, "posted")).to_have_count(2)
        say(page, "close april")
        confirm(page)
        expect(cards(page, "posted").last).to_contain_text("Signed off: April 2026")
    assert sum(one["Amount"] == 5000 for one in chat.service.records("Transfer")) == 1


def test_a_signed_off_month_refuses_writes_and_undo_until_an_admin_reopens_it(chat):
    service = chat.service
    (posted,) = chat.say("inv bluth 100 recurring services 4/3").post()
    (waiting,) = chat.say("inv bluth 200 recurring services 4/4").cards
    assert "Waiting cards | 1, for $200.00" in chat.say("checking statement", a_csv=april()).say("close april").text
    chat.post()
    assert service.confirm(waiting)["status"] == "stale"
    assert "April 2026 was signed off" in service.undo(posted)["text"]
    for words in (
        "inv bluth 500 recurring services 3/9",
        "void 1035",
        "change 1039 date to 4/30",
        "remove checking statement",
    ):
        assert "April 2026 was signed off" in Thread(service).say(words).text
    chat.say("copperline paid 3600 on 1035 5/2").post()
    assert "Nothing in it has changed" in chat.say("is april closed?").text

    assert "needs a reason" in chat.say("reopen april").text
    (card,) = chat.say("reopen april because we didn't enter a bill").cards
    admin_id = card["asked_by"]["id"]
    with service.service.database.writing() as db:
        reviewer = credentials.issue(db, "token", admin_id, ceiling="reviewer")
    refused = service.http.post(
        f"cards/{card['id']}/confirm", json={"digest": card["digest"]}, headers={"Authorization": f"Bearer {reviewer}"}
    )
    assert refused.status_code == 403
    chat.post()
    assert "Reason: we didn't enter a bill" in str(exact(service.http.get("activity")))
    assert service.undo(posted)["kind"] == "card"


def test_a_change_made_in_quickbooks_flags_the_month_and_holds_up_the_next(chat):
    service = chat.service
    chat.say("checking statement", a_csv=april()).say("close april").post()
    bought = next(one for one in service.records("Purchase") if one["TxnDate"] == "2026-04-13")
    line = bought["Line"][0]
    line["AccountBasedExpenseLineDetail"]["AccountRef"] = {"value": "37"}
    edit_in_quickbooks(service, "Purchase", bought["Id"], PaymentType="CreditCard", Line=[line])
    service.service.company(service.company).mirror.expire()
    assert "Expense (Paperclip Depot) was changed" in chat.say("close april").text
    assert "Flagged: 1 changed" in chat.say("close status").text
    assert "April 2026 was changed in QuickBooks after its sign-off" in chat.say("close may").text
    assert "Checking has no statement for the month" in chat.text


def test_a_row_from_a_signed_off_month_is_booked_on_the_first_open_day(chat):
    chat.say("checking statement", a_csv=april()).say("close april").post()
    file = ofx(rows(("2026-04-20", "3.00", "INTEREST")), "25003.00", "2026-04-04", "2026-05-03")
    (card,) = chat.say("savings statement opening 25000", s_ofx=file).say("interest income").post()
    assert card["writes"][0]["payload"]["TxnDate"] == "2026-05-01"
    assert "Ties." in chat.say("tie out savings").text
