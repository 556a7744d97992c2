"""The built-in company: an invented consulting firm, whose history ends yesterday."""

from copy import deepcopy
from datetime import date, timedelta

from connectors.sandbox import kinds
from connectors.sandbox.builtin.catalog import SETTINGS, add_catalog
from connectors.sandbox.builtin.history import add_history, first_day
from connectors.sandbox.builtin.spreadsheets import spreadsheets
from connectors.sandbox.builtin.stripe_history import stripe_history
from connectors.sandbox.company import Company
from connectors.sandbox.company_file import fill
from connectors.sandbox.sheets import SPREADSHEETS
from connectors.sandbox.values import Record, now

# The README's first invoice is dated May 2026, which must stay open whatever today is.
_LATEST_CLOSE = date(2025, 12, 31)


def builtin_company(today: date) -> Record:
    """Its records come from the same rules as any write, so every balance ties."""
    company = Company(lambda: today)
    fill(company, SETTINGS)
    start = first_day(today)
    with company.atomic():
        add_history(company, add_catalog(company, start), today)
    data: Record = {setting: company.setting(setting) for setting in kinds.SETTINGS}
    for entity in (*kinds.LISTS, *kinds.TRANSACTIONS, kinds.RECURRING):
        if records := company.rows(entity).values():
            data[entity] = [kinds.presented(entity, _backdated(record, start)) for record in records]
    data = deepcopy(data)
    closed = min(_LATEST_CLOSE, date(start.year - 1, 12, 31))
    data["Preferences"]["AccountingInfoPrefs"]["BookCloseDate"] = closed.isoformat()
    return data | {"Stripe": stripe_history(data, today), SPREADSHEETS: spreadsheets(today)}


def _backdated(record: Record, start: date) -> Record:
    """Never later than the real clock, or change data capture would report the record on every call."""
    day = min(record.get("TxnDate", start.isoformat()), (now().date() - timedelta(days=1)).isoformat())
    stamp = f"{day}T09:00:00-08:00"
    return record | {"MetaData": {"CreateTime": stamp, "LastUpdatedTime": stamp}}
