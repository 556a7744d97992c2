"""The transactions that a search found, as a sentence and a table."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile
from operator import attrgetter

from payload_builders.answers.asking import spell_bounds
from payload_builders.answers.balances import PROFIT_AND_LOSS, standing
from payload_builders.answers.documents import document_answer, kind_of
from payload_builders.answers.register import Hit
from payload_builders.answers.search import BY_SIZE, CHARGES, UNPAID, Search
from payload_builders.answers.shares import parts_of
from payload_builders.answers.tables import (
    MOST_ROWS,
    counted,
    cut_note,
    due_day,
    plural,
    spell_sum,
    status_of,
    table_of,
)
from payload_builders.form import Form
from payload_builders.plan import Answer, Cell, Row, Table
from payload_builders.records import TRANSACTIONS, dig, money
from payload_builders.wording import capitalized, listed, spell_money, spell_number

_ADJECTIVES = {"due": "open", "current": "open, not yet overdue,", "sent": "emailed"}
_TOTALS = {"spent": "Spent", "sold": "Sold", "paid": "Paid", "received": "Received"}
_AMOUNT, _BALANCE = attrgetter("amount"), attrgetter("balance")


def listing(form: Form, search: Search, hits: list[Hit]) -> Answer:
    scope = " ".join(scope_of(form, search))
    if not hits:
        figures = [value.quote for value in form.peek("amount") if value.quote.isdecimal() and not value.cue]
        scope += f", and nothing is numbered {figures[0]}" if len(figures) == len(search.amounts) == 1 else ""
        kinds = [plural(TRANSACTIONS[entity]) for entity in search.entities]
        what = "payments" if search.is_cash else listed(kinds, "or") if len(kinds) <= 4 else "transactions"
        nothing = f"There are no {_adjective(search)}{what} {scope}".strip()
        total = f"{_TOTALS[search.measure]} {form.spell(Decimal(0))}. " if search.measure else ""
        return Answer(" ".join([f"{total}{nothing}.", *_standings(form, search)]))
    ordered = _ordered(search, hits)
    if search.count == 1:
        # Records of one day have no order, so all of that day's are shown.
        rank = _rank(search)
        tied = list(takewhile(lambda hit: rank(hit) == rank(ordered[0]), ordered))
        if len(tied) == 1:
            answer = document_answer(form, tied[0].one)
            lead = f"The {search.order if len(hits) > 1 else 'only'} {_adjective(search)}one {scope}".strip()
            return replace(answer, text=f"{lead}: {answer.text}")
        search = replace(search, count=len(tied))
    chosen = ordered[: search.count]
    lead = f"The {search.order} {len(chosen)} of {len(hits):,}: " if len(chosen) < len(hits) else ""
    which = search.order if search.order not in (None, "recent") else "oldest" if search.state in UNPAID else "latest"
    text = " ".join([capitalized(lead + sums(form, search, chosen, scope)), *_standings(form, search)])
    shown = slice(MOST_ROWS) if search.order or search.state in UNPAID else slice(-MOST_ROWS, None)
    advice = "Add a name or a period to see others."
    return Answer(text + cut_note(len(chosen), which or "", advice), (_table(form, chosen, shown),))


def _ordered(search: Search, hits: list[Hit]) -> list[Hit]:
    by_rank = sorted(hits, key=_rank(search)) if search.order in BY_SIZE else hits
    return by_rank[::-1] if search.order in ("latest", "recent", "largest") else by_rank


def _rank(search: Search) -> Callable[[Hit], Decimal | str]:
    if search.order in BY_SIZE:
        return _BALANCE if search.state in UNPAID else _AMOUNT
    return attrgetter("day")


def _adjective(search: Search) -> str:
    return "".join(f"{_ADJECTIVES.get(state, state)} " for state in (search.state, *search.also) if state)


def scope_of(form: Form, search: Search) -> Iterator[str]:
    """Every filter that was applied, so that a reader can see what was counted."""
    if search.parties:
        yield f"for {listed([party.name for party in search.parties])}"
    if search.numbers:
        yield f"numbered {listed(search.numbers)}"
    if search.nouns == ["check"]:
        yield "by check"
    yield from (f"{cue or ('for' if search.is_cash else 'in')} {account.name}" for account, cue in search.accounts)
    if search.item:
        yield f"of {search.item.name}"
    yield from (f"in {label['name']}" for label in search.labels.values())
    yield from (f"with “{text}”" for text in search.texts)
    if search.amounts:
        yield spell_bounds(form, search.amounts)
    if search.late:
        yield f"{search.late[0]} {counted(int(search.late[2]), 'day')} past due"
    if search.days:
        when = f"{search.dated_by} {search.days}"
        # "Open on Dec 31" would say how things stood that day.
        yield when.replace("dated on", "dated") if search.state in UNPAID else when.removeprefix("dated ")
    elif search.measure:
        yield str(search.days)


def sums(form: Form, search: Search, hits: Sequence[Hit], scope: str) -> str:
    by_entity: dict[str, list[Hit]] = defaultdict(list)
    for hit in hits:
        by_entity[hit.entity].append(hit)
    parts = []
    for entity, own in by_entity.items():
        is_open = search.state in UNPAID and entity != "Estimate"
        total = _spell_sum(form, own, _BALANCE if is_open else _AMOUNT)
        unpaid = list(filter(_BALANCE, own)) if entity in CHARGES and not is_open else []
        left = " open" if is_open else f", with {_spell_sum(form, unpaid, _BALANCE)} still unpaid" if unpaid else ""
        parts.append(f"{counted(len(own), _adjective(search) + TRANSACTIONS[entity])} ({total}{left})")
    if not search.measure:
        return f"{listed(parts)} {scope}".strip() + "."
    is_taxed = not (search.item or search.accounts) and any(
        (tax := hit.record.get("TxnTaxDetail")) and tax.get("TotalTax") for hit in hits
    )
    net = _spell_sum(form, hits, _AMOUNT)
    sold = f" Quantity: {spell_number(_quantity(search, hits))}." if _is_countable(search, hits) else ""
    return f"{_TOTALS[search.measure]} {net}{', tax included,' * is_taxed} {scope}: {listed(parts)}.{sold}"


def _is_countable(search: Search, hits: Sequence[Hit]) -> bool:
    """A class, a bundle or a sub-item may have a part in the total that the item's own lines don't show."""
    is_plain = search.item is not None and not (search.is_cash or search.labels or search.accounts)
    return is_plain and all(_quantity(search, [hit]) for hit in hits)


def _quantity(search: Search, hits: Sequence[Hit]) -> Decimal:
    """Of the item, net of returns."""
    return sum(
        (
            money(detail.get("Qty", 1)) * (-1 if hit.amount < 0 else 1)
            for hit in hits
            for detail in parts_of(hit.record)
            if search.item and dig(detail, "ItemRef", "value") == search.item.id
        ),
        Decimal(0),
    )


def _currencies(form: Form, hits: Sequence[Hit]) -> list[str]:
    codes = dict.fromkeys(map(attrgetter("currency"), hits))
    return list(dict.fromkeys(code or form.books.home_currency for code in codes))


def _spell_sum(form: Form, hits: Sequence[Hit], figure: Callable[[Hit], Decimal]) -> str:
    if len(currencies := _currencies(form, hits)) == 1:
        return spell_money(sum(map(figure, hits), Decimal(0)), currencies[0], form.books.home_currency)
    return spell_sum(form.books, ((hit.record, figure(hit)) for hit in hits))


def _standings(form: Form, search: Search) -> list[str]:
    """Whoever asks about payments, or about a name alone, wants to know what is left."""
    is_everything = len(search.entities) == len(TRANSACTIONS)
    if not (is_everything or "paid" in search.topics or search.measure == "received"):
        return []
    accounts = [one for one, _ in search.accounts if is_everything and not one.traits & PROFIT_AND_LOSS]
    return [f"As of now: {standing(form.books, one)}" for one in (*search.parties, *accounts)]


def _table(form: Form, hits: Sequence[Hit], shown: slice) -> Table:
    books = form.books
    has_charges = not set(map(attrgetter("entity"), hits)).isdisjoint(CHARGES)
    is_foreign = _currencies(form, hits) != [books.home_currency]

    def row_of(hit: Hit) -> Row:
        one, name = hit.one, books.name(*hit.party) if hit.party else None
        cells: list[Cell] = [one.day, kind_of(one), one.number, name, hit.amount]
        if has_charges:
            cells += [hit.balance, due_day(one)] if hit.entity in CHARGES else [None, None]
        return Row((*cells, status_of(one, form.today), *[hit.currency or books.home_currency] * is_foreign), one.key)

    extra = ("Open", "Due") * has_charges + ("Status",) + ("Currency",) * is_foreign
    return table_of(("Date", "Type", "Number", "Name", "Amount", *extra), hits, row_of, shown)
