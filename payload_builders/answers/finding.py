"""Answers a question about transactions with one document, a list, or a total."""

from dataclasses import replace

from intents.menu.selector import RANKS
from intents.vocabulary.questions import LISTING, ORDERS, PLURALS
from payload_builders.answers.asking import Days, phrases_in, said
from payload_builders.answers.balances import PROFIT_AND_LOSS
from payload_builders.answers.documents import document_answer
from payload_builders.answers.grouping import by_item, by_month, by_party
from payload_builders.answers.listing import listing, sums
from payload_builders.answers.matching import run
from payload_builders.answers.search import CHARGES, UNPAID, Search
from payload_builders.answers.search_reading import read_search
from payload_builders.answers.statements import account_figure, by_category, statement
from payload_builders.answers.tables import joined
from payload_builders.form import Form
from payload_builders.naming import words_between
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer
from payload_builders.records import TRANSACTIONS
from payload_builders.selection import select
from payload_builders.wording import listed

_AGINGS = {"Invoice": "AgedReceivables", "Bill": "AgedPayables"}
_SPLITTERS = {"grouped": by_party, "monthly": by_month, "itemized": by_item}


def find_transactions(form: Form) -> Answer:
    search = read_search(form)
    cues = {value.cue for value in said(form)}
    if _points_at_row(form, search, cues):
        is_about_charge = not search.topics.isdisjoint(("paid", "open", "due", "overdue"))
        among = search.entities if search.nouns else CHARGES if is_about_charge else tuple(TRANSACTIONS)
        return document_answer(form, select(form, among))
    if search.numbers:
        return _numbered(form, search)
    if search.days.is_as_of and search.days.last and search.days.last >= form.today:
        search.days = Days()
    if wanted := _from_the_ledger(form, search):
        return wanted
    if search.amounts and not search.nouns and search.topics & _SPLITTERS.keys():
        raise Refuse("That limit could be on each total or on each document. Try `invoices over 500 by customer`.")
    hits = run(search, form.books, form.today)
    answer = next((split for topic, split in _SPLITTERS.items() if topic in search.topics), listing)(form, search, hits)
    return replace(answer, text=answer.text + _not_yet_paid(form, search)) if search.is_cash else answer


def _not_yet_paid(form: Form, search: Search) -> str:
    """What was billed for the same thing over the same days, and so is missing from the total."""
    entity, accounts = "Bill" if search.measure == "paid" else "Invoice", [(one, "") for one in search.subjects]
    billed = replace(search, measure=None, entities=[entity], accounts=accounts)
    unpaid = [hit for hit in run(billed, form.books, form.today) if hit.balance]
    return f" Billed for it: {sums(form, billed, unpaid, '')}" if unpaid else ""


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
    answer = document_answer(form, found[0].one) if len(found) == 1 else listing(form, anyones, found)
    if is_theirs:
        return answer
    which = "That number doesn't" if len(search.numbers) == 1 else "Those numbers don't all"
    return replace(
        answer, text=f"{which} belong to {listed([one.name for one in search.parties], 'or')}. {answer.text}"
    )


def _from_the_ledger(form: Form, search: Search) -> Answer | None:
    """Totals that journal entries and payroll are part of, and the past, which open balances can't tell."""
    if search.days.is_as_of and search.state in UNPAID:
        if not _AGINGS.keys() >= set(search.entities) or replace(search, parties=[]).is_narrowed or search.late:
            raise Refuse("For what was open on an earlier day, type `a/r aging` or `a/p aging` and the date.")
        return joined([statement(form, _AGINGS[one], search.days, search.parties) for one in search.entities])
    if "categorized" in search.topics:
        if search.measure not in ("spent", "sold") or search.count or replace(search, parties=[]).is_narrowed:
            raise Refuse("By category I can add up spending or sales, for a period and a name: `spending by category`.")
        return by_category(form, search.days, search.parties, is_income=search.measure == "sold")
    asked, options = phrases_in(form), {"summarize_column_by": "Month"} if "monthly" in search.topics else {}
    is_listed = not options and not asked.isdisjoint(LISTING)
    wants_rows = is_listed or search.nouns or search.order or search.topics & {"grouped", "itemized"}
    if wants_rows or search.measure not in ("spent", "sold") or replace(search, accounts=[]).is_narrowed:
        return None
    if not search.accounts:
        return statement(form, "ProfitAndLoss", search.days, options=options)
    is_one_category = len(search.accounts) == 1 and search.accounts[0][0].traits & PROFIT_AND_LOSS
    return account_figure(form, search.accounts[0][0], search.days, options) if is_one_category else None
