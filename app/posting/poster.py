"""A company's background worker, which posts its due cards one at a time under the company's lease."""

import logging
import threading
import time

from app.company import Company
from app.posting.attempt import attempt
from app.store import cards, leases
from app.store.cards import Card, Status
from app.store.leases import LeaseLost

log = logging.getLogger(__name__)

_IDLE_SECONDS = 1.0
_GLANCE_SECONDS = 0.25
_STOP_SECONDS = 2.0


class Poster:
    def __init__(self, company: Company) -> None:
        self._company = company
        self._woken = threading.Event()
        self._progress = threading.Condition()
        self._stopping = False
        # Being cut off is safe at any point, so a slow call to QuickBooks never holds up the exit.
        self._thread = threading.Thread(target=self._work, name=f"poster-{company.id}", daemon=True)

    def start(self) -> None:
        with self._company.database.writing() as db:
            # The holder may be this service's own earlier run, killed. Its request IDs are stored, and get replayed.
            leases.revoke(db, self._company.id, leases.POSTING)
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._woken.set()
        self._thread.join(_STOP_SECONDS)

    def wait_for(self, card_id: str, seconds: float) -> None:
        """Returns once the card is no longer posting, or the time is up."""
        deadline = time.monotonic() + seconds
        self._woken.set()
        with self._progress:
            while (left := deadline - time.monotonic()) > 0:
                with self._company.database.reading() as db:
                    if cards.status_of(db, card_id) != Status.POSTING:
                        return
                # Another process may be the one posting it, and that can't notify us.
                self._progress.wait(min(left, _GLANCE_SECONDS))

    def _work(self) -> None:
        while not self._stopping:
            self._woken.clear()
            try:
                self._post_due_cards()
            except LeaseLost:
                log.warning("Another process took over posting for %s.", self._company.name)
            except Exception:
                log.exception("Posting for %s stopped, and will be tried again.", self._company.name)
            if not self._stopping:
                self._woken.wait(_IDLE_SECONDS)

    def _post_due_cards(self) -> None:
        if not self._next_due():
            return
        lease = leases.acquire(self._company.database, self._company.id, leases.POSTING)
        if not lease:
            return
        try:
            while not self._stopping and (card := self._next_due()):
                attempt(self._company, lease, card)
                with self._progress:
                    self._progress.notify_all()
        finally:
            lease.release()

    def _next_due(self) -> Card | None:
        with self._company.database.reading() as db:
            return cards.next_due(db, self._company.id)
