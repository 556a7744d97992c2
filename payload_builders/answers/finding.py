"""Answers a question about transactions with one document, a list, or a total."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from intents.menu.selector import RANKS
from intents.vocabulary.questions import LISTING, ORDERS, PLURALS, SUMMING
from payload_builders.answers.asking import Days, phrases_in, said, spell_bounds
from payload_builders.answers.balances import PROFIT_AND_LOSS, standing
from payload_builders.answers.documents import document_answer, kind_of
from payload_builders.answers.matching import Hit, run
from payload_builders.answers.searches import MEASURES, UNPAID, Search, read_search
from payload_builders.answers.statements import account_figure, aging, statement
from payload_builders.answers.tables import MOST_ROWS, counted, currency_of, cut_note, due_day, spell_sum, status_of
from payload_builders.form import Form
from payload_builders.naming import words_between
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer, Cell, Row, Table
from payload_builders.records import TRANSACTIONS
from payload_builders.selection import select
from payload_builders.wording import capitalized, listed

_ADJECTIVES = {"due": "open", "current": "open, not yet overdue,", "sent": "emailed"}
_TOTALS = {"spent": "Spent", "sold": "Sold", "paid": "Paid", "received": "Received"}
_CHARGES = ("Invoice", "Bill")


def find_transactions(form: Form) -> Answer:
    search = read_search(form)
    cues = {value.cue for value in said(form)}
    if _points_at_row(form, search, cues):
        is_about_charge = not search.topics.isdisjoint(("paid", "open", "due", "overdue"))
        among = search.entities if search.nouns else _CHARGES if is_about_charge else tuple(TRANSACTIONS)
        return document_answer(form, select(form, among))
    if search.numbers:
        return _numbered(form, search)
    if search.days.is_as_of and search.days.last and search.days.last >= form.today:
        search.days = Days()
    if wanted := _from_the_ledger(form, search):
        return wanted
    hits = run(search, form.books, form.today)
    return _by_party(form, search, hits) if "grouped" in search.topics else _listing(form, search, hits)


def _points_at_row(form: Form, search: Search, cues: set[str]) -> bool:
    rank = form.cue("record_rank") or ""
    is_bare = not (search.is_narrowed or search.days or search.count not in (None, 1) or cues & PLURALS.keys())
    if rank and rank.removesuffix(" one") not in ORDERS:
        if not is_bare:
            raise Misread(f"“{rank}” counts the rows last shown. List them first, then type `show the {rank}`.")
        return True
    if rank:
        return is_bare and rank.removesuffix(" one") in RANKS and not search.nouns and not search.topics - {"paid"}
    return is_bare and bool({"it", "that", "this"}.intersection(words_between(form, None, None)))


def _numbered(form: Form, search: Search) -> Answer:
    """A number names its document whatever its state, since that is what is being asked."""
    books = form.books
    if unknown := [number for number in search.numbers if not books.numbered(number)]:
        raise Misread(f"Nothing is numbered {listed(unknown, 'or')}. Check the number, or search by name or amount.")
    anyones = Search(numbers=search.numbers)
    if search.nouns and run(replace(anyones, entities=search.entities), books, form.today):
        anyones.entities = search.entities
    theirs = replace(anyones, parties=search.parties)
    hits, everyones = run(theirs, books, form.today), run(anyones, books, form.today)
    is_theirs = {hit.one.number.casefold() for hit in hits} == {hit.one.number.casefold() for hit in everyones}
    found = hits if is_theirs else everyones
    answer = document_answer(form, found[0].one) if len(found) == 1 else _listing(form, anyones, found)
    if is_theirs:
        return answer
    which = "That number doesn't" if len(search.numbers) == 1 else "Those numbers don't all"
    return replace(
        answer, text=f"{which} belong to {listed([one.name for one in search.parties], 'or')}. {answer.text}"
    )


def _from_the_ledger(form: Form, search: Search) -> Answer | None:
    """Totals that journal entries and payroll are part of, and the past, which open balances can't tell."""
    if search.days.is_as_of and search.state in UNPAID:
        if tuple(search.entities) not in (("Invoice",), ("Bill",)) or replace(search, parties=[]).is_narrowed:
            raise Refuse("For what was open on an earlier day, type `a/r aging` or `a/p aging` and the date.")
        name = "AgedReceivables" if "Invoice" in search.entities else "AgedPayables"
        return aging(form, name, search.days, search.parties)
    asked = phrases_in(form)
    wants_rows = search.nouns or search.order or "grouped" in search.topics or not asked.isdisjoint(LISTING)
    if wants_rows or search.measure not in ("spent", "sold") or replace(search, accounts=[]).is_narrowed:
        return None
    if not search.accounts:
        return statement(form, "ProfitAndLoss", search.days)
    is_one_category = len(search.accounts) == 1 and search.accounts[0][0].traits & PROFIT_AND_LOSS
    is_total = "paid" not in search.topics or not asked.isdisjoint(SUMMING)
    return account_figure(form, search.accounts[0][0], search.days) if is_one_category and is_total else None


def _listing(form: Form, search: Search, hits: list[Hit]) -> Answer:
    scope = " ".join(_scope(form, search))
    if not hits:
        figures = [value.quote for value in form.peek("amount") if value.quote.isdecimal() and not value.cue]
        scope += f", and nothing is numbered {figures[0]}" if len(figures) == len(search.amounts) == 1 else ""
        kinds = [counted(0, TRANSACTIONS[entity])[3:] for entity in search.entities]
        what = listed(kinds, "or") if len(kinds) <= 4 else "transactions"
        nothing = f"There are no {_adjective(search)}{what} {scope}".strip()
        total = f"{_TOTALS[search.measure]} {form.spell(Decimal(0))}. " if search.measure else ""
        return Answer(" ".join([f"{total}{nothing}.", *_standings(form, search)]))
    ordered = _ordered(search, hits)
    if search.count == 1:
        # Records of one day have no order, so all of that day's are shown.
        tied = [hit for hit in ordered if _rank(search, hit) == _rank(search, ordered[0])]
        if len(tied) == 1:
            answer = document_answer(form, tied[0].one)
            lead = f"The {search.order if len(hits) > 1 else 'only'} {_adjective(search)}one {scope}".strip()
            return replace(answer, text=f"{lead}: {answer.text}")
        search = replace(search, count=len(tied))
    chosen = ordered[: search.count]
    lead = f"The {search.order} {len(chosen)} of {len(hits):,}: " if len(chosen) < len(hits) else ""
    which = search.order if search.order not in (None, "recent") else "oldest" if search.state in UNPAID else "latest"
    text = " ".join([capitalized(lead + _sums(form, search, chosen, scope)), *_standings(form, search)])
    shown = chosen[:MOST_ROWS] if search.order or search.state in UNPAID else chosen[-MOST_ROWS:]
    advice = "Add a name or a period to see others."
    return Answer(text + cut_note(len(chosen), which or "", advice), (_table(form, search, shown),))


def _ordered(search: Search, hits: list[Hit]) -> list[Hit]:
    if search.order in ("latest", "recent", "largest"):
        return sorted(hits, key=lambda hit: _rank(search, hit))[::-1]
    return sorted(hits, key=lambda hit: _rank(search, hit)) if search.order else hits


def _rank(search: Search, hit: Hit) -> Decimal:
    if search.order in ("largest", "smallest"):
        return hit.one.balance if search.state in UNPAID else hit.amount
    return Decimal(hit.one.day.toordinal())


def _adjective(search: Search) -> str:
    return "".join(f"{_ADJECTIVES.get(state, state)} " for state in (search.state, *search.also) if state)


def _scope(form: Form, search: Search) -> Iterator[str]:
    """Every filter that was applied, so that a reader can see what was counted."""
    if search.parties:
        yield f"for {listed([party.name for party in search.parties])}"
    if search.numbers:
        yield f"numbered {listed(search.numbers)}"
    if search.nouns == ["check"]:
        yield "by check"
    yield from (f"{cue or 'in'} {account.name}" for account, cue in search.accounts)
    if search.item:
        yield f"of {search.item.name}"
    yield from (f"in {label['name']}" for label in search.labels.values())
    yield from (f"with “{text}”" for text in search.texts)
    if search.amounts:
        yield spell_bounds(form, search.amounts)
    if search.late:
        yield f"{search.late[0]} {counted(int(search.late[2]), 'day')} past due"
    if search.days:
        yield f"{search.dated_by} {search.days}".removeprefix("dated ")
    elif search.measure:
        yield str(search.days)


def _sums(form: Form, search: Search, hits: Sequence[Hit], scope: str) -> str:
    books = form.books
    by_entity: dict[str, list[Hit]] = defaultdict(list)
    for hit in hits:
        by_entity[hit.one.entity].append(hit)
    parts = []
    for entity, own in by_entity.items():
        is_open = search.state in UNPAID and entity != "Estimate"
        total = spell_sum(books, ((hit.one.record, hit.one.balance if is_open else hit.amount) for hit in own))
        unpaid = [(hit.one.record, hit.one.balance) for hit in own if entity in _CHARGES and hit.one.balance]
        left = " open" if is_open else f", with {spell_sum(books, unpaid)} still unpaid" if unpaid else ""
        parts.append(f"{counted(len(own), _adjective(search) + TRANSACTIONS[entity])} ({total}{left})")
    if not search.measure:
        return f"{listed(parts)} {scope}".strip() + "."
    net = spell_sum(books, ((hit.one.record, hit.amount) for hit in hits))
    is_taxed = not (search.item or search.accounts) and any(
        (hit.one.record.get("TxnTaxDetail") or {}).get("TotalTax") for hit in hits
    )
    return f"{_TOTALS[search.measure]} {net}{', tax included,' * is_taxed} {scope}: {listed(parts)}."


def _standings(form: Form, search: Search) -> list[str]:
    """Whoever asks about payments, or about a name alone, wants to know what is left."""
    is_everything = len(search.entities) == len(TRANSACTIONS)
    if not (is_everything or "paid" in search.topics or search.measure == "received"):
        return []
    accounts = [one for one, _ in search.accounts if is_everything and not one.traits & PROFIT_AND_LOSS]
    return [f"As of now: {standing(form.books, one)}" for one in (*search.parties, *accounts)]


def _table(form: Form, search: Search, hits: Sequence[Hit]) -> Table:
    books = form.books
    has_charges = any(hit.one.entity in _CHARGES for hit in hits)
    is_foreign = any(currency_of(books, hit.one.record) != books.home_currency for hit in hits)
    rows = []
    for one, amount in hits:
        cells: list[Cell] = [one.day, kind_of(one), one.number, books.name(*one.party) if one.party else None, amount]
        if has_charges:
            is_charge = one.entity in _CHARGES
            cells += [one.balance if is_charge else None, due_day(one) if is_charge else None]
        cells += [status_of(one, form.today), *[currency_of(books, one.record)] * is_foreign]
        rows.append(Row(tuple(cells), one.key))
    extra = ("Open", "Due") * has_charges + ("Status",) + ("Currency",) * is_foreign
    return Table(("Date", "Type", "Number", "Name", "Amount", *extra), tuple(rows))


def _by_party(form: Form, search: Search, hits: Sequence[Hit]) -> Answer:
    if not search.measure and len(search.entities) > 1 and set(search.entities) != set(MEASURES["paid"]):
        raise Refuse("Name one type to add up, as in `sales by customer` or `open bills by vendor`.")
    sums: dict[tuple[tuple[str, str] | None, str], Decimal] = defaultdict(Decimal)
    for one, amount in hits:
        sums[one.party, currency_of(form.books, one.record)] += one.balance if search.state in UNPAID else amount
    ranked = sorted(sums.items(), key=lambda pair: -pair[1])[: search.count]
    rows = tuple(
        Row((form.books.name(*party) if party else "No name", total, currency), party)
        for (party, currency), total in ranked[:MOST_ROWS]
    )
    if not rows:
        return _listing(form, search, [])
    text = _sums(form, search, hits, " ".join(_scope(form, search)))
    text += f" The table shows the largest {len(ranked)} of {len(sums)} names." if len(ranked) < len(sums) else ""
    text += cut_note(len(ranked), "largest", "Name one.")
    return Answer(capitalized(text), (Table(("Name", "Total", "Currency"), rows),))
