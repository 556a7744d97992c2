"""Two services on one database. On SQLite that isn't offered, but the same code coordinates them."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from app.api import create_api, lanes
from app.conversation.turn import Turn
from app.service import Service
from app.store.database import Database
from payload_builders.plan import Answer
from tests.app import scripted
from tests.app.firm.office import office_in
from tests.app.running import TODAY, Client
from tests.app.scripted import edit_in_quickbooks, first_id, post, stage
from tests.servers import serve

GATE = threading.Event()


def respond(text, memory, context):
    if text == "count":
        # Long enough for another message to read the same memory, if nothing held it back.
        threading.Event().wait(0.02)
        return Turn((Answer(str(memory.get("count", 0))),), {"count": memory.get("count", 0) + 1})
    if text == "hang":
        GATE.wait(30)
        return Turn((Answer("At last."),), memory)
    return scripted.respond(text, memory, context)


ENGINE = replace(scripted.ENGINE, respond=respond)


@pytest.fixture
def office(tmp_path, database_url):
    with office_in(tmp_path, database_url, ENGINE) as office:
        yield office


@pytest.fixture
def replicas(office, tmp_path, database_url):
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database.open(tmp_path, database_url)))
        service = Service(database, intuit=office.demo.service.intuit, today=lambda: TODAY, engine=ENGINE)
        url = stack.enter_context(serve(create_api(stack.enter_context(service))))
        other = stack.enter_context(closing(Client(office.demo.ready | {"url": url})))
        office.books.service, other.service = office.demo.service, service
        yield office.books, other


def mirror_of(replica):
    return replica.service.company(replica.company).mirror


def test_one_threads_messages_take_turns_across_replicas(replicas):
    thread = replicas[0].say("count")["thread"]
    with ThreadPoolExecutor(8) as pool:
        turns = list(pool.map(lambda replica: replica.say("count", thread), replicas * 4))
    assert sorted(int(turn["replies"][0]["text"]) for turn in turns) == list(range(1, 9))


def test_a_card_confirmed_on_both_at_once_posts_once(replicas):
    cards = [stage(replicas[0], f"invoice {amount}") for amount in (1, 2, 3)]
    with ThreadPoolExecutor(12) as pool:
        jobs = [pool.submit(replica.confirm, card) for card in cards for replica in replicas * 2]
    assert {job.result()["status"] for job in jobs} == {"posted"}
    assert sorted(one["TotalAmt"] for one in replicas[0].records("Invoice")) == [1, 2, 3]


def test_what_one_replica_posts_the_other_knows_without_asking_quickbooks(replicas):
    one, other = replicas
    stage(other, "invoice")
    card = post(one, "invoice")
    before = len(one.calls())
    assert stage(other, f"memo {first_id(card)} seen")["writes"][0]["target"] == first_id(card)
    assert len(one.calls()) == before
    one.confirm(one.undo(card))
    assert mirror_of(other).recent().get("Invoice", first_id(card)) is None


def test_a_slow_refresh_doesnt_overwrite_a_newer_one(replicas, monkeypatch):
    one, other = replicas
    quickbooks = one.service.company(one.company).quickbooks
    fetch = quickbooks.changes

    def overtaken(*arguments):
        monkeypatch.undo()
        older = fetch(*arguments)
        edit_in_quickbooks(one, "Customer", "1", Notes="newer")
        mirror_of(other).refresh()
        return older

    edit_in_quickbooks(one, "Customer", "1", Notes="older")
    monkeypatch.setattr(quickbooks, "changes", overtaken)
    mirror_of(one).refresh()
    assert [mirror_of(replica).recent().get("Customer", "1")["Notes"] for replica in replicas] == ["newer"] * 2


def test_only_one_replica_renews_an_expired_token(replicas):
    stored = replicas[0].service.grant_of(replicas[0].company)
    stored.replace(stored.load(), replace(stored.load(), expires_at=0))
    # A second use of the same refresh token would now fail, and ask for reconnecting.
    replicas[0].fault("kill_refresh_token", times=99)
    clients = [replica.service.company(replica.company).quickbooks for replica in replicas * 4]
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda quickbooks: quickbooks.preferences(), clients))
    assert stored.load().refresh_token != "sandbox-refresh"


def test_a_company_that_hangs_fills_only_its_own_lane(office, monkeypatch):
    monkeypatch.setitem(lanes.WIDTHS, "messages", 2)
    monkeypatch.setattr(lanes, "MOST_WAITING", 2)
    GATE.clear()
    with ThreadPoolExecutor(5) as pool:
        try:
            stuck = [pool.submit(office.books.http.post, "messages", json={"text": "hang"}) for _ in range(5)]
            assert next(as_completed(stuck)).result().status_code == 429
            assert office.admin.http.post(f"{office.there}/messages", json={"text": "invoice"}).status_code == 200
            assert sum(job.done() for job in stuck) == 1
        finally:
            GATE.set()
    assert sorted(job.result().status_code for job in stuck) == [200] * 4 + [429]
