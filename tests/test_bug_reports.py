"""Public reports of duplicates and lost connections. The other reports are `test_bug_N` in tests/families."""

from contextlib import closing
from datetime import date
from urllib.parse import parse_qs

import httpx2
import pytest

from connectors.quickbooks import UNTHROTTLED, BatchItem, QuickBooks
from connectors.sandbox import TOKEN, builtin_company, create_app
from tests.app.running import running
from tests.connectors.grants import refreshing
from tests.servers import serve

TODAY = date(2026, 5, 20)
COMPANY = builtin_company(TODAY)
REALM = COMPANY["CompanyInfo"]["Id"]


class Watched:
    """The practice company, noting the `requestid` in the URL of every write."""

    def __init__(self):
        self.app = create_app([COMPANY], today=lambda: TODAY)
        self.request_ids = []
        self.refresh_tokens = ["sandbox-refresh"]
        self.url = None

    async def __call__(self, scope, receive, send):
        if scope.get("method") == "POST" and scope["path"].startswith("/v3/"):
            self.request_ids += parse_qs(scope["query_string"].decode()).get("requestid", [None])
        await self.app(scope, receive, send)

    def fault(self, fault, **options):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        httpx2.post(f"{self.url}/_sandbox/faults", json={"fault": fault, **options}, headers=headers).raise_for_status()

    def connect(self):
        """As after a restart: only the last refresh token that was stored is known."""
        tokens = refreshing(f"{self.url}/oauth2/v1/tokens/bearer", self.refresh_tokens[-1], self.refresh_tokens.append)
        return closing(QuickBooks(self.url, REALM, tokens, limits=UNTHROTTLED))


@pytest.fixture
def watched():
    company = Watched()
    with serve(company) as company.url:
        yield company


def test_bug_1_a_batch_whose_reply_is_lost_lands_once():
    with running(COMPANY, TODAY) as service:
        before = len(service.records("JournalEntry"))
        text = "recognize 40k deferred revenue to service revenue over 40 months starting june"
        (card,) = service.say(text)["replies"]
        service.fault("lost_reply", times=3, method="POST")
        assert service.confirm(card)["status"] == "posted"
        assert len(service.records("JournalEntry")) == before + 40


@pytest.mark.parametrize("fault", ["lost_reply", "429", "503"])
def test_bug_2_every_attempt_at_every_kind_of_write_carries_its_request_id(watched, fault):
    invoice = {key: COMPANY["Invoice"][0][key] for key in ("CustomerRef", "Line", "BillEmail")}
    with watched.connect() as books:
        made = books.write("Invoice", "create", invoice, request_id="first")
        for operation in ("update", "send", "void", "delete"):
            watched.fault(fault, method="POST", path="/v3/")
            change = {"sparse": True, "PrivateNote": "changed"} if operation == "update" else {}
            payload = {} if operation == "send" else {"Id": made["Id"], "SyncToken": made["SyncToken"], **change}
            made = books.write("Invoice", operation, payload, request_id=operation, target=made["Id"])
        watched.fault(fault, method="POST", path="/v3/")
        books.write_batch([BatchItem("Invoice", "create", invoice)], request_id="batch")
    twice = [name for name in ("update", "send", "void", "delete", "batch") for _ in range(2)]
    assert watched.request_ids == ["first", *twice]


def test_bug_3_one_key_lasts_through_a_token_refresh_and_a_lost_reply(watched):
    with watched.connect() as books:
        books.preferences()
        watched.fault("expire_token")
        watched.fault("lost_reply", method="POST", path="/v3/")
        books.write("Customer", "create", {"DisplayName": "Only Once"}, request_id="one")
        assert len(books.query_all("Customer", [("DisplayName", "=", "Only Once")])) == 1
    assert watched.request_ids == ["one"] * 3


def test_bug_19_a_name_on_the_last_page_is_known():
    more = [{"Id": str(9000 + n), "SyncToken": "0", "DisplayName": f"Tenant {n}", "Active": True} for n in range(2100)]
    more[-1]["DisplayName"] = "Zygote Labs"
    with running(COMPANY | {"Customer": COMPANY["Customer"] + more}, TODAY) as service:
        (card,) = service.say("inv zygote 500 consulting")["replies"]
    assert card["writes"][0]["payload"]["CustomerRef"]["value"] == more[-1]["Id"]


def test_bug_20_each_rotated_token_is_stored_so_a_restart_stays_connected(watched):
    watched.fault("kill_refresh_token", times=9)
    for _ in range(3):
        with watched.connect() as books:
            assert books.company_info()["Id"] == REALM
    assert len(set(watched.refresh_tokens)) == 4
