"""Keeps track of who the thread is talking about."""

from intents.menu import MENU
from intents.names import PARTIES
from intents.request import NEW, Request, Value
from payload_builders.books import Books
from payload_builders.catalog import ENTITIES
from payload_builders.naming import candidates
from payload_builders.plan import Answer, Plan
from payload_builders.records import party_of

Party = tuple[str, str]


def subject_of(books: Books, request: Request, outcome: Plan | Answer) -> Party | None:
    """The one customer or vendor that a card or an answer is about."""
    found: set[Party | None]
    if isinstance(outcome, Plan):
        stored = (books.get(one.entity, one.target) if isinstance(one.target, str) else None for one in outcome.writes)
        records = ((old or {}) | write.payload for old, write in zip(stored, outcome.writes, strict=True))
        found = {party if (party := party_of(one)) and isinstance(party[1], str) else None for one in records}
    else:
        rows = (books.transaction(*row.record) for table in outcome.tables for row in table.rows if row.record)
        found = {party for name in parties_in(request) for party in parties_named(books, request, name)}
        found = found or {row.party for row in rows if row}
    return found.pop() if len(found) == 1 else None


def parties_in(request: Request) -> list[Value]:
    slots = MENU[request.intent].slot
    return [value for value in request.values if value.slot in slots and slots[value.slot].is_party]


def parties_named(books: Books, request: Request, name: Value) -> list[Party]:
    keys = candidates(books, name, MENU[request.intent].slot[name.slot].catalogs)
    return [(ENTITIES[kind], key) for kind, key in keys if kind in PARTIES and key != NEW]
