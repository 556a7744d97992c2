"""Holds one company's books in memory and in the store, and brings both up to date."""

import gc
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from app.mirror.fetching import ENTITIES, INFO, PREFERENCES, SETTINGS, key_of, listing, tracked_entities
from app.store import mirrors
from app.store.columns import now
from app.store.database import Database
from app.store.mirrors import Edits, Position
from connectors.quickbooks import QuickBooks, QuickBooksError, Rejected, Unavailable
from payload_builders.books import Books
from payload_builders.plan import Record

FRESH_FOR = timedelta(seconds=60)
RELIST_AFTER = timedelta(hours=1)


class Mirror:
    """Every method that gives books raises QuickBooksError if it needs QuickBooks and can't have it."""

    def __init__(self, database: Database, company_id: str, quickbooks: QuickBooks) -> None:
        self._database, self._company_id, self._quickbooks = database, company_id, quickbooks
        self._lock = threading.RLock()
        self._fresh_until = now()
        self._failure: tuple[datetime, str] | None = None
        self._position: Position | None = None
        self.last_known: Books | None = None
        with database.reading() as db:
            stored = mirrors.load(db, company_id)
        if stored:
            self._hold(*stored)

    @property
    def books_time(self) -> datetime | None:
        return self._position.books_time if self._position else None

    def recent(self) -> Books:
        """Books that are at most a minute old."""
        asked_at = now()
        if self.last_known and asked_at < self._fresh_until:
            return self.last_known
        with self._lock:
            if self.last_known and asked_at < self._fresh_until:
                return self.last_known
            if self._failure and asked_at < self._failure[0]:
                # Those who queued behind a failed attempt share its failure, and don't each wait out another.
                raise Unavailable(self._failure[1])
            try:
                books = self.refresh()
                return self._relist() if self._position and now() - self._position.listed_at > RELIST_AFTER else books
            except QuickBooksError as error:
                self._failure = now(), str(error)
                raise

    def refresh(self, needed: Collection[str] = ()) -> Books:
        """Books as they are now, in one call. Each `needed` entity whose changes aren't reported takes another."""
        with self._lock:
            started = now()
            books = self._catch_up(needed) or self._reload()
            self._fresh_until = started + FRESH_FOR
            return books

    def reread(self, entity: str, record_id: str) -> Record | None:
        with self._lock:
            record = self._quickbooks.read(entity, record_id)
            if self.last_known and self._position:
                self._apply(self.last_known, self._position, {(entity, record_id): record})
            return record

    def expire(self) -> None:
        """The books have changed, or may have: the next reader refreshes them."""
        with self._lock:
            self._fresh_until = now()

    def _catch_up(self, needed: Collection[str]) -> Books | None:
        books, position = self.last_known, self._position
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
        return self._apply(books, replace(position, books_time=changes.time), edits)

    def _relist(self) -> Books:
        books, position = self.last_known, self._position
        if not (books and position):
            return self._reload()
        edits = self._listed(books, {*SETTINGS, *(set(ENTITIES) - set(position.tracked))})
        return self._apply(books, replace(position, listed_at=now()), edits)

    def _listed(self, books: Books, entities: Collection[str]) -> Edits:
        gone = dict.fromkeys(_keyed({entity: books.all(entity) for entity in entities}))
        return gone | _keyed({entity: listing(self._quickbooks, entity) for entity in entities})

    def _reload(self) -> Books:
        # The clock is read first, so that whatever changes during the listing is caught up with next time.
        tracked, books_time = tracked_entities(self._quickbooks, now())
        records = {entity: listing(self._quickbooks, entity) for entity in ENTITIES}
        position = Position(books_time, now(), tracked)
        with self._database.writing() as db:
            mirrors.save(db, self._company_id, position, _keyed(records), replacing_all=True)
        return self._hold(position, records)

    def _hold(self, position: Position, records: Mapping[str, list[Record]]) -> Books:
        lists = {entity: records.get(entity, []) for entity in ENTITIES if entity not in SETTINGS}
        self.last_known, self._position = Books(records[INFO][0], records[PREFERENCES][0], lists), position
        # Otherwise the collector walks every record now and then, in the middle of someone's message.
        gc.freeze()
        return self.last_known

    def _apply(self, books: Books, position: Position, edits: Edits) -> Books:
        settings = {INFO: books.info, PREFERENCES: books.preferences}
        edits = {key: record for key, record in edits.items() if record != settings.get(key[0], books.get(*key))}
        changed, deleted = defaultdict(list), defaultdict(list)
        for (entity, record_id), record in edits.items():
            if entity in SETTINGS:
                settings[entity] = record or settings[entity]
            elif record:
                changed[entity].append(record)
            else:
                deleted[entity].append(record_id)
        if edits:
            books = books.with_changes(changed, deleted, info=settings[INFO], preferences=settings[PREFERENCES])
        with self._database.writing() as db:
            mirrors.save(db, self._company_id, position, edits)
        self.last_known, self._position = books, position
        return books


def _keyed(records: Mapping[str, Iterable[Record]]) -> dict[tuple[str, str], Record]:
    return {key_of(entity, record): record for entity, found in records.items() for record in found}
