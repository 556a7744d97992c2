"""Resolves the words that point at a posted record to exactly one, or asks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn

from intents.menu.selector import NOUNS, PLURAL_NOUNS, RANKS
from intents.request import Kind, Request, Value
from intents.tokens import words_of
from intents.vocabulary import english
from payload_builders.editing.links import payments_on
from payload_builders.editing.stored import is_voided
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.outcomes import Choice, Misread, Refuse
from payload_builders.postings.ledger import COSTS, SALES
from payload_builders.records import TRANSACTIONS, Transaction
from payload_builders.wording import capitalized, listed, spell_day

DESCRIBING = ("record_number", "record_party", "record_date", "record_amount")
MOST_AT_ONCE = 50
_MOST_NOUNS = 4
_POINTING = ("that", "this", "those", "these")
_BY_DATE = ("oldest", "latest", "newest", "most recent")

Fits = Callable[[Transaction], bool]


def select(form: Form, entities: Sequence[str] = tuple(TRANSACTIONS)) -> Transaction:
    """The one record among `entities` that the request's selector slots describe."""
    entities = _narrowed(form, entities)
    return _chosen(form, entities, _candidates(form, entities), may_take_all=False)[0]


def select_many(
    form: Form, entities: Sequence[str] = tuple(TRANSACTIONS), fits: Fits | None = None, *, offers_all: bool = False
) -> list[Transaction]:
    """One record for each typed number, every match after "all", and otherwise one.

    Where the words fit several records, those that `fits` turns down are passed over.
    """
    entities = _narrowed(form, entities)
    if len(numbers := form.values("record_number")) > 1:
        form.values("all")
        each = [replace(form, request=_with_only(form.request, number)) for number in numbers]
        found = [_chosen(form, entities, _candidates(one, entities), may_take_all=False)[0] for one in each]
        return _within_limit(list({one.key: one for one in found}.values()))
    found = _candidates(form, entities)
    found = [one for one in found if fits is None or fits(one)] or found
    if not (said := form.values("all")):
        return _chosen(form, entities, found, may_take_all=offers_all)
    if any(value.cue == "both" for value in said) and len(found) != 2:
        raise Misread(f"“Both” means two, and {len(found)} fit. Type their numbers.")
    return _within_limit(found)


def _candidates(form: Form, entities: Sequence[str]) -> list[Transaction]:
    ranked = (form.cue("record_rank") or "").removesuffix(" one")
    rank, shown = RANKS.get(ranked), _shown(form, entities)
    cues = {ranked, *(value.cue for value in form.peek("all"))}
    is_pointing = not cues.isdisjoint(_POINTING)
    is_described = any(form.peek(slot) for slot in DESCRIBING) or (
        bool(form.peek("all") and form.peek("item")) and not is_pointing
    )
    if (
        not is_described
        and rank is not None
        and not english.POSSESSIVES.isdisjoint(words_of(form.request.messages[-1]))
    ):
        form.ask("Whose? Type the customer or vendor.", "record_party")
    if not is_described and not shown and (is_pointing or rank != -1 or not form.peek("record_type")):
        _ask_which(form, entities)
    found = matching(form, entities) if is_described or not shown else shown
    if not found:
        typed = sorted((value for slot in DESCRIBING for value in form.peek(slot)), key=lambda value: value.span)
        said = f" for “{' '.join(value.quote for value in typed)}”" if typed else ""
        raise Misread(f"I found no {_noun(entities)}{said}. Check it, or list them first with `find`.")
    if found is not shown:
        found = [one for one in found if not is_voided(one)] or found
        in_view = [one for one in shown if one in found]
        if in_view and (is_pointing or (rank is not None and rank >= 0 and ranked not in _BY_DATE)):
            return in_view if rank is None else _by_row(form, in_view, rank, [one.key for one in in_view])
    if rank is None:
        return found
    if found is not shown or ranked in _BY_DATE:
        return _by_date(found, rank)
    return _by_row(form, found, rank, [one.key for one in found] if form.peek("record_type") else form.request.shown)


def _ask_which(form: Form, entities: Sequence[str]) -> NoReturn:
    """Offers the latest, where the kind of record is known."""
    latest = matching(form, entities)[::-1][:MOST_CHOICES] if len(entities) < _MOST_NOUNS else []
    choices = [Choice(describe(form, one), replace(form.request, shown=(one.key,))) for one in latest]
    form.ask(
        f"Which {_noun(entities)}? Type its number.", "record_number", choices if not form.peek("record_rank") else ()
    )


def _chosen(form: Form, entities: Sequence[str], found: list[Transaction], *, may_take_all: bool) -> list[Transaction]:
    if len(found) == 1:
        return found
    latest = found[::-1][:MOST_CHOICES]
    more = f" {len(found)} fit, and these are the latest. Type its number for another." * (len(found) > len(latest))
    options = {describe(form, one): [one] for one in latest}
    if len(options) < len(latest):
        options = {f"{describe(form, one)} (ID {one.id})": [one] for one in latest}
    if may_take_all and len(found) <= MOST_AT_ONCE:
        options[f"All {len(found)}"] = found
    numbered = f" numbered {found[0].number}" if len(form.peek("record_number")) > 1 else ""
    return form.choose(f"Which {_noun(entities)}{numbered}?{more}", options)


def _noun(entities: Sequence[str]) -> str:
    return listed([TRANSACTIONS[entity] for entity in entities], "or") if len(entities) < _MOST_NOUNS else "transaction"


def _with_only(request: Request, number: Value) -> Request:
    return replace(request, values=tuple(one for one in request.values if one.slot != number.slot or one == number))


def _within_limit(found: list[Transaction]) -> list[Transaction]:
    if len(found) > MOST_AT_ONCE:
        raise Refuse(
            f"{len(found)} transactions fit, and one card changes at most {MOST_AT_ONCE}. Name a shorter period."
        )
    return found


def matching(form: Form, entities: Sequence[str]) -> list[Transaction]:
    """Every record among `entities` that fits the typed number, party, date and amount, oldest first."""
    books = form.books
    number, party, amount = form.text("record_number"), _party(form, entities), form.money("record_amount")
    typed_amount = form.value("record_amount")
    alike = books.totalling(amount) if amount and not (number or party) else []
    in_view = [one for one in alike if one.key in form.request.shown and one.entity in entities]
    if in_view and typed_amount and not books.numbered(typed_amount.quote) and not form.peek("record_date"):
        return in_view
    if amount and typed_amount and typed_amount.quote.isdigit() and not typed_amount.cue and not party:
        if any(one.entity in entities for one in books.numbered(typed_amount.quote)):
            raise Misread(
                "I couldn't tell which number is the record's. Name one record, and type amounts as 1,030.00."
            )
        raise Misread(
            f"No {_noun(entities)} is numbered {typed_amount.quote}. For an amount, type it as {form.spell(amount)}."
        )
    parties = _with_namesakes(form, party) if party else []
    if number and _is_payment_on(form):
        found = [payment for one in books.numbered(number) for payment in payments_on(books, one)]
    elif number:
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


def find_in(form: Form, value: Value, *catalogs: str) -> Named:
    """Looks a name up in only the lists that this kind of record uses."""
    slots = tuple(replace(slot, catalogs=catalogs) if slot.name == value.slot else slot for slot in form.intent.slots)
    found = find(replace(form, intent=replace(form.intent, slots=slots)), value)
    assert found is not None
    return found


def _party(form: Form, entities: Sequence[str]) -> Named | None:
    """A name that is both a customer's and a vendor's is the vendor's on a bill, and the customer's on an invoice."""
    value = form.peek("record_party")[:1]
    for catalog, theirs in (("customer", SALES), ("vendor", (*COSTS, "BillPayment"))):
        if value and set(entities) <= set(theirs) and form.books.catalog.match([catalog], words_of(value[0].quote)):
            return find_in(form, value[0], catalog)
    return find(form, "record_party")


def _is_payment_on(form: Form) -> bool:
    """In "the payment on invoice 1031", the number is of what was paid."""
    nouns, numbers = form.peek("record_type"), form.peek("record_number")
    if not nouns or len(numbers) != 1 or "Payment" not in (NOUNS | PLURAL_NOUNS)[nouns[0].cue]:
        return False
    noun, number = nouns[0].span, numbers[0].span
    between = words_of(form.request.messages[noun.message][noun.end : number.start])
    return noun.message == number.message and between[:1] in (("on",), ("for",))


def _narrowed(form: Form, entities: Sequence[str]) -> Sequence[str]:
    for typed in form.values("record_type")[: 1 if _is_payment_on(form) else None]:
        entities = [entity for entity in entities if entity in ((NOUNS | PLURAL_NOUNS)[typed.cue] or entities)]
        if not entities:
            raise Misread(f"That can't be done to “{typed.quote}”.")
    return entities


def _with_namesakes(form: Form, party: Named) -> list[tuple[str, str]]:
    """A customer's records include its sub-customers'."""
    return [(party.entity, one) for one in (form.books.family(party.id) if party.entity == "Customer" else [party.id])]


def _shown(form: Form, entities: Sequence[str]) -> list[Transaction]:
    found = (form.books.transaction(*key) for key in form.request.shown if key[0] in entities)
    return [one for one in found if one]


def _by_date(found: list[Transaction], rank: int) -> list[Transaction]:
    """Records of one day have no order, so they all stay."""
    days = sorted(one.day for one in found)
    if rank >= len(days):
        raise Misread(f"Only {len(days)} fit. Type the record's number.")
    return [one for one in found if one.day == days[rank]]


def _by_row(form: Form, found: list[Transaction], rank: int, rows: Sequence[tuple[str, str]]) -> list[Transaction]:
    picked = [one for one in found if rank < len(rows) and one.key == tuple(rows[rank])]
    if not picked:
        said = form.cue("record_rank")
        raise Misread(f"That can't be done to the {said} of the {len(rows)} rows shown. Type the record's number.")
    return picked
