"""Holds one company's books in memory, following the stored copy, and brings that up to date with QuickBooks."""

import gc
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from app.mirror.fetching import ENTITIES, INFO, PREFERENCES, SETTINGS, key_of, listing, tracked_entities
from app.store import companies, mirrors
from app.store.columns import now
from app.store.database import Database
from app.store.mirrors import Edits, Overtaken, Position
from connectors.quickbooks import QuickBooks, QuickBooksError, Rejected, Unavailable
from payload_builders.books import Books
from payload_builders.plan import Record

FRESH_FOR = timedelta(seconds=60)
RELIST_AFTER = timedelta(hours=1)
_MOST_RACES = 8


class Mirror:
    """Every method that gives books raises QuickBooksError if it needs QuickBooks and can't have it."""

    def __init__(self, database: Database, company_id: str, quickbooks: QuickBooks) -> None:
        self._database, self._company_id, self._quickbooks = database, company_id, quickbooks
        self._lock = threading.RLock()
        self._is_expired = False
        self._failure: tuple[datetime, str] | None = None
        self._position: Position | None = None
        self.last_known: Books | None = None

    @property
    def books_time(self) -> datetime | None:
        return self._position.books_time if self._position else None

    def load(self) -> Books:
        """The stored books, however old. Only a company that has none yet costs any calls."""
        with self._lock:
            self._follow()
            return self.last_known or self.refresh()

    def recent(self) -> Books:
        """Books that are at most a minute old, with all that any replica has posted and read back."""
        asked_at = now()
        with self._database.reading() as db:
            stored = mirrors.position_of(db, self._company_id)
        if stored == self._position and (books := self._if_fresh(asked_at)):
            return books
        with self._lock:
            self._follow()
            if books := self._if_fresh(asked_at):
                return books
            if self._failure and asked_at < self._failure[0]:
                # Those who queued behind a failed attempt share its failure, and don't each wait out another.
                raise Unavailable(self._failure[1])
            try:
                books = self.refresh()
                is_due = self._position and now() - self._position.listed_at > RELIST_AFTER
                return self._racing(self._relist) if is_due else books
            except QuickBooksError as error:
                self._failure = now(), str(error)
                raise

    def refresh(self, needed: Collection[str] = ()) -> Books:
        """Books as they are now, in one call. Each `needed` entity whose changes aren't reported takes another."""
        with self._lock:
            books = self._racing(lambda: self._catch_up(needed) or self._reload())
            self._is_expired = False
            return books

    def reread(self, entity: str, record_id: str) -> Record | None:
        def read(books: Books, position: Position) -> Books:
            return self._save(books, position, {(entity, record_id): self._quickbooks.read(entity, record_id)})

        with self._lock:
            return self._racing(lambda: read(*self._held())).get(entity, record_id)

    def expire(self) -> None:
        """The books have changed, or may have: the next reader refreshes them."""
        with self._lock:
            self._is_expired = True

    def _if_fresh(self, at: datetime) -> Books | None:
        position = self._position
        return self.last_known if position and at < position.fresh_until and not self._is_expired else None

    def _racing(self, update: Callable[[], Books]) -> Books:
        """Starts over if another replica saves first, since what was fetched here may be older than that."""
        for _ in range(_MOST_RACES):
            self._follow()
            with suppress(Overtaken):
                return update()
        raise Unavailable("The books kept changing while they were being read. Try again in a minute.")

    def _follow(self) -> None:
        books, known = self.last_known, self._position
        with self._database.reading() as db:
            stored = mirrors.position_of(db, self._company_id)
            if not stored or stored == known:
                return
            after = known.revision if known and known.revision >= stored.first_revision else 0
            edits = mirrors.edits_after(db, self._company_id, after)
        self.last_known, self._position = _edited(books, edits) if books and after else _whole(edits), stored

    def _held(self) -> tuple[Books, Position]:
        return (self.last_known, self._position) if self.last_known and self._position else self._reloaded()

    def _catch_up(self, needed: Collection[str]) -> Books | None:
        books, position, started = self.last_known, self._position, now()
        if not (books and position):
            return None
        try:
            changes = self._quickbooks.changes(position.tracked, position.books_time)
        except Rejected:
            # The company may have lost a feature, and with it an entity.
            return None
        if not changes.complete:
            return None
        edits: dict[tuple[str, str], Record | None] = dict(_keyed(changes.changed))
        edits |= {(entity, one): None for entity, ids in changes.deleted.items() for one in ids}
        edits |= self._listed(books, (set(needed) & set(ENTITIES)) - set(position.tracked))
        return self._save(books, replace(position, books_time=changes.time, fresh_until=started + FRESH_FOR), edits)

    def _relist(self) -> Books:
        books, position = self._held()
        edits = self._listed(books, {*SETTINGS, *(set(ENTITIES) - set(position.tracked))})
        return self._save(books, replace(position, listed_at=now()), edits)

    def _listed(self, books: Books, entities: Collection[str]) -> Edits:
        gone = dict.fromkeys(_keyed({entity: books.all(entity) for entity in entities}))
        return gone | _keyed({entity: listing(self._quickbooks, entity) for entity in entities})

    def _reload(self) -> Books:
        return self._reloaded()[0]

    def _reloaded(self) -> tuple[Books, Position]:
        # The clock is read first, so that whatever changes during the listing is caught up with next time.
        started = now()
        tracked, books_time = tracked_entities(self._quickbooks, started)
        records = _keyed({entity: listing(self._quickbooks, entity) for entity in ENTITIES})
        books = _whole(records)
        revision = self._position.revision + 1 if self._position else 1
        position = Position(revision, revision, books_time, now(), started + FRESH_FOR, tracked)
        self._keep(books, position, records)
        return books, position

    def _save(self, books: Books, position: Position, edits: Edits) -> Books:
        settings = {INFO: books.info, PREFERENCES: books.preferences}
        edits = {key: record for key, record in edits.items() if record != settings.get(key[0], books.get(*key))}
        books = _edited(books, edits)
        self._keep(books, replace(position, revision=position.revision + 1), edits)
        return books

    def _keep(self, books: Books, position: Position, edits: Edits) -> None:
        with self._database.writing() as db:
            mirrors.save(db, self._company_id, position, edits)
            if any(entity in SETTINGS for entity, _ in edits):
                companies.change(db, self._company_id, name=books.company_name, currency=books.home_currency)
        self.last_known, self._position = books, position


def _whole(records: Edits) -> Books:
    lists: dict[str, list[Record]] = {entity: [] for entity in ENTITIES}
    for (entity, _), record in records.items():
        if record and entity in lists:
            lists[entity].append(record)
    books = Books(lists.pop(INFO)[0], lists.pop(PREFERENCES)[0], lists)
    # Otherwise the collector walks every record now and then, in the middle of someone's message.
    gc.freeze()
    return books


def _edited(books: Books, edits: Edits) -> Books:
    settings = {INFO: books.info, PREFERENCES: books.preferences}
    changed, deleted = defaultdict(list), defaultdict(list)
    for (entity, record_id), record in edits.items():
        if entity in SETTINGS:
            settings[entity] = record or settings[entity]
        elif record:
            changed[entity].append(record)
        else:
            deleted[entity].append(record_id)
    return (
        books.with_changes(changed, deleted, info=settings[INFO], preferences=settings[PREFERENCES]) if edits else books
    )


def _keyed(records: Mapping[str, Iterable[Record]]) -> dict[tuple[str, str], Record]:
    return {key_of(entity, record): record for entity, found in records.items() for record in found}
