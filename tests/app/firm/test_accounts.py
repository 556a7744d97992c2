"""Joining, signing in, and what ends a person's access."""

from contextlib import closing

import pytest

from app.api import create_api
from app.firm import accounts
from app.problems import SignedOut, TooMany
from app.store import people
from app.store.database import Database
from harness.faults.firm import client
from tests.app.firm.office import PASSWORD, office_in
from tests.app.running import exact
from tests.servers import serve


@pytest.fixture(scope="module")
def office(tmp_path_factory, server_url, new_database):
    with new_database(server_url) as url, office_in(tmp_path_factory.mktemp("data"), url) as office:
        yield office


def invited(office, email):
    person = exact(office.admin.http.post("/api/people", json={"email": email, "name": "Ada"}))
    return person, person["link"].partition("#")[2]


def joined(office, email):
    person, secret = invited(office, email)
    browser = office.browser()
    exact(browser.post("/api/join", json={"secret": secret, "password": PASSWORD}))
    return person, browser


def sign_in(browser, email, password=PASSWORD):
    return browser.post("/api/session", json={"email": email, "password": password})


def test_only_the_first_of_several_set_up_links_makes_an_admin(tmp_path, database_url):
    with closing(Database.open(tmp_path, database_url)) as database:
        first, second = accounts.setup_secret(database), accounts.setup_secret(database)
        accounts.join(database, second, PASSWORD, "ada@firm.example", "Ada")
        for secret in (first, second):
            with pytest.raises(SignedOut):
                accounts.join(database, secret, PASSWORD, "eve@firm.example", "Eve")
        assert accounts.setup_secret(database) is None
        with database.reading() as db:
            (admin,) = people.everyone(db)
    assert (admin.is_firm_admin, admin.password_hash[:10]) == (True, "$argon2id$")


def test_a_link_works_once_for_its_own_person_and_survives_a_weak_password(office):
    _, secret = invited(office, " Ada@Firm.example ")
    browser = office.browser()

    def join(password):
        return browser.post("/api/join", json={"secret": secret, "password": password, "email": "eve@firm.example"})

    assert [join(weak).status_code for weak in ("short", "aaaaaaaaaaaaaaaa", "ada@firm.example")] == [422] * 3
    assert [join(PASSWORD).status_code for _ in range(2)] == [200, 401]
    assert (exact(browser.get("/api/me"))["email"], exact(browser.get("/api/companies"))) == (
        "ada@firm.example",
        {"companies": []},
    )
    assert sign_in(office.browser(), "ADA@firm.example").status_code == 200


def test_wrong_passwords_are_limited_alike_for_real_and_unknown_accounts(office, monkeypatch):
    monkeypatch.setattr(accounts, "PER_ACCOUNT_AND_ADDRESS", 2)
    monkeypatch.setattr(accounts, "PER_ACCOUNT", 3)
    joined(office, "limited@firm.example")
    browser = office.browser()
    real, unknown = (
        [sign_in(browser, email, password) for password in ("wrong", "wrong", PASSWORD)]
        for email in ("limited@firm.example", "nobody@firm.example")
    )
    assert [one.status_code for one in real] == [401, 401, 429]
    assert [one.text for one in real] == [one.text for one in unknown]
    assert real[-1].headers["retry-after"] == "900"

    assert accounts.sign_in(office.database, "limited@firm.example", PASSWORD, "the owner's address")
    with pytest.raises(SignedOut):
        accounts.sign_in(office.database, "limited@firm.example", "wrong", "a second guesser")
    with pytest.raises(TooMany):
        accounts.sign_in(office.database, "limited@firm.example", PASSWORD, "a third")


def test_another_site_cant_sign_someone_in(office):
    given = {"email": "ada@firm.example", "password": PASSWORD}
    response = office.browser().post("/api/session", json=given, headers={"Origin": "https://elsewhere.example"})
    assert (response.status_code, "set-cookie" in response.headers) == (403, False)


def test_behind_https_the_cookie_is_secure(office):
    with serve(create_api(office.demo.service, url="https://books.example")) as url, client(url) as browser:
        cookie = browser.get(f"/signin?token={office.books.token}").headers["set-cookie"]
    assert {"Secure", "HttpOnly", "SameSite=strict"} <= set(cookie.split("; "))


def test_a_new_password_ends_other_sessions_and_signing_out_ends_this_one(office):
    _, browser = joined(office, "changing@firm.example")
    other = office.browser()
    exact(sign_in(other, "changing@firm.example"))
    assert browser.post("/api/me/password", json={"current": "wrong", "new": PASSWORD + "!"}).status_code == 403
    exact(browser.post("/api/me/password", json={"current": PASSWORD, "new": PASSWORD + "!"}))
    assert [one.get("/api/me").status_code for one in (browser, other)] == [200, 401]
    assert sign_in(other, "changing@firm.example").status_code == 401

    cookie = {"Cookie": f"ledgerhand_session={browser.cookies['ledgerhand_session']}"}
    exact(browser.delete("/api/session"))
    assert office.browser().get("/api/me", headers=cookie).status_code == 401


def test_switching_someone_off_ends_everything_for_good(office):
    person, browser = joined(office, "leaver@firm.example")
    script = office.browser(exact(browser.post("/api/me/tokens", json={"name": "x", "role": "viewer"}))["token"])
    exact(office.admin.http.patch(f"/api/people/{person['id']}", json={"is_active": False}))
    assert sign_in(office.browser(), "leaver@firm.example").status_code == 401
    exact(office.admin.http.patch(f"/api/people/{person['id']}", json={"is_active": True}))
    assert [one.get("/api/me").status_code for one in (browser, script)] == [401, 401]


def test_a_role_that_is_taken_away_is_gone_at_once_for_tokens_too(office):
    someone = office.hire("reviewer")
    script = office.browser(someone.token("reviewer"))
    assert script.get(f"{office.here}/threads").status_code == 200
    exact(office.admin.http.delete(f"{office.here}/members/{someone.person.id}"))
    assert script.get(f"{office.here}/threads").status_code == 404


def test_neither_the_firm_nor_a_company_can_lose_its_last_admin(office):
    me = office.admin.get("/api/me")
    responses = [
        office.admin.http.patch(f"/api/people/{me['id']}", json={"is_firm_admin": False}),
        office.admin.http.patch(f"/api/people/{me['id']}", json={"is_active": False}),
        office.admin.http.put(f"{office.here}/members", json={"email": me["email"], "role": "viewer"}),
        office.admin.http.delete(f"{office.here}/members/{me['id']}"),
    ]
    assert [one.status_code for one in responses] == [409] * 4
    assert office.admin.get("/api/companies")["companies"][0]["role"] == "admin"


def test_an_admin_can_leave_a_company_that_has_another(office):
    leaver = office.hire("admin")
    exact(leaver.http.delete(f"{office.here}/members/{leaver.person.id}"))
    assert leaver.get("/api/companies") == {"companies": []}


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/api/people", {"email": "no-at-sign", "name": "A"}),
        ("POST", "/api/people", {"email": "a\x00@firm.example", "name": "A"}),
        ("POST", "/api/people", {"email": "a@firm.example", "name": "A\x00"}),
        ("POST", "/api/me/tokens", {"name": "A", "role": "owner"}),
        ("POST", "/api/me/tokens", {"name": "A", "role": "viewer", "days": 10**20}),
        ("PUT", "{here}/settings", {"auto_approve_up_to": "-1"}),
        ("PUT", "{here}/settings", {"auto_approve_up_to": "NaN"}),
        ("PUT", "{here}/settings", {"auto_approve": True}),
        ("POST", "{here}/messages", {"text": "invoice", "thread": "\x00"}),
        ("GET", "{here}/cards/%00", None),
        ("GET", "/api/review?text=%00", None),
        ("GET", "{here}/activity?until=9999-12-31", None),
        ("GET", "{here}/activity?before=99999999999999999999", None),
    ],
)
def test_bad_input_is_refused_plainly(office, method, path, body):
    response = office.admin.http.request(method, path.format(here=office.here), json=body)
    assert response.status_code in (400, 422)
    assert isinstance(response.json()["detail"], str)
