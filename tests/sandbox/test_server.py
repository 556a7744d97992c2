"""Sign-in, faults on demand, batches, and state that outlives the process."""

import subprocess
import sys
from pathlib import Path

import httpx2
import pytest

from tests.sandbox.practice import RECEIVABLE, SALES, Client, Refused, running, sale, small_company, sold

SERVE_UNTIL_KILLED = """
import sys
from pathlib import Path
from tests.sandbox.practice import running, small_company

with running(small_company(), state_dir=Path(sys.argv[1])) as books:
    print(books.url, flush=True)
    sys.stdin.read()
"""


def refresh(books, token):
    form = {"grant_type": "refresh_token", "refresh_token": token}
    return books.http.post(f"{books.url}/oauth2/v1/tokens/bearer", data=form, auth=("id", "secret")).json()


def status_with(books, token):
    return books.http.get("preferences", headers={"Authorization": f"Bearer {token}"}).status_code


def batch(*amounts):
    items = [{"bId": str(amount), "operation": "create", "Invoice": sale(sold(amount))} for amount in amounts]
    return {"BatchItemRequest": items}


def test_refresh_rotates_and_can_kill_the_old_token(books):
    grant = refresh(books, "sandbox-refresh")
    assert [status_with(books, token) for token in (grant["access_token"], grant["refresh_token"])] == [200, 401]
    assert "access_token" in refresh(books, "sandbox-refresh")
    books.plan_fault("kill_refresh_token")
    assert refresh(books, grant["refresh_token"])["refresh_token"] != grant["refresh_token"]
    assert refresh(books, grant["refresh_token"]) == {"error": "invalid_grant"}


def test_expired_token_stays_expired(books):
    token = refresh(books, "sandbox-refresh")["access_token"]
    books.plan_fault("expire_token")
    assert [status_with(books, one) for one in (token, token, "sandbox")] == [401, 401, 200]


@pytest.mark.parametrize(
    ("fault", "status", "text"),
    [
        ("validation", 400, '"type":"ValidationFault"'),
        ("fault_in_200", 200, '"type":"SystemFault"'),
        ("500", 500, '"code":"10000"'),
        ("429", 429, '"fault":{"error":[{"message"'),
        ("503", 503, "<html>"),
        ("425", 425, ""),
    ],
)
def test_planned_fault_has_its_shape_and_writes_nothing(books, fault, status, text):
    books.plan_fault(fault)
    response = books.http.post("customer", json={"DisplayName": "Cy"})
    assert (response.status_code, "intuit_tid" in response.headers) == (status, True)
    assert text in response.text
    assert len(books.all("Customer")) == 4


def test_planned_fault_waits_for_its_requests(books):
    books.plan_fault("503", skip=1, times=2, method="get", path="/customer")
    paths = ["customer/1", "preferences", "customer/1", "customer/2", "customer/1"]
    assert [books.http.get(path).status_code for path in paths] == [200, 200, 503, 503, 200]
    assert books.http.get(f"{books.url}/_sandbox/calls").json() == [
        {"method": "GET", "path": f"/v3/company/77/{path}"} for path in paths
    ]
    books.plan_fault("503")
    books.http.delete(f"{books.url}/_sandbox/faults")
    assert books.http.get("preferences").status_code == 200
    assert books.http.post(f"{books.url}/_sandbox/faults", json={"fault": "flood"}).status_code == 422


def test_lost_reply_has_written_and_can_be_replayed(books):
    books.plan_fault("lost_reply")
    with pytest.raises(httpx2.TransportError):
        books.save("Invoice", sale(sold(5)), requestid="a")
    [landed] = books.all("Invoice")
    assert books.save("Invoice", sale(sold(5)), requestid="a") == landed


def test_batch_is_not_atomic_and_is_replayed_whole(books):
    books.plan_fault("batch_item", skip=2)
    reply = books.call("batch", batch(1, -2, 4, 8), requestid="a")
    assert ["Fault" in item for item in reply["BatchItemResponse"]] == [False, True, True, False]
    assert books.call("batch", batch(1, -2, 4, 8), requestid="a") == reply
    assert books.ledger() == {RECEIVABLE: 9, SALES: -9}
    with pytest.raises(Refused, match="1040"):
        books.call("batch", batch(*range(31)))


def test_unknown_realm_is_forbidden(books):
    assert books.http.get(f"{books.url}/v3/company/78/preferences").status_code == 403


def test_state_survives_being_killed_and_wins_over_the_given_company(tmp_path):
    command = [sys.executable, "-c", SERVE_UNTIL_KILLED, str(tmp_path)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes) as server:
        books = Client(server.stdout.readline().strip(), "77")
        with books.http:
            first = books.call("invoice", sale(sold("10.10")), requestid="a")
            books.delete("Invoice", books.save("Invoice", sale(sold(5))))
            grant, ledger = refresh(books, "sandbox-refresh"), books.ledger()
        server.kill()
    with running(small_company() | {"Customer": []}, state_dir=tmp_path) as books:
        assert books.call("invoice", sale(sold(99)), requestid="a") == first
        assert (books.all("Invoice"), books.ledger()) == ([first["Invoice"]], ledger)
        assert status_with(books, grant["access_token"]) == 200
        made = books.save("Invoice", sale(sold(1)))
        assert (made["Id"], made["DocNumber"]) == ("3", "1003")
        books.delete("Invoice", first["Invoice"])
        assert books.read("Customer", "1")["Balance"] == 1


def test_a_long_table_behaves_alike_saved_or_not(start, tmp_path):
    invoices = [
        sale(sold(number)) | {"Id": str(number), "SyncToken": "0", "TotalAmt": number, "Balance": number}
        for number in range(1, 2102)
    ]
    company = small_company() | {"Invoice": [one | {"TxnDate": "2026-01-05"} for one in invoices]}

    def worked_on(books):
        books.delete("Invoice", books.read("Invoice", "7"))
        books.save("Invoice", {"Id": "2000", "SyncToken": "0", "sparse": True, "PrivateNote": "seen"})
        books.save("Invoice", sale(sold("10.10")))
        changed = books.call("cdc", entities="Invoice", changedSince="2026-01-01T00:00:00Z")["CDCResponse"]
        listed = books.call("query", query="select * from Invoice orderby Id desc maxresults 200")["QueryResponse"]
        return (
            sorted(one["Id"] for one in changed[0]["QueryResponse"][0]["Invoice"]),
            [(one["Id"], one["TotalAmt"], one.get("PrivateNote")) for one in listed["Invoice"]],
            books.ledger(),
        )

    saved = worked_on(start(company, state_dir=tmp_path))
    assert saved == worked_on(start(company))
    assert saved[0] == ["2000", "2102", "7"]
