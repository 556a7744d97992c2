"""Intuit's OAuth, against the practice company."""

from dataclasses import replace

import pytest

from app.firm.sealing import seal_from
from app.store import companies
from app.store.database import EVERY_COMPANY
from connectors.quickbooks import GrantRefused, Unauthorized
from harness.faults.firm import authorized
from tests.app.running import exact
from tests.app.scripted import REALM


def begun(someone, realm=REALM, path=None):
    return authorized(exact(someone.http.post(path or f"{someone.here}/reconnect"))["url"], realm)


def finish(someone, given):
    return someone.http.post("/api/connections/finish", json=given)


def state_of(office):
    return office.admin.get("/api/companies")["companies"][0]["connection"]


def grant_of(office):
    return office.demo.service.grant_of(office.first).load()


def test_disconnecting_revokes_and_reconnecting_lets_the_waiting_card_through(office):
    exact(finish(office.admin, begun(office.admin)))
    card, grant = office.admin.stage("invoice"), grant_of(office)

    assert exact(office.admin.http.post(f"{office.here}/disconnect")) == {"revoked": True}

    with pytest.raises(GrantRefused):
        office.demo.service.intuit.oauth.refresh(grant.refresh_token)
    refused = office.admin.act(card, "confirm")
    assert (state_of(office), refused.status_code, "Reconnect" in refused.text) == ("disconnected", 409, True)
    assert "Reconnect" in office.admin.stage("invoice")["text"]
    assert exact(finish(office.admin, begun(office.admin))) == {"company": office.first}
    assert exact(office.admin.act(card, "confirm"))["status"] == "posted"


def test_a_sign_in_that_intuit_drops_asks_for_reconnecting_and_loses_no_card(office):
    exact(finish(office.admin, begun(office.admin)))
    first, second = office.admin.stage("invoice 1"), office.admin.stage("invoice 2")
    office.demo.service.intuit.oauth.revoke(grant_of(office).refresh_token)

    failed = exact(office.admin.act(first, "confirm"))

    assert (failed["status"], state_of(office)) == ("failed", "reconnect")
    assert "Reconnect" in failed["outcome"]["message"]
    assert office.admin.get("/api/review")["counts"] == {"waiting": 1, "attention": 1, "rejected": 0}
    exact(finish(office.admin, begun(office.admin)))
    assert exact(office.admin.act(first, "resume"))["status"] == "posted"
    assert exact(office.admin.act(second, "confirm"))["status"] == "posted"
    assert [one["TotalAmt"] for one in office.books.records("Invoice")] == [1, 2]


def test_a_state_works_once_in_its_own_session_for_its_own_company(office):
    admin, before = office.hire("admin", "admin"), grant_of(office)
    given = begun(admin)
    assert finish(admin, given | {"state": "lh_made-up"}).status_code == 403
    assert finish(office.admin, given).status_code == 403
    assert finish(office.session_of(admin.person), given).status_code == 403
    assert "another company" in finish(admin, begun(admin, "9200")).text
    assert grant_of(office) == before
    assert [finish(admin, given).status_code for _ in range(2)] == [200, 403]


def test_tokens_for_one_company_cant_be_passed_off_as_anothers(office):
    before = grant_of(office)
    response = finish(office.admin, begun(office.admin, "9200") | {"realm": REALM})
    assert (response.status_code, grant_of(office)) == (409, before)


def test_a_firm_admin_gets_into_a_known_company_only_once_it_has_no_admin(office):
    outsider = office.hire(is_firm_admin=True)
    assert finish(outsider, begun(outsider, path="/api/connections")).status_code == 403
    exact(outsider.http.patch(f"/api/people/{office.admin.get('/api/me')['id']}", json={"is_active": False}))
    assert exact(finish(outsider, begun(outsider, path="/api/connections"))) == {"company": office.first}


def test_tokens_are_encrypted_and_a_key_can_be_replaced(office, tmp_path):
    exact(finish(office.admin, begun(office.admin)))
    grant, stored = grant_of(office), office.demo.service.grant_of(office.first)
    with office.database.within(EVERY_COMPANY).reading() as db:
        kept = repr(companies.listing(db)).encode() + b"".join(one.read_bytes() for one in tmp_path.glob("*.db*"))
    assert (grant.refresh_token.encode() in kept, grant.access_token.encode() in kept) == (False, False)

    with pytest.raises(Unauthorized, match="another key"):
        replace(stored, seal=seal_from(["new"])).load()
    assert state_of(office) == "connected"
    replace(stored, seal=seal_from(["new", (tmp_path / "secret.key").read_text()])).replace(grant, grant)
    assert replace(stored, seal=seal_from(["new"])).load() == grant
