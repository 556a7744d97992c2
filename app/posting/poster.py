"""Background workers. A company with due cards gets its own, which posts them one at a time under its lease."""

import logging
import threading
import time
from collections.abc import Callable

from structlog.contextvars import bound_contextvars

from app.company import Company
from app.posting.attempt import attempt
from app.store import cards
from app.store.cards import Card, Status
from app.store.database import EVERY_COMPANY, Database
from app.store.leases import Busy, LeaseLost

log = logging.getLogger(__name__)

_IDLE_SECONDS = 1.0
_GLANCE_SECONDS = 0.1


class Posters:
    def __init__(self, database: Database, company_of: Callable[[str], Company]) -> None:
        self._database, self._company_of = database.within(EVERY_COMPANY), company_of
        self._workers: dict[str, threading.Thread] = {}
        self._woken: set[str] = set()
        self._progress: dict[str, threading.Condition] = {}
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="posters", daemon=True)

    @property
    def is_running(self) -> bool:
        return self._watcher.is_alive() and not self._stopping.is_set()

    def start(self) -> None:
        self._watcher.start()

    def stop(self, grace_seconds: float) -> None:
        """Lets each worker finish the card in hand. Being cut off is safe at any point, so the wait is bounded."""
        deadline = time.monotonic() + grace_seconds
        with self._lock:
            self._stopping.set()
            threads = [self._watcher, *self._workers.values()]
        for thread in threads:
            if thread.is_alive():
                thread.join(max(0, deadline - time.monotonic()))

    def wake(self, company_id: str) -> None:
        with self._lock:
            self._woken.add(company_id)
            if company_id not in self._workers and not self._stopping.is_set():
                worker = threading.Thread(target=self._work, args=[company_id], name="poster", daemon=True)
                worker.start()
                self._workers[company_id] = worker

    def wait_for(self, company: Company, card_id: str, deadline: float) -> None:
        """Returns once the card is no longer posting, or at the deadline on the monotonic clock."""
        progress = self._progress_of(company.id)
        with progress:
            while True:
                with company.database.reading() as db:
                    if cards.status_of(db, card_id) != Status.POSTING:
                        return
                # Another replica may be the one posting. It can't notify us, and may leave just before our card.
                self.wake(company.id)
                if (left := deadline - time.monotonic()) <= 0:
                    return
                progress.wait(min(left, _GLANCE_SECONDS))

    def _progress_of(self, company_id: str) -> threading.Condition:
        return self._progress.setdefault(company_id, threading.Condition())

    def _watch(self) -> None:
        while not self._stopping.is_set():
            try:
                with self._database.reading() as db:
                    due = cards.companies_with_work(db)
                for company_id in due:
                    self.wake(company_id)
            except Exception:
                log.exception("Due cards could not be listed, and will be looked for again.")
            self._stopping.wait(_IDLE_SECONDS)

    def _work(self, company_id: str) -> None:
        while self._is_wanted(company_id):
            with bound_contextvars(company=company_id):
                try:
                    self._post_due_cards(self._company_of(company_id))
                except Busy:
                    pass
                except LeaseLost:
                    log.warning("Another replica took over posting.")
                except Exception:
                    log.exception("Posting stopped, and will be tried again.")

    def _is_wanted(self, company_id: str) -> bool:
        with self._lock:
            if company_id in self._woken and not self._stopping.is_set():
                self._woken.remove(company_id)
                return True
            del self._workers[company_id]
            return False

    def _post_due_cards(self, company: Company) -> None:
        if not _next_due(company):
            return
        with company.leases.on(company.database, company.id, "posting") as lease:
            lease.take()
            while not self._stopping.is_set() and (card := _next_due(company)):
                with bound_contextvars(card=card.id):
                    attempt(company, lease, card)
                with (progress := self._progress_of(company.id)):
                    progress.notify_all()


def _next_due(company: Company) -> Card | None:
    with company.database.reading() as db:
        return cards.next_due(db, company.id)
