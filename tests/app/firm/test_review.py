"""Who confirms: the queue, rejecting, the second person and auto-approve."""

from dataclasses import replace
from decimal import Decimal

import pytest

from app import chat
from app.cards import actions
from app.cards.weighing import amount_of
from app.conversation.turn import Segment, Turn
from app.firm import callers
from app.store import companies
from payload_builders.books import Books
from payload_builders.plan import Answer, Rule, RuleChange, Write
from tests.app import scripted
from tests.app.firm.office import office_in
from tests.app.running import exact
from tests.app.scripted import edit_in_quickbooks, first_id

TWISTS = {
    "warned": lambda staged, _: replace(staged, plan=replace(staged.plan, warnings=("Possible duplicate.",))),
    "final": lambda staged, _: replace(staged, plan=replace(staged.plan, irreversible="It is emailed.")),
    "chatty": lambda staged, _: replace(staged, said=((Segment("invoice"), Segment("for half", "unused")),)),
    "revised": lambda staged, context: replace(staged, replaces=context.drafts[-1].id),
    "asking": lambda _, context: Answer(f"Others: {', '.join(context.other_companies)}"),
    "remember": lambda *_: RuleChange("Saved.", (Rule("alias", "m", {}, "m means Marlow"),)),
}


def respond(text, memory, context):
    """A twist's name may come before the recipe."""
    twist, _, rest = text.partition(" ")
    staged = scripted.rebuild({"words": rest if twist in TWISTS else text}, context)
    return Turn((TWISTS[twist](staged, context) if twist in TWISTS else staged,), memory)


@pytest.fixture
def office(tmp_path, database_url):
    with office_in(tmp_path, database_url, replace(scripted.ENGINE, respond=respond)) as office:
        yield office


def totals(office):
    return [one["TotalAmt"] for one in office.books.records("Invoice")]


def test_a_viewer_gets_answers_and_changes_nothing(office):
    viewer, others = office.hire("viewer"), office.admin.stage("invoice")
    kinds = [viewer.stage(text)["kind"] for text in ("asking invoice", "invoice", "remember invoice")]
    assert kinds == ["answer", "refusal", "refusal"]
    assert (
        viewer.http.post(f"{office.here}/messages", json={"text": "x", "thread": others["thread"]}).status_code == 403
    )
    assert [one["id"] for one in viewer.get("/api/review")["cards"]] == [others["id"]]
    assert len(viewer.get(f"{office.here}/threads")["threads"]) == 3


def test_the_conversation_hears_only_of_companies_that_the_person_is_in(office):
    assert office.hire("viewer").stage("asking invoice")["text"] == "Others: "
    assert office.hire("viewer", "viewer").stage("asking invoice")["text"] == "Others: Birch Works"


def test_the_queue_spans_a_persons_companies_and_filters(office, monkeypatch):
    ann, reviewer = office.hire("bookkeeper", "bookkeeper", name="Ann"), office.hire("reviewer", "viewer")
    ann.stage("invoice 1")
    ann.here = office.there
    ann.stage("invoice 2")
    reviewer.stage("warned invoice 3")

    def listed(someone=reviewer, **wanted):
        return [(one["company"]["name"], one["amount"]) for one in someone.get("/api/review", **wanted)["cards"]]

    one, two, three = listed()
    assert (one, two, three) == (("Alder Studio", "1.00"), ("Birch Works", "2.00"), ("Alder Studio", "3.00"))
    assert (listed(company=office.second), listed(mine=True), listed(text="ANN invoice")) == (
        [two],
        [three],
        [one, two],
    )
    assert (listed(text="%"), listed(office.hire(there="admin"))) == ([], [two])
    assert reviewer.get("/api/review")["cards"][2]["cautions"] == ["has a warning"]
    monkeypatch.setattr("app.api.review.PAGE", 2)
    assert listed(after=reviewer.get("/api/review")["next"]) == [three]


def test_many_are_confirmed_at_once_and_each_on_its_own_merits(office):
    ann, reviewer = office.hire("bookkeeper", "bookkeeper"), office.hire("reviewer", "viewer")
    cards = [ann.stage(f"invoice {amount}") for amount in (1, 2, 3)]
    ann.here = office.there
    cards += [ann.stage("invoice 4"), cards[0]]
    chosen = [{name: card[name] for name in ("company", "id", "digest")} for card in cards]
    chosen[1]["digest"] = cards[2]["digest"]
    results = exact(reviewer.http.post("/api/review/confirm", json={"cards": chosen}))["results"]
    assert [one["status"] for one in results] == ["posted", None, "posted", None, "posted"]
    assert ("digest" in results[1]["refusal"], "reviewer role" in results[3]["refusal"]) == (True, True)
    assert totals(office) == [1, 3]


def test_a_rejection_takes_its_note_back_to_the_thread(office):
    ann, reviewer = office.hire("bookkeeper"), office.hire("reviewer", name="Rex")
    card = ann.stage("invoice")
    assert reviewer.act(card, "reject", note=" ").status_code == 422
    for _ in range(2):
        assert exact(reviewer.act(card, "reject", note="Wrong month."))["status"] == "rejected"
    _, told = ann.get(f"{office.here}/threads/{card['thread']}")["messages"]
    assert told["replies"][0]["text"] == f"Rex rejected “{card['text']}”: Wrong month."
    assert (reviewer.act(card, "confirm").status_code, totals(office)) == (409, [])
    assert [one["id"] for one in ann.get("/api/review", shelf="rejected", mine=True)["cards"]] == [card["id"]]


def test_a_mismatch_needs_attention_until_someone_accepts_it(office):
    card = office.admin.stage("euros")
    assert office.admin.act(card, "accept").status_code == 409
    differences = exact(office.admin.act(card, "confirm"))["outcome"]["differences"]
    assert office.admin.get("/api/review")["counts"]["attention"] == 1
    accepted = exact(office.admin.act(card, "accept"))
    assert (accepted["status"], accepted["outcome"]["differences"]) == ("posted", differences)
    assert office.admin.get("/api/review")["counts"]["attention"] == 0
    assert office.admin.get(f"{office.here}/activity")["entries"][0]["event"] == "accepted"


def test_above_the_limit_the_asker_cant_confirm_by_any_road(office):
    office.set(second_person_above="1000")
    asker, second = office.hire("admin"), office.hire("reviewer")
    assert exact(asker.act(asker.stage("invoice 1000"), "confirm"))["status"] == "posted"
    large = asker.stage("invoice 1000.01")
    in_bulk = {"cards": [{name: large[name] for name in ("company", "id", "digest")}]}
    script = office.browser(asker.token("reviewer"))
    assert "second person" in exact(script.post("/api/review/confirm", json=in_bulk))["results"][0]["refusal"]
    assert asker.act(large, "resume").status_code == 409
    revised = office.hire("bookkeeper").stage("revised invoice 5000", asker.stage("invoice 5000")["thread"])
    for card in (large, revised, asker.stage("journals 1"), asker.stage("template")):
        assert asker.act(card, "confirm").status_code == 403

    edit_in_quickbooks(office.books, "Customer", "1", PrimaryEmailAddr={"Address": "new@marlow.example"})
    fresh = exact(second.act(large, "confirm"))["fresh"]
    assert asker.act(fresh, "confirm").status_code == 403
    assert exact(second.act(fresh, "confirm"))["confirmed_by"] == second.person.name
    assert asker.act(exact(asker.act(fresh, "undo")), "confirm").status_code == 403
    assert totals(office) == [1000, Decimal("1000.01")]


def test_auto_approve_is_off_until_set_and_then_takes_only_small_plain_cards(office):
    ann = office.hire("bookkeeper")
    assert ann.stage("invoice 5")["status"] == "staged"
    office.set(auto_approve_up_to="500")
    posted = ann.stage("invoice 500")
    assert (posted["status"], posted["confirmed_by"]) == ("posted", "Auto-approve")

    held = ["invoice 500.01", "warned invoice", "final invoice", "chatty invoice", "template", "euros"]
    assert {ann.stage(text)["status"] for text in (*held, f"void {first_id(posted)}")} == {"staged"}
    assert exact(ann.act(posted, "undo"))["status"] == "staged"
    assert office.hire("viewer").stage("invoice 5")["kind"] == "refusal"
    office.set(auto_approve_up_to="500", second_person_above="50")
    assert [ann.stage(text)["status"] for text in ("invoice 50", "invoice 51")] == ["posted", "staged"]
    assert totals(office) == [500, 50]


def test_auto_approve_changes_only_who_clicks(office):
    office.set(auto_approve_up_to="500")
    edit_in_quickbooks(office.books, "Customer", "1", PrimaryEmailAddr={"Address": "new@marlow.example"})
    stale = office.admin.stage("invoice")
    assert (stale["status"], stale["fresh"]["status"], totals(office)) == ("stale", "staged", [])


def test_a_card_from_a_document_is_never_auto_approved_even_when_revised(office):
    office.set(auto_approve_up_to="500")
    member = callers.identify(office.demo.service, office.books.token, ["demo"]).member_of(office.first)
    (card,) = chat.handle_message(member, "invoice", None, from_document=True)["replies"]
    assert actions.auto_approve(member, [card["id"]]) == []
    revised = office.admin.stage("revised invoice 5", card["thread"])
    assert (revised["status"], revised["from_document"]) == ("staged", True)


@pytest.mark.parametrize("stored", ["", '{"auto_approve_up_to": "lots"}', '{"auto_approve_up_to": 500, "later": 1}'])
def test_settings_that_cant_be_read_are_the_strictest(office, stored):
    with office.database.within(office.first).writing() as db:
        companies.change(db, office.first, policy=stored)
    card = office.admin.stage("invoice")
    assert (card["status"], office.admin.act(card, "confirm").status_code) == ("staged", 403)


def test_a_cards_amount_errs_high():
    data = scripted.company()
    old = scripted.invoice(
        Books(data["CompanyInfo"], data["Preferences"], {"Customer": data["Customer"]}), "900"
    ).payload
    lists = {"Customer": data["Customer"], "Invoice": [old | {"Id": "7", "SyncToken": "0", "TotalAmt": 900}]}
    books = Books(data["CompanyInfo"], data["Preferences"], lists)
    smaller = scripted.invoice(books, "10").payload["Line"]
    offset = scripted.invoice(books, Line=[*old["Line"], *scripted.invoice(books, "-900").payload["Line"]])
    amounts = {
        900: [scripted.on(books, "Invoice", "7", "update", sparse=True, Line=smaller)],
        1800: [scripted.on(books, "Invoice", "7", "void"), offset],
        18_000: [scripted.journal(number) for number in range(12)],
        110: [scripted.invoice(books, CurrencyRef={"value": "EUR"}, ExchangeRate=Decimal("1.1"))],
        0: [Write("Vendor", "create", {"DisplayName": "New"})],
        None: [Write("Vendor", "create", {"DisplayName": "New", "Balance": 5})],
    }
    assert [amount_of(writes, books) for writes in amounts.values()] == list(amounts)
