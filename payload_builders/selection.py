"""Resolves the words that point at a posted record to exactly one, or asks."""

from collections.abc import Sequence

from intents.menu.selector import NOUNS, RANKS
from intents.request import Kind
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.outcomes import Misread
from payload_builders.records import TRANSACTIONS, Transaction
from payload_builders.wording import capitalized, listed, spell_day

_DESCRIBING = ("record_number", "record_party", "record_date", "record_amount")


def select(form: Form, entities: Sequence[str] = tuple(TRANSACTIONS)) -> Transaction:
    """The one record among `entities` that the request's selector slots describe."""
    entities = _narrowed(form, entities)
    noun = listed([TRANSACTIONS[entity] for entity in entities], "or") if len(entities) < 4 else "transaction"
    rank = RANKS.get((form.cue("record_rank") or "").removesuffix(" one"))
    is_described = any(form.peek(slot) for slot in _DESCRIBING)
    is_latest = rank == -1 and bool(form.peek("record_type")) and not is_described and not _shown(form, entities)
    found = matching(form, entities) if is_described or is_latest else _shown(form, entities)
    if not found and not is_described:
        form.ask(f"Which {noun}? Type its number.", "record_number")
    if not found:
        said = " ".join(value.quote for slot in _DESCRIBING for value in form.peek(slot))
        raise Misread(f"I found no {noun} for “{said}”. Check it, or list them first with `find`.")
    if rank is not None:
        found = _ranked(form, found, rank, by_date=is_described or is_latest)
    if len(found) == 1:
        return found[0]
    more = (
        f" {len(found)} fit, and these are the latest. Type its number for another."
        if len(found) > MOST_CHOICES
        else ""
    )
    options = {describe(form, one): one for one in found[::-1][:MOST_CHOICES]}
    if len(options) < min(len(found), MOST_CHOICES):
        options = {f"{describe(form, one)} (ID {one.id})": one for one in found[::-1][:MOST_CHOICES]}
    return form.choose(f"Which {noun}?{more}", options)


def matching(form: Form, entities: Sequence[str]) -> list[Transaction]:
    """Every record among `entities` that fits the typed number, party, date and amount, oldest first."""
    books = form.books
    number, party, amount = form.text("record_number"), find(form, "record_party"), form.money("record_amount")
    typed_amount = form.value("record_amount")
    if typed_amount and typed_amount.quote.isdigit() and not typed_amount.cue and not party:
        raise Misread(f"Nothing is numbered {typed_amount.quote}. For an amount, type it as {form.spell(amount or 0)}.")  # type: ignore[arg-type]
    parties = _with_namesakes(form, party) if party else []
    if number:
        found = books.numbered(number)
    elif party:
        found = [one for key in parties for one in books.of_party(*key)]
    elif amount:
        found = books.totalling(amount)
    else:
        found = [Transaction(entity, record) for entity in entities for record in books.all(entity)]
    when = form.value("record_date")
    day = form.day(when) if when and when.kind is Kind.DATE else None
    days = (day, day) if day else form.period(when)
    fitting = [
        one
        for one in found
        if one.entity in entities
        and (not party or one.party in parties)
        and (amount is None or one.total == amount)
        and (days is None or days[0] <= one.day <= days[1])
    ]
    return sorted(fitting, key=lambda one: (one.day, len(one.id), one.id))


def describe(form: Form, one: Transaction) -> str:
    """Such as "Invoice 1031, Acme, Jun 3, 2026, $450.00"."""
    party = form.books.name(*one.party) if one.party else ""
    return ", ".join(filter(None, (capitalized(one.label), party, spell_day(one.day), form.spell(one.total))))


def _narrowed(form: Form, entities: Sequence[str]) -> Sequence[str]:
    for typed in form.values("record_type"):
        entities = [entity for entity in entities if entity in (NOUNS[typed.cue] or entities)]
        if not entities:
            raise Misread(f"That can't be done to a “{typed.quote}”.")
    return entities


def _with_namesakes(form: Form, party: Named) -> list[tuple[str, str]]:
    """A customer's records include its sub-customers'."""
    return [(party.entity, one) for one in (form.books.family(party.id) if party.entity == "Customer" else [party.id])]


def _shown(form: Form, entities: Sequence[str]) -> list[Transaction]:
    found = (form.books.transaction(*key) for key in form.request.shown if key[0] in entities)
    return [one for one in found if one]


def _ranked(form: Form, found: list[Transaction], rank: int, *, by_date: bool) -> list[Transaction]:
    """Rows are counted as they were shown, of every type. Records of one day have no order, so they all stay."""
    if by_date:
        return [one for one in found if one.day == found[rank].day] if rank < len(found) else found
    rows = form.request.shown if not form.peek("record_type") else [one.key for one in found]
    if form.cue("record_rank") in (
        "oldest",
        "latest",
        "newest",
        "most recent",
        *(f"{word} one" for word in ("oldest", "latest", "newest", "most recent")),
    ):
        return _ranked(form, sorted(found, key=lambda one: one.day), rank, by_date=True)
    picked = [one for one in found if rank < len(rows) and one.key == tuple(rows[rank])]
    if not picked:
        raise Misread(
            f"That can't be done to the {form.cue('record_rank')} of the {len(rows)} rows shown. Type the record's number."
        )
    return picked
