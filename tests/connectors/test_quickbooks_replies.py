"""The client against scripted and recorded replies: the ones that a practice company can't be made to give."""

import json
import logging
import traceback
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal
from types import SimpleNamespace

import pytest
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from connectors.quickbooks import (
    UNTHROTTLED,
    BatchItem,
    OutcomeUnknown,
    QuickBooks,
    Rejected,
    StaticToken,
    Unauthorized,
    Unavailable,
    queries,
)
from connectors.quickbooks.limits import Throttle
from tests.connectors.grants import refreshing
from tests.servers import serve
from tests.shared import SHARED, needs_shared

RECORDED = SHARED / "data" / "quickbooks" / "recorded"
TOKEN = "secret-access-token"
LIMITS = replace(UNTHROTTLED, first_pause_seconds=0)
SAVED = (200, {"Invoice": {"Id": "7"}})
EXPIRED = (401, {"fault": {"error": [{"detail": f"Token {TOKEN} expired", "code": "3200"}], "type": "AUTHENTICATION"}})


def fault(code, kind="ValidationFault", detail="No."):
    return {"Fault": {"Error": [{"Message": "Refused", "Detail": detail, "code": code}], "type": kind}}


def page(*ids):
    return 200, {"QueryResponse": {"Invoice": [{"Id": str(each)} for each in ids]}}


def grant(access, refresh):
    return 200, {"access_token": access, "refresh_token": refresh, "expires_in": 3600}


def recorded(name, index=0):
    response = json.loads((RECORDED / "exchanges" / f"{name}.json").read_text())[index]["response"]
    return response["status"], response["body"]


def create(client):
    return client.write("Invoice", "create", {"Amount": Decimal("0.10")}, request_id="r1")


@pytest.fixture
def scripted():
    """Gives a client and what it sent. A reply is (status, body) or (status, body, headers); the last one repeats."""
    with ExitStack() as stack:

        def start(*replies, on_rotate=None):
            sent = []

            async def answer(http):
                status, body, *headers = replies[min(len(sent), len(replies) - 1)]
                token, params = http.headers["authorization"], dict(http.query_params)
                sent.append(SimpleNamespace(path=http.url.path, params=params, body=await http.body(), token=token))
                text = body if isinstance(body, str) else json.dumps(body)
                return Response(text, status, {"intuit_tid": "trace-1", **dict(*headers)})

            url = stack.enter_context(serve(Starlette(routes=[Route("/{path:path}", answer, methods=["GET", "POST"])])))
            tokens = refreshing(f"{url}/token", "old", on_rotate) if on_rotate else StaticToken(TOKEN)
            return stack.enter_context(closing(QuickBooks(url, "1", tokens, limits=LIMITS))), sent

        yield start


@pytest.mark.parametrize(
    ("reply", "error", "calls"),
    [
        ((400, fault("6210")), Rejected, 1),
        ((200, fault("4000")), Rejected, 1),
        (EXPIRED, Unauthorized, 1),
        ((429, {"fault": {"error": [{"code": "3001"}], "type": "SERVICE"}}), Unavailable, 4),
        ((429, "", {"retry-after": "60"}), Unavailable, 1),
        ((400, fault("150")), Unavailable, 4),
        ((200, fault("10000", "SystemFault")), OutcomeUnknown, 4),
        ((425, ""), OutcomeUnknown, 4),
        ((502, "<html>Bad gateway</html>"), OutcomeUnknown, 4),
        ((200, '{"Invoice": {"Id'), OutcomeUnknown, 4),
        ((200, {"BatchItemResponse": []}), OutcomeUnknown, 4),
    ],
)
def test_each_failure_says_what_it_means_for_the_books(scripted, caplog, reply, error, calls):
    caplog.set_level(logging.DEBUG, "connectors")
    client, sent = scripted(reply)
    with pytest.raises(error) as caught:
        create(client)
    assert caught.value.intuit_tid == "trace-1"
    assert [(each.params["requestid"], each.body) for each in sent] == [("r1", b'{"Amount":0.10}')] * calls
    assert TOKEN not in "".join(traceback.format_exception(caught.value)) + caplog.text


@pytest.mark.parametrize("then", [(429, ""), EXPIRED, (400, fault("6140")), (400, fault("5010"))])
def test_a_write_that_may_have_landed_is_not_called_failed(scripted, then):
    client, _ = scripted((504, ""), then)
    with pytest.raises(OutcomeUnknown):
        create(client)


def test_a_read_has_no_unknown_outcome(scripted):
    client, _ = scripted((500, ""))
    with pytest.raises(Unavailable):
        client.preferences()


def test_a_write_that_never_left_changed_nothing():
    with serve(Starlette()) as url:
        client = QuickBooks(url, "1", StaticToken(TOKEN), limits=LIMITS)
    with closing(client), pytest.raises(Unavailable, match="can't be reached"):
        create(client)


def test_a_faults_text_is_one_short_printable_line(scripted):
    client, _ = scripted((400, fault("6000", detail="\x1b[2J\n" + "x" * 5000)))
    with pytest.raises(Rejected) as caught:
        create(client)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize(
    ("entity", "operation", "payload", "target"),
    [
        ("Invoice", "create", {"Id": "7"}, None),
        ("Invoice", "update", {"SyncToken": "0"}, "7"),
        ("Invoice", "delete", {"Id": "8", "SyncToken": "0"}, "7"),
        ("JournalEntry", "void", {"Id": "7", "SyncToken": "0"}, "7"),
    ],
)
def test_a_write_that_quickbooks_would_misread_is_not_sent(scripted, entity, operation, payload, target):
    client, sent = scripted(SAVED)
    with pytest.raises(Rejected):
        client.write(entity, operation, payload, request_id="r1", target=target)
    assert sent == []


def test_a_listing_starts_over_when_rows_shift_between_pages(scripted, monkeypatch):
    monkeypatch.setattr(queries, "PAGE_SIZE", 3)
    client, _ = scripted(page(1, 2, 3), page(4, 5), page(2, 3, 4), page(4, 5))
    assert [row["Id"] for row in client.query_all("Invoice")] == ["2", "3", "4", "5"]


def test_a_refused_token_is_renewed_and_its_rotation_stored(scripted):
    stored = []
    client, sent = scripted(grant("a1", "old"), EXPIRED, grant("a2", "new"), SAVED, on_rotate=stored.append)
    assert create(client) == create(client) == {"Id": "7"}
    assert [each.token for each in sent if each.path != "/token"] == ["Bearer a1", "Bearer a2", "Bearer a2"]
    assert stored == ["new"]


def test_no_token_is_used_until_its_rotation_is_stored(scripted):
    def fail(token):
        raise OSError(f"could not store {token}")

    client, sent = scripted(grant("a1", "rotated-secret"), SAVED, on_rotate=fail)
    with pytest.raises(Unavailable, match="could not be saved") as caught:
        create(client)
    assert [each.path for each in sent] == ["/token"]
    assert "rotated-secret" not in "".join(traceback.format_exception(caught.value))


def test_a_dead_refresh_token_is_not_retried(scripted):
    client, sent = scripted((400, {"error": "invalid_grant"}), on_rotate=print)
    with pytest.raises(Unauthorized, match="Reconnect"):
        create(client)
    assert len(sent) == 1


def test_the_throttle_spaces_a_burst():
    throttle = Throttle(2, 60, clock=lambda: 0)
    assert [throttle.reserve() for _ in range(5)] == [0, 0, 60, 60, 120]


@needs_shared
@pytest.mark.parametrize(
    ("name", "index", "error", "says"),
    [
        ("error-400_json", 0, Rejected, "BadJson.*code 2010"),
        ("error-401", 0, Unauthorized, "Reconnect"),
        ("error-500", 0, Rejected, "code 500"),
        ("error-validation", 0, Rejected, "choose another name"),
        ("faults-query-and-cdc-2015-2018", 0, Rejected, "code 4000"),
        ("faults-query-and-cdc-2015-2018", 12, Unavailable, "not answering properly"),
    ],
)
def test_recorded_faults(scripted, name, index, error, says):
    client, _ = scripted(recorded(name, index))
    with pytest.raises(error, match=says):
        client.query_all("Customer")


@needs_shared
def test_recorded_xml_faults(scripted):
    inventory = json.loads((RECORDED / "xml" / "faults-2019.json").read_text())[0]["body_xml"]
    client, _ = scripted((200, (RECORDED / "xml" / "too_many_requests_error.xml").read_text()), (400, inventory))
    with pytest.raises(Rejected, match=r"Inventory Start Date.*code 6270"):
        create(client)


@needs_shared
@pytest.mark.parametrize(
    ("operation", "key", "value"), [("void", "PrivateNote", "Voided"), ("delete", "status", "Deleted")]
)
def test_a_void_and_a_delete_are_sent_as_recorded(scripted, operation, key, value):
    request = json.loads((RECORDED / "exchanges" / f"{operation}-invoice.json").read_text())[1]["request"]
    client, sent = scripted(recorded(f"{operation}-invoice", 1))
    assert client.write("Invoice", operation, request["body"], request_id="r1")[key] == value
    assert sent[0].path == f"/v3/company/1{request['path']}"
    assert sent[0].params == request["params"] | {"requestid": "r1", "minorversion": "75"}


@needs_shared
def test_a_recorded_batch_is_matched_by_its_ids(scripted):
    status, body = recorded("batch-basic")
    entries = [entry | {"bId": str(index)} for index, entry in enumerate(body["BatchItemResponse"][:3])]
    client, _ = scripted((status, {"BatchItemResponse": entries[::-1]}))
    items = [
        BatchItem("Vendor", "create", {}),
        BatchItem("Invoice", "delete", {"Id": "129"}),
        BatchItem("SalesReceipt", "update", {"Id": "11"}),
    ]
    vendor, missing, stale = client.write_batch(items, request_id="r1")
    assert (vendor["Id"], missing.code, stale.code) == ("71", "610", "5010")


@needs_shared
def test_recorded_changes_from_too_long_ago_are_incomplete(scripted):
    client, _ = scripted(recorded("cdc-basic"))
    changes = client.changes(["Estimate"], datetime(2011, 10, 10, tzinfo=UTC))
    assert (changes.changed["Estimate"][0]["Id"], changes.complete) == ("48", False)


@needs_shared
def test_a_recorded_report(scripted):
    client, sent = scripted(recorded("reports-profit_and_loss"))
    report = client.report("ProfitAndLoss", start_date=date(2015, 1, 1), customer=None)
    assert report["Header"]["StartPeriod"] == "2015-01-01"
    assert sent[0].params == {"start_date": "2015-01-01", "minorversion": "75"}
