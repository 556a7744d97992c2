"""The client against the practice company, over HTTP."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

import httpx2
import pytest

from connectors.quickbooks import (
    BATCH_LIMIT,
    UNTHROTTLED,
    BatchItem,
    OutcomeUnknown,
    QuickBooks,
    Rejected,
    StaticToken,
    Unauthorized,
    Unavailable,
)
from connectors.sandbox import TOKEN, builtin_company, create_app
from tests.connectors.grants import refreshing
from tests.servers import serve

TODAY = date(2026, 6, 10)
COMPANY = builtin_company(TODAY)
REALM = COMPANY["CompanyInfo"]["Id"]


@pytest.fixture(scope="module")
def url():
    with serve(create_app([COMPANY], today=lambda: TODAY)) as url:
        yield url


@pytest.fixture(scope="module")
def books(url):
    with closing(QuickBooks(url, REALM, StaticToken(TOKEN), limits=UNTHROTTLED)) as books:
        yield books


@pytest.fixture
def plan(url):
    with httpx2.Client(base_url=url) as control:
        yield lambda fault, **more: control.post("/_sandbox/faults", json={"fault": fault, **more}).raise_for_status()
        control.delete("/_sandbox/faults")


@pytest.fixture
def customer(books):
    payload = {"DisplayName": key(), "PrimaryEmailAddr": {"Address": "ap@example.com"}}
    return {"value": write(books, "Customer", "create", payload)["Id"]}


def key():
    return str(uuid4())


def write(books, entity, operation, payload, target=None):
    return books.write(entity, operation, payload, request_id=key(), target=target)


def invoice(customer, amount="100.10"):
    item = next(item for item in COMPANY["Item"] if item["Type"] == "Service" and item["Active"])
    detail = {"ItemRef": {"value": item["Id"]}, "TaxCodeRef": {"value": "NON"}}
    line = {"DetailType": "SalesItemLineDetail", "Amount": Decimal(amount), "SalesItemLineDetail": detail}
    return {"CustomerRef": customer, "Line": [line], "BillEmail": {"Address": "ap@example.com"}}


def invoices_of(books, customer):
    return books.query_all("Invoice", [("CustomerRef", "=", customer["value"])])


def handle(record):
    return {"Id": record["Id"], "SyncToken": record["SyncToken"]}


def test_the_company_and_its_preferences(books):
    assert books.company_info()["CompanyName"] == COMPANY["CompanyInfo"]["CompanyName"]
    assert books.preferences()["AccountingInfoPrefs"] == COMPANY["Preferences"]["AccountingInfoPrefs"]


def test_an_invoice_from_creation_to_deletion(books, customer):
    made = write(books, "Invoice", "create", invoice(customer, "1234567890.10"))
    assert books.read("Invoice", made["Id"])["TotalAmt"] == Decimal("1234567890.10")
    edit = handle(made) | {"sparse": True, "PrivateNote": 'ငါး "&" 100%'}
    assert write(books, "Invoice", "update", edit)["PrivateNote"] == edit["PrivateNote"]
    with pytest.raises(Rejected) as caught:
        write(books, "Invoice", "update", edit)
    assert caught.value.code == "5010"
    sent = write(books, "Invoice", "send", {}, made["Id"])
    assert sent["EmailStatus"] == "EmailSent"
    voided = write(books, "Invoice", "void", handle(sent))
    assert voided["TotalAmt"] == 0
    write(books, "Invoice", "delete", handle(voided))
    assert books.read("Invoice", made["Id"]) is None


def test_a_payment_is_voided_in_its_own_way(books, customer):
    made = write(books, "Payment", "create", {"CustomerRef": customer, "TotalAmt": Decimal(5)})
    assert write(books, "Payment", "void", handle(made) | {"sparse": True})["TotalAmt"] == 0


def test_a_recurring_template_is_wrapped_in_its_type(books, customer):
    schedule = {"IntervalType": "Monthly", "NumInterval": 1, "DayOfMonth": 1, "StartDate": "2026-07-01"}
    info = {"Name": key(), "RecurType": "Automated", "Active": True, "ScheduleInfo": schedule}
    made = write(books, "RecurringTransaction", "create", {"Invoice": invoice(customer) | {"RecurringInfo": info}})
    template = made["Invoice"]
    assert books.read("RecurringTransaction", template["Id"]) == made
    assert made in books.query_all("RecurringTransaction")
    write(books, "RecurringTransaction", "delete", {"Invoice": handle(template)})
    assert books.read("RecurringTransaction", template["Id"]) is None


@pytest.mark.parametrize("count", [0, 1000, 2345])
def test_a_listing_reaches_the_end_and_includes_inactive_records(count):
    ids = [str(9000 + number) for number in range(count)]
    vendors = [{"Id": each, "SyncToken": "0", "DisplayName": f"V{each}", "Active": each[-1] != "7"} for each in ids]
    company = {"CompanyInfo": COMPANY["CompanyInfo"], "Preferences": COMPANY["Preferences"], "Vendor": vendors}
    with (
        serve(create_app([company], today=lambda: TODAY)) as url,
        closing(QuickBooks(url, REALM, StaticToken(TOKEN), limits=UNTHROTTLED)) as books,
    ):
        assert sorted(row["Id"] for row in books.query_all("Vendor")) == sorted(ids)


@pytest.mark.parametrize("name", ["O'Neil's", "A & B + C = 100% #1?", "x' AND Active = 'true", "ရွှေ Café"])
def test_text_in_a_query_stays_text(books, name):
    made = write(books, "Vendor", "create", {"DisplayName": name})
    for condition in [("DisplayName", "=", name), ("DisplayName", "IN", [name, "nobody"])]:
        assert [row["Id"] for row in books.query_all("Vendor", [condition])] == [made["Id"]]


def test_conditions_take_dates_and_decimals_and_refuse_what_cannot_be_quoted(books, customer):
    write(books, "Invoice", "create", invoice(customer, "7771.23"))
    where = [("TxnDate", ">=", TODAY), ("TotalAmt", "=", Decimal("7771.23"))]
    assert books.query_all("Invoice", where) == invoices_of(books, customer) != []
    assert books.query_all("Invoice", [("Id", "IN", [])]) == []
    for text in ("x\\", "O’Neil"):
        with pytest.raises(Rejected, match="backslash or a curly quote"):
            books.query_all("Vendor", [("DisplayName", "=", text)])


@pytest.mark.parametrize("fault", ["425", "429", "500", "503", "fault_in_200", "lost_reply"])
def test_a_write_lands_once_through_a_passing_fault(books, customer, plan, fault):
    plan(fault)
    made = write(books, "Invoice", "create", invoice(customer))
    assert [row["Id"] for row in invoices_of(books, customer)] == [made["Id"]]


def test_when_every_reply_is_lost_the_same_request_id_finds_the_write(books, customer, plan):
    plan("lost_reply", times=UNTHROTTLED.attempts)
    request_id = key()
    with pytest.raises(OutcomeUnknown):
        books.write("Invoice", "create", invoice(customer), request_id=request_id)
    made = books.write("Invoice", "create", invoice(customer), request_id=request_id)
    assert invoices_of(books, customer) == [made]


def test_a_request_id_reused_on_another_record_is_noticed(books, customer):
    first, second = (write(books, "Invoice", "create", invoice(customer)) for _ in range(2))
    request_id = key()
    books.write("Invoice", "void", handle(first), request_id=request_id)
    with pytest.raises(Rejected, match="another Invoice"):
        books.write("Invoice", "void", handle(second), request_id=request_id)


def test_a_refusal_is_not_retried_and_an_outage_is_not_retried_forever(books, customer, plan):
    plan("validation")
    with pytest.raises(Rejected, match="code 6000"):
        write(books, "Invoice", "create", invoice(customer))
    plan("503", times=UNTHROTTLED.attempts)
    with pytest.raises(Unavailable):
        invoices_of(books, customer)
    assert invoices_of(books, customer) == []


@pytest.mark.parametrize(("realm", "token"), [(REALM, "wrong"), (REALM, "two\nlines"), ("404", TOKEN)])
def test_a_wrong_token_or_company_is_unauthorized(url, realm, token):
    with closing(QuickBooks(url, realm, StaticToken(token))) as books, pytest.raises(Unauthorized):
        books.preferences()


def test_threads_share_one_refresh_and_an_expired_token_is_renewed(url, customer, plan):
    plan("kill_refresh_token", times=9)
    stored = []
    tokens = refreshing(f"{url}/oauth2/v1/tokens/bearer", "sandbox-refresh", stored.append)
    with closing(QuickBooks(url, REALM, tokens, limits=UNTHROTTLED)) as books, ThreadPoolExecutor(6) as threads:
        assert all(threads.map(lambda _: books.preferences(), range(6)))
        assert len(stored) == 1
        plan("expire_token")
        made = write(books, "Invoice", "create", invoice(customer))
        assert (len(set(stored)), invoices_of(books, customer)) == (2, [made])


def test_a_batch_lands_once_and_reports_each_item(books, customer, plan):
    items = [BatchItem("Invoice", "create", invoice(customer, str(n))) for n in range(1, BATCH_LIMIT + 1)]
    plan("batch_item", skip=2)
    plan("lost_reply")
    results = books.write_batch(items, request_id=key())
    assert isinstance(results.pop(2), Rejected)
    assert [record["TotalAmt"] for record in results] == [n for n in range(1, BATCH_LIMIT + 1) if n != 3]
    assert len(invoices_of(books, customer)) == BATCH_LIMIT - 1
    with pytest.raises(ValueError, match="at most 30"):
        books.write_batch([*items, items[0]], request_id=key())


def test_changes_miss_nothing_from_the_second_of_the_last_sync(books, customer):
    doomed = write(books, "Invoice", "create", invoice(customer))
    since = books.changes(["Invoice"], datetime.now(UTC)).time
    kept = write(books, "Invoice", "create", invoice(customer))
    write(books, "Invoice", "delete", handle(doomed))
    changes = books.changes(["Invoice", "Term"], since)
    assert kept in changes.changed["Invoice"]
    assert doomed["Id"] in changes.deleted["Invoice"]
    assert (changes.changed["Term"], changes.complete) == ([], True)


@pytest.mark.parametrize("days", [-30, 1])
def test_changes_out_of_reach_are_incomplete(books, days):
    assert not books.changes(["Term"], datetime.now(UTC) + timedelta(days=days)).complete
