"""Replays exchanges recorded against Intuit. The books start as each recording shows them."""

from datetime import date

import pytest
import simplejson

from connectors.sandbox import load_company_file
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

EXCHANGES = SHARED / "data/quickbooks/recorded/exchanges"
# Wording, clocks and a custom field that the sample company's file leaves out.
UNCOMPARED = {"time", "Time", "MetaData", "Detail", "detail", "element", "CustomField"}


def exchanges(name):
    return simplejson.loads((EXCHANGES / f"{name}.json").read_text(), use_decimal=True)


@pytest.fixture(scope="module")
def sample():
    return load_company_file(SHARED / "data/companies/craigs.json")


def shown_by(recording):
    """The records that a recording's reads return, by entity."""
    lists = {}
    for exchange in recording:
        body = exchange["response"]["body"]
        if exchange["request"]["method"] == "GET":
            group = body["CDCResponse"][0]["QueryResponse"][0] if "CDCResponse" in body else body
            for entity, found in group.get("QueryResponse", group).items():
                for record in found if isinstance(found, list) else [found]:
                    if isinstance(record, dict) and "Id" in record:
                        lists.setdefault(entity, {}).setdefault(record["Id"], record)
    return {entity: list(records.values()) for entity, records in lists.items()}


def replay(start, company, recording):
    books = start(company, today=date.fromisoformat(day_of(recording[-1])))
    for exchange in recording:
        request = exchange["request"]
        content = None if request["body"] is None else simplejson.dumps(request["body"])
        response = books.http.request(request["method"], request["path"][1:], params=request["params"], content=content)
        yield response.status_code, simplejson.loads(response.content, use_decimal=True), exchange["response"]


def day_of(exchange):
    body = exchange["response"]["body"]
    return str(body.get("time") or body.get("Header", {}).get("Time") or "2020-09-29")[:10]


def recorded_part(ours, theirs, skipped):
    """Both sides cut down to the recorded fields, since today's replies have more."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        pairs = {key: recorded_part(ours.get(key), theirs[key], skipped) for key in theirs if key not in skipped}
        return tuple({key: pair[side] for key, pair in pairs.items()} for side in (0, 1))
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        pairs = [recorded_part(*pair, skipped) for pair in zip(ours, theirs, strict=True)]
        return tuple([pair[side] for pair in pairs] for side in (0, 1))
    return ours, theirs


def assert_matches(ours, theirs, *also_skipped):
    ours, theirs = recorded_part(ours, theirs, UNCOMPARED.union(also_skipped))
    assert ours == theirs


@pytest.mark.parametrize(
    "name",
    [
        *("deactivate-account", "deactivate-employee", "delete-invoice", "void-invoice", "update-customer"),
        *("full-update-wipes-fields", "update-sales_receipt", "get-id", "get-display_name", "misc-ampersand"),
        *("error-400", "error-400_json", "error-500", "error-validation"),
    ],
)
def test_reply_has_the_recorded_fields(start, sample, name):
    recording = exchanges(name)
    for status, ours, theirs in replay(start, sample | shown_by(recording), recording):
        assert status == theirs["status"]
        assert_matches(ours, theirs["body"])


def test_full_update_drops_the_fields_that_the_recording_lost(start, sample):
    recording = exchanges("full-update-wipes-fields")
    *_, (_, ours, theirs) = replay(start, sample | shown_by(recording), recording)
    assert ours["SalesReceipt"].keys() == theirs["body"]["SalesReceipt"].keys()


@pytest.mark.parametrize(("name", "entity"), [("create-invoice", "Invoice"), ("create-customer", "Customer")])
def test_create_fills_in_the_recorded_defaults_and_no_others(start, sample, name, entity):
    [(_, ours, theirs)] = replay(start, sample, exchanges(name))
    assert_matches(ours, theirs["body"], "Id", "DocNumber")
    assert ours[entity].keys() == theirs["body"][entity].keys()


@pytest.mark.parametrize(
    "name",
    [
        *("all-alt_select", "all-customers", "all-employees_including_active", "all-sales_receipts"),
        *("all-vendors_by_5", "get-inactive_vendors"),
    ],
)
def test_listing_has_the_recorded_pages_and_rows(start, sample, name):
    """Row order isn't compared: QuickBooks promises none, and the recordings disagree."""
    recording = exchanges(name)
    shown = shown_by(recording)
    [entity] = shown
    seen = []
    for _, ours, theirs in replay(start, sample | shown, recording):
        page, recorded = ours["QueryResponse"], theirs["body"]["QueryResponse"]
        assert page.keys() == recorded.keys()
        assert_matches(page, recorded, entity)
        seen += page.get(entity, [])
    assert {row["Id"]: row for row in seen} == {row["Id"]: row for row in shown[entity]}


def test_change_data_capture_has_the_recorded_records(start, sample):
    recording = exchanges("cdc-basic")
    [(_, ours, theirs)] = replay(start, sample | shown_by(recording), recording)
    [group], [recorded] = (body["CDCResponse"][0]["QueryResponse"] for body in (ours, theirs["body"]))
    assert_matches(group, recorded, "Estimate", "totalCount")
    assert {row["Id"]: row for row in group["Estimate"]} == {row["Id"]: row for row in recorded["Estimate"]}


def test_batch_mixes_the_recorded_successes_and_faults(start, sample):
    company = sample | shown_by(exchanges("all-sales_receipts")) | {"Invoice": []}
    [(status, ours, theirs)] = replay(start, company, exchanges("batch-basic"))
    assert status == 200
    assert_matches(ours, theirs["body"], "Id", "SalesReceipt")


def test_malformed_queries_get_the_recorded_codes(start, sample):
    # The last recording, an unknown entity in change data capture, has since changed from 10000 to 2010.
    for _, ours, theirs in replay(start, sample, exchanges("faults-query-and-cdc-2015-2018")[:-1]):
        assert_matches(ours, theirs["body"])


def test_bad_token_gets_the_recorded_envelope(start, sample):
    response = start(sample).http.get("customer/1", headers={"Authorization": "Bearer old"})
    [recorded] = exchanges("error-401")
    assert response.status_code == 401
    assert response.json().keys() == recorded["response"]["body"].keys()
    assert_matches(response.json(), recorded["response"]["body"])


def test_empty_profit_and_loss_is_as_recorded(start, sample):
    [(_, ours, theirs)] = replay(start, sample, exchanges("reports-profit_and_loss"))
    ours["Header"]["Time"] = theirs["body"]["Header"]["Time"]
    assert ours == theirs["body"]


def test_general_ledger_has_the_recorded_header_columns_and_first_section(start, sample):
    recording = exchanges("reports-gl")
    recorded = recording[0]["response"]["body"]
    checking = recorded["Rows"]["Row"][0]
    balance = simplejson.loads(checking["Rows"]["Row"][0]["ColData"][-1]["value"], use_decimal=True)
    accounts = [one | {"CurrentBalance": balance} if one["Id"] == "35" else one for one in sample["Account"]]
    bills = [sample["Bill"][0] | {"TxnDate": "2020-01-01"}]
    [(_, ours, _)] = replay(start, sample | {"Account": accounts, "Bill": bills}, recording)
    assert_matches(ours, recorded, "Rows")
    assert ours["Rows"]["Row"][0] == checking
