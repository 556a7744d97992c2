"""Sessions, secrets, and how the API answers bad requests."""

import logging
import re
from contextlib import closing
from datetime import timedelta

import httpx2
import pytest

from app.api.guards import MAX_BODY_BYTES
from app.demo import run_demo
from app.store import credentials, people
from tests.app.running import TODAY, Client
from tests.app.scripted import ENGINE, company, stage


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def demo(data):
    with run_demo([company(), company("9200", "Birch Works")], data, today=lambda: TODAY, engine=ENGINE) as demo:
        yield demo


@pytest.fixture(scope="module")
def service(demo):
    with closing(Client(demo.ready)) as client:
        yield client


@pytest.fixture
def visitor(service):
    with httpx2.Client(base_url=service.url) as client:
        yield client


def test_a_session_posts_only_from_our_own_page(demo, service, visitor):
    signed_in = visitor.get(demo.link)
    assert (signed_in.status_code, signed_in.headers["location"]) == (303, "./")
    assert re.search("HttpOnly.*SameSite=strict", signed_in.headers["set-cookie"])
    assert [one["name"] for one in visitor.get("/api/companies").json()["companies"]] == ["Alder Studio", "Birch Works"]

    def status(headers):
        return visitor.post(
            f"/api/companies/{service.company}/messages", json={"text": ""}, headers=headers
        ).status_code

    assert status({"X-Ledgerhand": "1", "Origin": service.url}) == 200
    assert status({"Origin": service.url}) == status({"X-Ledgerhand": "1"}) == 403
    assert status({"X-Ledgerhand": "1", "Origin": service.sandbox_url}) == 403


def test_wrong_and_expired_links_give_no_session(demo, visitor, monkeypatch):
    monkeypatch.setitem(credentials.LIFETIMES, "link", timedelta(0))
    with demo.service.database.writing() as db:
        person_id = people.everyone(db)[0].id
        others = [credentials.issue(db, kind, person_id) for kind in ("link", "token", "invitation")]
    for token in ("", "wrong", *others):
        response = visitor.get("/signin", params={"token": token})
        assert (response.status_code, "set-cookie" in response.headers) == (401, False)


def test_secrets_reach_neither_the_log_nor_the_disk(service, visitor, data, caplog):
    caplog.set_level(logging.DEBUG)
    session = visitor.get("/signin", params={"token": service.token}).cookies["ledgerhand_session"]
    service.say("crash on this")
    logged = " ".join(record.getMessage() for record in caplog.records if not record.name.startswith("http"))
    stored = b"".join(path.read_bytes() for path in data.glob("ledgerhand.db*"))
    assert "could not be handled" in logged
    assert b"crash on this" in stored
    for secret in (service.token, session):
        assert secret not in logged
        assert secret.encode() not in stored


def test_one_companys_cards_and_threads_are_not_reached_through_another(demo, service):
    turn = service.say("invoice")
    card, other = turn["replies"][0], f"{service.url}/api/companies/{demo.ready['companies'][1]['id']}"
    responses = [
        service.http.get(f"{other}/cards/{card['id']}"),
        service.http.post(f"{other}/cards/{card['id']}/confirm", json={"digest": card["digest"]}),
        service.http.get(f"{other}/threads/{turn['thread']}"),
        service.http.post(f"{other}/messages", json={"text": "invoice", "thread": turn["thread"]}),
    ]
    assert [response.status_code for response in responses] == [404] * 4
    assert service.http.get(f"{other}/threads").json() == {"threads": []}


def test_threads_are_listed_newest_first(service):
    older = service.say("invoice 1")["thread"]
    service.say("invoice 2")
    stage(service, "invoice 3", older)
    assert [thread["title"] for thread in service.http.get("threads").json()["threads"]][:2] == [
        "invoice 1",
        "invoice 2",
    ]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 422),
        (b"{not json", 422),
        (b"[]", 422),
        (b'{"text": 5}', 422),
        (b'{"text": "a", "thread": "\\ud800"}', 422),
        (b'{"text": "\xff"}', 400),
        (b'{"text": "%s"}' % (b"x" * MAX_BODY_BYTES), 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_gets_a_plain_detail(service, body, status):
    response = service.http.post("messages", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, type(response.json()["detail"])) == (status, str)


@pytest.mark.parametrize(("path", "status"), [("/", 200), ("/healthz", 200), ("/api/companies", 401), ("/none", 404)])
def test_every_response_carries_the_content_policy(visitor, path, status):
    response = visitor.get(path)
    assert response.status_code == status
    assert response.headers["content-security-policy"].startswith("default-src 'self';")
    assert response.headers["x-content-type-options"] == "nosniff"
