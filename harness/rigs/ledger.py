"""The battery's own way into QuickBooks. It is python-quickbooks, so that it can't share the writer's mistakes."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal
from itertools import count
from typing import Any

import requests
import simplejson
from quickbooks import QuickBooks
from quickbooks.exceptions import QuickbooksException

from connectors.quickbooks import TokenSource
from harness.grading.facts import ENTITIES, TEMPLATE, TRANSACTIONS, Key, Record, Snapshot, name_of

LedgerError = (QuickbooksException, requests.RequestException)
_PAGE = 1000
_SECONDS = 120
_WITH_INACTIVE = " where Active in (true, false)"


class _Session(requests.Session):
    """What the library needs of its OAuth session, and the timeout that it lacks."""

    def __init__(self, tokens: TokenSource) -> None:
        super().__init__()
        self._tokens = tokens

    @property
    def access_token(self) -> str:
        return self._tokens.access_token()

    def request(self, *arguments: Any, **options: Any) -> requests.Response:
        options["timeout"] = _SECONDS
        return super().request(*arguments, **options)


class Ledger:
    def __init__(self, base_url: str, realm: str, tokens: TokenSource) -> None:
        self._client = QuickBooks(company_id=realm, minorversion=75, use_decimal=True)
        self._client.api_url_v3 = f"{base_url.rstrip('/')}/v3"
        self._client.session = _Session(tokens)
        self._client.session.trust_env = base_url.startswith("https:")
        self._url = f"{self._client.api_url_v3}/company/{realm}"

    def close(self) -> None:
        self._client.session.close()

    def snapshot(self) -> dict[Key, Record]:
        return {(entity, record.get("Id", "")): record for entity in ENTITIES for record in self.listing(entity)}

    def listing(self, entity: str) -> Iterator[Record]:
        where = "" if entity in (*TRANSACTIONS, TEMPLATE, "Preferences", "CompanyInfo", "TaxAgency") else _WITH_INACTIVE
        for start in count(1, _PAGE):
            page = self.query(f"select * from {entity}{where} startposition {start} maxresults {_PAGE}").get(entity, [])
            yield from (_unwrapped(entity, record) for record in page)
            if len(page) < _PAGE:
                return

    def query(self, statement: str) -> Record:
        return dict(self._client.query(statement)["QueryResponse"])

    def changed(self, entities: Iterable[str], since: datetime) -> Iterator[tuple[str, Record]]:
        reply = self._client.change_data_capture(",".join(entities), since.isoformat(timespec="seconds"))
        for group in reply["CDCResponse"][0]["QueryResponse"]:
            for entity, records in group.items():
                yield from ((entity, _unwrapped(entity, one)) for one in (records if isinstance(records, list) else ()))

    def caught_up(self, snapshot: Snapshot, since: datetime) -> dict[Key, Record]:
        """The snapshot with whatever has changed, in one call."""
        books = {**snapshot, **{(entity, one.get("Id", "")): one for entity, one in self.changed(ENTITIES, since)}}
        return {key: record for key, record in books.items() if record.get("status") != "Deleted"}

    def balances(self, books: Snapshot, day: date) -> dict[str, Decimal]:
        """The trial balance by account name, with debits positive."""
        report = self._client.get_report("TrialBalance", {"start_date": f"{day.year}-01-01", "end_date": str(day)})
        rows = [row["ColData"] for row in report["Rows"].get("Row", ()) if "ColData" in row]
        return {
            name_of(books["Account", account["id"]]): Decimal(debit["value"] or 0) - Decimal(credit["value"] or 0)
            for account, debit, credit in rows
        }

    def post(self, path: str, body: Record | None, request_id: str | None = None, **params: str) -> Record:
        """The whole reply. With no body, it is a request to send."""
        kind = "application/octet-stream" if body is None else "application/json"
        text = None if body is None else simplejson.dumps(body)
        return dict(self._client.post(f"{self._url}/{path}", text, kind, params=params, request_id=request_id))

    def save(self, entity: str, body: Record, request_id: str | None = None, **params: str) -> Record:
        return _unwrapped(entity, self.post(entity.lower(), body, request_id, **params)[entity])

    def delete(self, entity: str, record: Record) -> None:
        body = {"Id": record["Id"], "SyncToken": record["SyncToken"]}
        self.post(entity.lower(), {record["form"]: body} if entity == TEMPLATE else body, operation="delete")


def _unwrapped(entity: str, record: Record) -> Record:
    """A template comes under its transaction's type, which is kept as `form`."""
    form = next((name for name in TRANSACTIONS if name in record), None) if entity == TEMPLATE else None
    return record[form] | {"form": form} if form else record
