"""A practice company that goes back to its file's state after each run, which is far quicker than starting another."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any
from unittest.mock import patch

from app.hosting import listening, serving
from connectors import sandbox
from connectors.quickbooks import UNTHROTTLED, StaticToken
from connectors.sandbox import kinds
from connectors.sandbox.company import Company
from connectors.sandbox.values import now
from connectors.sandbox.writes import deleted_table
from harness.grading.facts import Snapshot
from harness.rigs.rig import Rig
from payload_builders.plan import Record


class _Rewindable(Company):
    def __init__(self, today: Callable[[], date]) -> None:
        super().__init__(today)
        self.originals: dict[tuple[str, str], Any] = {}

    def put(self, table: str, key: str, value: Any) -> None:
        self.originals.setdefault((table, key), self.rows(table).get(key))
        super().put(table, key, value)

    def announce_rewind(self) -> None:
        """Puts each record back as a fresh change, so that a mirror hears of it."""
        stamp = {"MetaData": {"LastUpdatedTime": now().isoformat(timespec="seconds")}}
        with self.atomic():
            for (table, key), original in list(self.originals.items()):
                if table in kinds.ENTITIES:
                    gone = self.find(table, key) or {}
                    trace = {"Id": key, "status": "Deleted", "Type": gone.get("Type", "Invoice")} | stamp
                    self.put(table, key, original and original | stamp)
                    self.put(deleted_table(table), key, None if original else trace)

    def rewind(self) -> None:
        with self.atomic():
            for (table, key), original in self.originals.items():
                super().put(table, key, original)
        self.originals = {}


class PracticeRig(Rig):
    def __init__(self, company: Record, today: date) -> None:
        super().__init__()
        self.today = today
        self._practice = _Rewindable(lambda: self.today)
        with patch("connectors.sandbox.server.Company", return_value=self._practice):
            app = sandbox.create_app([company], today=lambda: self.today)
        self._practice.originals = {}
        url = self._stack.enter_context(serving(app, self._stack.enter_context(listening(0))))
        self._serve(url, company["CompanyInfo"]["Id"], StaticToken(sandbox.TOKEN), UNTHROTTLED, company)
        self._since = now() - timedelta(seconds=1)
        self._start = self.ledger.snapshot()

    def books(self) -> Snapshot:
        return self.ledger.caught_up(self._start, self._since)

    def opening_books(self) -> Snapshot:
        return self._start

    def clean_up(self) -> None:
        if self._practice.originals:
            self._practice.announce_rewind()
            self._company.mirror.refresh()
            self._practice.rewind()
