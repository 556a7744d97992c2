"""Previews, completions and history over HTTP."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

import pytest

from app.api import lanes
from app.store.database import EVERY_COMPANY
from app.store.tables import metadata
from tests.app import scripted
from tests.app.firm.office import office_in
from tests.app.running import exact, running

INVOICE = "inv for bluth 3k recurring services 5/5/26, tag [hold]"


class CountedModel:
    name, calls = "counted", 0

    def complete(self, **_request):
        self.calls += 1
        raise AssertionError("The model was called.")


@pytest.fixture(scope="module")
def service():
    with running() as client:
        yield client


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    other = scripted.company("9200", "Birch Works")
    other["Customer"][0] |= {"DisplayName": "Marzipan Ltd", "FullyQualifiedName": "Marzipan Ltd"}
    with office_in(tmp_path_factory.mktemp("data"), engine=None, companies=[scripted.company(), other]) as office:
        yield office


def preview(service, text, thread=None):
    return exact(service.http.post("preview", json={"text": text, "thread": thread}))


def completions(service, text, thread=None, **more):
    return exact(service.http.post("completions", json={"text": text, "thread": thread, **more}))["completions"]


def marks(shown):
    return {one["text"]: one["field"] for one in shown["said"] if one["field"]}


def everything(service):
    with service.service.database.within(EVERY_COMPANY).reading() as db:
        return [sorted(map(repr, db.execute(table.select()))) for table in metadata.sorted_tables]


def test_the_card_takes_shape_and_ends_as_the_one_that_is_staged(service):
    needs = [preview(service, text)["needs"] for text in ("inv", "inv for bluth", "inv for bluth 3k", INVOICE)]
    assert needs == [["customer", "item", "amount"], ["item", "amount"], ["item"], []]
    fields = preview(service, "inv for bluth 3k zork 5/5/26")["fields"]
    assert [(one["text"], one["is_settled"]) for one in fields] == [
        *(("Bluth Company", True), ("3,000", True), ("zork", False), ("May 5, 2026", True))
    ]

    shown, (card,) = preview(service, INVOICE), service.say(INVOICE)["replies"]
    assert shown["said"] == card["view"]["said"][0]
    assert marks(shown)["recurring services"] == "item"
    (drawn,) = shown["cards"]
    assert drawn["title"] == card["text"]
    assert [[(one["label"], one["text"]) for one in section["fields"]] for section in drawn["sections"]] == [
        [(one["label"], one["text"]) for one in section["fields"]] for section in card["view"]["sections"]
    ]
    assert {"id", "digest", "writes"}.isdisjoint({*shown, *drawn})


def test_words_that_cannot_be_placed_are_marked(service):
    shown = preview(service, "inv bluth 500 consulting 5/5/26 except whatever")
    assert (shown["outcome"], shown["cards"]) == ("question", [])
    assert marks(shown)["except whatever"] == "unread"


def test_pasted_rows_are_not_previewed_as_words(service):
    shown = preview(service, "Customer,Item,Amount\ninv bluth,consulting,500")
    assert (shown["outcome"], shown["cards"], shown["said"]) == ("fetch", [], [])


def test_it_goes_on_from_the_threads_draft_and_question(service):
    thread = service.say("inv sitwell 410")["thread"]
    assert [one["text"] for one in completions(service, "co", thread)] == ["Consulting"]
    answered = preview(service, "consulting", thread)
    assert (answered["cards"][0]["title"], marks(answered)) == (
        "Invoice for Sitwell Enterprises, $410.00",
        {"consulting": "item"},
    )
    (card,) = service.say("consulting", thread)["replies"]

    (revised,) = preview(service, "make it 600", thread)["cards"]
    assert (revised["title"], revised["revises"]) == ("Invoice for Sitwell Enterprises, $600.00", True)
    assert preview(service, "make it 600")["cards"] == []
    assert preview(service, "cancel", thread)["text"] == "discards the waiting card"
    assert service.card(card)["status"] == "staged"


def test_typing_stores_nothing_and_calls_nothing_however_old_the_books():
    outcomes = {
        INVOICE: "card",
        "make it 600": "card",
        "bluth balance": "answer",
        "p&l last month": "fetch",
        "book yesterday's stripe payout": "fetch",
        "close april": "fetch",
        "remember the bots means bluth": "action",
        "undo": "action",
        "so invoice bluth 500 consulting, as their weather is gloomy": "model",
    }
    model = CountedModel()
    with running(model=model) as service:
        thread = service.say("inv sitwell 410 consulting")["thread"]
        service.service.company(service.company).mirror.expire()
        stored, calls = everything(service), service.calls()
        for text, outcome in outcomes.items():
            assert preview(service, text, thread)["outcome"] == outcome, text
            for end in range(1, len(text), 9):
                shown = preview(service, text[:end], thread)
                assert "".join(one["text"] for one in shown["said"]) in ("", text[:end].strip())
                completions(service, text, thread, caret=end)
        assert (everything(service), service.calls(), model.calls) == (stored, calls, 0)


def test_too_much_is_declined_and_odd_input_is_harmless(service):
    tangled = "inv bluth " + "consulting 5 or 6 maybe rent less 7 to sitwell, " * 8
    assert [preview(service, text)["outcome"] for text in ("inv " * 50_000, tangled, " ", "i")] == [
        *("long", "long", "nothing", "nothing")
    ]
    assert completions(service, "x " * 50_000 + "; inv blu")[0]["start"] == 100_006
    assert completions(service, "😀 inv blu 3k", caret=9)[0]["start"] == 6
    assert completions(service, "inv blu", caret=99)[0]["text"] == "Bluth Company"
    for route in ("preview", "completions"):
        for body, status in ((rb'{"text": "inv \u0000 \ud800 blu"}', 200), (b'{"text": "x y", "thread": "none"}', 404)):
            assert (
                service.http.post(route, content=body, headers={"Content-Type": "application/json"}).status_code
                == status
            )
    assert service.http.post("completions", json={"text": "inv", "caret": -1}).status_code == 422


def test_a_viewer_previews_only_what_a_viewer_may_send(office):
    viewer, thread = office.hire("viewer"), office.admin.say("inv marlow 70 design")["thread"]
    refused = exact(viewer.http.post(f"{office.here}/preview", json={"text": "inv marlow 5 hrs design at 90"}))
    assert (refused["outcome"], refused["cards"]) == ("refusal", [])
    assert exact(viewer.http.post(f"{office.here}/preview", json={"text": "marlow balance"}))["outcome"] == "answer"
    for route in ("preview", "completions"):
        assert viewer.http.post(f"{office.here}/{route}", json={"text": "mar", "thread": thread}).status_code == 403


def test_nothing_of_another_company_shows(office):
    outsider, insider = office.hire("bookkeeper"), office.hire("bookkeeper", "bookkeeper")
    theirs = exact(insider.http.post(f"{office.there}/messages", json={"text": "inv marzipan 90 design"}))["thread"]
    for someone in (outsider, insider):
        found = exact(someone.http.post(f"{office.here}/completions", json={"text": "inv marz"}))["completions"]
        assert found == []
        assert (
            "Marzipan" not in someone.http.post(f"{office.here}/preview", json={"text": "inv marzipan 90 design"}).text
        )
        assert (
            someone.http.post(f"{office.here}/preview", json={"text": "make it 5", "thread": theirs}).status_code == 404
        )
        assert someone.get(f"{office.here}/history") == {"messages": []}
    naming = {"text": "inv marlow 90 design in birch"}
    assert "Birch Works" in insider.http.post(f"{office.here}/preview", json=naming).text
    assert "Birch Works" not in outsider.http.post(f"{office.here}/preview", json=naming).text
    assert "Marzipan Ltd" in insider.http.post(f"{office.there}/completions", json={"text": "inv marz"}).text
    assert outsider.http.post(f"{office.there}/completions", json={"text": "inv marz"}).status_code == 404


def test_history_is_ones_own_across_threads_newest_first(office):
    someone, colleague = office.hire("bookkeeper"), office.hire("bookkeeper")
    thread = someone.say("marlow balance")["thread"]
    colleague.say("overdue invoices", thread)
    for text in ("open invoices", "list customers", "open invoices"):
        someone.say(text)
    assert someone.get(f"{office.here}/history")["messages"] == ["open invoices", "list customers", "marlow balance"]


def test_a_flood_of_keystrokes_holds_up_no_message(tmp_path, monkeypatch):
    monkeypatch.setattr(lanes, "MOST_KEYSTROKES", 3)
    gate = threading.Event()

    def respond(text, memory, context):
        assert text != "slow" or gate.wait(30)
        return scripted.ENGINE.respond("invoice", memory, context)

    with office_in(tmp_path, engine=replace(scripted.ENGINE, respond=respond)) as office, ThreadPoolExecutor(4) as pool:
        try:
            stuck = [pool.submit(office.books.http.post, "preview", json={"text": "slow"}) for _ in range(4)]
            assert next(as_completed(stuck)).result().status_code == 429
            assert office.books.say("invoice")["replies"][0]["kind"] == "card"
        finally:
            gate.set()
        assert sorted(job.result().status_code for job in stuck) == [200] * 3 + [429]
