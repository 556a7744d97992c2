"""The engine's context for a keystroke: the books in memory, with no model, no source and little effort."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NoReturn, TypeVar

from app.chat.admission import continued
from app.conversation.turn import Context
from app.firm.callers import Member
from app.store import threads
from payload_builders.books import Books
from payload_builders.plan import Record

# About a twentieth of what a sent message may take.
_MOST_EFFORT = 30_000
_MOST_SEARCHED = 2000
# Read from Ledgerhand's own store, and needed to refuse an entry in a closed month.
_LOCAL_SOURCES = ("sign_offs",)

_Made = TypeVar("_Made")


class NeedsSourceError(Exception):
    """The request needs a report, a file, another service or a long search, which only a sent message may have."""


class _Glimpse(Books):
    """The same books, but a search through thousands of transactions is left to a sent message."""

    def __init__(self, books: Books) -> None:
        vars(self).update(vars(books))

    def derived(self, entity: str, make: Callable[[str, Iterable[Record], _Made | None], _Made]) -> _Made:
        if len(self._records.get(entity, ())) > _MOST_SEARCHED:
            raise NeedsSourceError
        return super().derived(entity, make)


def offline_context(member: Member, books: Books, thread_id: str | None) -> tuple[Context, Record]:
    """With the thread's memory."""
    thread, files = None, []
    if thread_id:
        with member.company.database.reading() as db:
            thread, files = continued(db, member, thread_id), threads.latest_files(db, thread_id)
    context = member.company.context(_Glimpse(books), thread_id or "", thread.last_posted if thread else ())
    sources = {kind: fetch if kind in _LOCAL_SOURCES else _unfetched for kind, fetch in context.sources.items()}
    offline = replace(context, model=None, sources=sources, files=files, most_effort=_MOST_EFFORT)
    return offline, thread.memory if thread else {}


def _unfetched(**_params: str) -> NoReturn:
    raise NeedsSourceError
