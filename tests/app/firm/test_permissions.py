"""Every route in the OpenAPI document, tried by every kind of caller."""

from datetime import timedelta

import pytest
from argon2 import PasswordHasher, profiles

from app.store import attempts, credentials
from app.store.database import EVERY_COMPANY
from app.store.people import ROLES
from app.store.tables import metadata
from harness.faults.firm import authorized
from tests.app.firm.office import PASSWORD, office_in
from tests.app.running import exact
from tests.app.scripted import REALM, post
from tests.statements.files import pdf

C, CARD = "/api/companies/{company_id}", "/api/companies/{company_id}/cards/{card_id}"
PAGES = ("/", "/review", "/activity", "/companies", "/people", "/sources", "/account", "/join", "/connected", "/signin")

# The least that each route needs. A route that is missing here fails the test.
NEEDS = {
    "nothing": [*(f"GET {page}" for page in PAGES), "GET /healthz", "GET /readyz"],
    "a secret": ["POST /api/session", "POST /api/join", "POST /api/join/check", "GET /metrics"],
    "an account": [
        "GET /api/examples",
        *("GET /api/me", "GET /api/companies", "GET /api/openapi.json", "GET /api/review", "POST /api/review/confirm"),
        "GET /api/live",
    ],
    "a token": ["POST /mcp"],
    "a session": [
        *("POST /api/me/password", "GET /api/me/tokens", "POST /api/me/tokens", "DELETE /api/me/tokens/{token_id}"),
        *("DELETE /api/session", "POST /api/connections/finish"),
    ],
    "firm admin": [
        *("GET /api/people", "POST /api/people", "PATCH /api/people/{person_id}", "POST /api/people/{person_id}/link"),
        "POST /api/connections",
    ],
    "viewer": [
        *(f"POST {C}/messages", f"GET {C}/threads", f"GET {C}/threads/{{thread_id}}", f"GET {CARD}"),
        *(f"GET {C}/activity", f"GET {C}/activity.csv", f"GET {C}/examples", f"GET {C}/uploads/{{upload_id}}"),
        f"GET {CARD}/progress",
        *(f"GET {CARD}/schedule.{{form}}", f"GET {C}/threads/{{thread_id}}/tables/{{place}}.{{form}}"),
        *(f"POST {C}/preview", f"POST {C}/completions", f"GET {C}/history"),
        f"GET {C}/uploads/{{upload_id}}/pages/{{page}}",
    ],
    "bookkeeper": [f"POST {CARD}/discard", f"POST {CARD}/undo", f"POST {CARD}/edit", f"POST {C}/uploads"],
    "reviewer": [f"POST {CARD}/confirm", f"POST {CARD}/resume", f"POST {CARD}/reject", f"POST {CARD}/accept"],
    "admin": [
        *(f"PUT {C}/settings", f"GET {C}/members", f"PUT {C}/members", f"DELETE {C}/members/{{person_id}}"),
        *(f"GET {C}/sources", f"PUT {C}/sources/{{source}}", f"DELETE {C}/sources/{{source}}"),
        f"POST {C}/disconnect",
    ],
    "admin in a session": [f"POST {C}/reconnect"],
}
NEED_OF = {route: need for need, routes in NEEDS.items() for route in routes}

# Who calls: their role in the company, how they show who they are, and what else is true of them.
CALLERS = {
    "nobody": (None, "nothing", {}),
    "a made-up token": (None, "made-up", {}),
    "a revoked token": ("admin", "revoked", {}),
    "an invitation as a token": ("admin", "invitation", {}),
    "a session as a token": ("admin", "session as token", {}),
    "someone switched off": ("admin", "off", {}),
    "an admin of another company": (None, "session", {"there": "admin"}),
    "a token of another company": (None, "admin", {"there": "admin"}),
    "a firm admin outside it": (None, "session", {"is_firm_admin": True}),
    **{f"a {role}": (role, "session", {}) for role in ROLES},
    **{f"an admin's {role} token": ("admin", role, {"is_firm_admin": True}) for role in ROLES},
    "a viewer's admin token": ("viewer", "admin", {}),
    "an assistant's token": ("admin", "assistant", {}),
}
PRIVATE = ("Alder Studio", "Marlow", "4242")


def expected_refusal(need, role, shown, is_firm_admin):
    """The status that refuses this caller, or None if they are let in."""
    is_session, is_token = shown == "session", shown in ROLES
    if need in ("nothing", "a secret"):
        return None if need == "nothing" else 401
    if need == "a token":
        return None if is_token or shown == "assistant" else 401
    if not (is_session or is_token):
        return 401
    if need in ("an account", "a session", "firm admin"):
        return None if need == "an account" or (is_session and (need == "a session" or is_firm_admin)) else 403
    if not role:
        return 404
    acting_as = min(ROLES.index(role), ROLES.index(shown if is_token else "admin"))
    return None if acting_as >= ROLES.index(need.split()[0]) and (is_session or " " not in need) else 403


def browser_for(office, role, shown, more):
    someone = office.hire(role, **more)
    if shown in (*ROLES, "assistant"):
        return office.browser(someone.token(shown))
    if shown == "revoked":
        token = someone.token("admin")
        someone.http.delete(f"/api/me/tokens/{someone.get('/api/me/tokens')['tokens'][0]['id']}").raise_for_status()
        return office.browser(token)
    if shown == "invitation":
        with office.database.writing() as db:
            return office.browser(credentials.issue(db, "invitation", someone.person.id))
    if shown == "off":
        office.admin.http.patch(f"/api/people/{someone.person.id}", json={"is_active": False}).raise_for_status()
    if shown in ("session", "off"):
        return someone.http
    return office.browser({"made-up": "lh_made-up", "session as token": someone.session}.get(shown))


def everything(office):
    """All that is stored, apart from the count of wrong passwords."""
    with office.database.within(EVERY_COMPANY).reading() as db:
        tables = [table for table in metadata.sorted_tables if table.name not in ("attempts", "leases")]
        return [sorted(map(repr, db.execute(table.select()))) for table in tables]


@pytest.fixture(scope="module")
def office(tmp_path_factory, server_url, new_database):
    with new_database(server_url) as url, office_in(tmp_path_factory.mktemp("data"), url) as office:
        post(office.books, "invoice 4242")
        yield office


@pytest.fixture(autouse=True)
def _connected_and_not_locked_out(office, monkeypatch):
    monkeypatch.setattr(attempts, "WINDOW", timedelta(0))
    given = authorized(exact(office.admin.http.post(f"{office.here}/reconnect"))["url"], REALM)
    exact(office.admin.http.post("/api/connections/finish", json=given))
    office.demo.service.company(office.first).mirror.refresh()


@pytest.fixture(autouse=True)
def _quick_passwords(monkeypatch):
    monkeypatch.setattr("app.firm.passwords._HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.mark.parametrize("caller", CALLERS)
def test_each_route_lets_in_only_those_it_should(office, caller):
    role, shown, more = CALLERS[caller]
    document = office.admin.get("/api/openapi.json")
    routes = [f"{method.upper()} {path}" for path, methods in document["paths"].items() for method in methods]
    assert sorted(routes) == sorted(NEED_OF)

    invoices = len(office.books.records("Invoice"))
    card, colleague = office.admin.stage("invoice 4242.5"), office.hire("viewer")
    colleague.token("viewer")
    token_id = colleague.get("/api/me/tokens")["tokens"][0]["id"]
    names = {"company_id": office.first, "card_id": card["id"], "thread_id": card["thread"], "token_id": token_id}
    upload = exact(office.admin.http.post(f"{office.here}/uploads?name=notes.pdf", content=pdf("Marlow")))
    names |= {"upload_id": upload["id"], "source": "no-such-source", "page": "1", "place": "1-0-0", "form": "csv"}
    body = {
        "text": "invoice 7",
        "digest": card["digest"],
        "note": "No.",
        "changes": {"date": "today"},
        "role": "viewer",
        "name": "New",
        "email": colleague.person.email,
        "password": PASSWORD,
        "current": "",
        "new": PASSWORD,
        "secret": "lh_x",
        "state": "x",
        "code": "x",
        "realm": "9100",
    }
    body["cards"] = [{"company": office.first, "id": card["id"], "digest": card["digest"]}]
    http = browser_for(office, role, shown, more)

    def call(route):
        method, path = route.split()
        sent = {} if path.endswith(("settings", "{source}")) else body
        ours = {"X-Ledgerhand": "1", "Origin": office.url}
        return http.request(
            method,
            path.format(**names, person_id=colleague.person.id),
            params={"name": "new.csv"},
            json=sent,
            headers=ours,
        )

    refusals = {route: expected_refusal(NEED_OF[route], role, shown, more.get("is_firm_admin")) for route in routes}
    before = everything(office)
    for route in filter(refusals.get, routes):
        response = call(route)
        assert response.status_code == refusals[route], route
        assert [word for word in PRIVATE[bool(role) :] if word in response.json()["detail"]] == [], route
    assert everything(office) == before

    acts_as_reviewer = refusals[f"POST {CARD}/confirm"] is None
    if not refusals["POST /api/review/confirm"]:
        (result,) = call("POST /api/review/confirm").json()["results"]
        assert (result["status"] == "posted") == acts_as_reviewer
    assert len(office.books.records("Invoice")) == invoices + acts_as_reviewer

    # Signing out goes last.
    for route in sorted((one for one in routes if not refusals[one]), key=lambda one: one == "DELETE /api/session"):
        response = call(route)
        if route in ("POST /api/connections/finish", "DELETE /api/me/tokens/{token_id}"):
            assert response.status_code in (403, 404), "the state and the token are someone else's"
        elif route.endswith("{source}"):
            assert "no such source" in response.text
        elif route.endswith("{form}"):
            assert response.json()["detail"].startswith(("There is no such table", "There is no such card with a"))
        else:
            assert response.status_code not in (401, 403, 404, 422, 500), (route, response.text)
        if not role or NEED_OF[route] == "nothing":
            assert [word for word in (*PRIVATE[:2], office.first) if word in response.text] == [], route
    assert colleague.get("/api/me/tokens")["tokens"][0]["id"] == token_id
