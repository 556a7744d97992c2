"""What a report covers: its period, its filters and the header that echoes them."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from connectors.sandbox.cleaning import checked_date
from connectors.sandbox.company import Company, parent_id
from connectors.sandbox.errors import Fault
from connectors.sandbox.fields import MONTHS
from connectors.sandbox.ledger import ENTRIES
from connectors.sandbox.reports.cash import cash_entries
from connectors.sandbox.values import Record, now

MONTH_TO_DATE = "this month-to-date"
YEAR_TO_DATE = "this fiscal year-to-date"

_SPANS = {"month": 1, "fiscal quarter": 3, "fiscal year": 12, "calendar quarter": 3, "calendar year": 12}
_SHIFTS = {"last": -1, "this": 0, "next": 1}
_FILTERS = ("Customer", "Vendor", "Class", "Department", "Item", "Account")


class Scope:
    def __init__(self, company: Company, name: str, params: Mapping[str, str], usual_period: str) -> None:
        self.company = company
        self.name = name
        self.params = params
        self._is_cash = params.get("accounting_method", "").lower() == "cash"
        start, end = (params.get(field) and checked_date(field, params[field]) for field in ("start_date", "end_date"))
        self.macro = "" if start or end else (params.get("date_macro") or usual_period).lower()
        usual_start, usual_end = self._period(
            self.macro or usual_period, date.fromisoformat(end) if end else company.today()
        )
        self.start, self.end = start or usual_start.isoformat(), end or usual_end.isoformat()
        self._filters = {
            kind: self._family(kind, params[kind.lower()].split(",")) for kind in _FILTERS if params.get(kind.lower())
        }

    @property
    def year_start(self) -> str:
        """The first day of the fiscal year in which the period ends."""
        return self._period(YEAR_TO_DATE, date.fromisoformat(self.end))[0].isoformat()

    def entries(self, start: str = "") -> Iterator[tuple[Record, list[Record]]]:
        """Each ledger entry from `start` to the period's end, with those of its postings that pass the filters."""
        for entry in cash_entries(self.company) if self._is_cash else self.company.rows(ENTRIES).values():
            if start <= entry["date"] <= self.end and (postings := self.filtered(entry["postings"])):
                yield entry, postings

    def filtered(self, postings: list[Record]) -> list[Record]:
        for kind, wanted in self._filters.items():
            postings = [posting for posting in postings if label_of(posting, kind) in wanted]
        return postings

    def report(self, columns: list[Record], rows: list[Record], *, empty: bool, **options: str) -> Record:
        options["NoReportData"] = str(empty).lower()
        header: Record = {
            "Time": now().isoformat(timespec="seconds"),
            "ReportName": self.name,
            **({"DateMacro": self.macro} if self.macro else {}),
            "ReportBasis": "Cash" if self._is_cash else "Accrual",
            "StartPeriod": self.start,
            "EndPeriod": self.end,
            "Currency": self.company.home_currency,
            **{kind: self.params[kind.lower()] for kind in self._filters},
            "Option": [{"Name": name, "Value": value} for name, value in options.items()],
        }
        return {"Header": header, "Columns": {"Column": columns}, "Rows": {"Row": rows} if rows else {}}

    def _family(self, kind: str, ids: list[str]) -> set[str]:
        """Naming a parent names its children."""
        children = [child["Id"] for one in ids if one for child in self.company.having(kind, parent_id, one)]
        return set(ids) | (self._family(kind, children) if children else set())

    def _period(self, macro: str, today: date) -> tuple[date, date]:
        if macro in ("today", "yesterday"):
            day = today - timedelta(days=macro == "yesterday")
            return day, day
        if macro == "all":
            return date(1901, 1, 1), date(9000, 12, 31)
        shift, _, span = macro.removesuffix("-to-date").partition(" ")
        if shift not in _SHIFTS or span not in _SPANS:
            raise Fault(2170, f"Invalid Enumeration : {macro}", "date_macro")
        months = _SPANS[span]
        first_month = self.company.setting("CompanyInfo").get("FiscalYearStartMonth") if "fiscal" in span else None
        elapsed = (today.month - 1 - MONTHS.index(first_month or "January")) % months
        start = today + relativedelta(months=_SHIFTS[shift] * months - elapsed, day=1)
        if macro.endswith("-to-date"):
            return start, today + relativedelta(months=_SHIFTS[shift] * months)
        return start, start + relativedelta(months=months, days=-1)


def label_of(posting: Record, kind: str) -> str:
    """The ID of a posting's customer, vendor, class, department, item or account, or an empty string."""
    if kind in ("Customer", "Vendor"):
        entity, _, party = posting.get("party", "").partition(":")
        return str(party) if entity == kind else ""
    return str(posting.get(kind.lower(), ""))
