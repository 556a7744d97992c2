"""Reads a question about transactions as a search."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from intents.menu.selector import NOUNS
from intents.request import Value
from intents.vocabulary.questions import BOUNDS, ORDERS, PLURALS, TOPICS
from payload_builders.answers.asking import (
    UNCLEAR,
    Days,
    amount_bounds,
    bound,
    days_of,
    is_limit,
    is_year,
    parties_named,
    said,
    we_do,
    whole_year,
)
from payload_builders.answers.search import BY_SIZE, CASH_ENTITIES, DIRECTIONS, MEASURES, UNPAID, Search
from payload_builders.answers.yielding import SPLITS, leave_balances, leave_statements
from payload_builders.fields import class_of, location
from payload_builders.form import Form
from payload_builders.lookup import find
from payload_builders.naming import among, fits, preferring, words_between
from payload_builders.outcomes import Misread
from payload_builders.records import TRANSACTIONS
from payload_builders.wording import spell_day

_CUSTOMERS = ("Invoice", "Estimate", "SalesReceipt", "CreditMemo", "RefundReceipt", "Payment")
_VENDORS = ("Bill", "BillPayment", "VendorCredit", "Purchase")
_STATES = ("current", "overdue", "due", "open", "undeposited", "deposited", "unsent", "sent", "voided")
_STANDING = ("open", "overdue", "current", "undeposited")
_OPPOSITES = {"paid": "open", "deposited": "undeposited", "sent": "unsent", "overdue": "current", "due": "current"}


def read_search(form: Form) -> Search:
    words = _words(form)
    search = Search(
        numbers=[value.quote for value in form.values("record_number")],
        topics={TOPICS[one.cue] for one in words if one.cue in TOPICS},
    )
    search.nouns = [PLURALS.get(one.cue, one.cue) for one in words if one.cue in PLURALS or one.cue in NOUNS]
    if any(_is_surely_a_year(form, search, value) for value in form.peek("record_number")):
        raise Misread(UNCLEAR)
    _negate(search)
    _check_one_question(form, search, words)
    cues = [one.cue for one in (*words, *form.peek("record_rank"))]
    is_ranked = form.peek("count") or not set(BY_SIZE).isdisjoint(map(ORDERS.get, cues))
    if is_ranked and not search.nouns and search.topics & {"customers", "vendors"}:
        search.topics.add("grouped")
    if "items" in search.topics:
        if not form.peek("count"):
            raise Misread(UNCLEAR)
        search.topics.add("itemized")
    leave_statements(form, words)
    if len(search.topics & SPLITS) > 1:
        raise Misread("I can split a total one way at a time. Ask for each in turn.")
    if not search.numbers and not search.nouns:
        leave_balances(form, search.topics)
    side = _side(form, search, words)
    search.parties = [preferring(form, value, [side] if side else []) for value in parties_named(form)]
    if len(kinds := {one.entity.lower() for one in search.parties}) > 1:
        raise Misread("That names a customer and a vendor. Ask about each in turn.")
    if kinds:
        side = kinds.pop()
    search.days = days_of(form, looks_ahead="due" in search.topics)
    _read_subjects(form, search, side)
    _read_state(form, search, words)
    _read_as_of(form, search)
    _read_paying(form, search, words)
    _read_entities(search, side)
    _read_amounts(form, search)
    _read_days_due(form, search)
    _read_order(form, search, words)
    return search


def _words(form: Form) -> list[Value]:
    """A verb made of two known words ("last invoice", "total spent") counts as each of them."""
    words = []
    for value in said(form):
        if value.cue == "pay" and words_between(form, None, value)[-1:] == ["to"]:
            words.append(replace(value, cue="payable"))
            continue
        if value.cue in ("customer", "vendor") and words_between(form, None, value)[-1:] in (["by"], ["per"]):
            words.append(replace(value, cue=f"by {value.cue}"))
            continue
        is_known = value.cue in PLURALS or value.cue in NOUNS or value.cue in TOPICS
        words += [value] if is_known else [replace(value, cue=part) for part in value.cue.split()]
    return [one for one in words if not (one.cue == "check" and one.quote.lower().endswith(("if", "whether")))]


def _negate(search: Search) -> None:
    if "negation" not in search.topics:
        return
    negated = [topic for topic in _OPPOSITES if topic in search.topics]
    if not negated and not search.numbers:
        raise Misread("I can list what is there, or what is unpaid, unsent or not deposited. Ask for one of those.")
    search.topics = search.topics - {"negation", *negated[:1]} | {_OPPOSITES[topic] for topic in negated[:1]}


def _check_one_question(form: Form, search: Search, words: Sequence[Value]) -> None:
    """One state can't serve both halves of "open invoices and overdue bills"."""
    nouns = [at for at, one in enumerate(words) if one.cue in PLURALS or one.cue in NOUNS]
    between = words[nouns[0] : nouns[-1]] if nouns and not search.numbers else ()
    is_both = {"paid", "open"} <= search.topics and bool(form.peek("date")) and not search.numbers
    if is_both or any(TOPICS.get(one.cue) in (*_STATES, "paid", "negation") for one in between):
        raise Misread("That is more than one search. Ask for each in turn.")


def _side(form: Form, search: Search, words: Sequence[Value]) -> str | None:
    """Whether it is about customers or vendors, so far as the words tell."""
    for value in words:
        topic, is_ours = TOPICS.get(value.cue), we_do(form, value)
        if topic in ("items", "itemized", "categorized") and search.topics.isdisjoint(MEASURES) and not search.nouns:
            return "customer" if topic != "categorized" or value.cue.startswith(("income", "revenue")) else "vendor"
        if topic in ("customers", "vendors", "grouped"):
            return "vendor" if "vendor" in value.cue else "customer"
        if topic in ("spent", "sold", "received"):
            is_theirs = topic == "spent" and not is_ours and "us" in words_between(form, value, None)
            return "vendor" if topic == "spent" and not is_theirs else "customer"
        if (topic == "paid" or value.cue.startswith("ow") or value.cue.endswith("pay")) and is_ours is not None:
            return "vendor" if is_ours else "customer"
        if (topic == "invoiced" or value.cue in ("bill", "invoice", "charge")) and is_ours is not None:
            return "customer" if is_ours else "vendor"
    everything = words_between(form, None, None)
    is_ours = any(value.cue == "payable" for value in words) or not {"wrote", "write", "written"}.isdisjoint(everything)
    nouns = {entity for noun in search.nouns for entity in NOUNS[noun]}
    if nouns and (nouns <= set(_CUSTOMERS) or nouns <= set(_VENDORS)):
        return "customer" if nouns <= set(_CUSTOMERS) else "vendor"
    return "vendor" if is_ours else "customer" if {"who", "whos", "owes"}.intersection(everything) else None


def _read_subjects(form: Form, search: Search, side: str | None) -> None:
    accounts = sorted([*form.values("account"), *form.values("paid_from")], key=lambda value: value.span)
    item = form.value("item")
    # Sales are of items and costs go to accounts, where a word such as "training" could be either.
    if item and side == "vendor" and not item.cue and fits(form, item, ["account"]):
        raise Misread(UNCLEAR)
    if len(accounts) > 1 and not words_between(form, accounts[0], accounts[1]) and not form.peek("paid_from"):
        raise Misread(f"No account is called “{accounts[0].quote} {accounts[1].quote}”.")
    search.accounts = [(among(form, value, ["account"]), _direction(form, value)) for value in accounts]
    search.item = find(form, item)
    search.labels = class_of(form) | location(form)
    search.texts = [value.quote for value in (*form.values("tag"), *form.values("text"))]


def _direction(form: Form, account: Value) -> str:
    before = [word for word in words_between(form, None, account) if word not in ("the", "our")][-2:]
    return "from" if before == ["out", "of"] else next((word for word in before[-1:] if word in DIRECTIONS), "")


def _read_state(form: Form, search: Search, words: Sequence[Value]) -> None:
    topics = search.topics
    if "sent" in topics and not search.nouns:
        search.nouns = ["invoice"]
    is_about_one = not any(one.cue in PLURALS for one in words)
    if "sent" in topics and is_about_one:
        topics.discard("sent")
    states = [state for state in _STATES if state in topics]
    search.state, search.also = next(iter(states), None), [state for state in states[1:] if state not in UNPAID]
    has_documents = any(noun in ("invoice", "bill") for noun in search.nouns)
    if "paid" in topics and has_documents and not search.state:
        paid = next(one for one in words if TOPICS.get(one.cue) == "paid")
        noun = next(one for one in words if PLURALS.get(one.cue, one.cue) in ("invoice", "bill"))
        dates = form.peek("date")
        if dates and noun.span < paid.span < dates[0].span:
            search.dated_by = "paid"
        elif not is_about_one:
            search.state = "paid"
    elif not has_documents and not search.state:
        search.measure = next((measure for measure in MEASURES if measure in topics), None)
    if "due" in topics and search.days:
        search.dated_by = "due"


def _read_as_of(form: Form, search: Search) -> None:
    """What was "open at 12/31" includes every earlier document. Those of that one day are "dated" or "from" it."""
    dates, days = [*form.peek("date"), *form.peek("amount")], search.days
    if search.state not in _STANDING or search.dated_by != "dated" or len(dates) != 1 or dates[0].cue:
        return
    if days.first and days.last:
        before = [word for word in words_between(form, None, dates[0]) if word != "the"]
        is_as_of = days.first == days.last or before[-1:] == ["at"]
        if not is_as_of and not {"was", "were"}.isdisjoint(before):
            options = {f"As things stood on {spell_day(days.last)}": True, f"Dated {days}, and still so now": False}
            is_as_of = form.choose("Which do you mean?", options, 0)
        search.days = Days(None, days.last, is_as_of=True) if is_as_of else days


def _read_paying(form: Form, search: Search, words: Sequence[Value]) -> None:
    """A bill has no paying account and a loan is no cost, so "spent" beside either is what was paid."""
    traits = {trait for one in search.subjects for trait in one.traits}
    is_one_card = not search.parties and ["card" in one.traits for one, _ in search.accounts] == [True]
    if search.nouns == ["payment"] and not search.state and (traits & {"expense", "liability"} or is_one_card):
        search.nouns, search.measure = [], "paid"
    if search.measure == "paid" and "income" in traits:
        search.measure = "received"
    if search.measure == "spent" and any(one.traits & {"bank", "card", "liability"} for one, _ in search.accounts):
        search.measure = "paid"
    is_paying = any(TOPICS.get(one.cue) == "paid" or one.cue.startswith("payment") for one in words)
    typed = sorted([*form.peek("account"), *form.peek("paid_from")], key=lambda value: value.span)
    for at, ((account, way), value) in enumerate(zip(search.accounts, typed, strict=True)):
        is_alone = not (search.parties or search.item or search.subjects)
        if is_paying and search.measure == "paid" and "card" in account.traits and not way and is_alone:
            before = [word for word in words_between(form, None, value) if word not in ("the", "our")][-1:]
            options = {"Payments to the card": True, "What was charged to it": False}
            if set(before).isdisjoint(("with", "by", "using", "via")) and (
                before != ["on"] or form.choose(f"Paid to {account.name}, or with it?", options, 0)
            ):
                search.accounts[at] = account, "to"


def _read_entities(search: Search, side: str | None) -> None:
    own = {"customer": _CUSTOMERS, "vendor": _VENDORS, None: tuple(TRANSACTIONS)}[side]
    charges = [entity for entity in ("Invoice", "Bill") if entity in own]
    typed = [entity for entity in TRANSACTIONS if any(entity in NOUNS[noun] for noun in search.nouns)]
    if search.measure == "paid" and side != "vendor" and (side == "customer" or not search.accounts):
        search.measure = "received" if side else None
        typed = typed or ([] if side else list(NOUNS["payment"]))
    if search.measure == "spent" and side == "customer":
        search.measure = "sold"
    if typed:
        # People call a vendor's bill an invoice, and an invoice a bill.
        is_charge = set(typed) <= {"Invoice", "Bill"} or (set(search.nouns) == {"charge"} and side == "customer")
        search.entities = [one for one in typed if one in own] or (charges if is_charge else typed)
        if search.state in UNPAID and is_charge is False and "Payment" in typed:
            search.entities = charges
        search.measure = search.measure if set(search.entities) <= set(MEASURES.get(search.measure or "", ())) else None
    elif search.measure:
        search.entities = [*MEASURES[search.measure], *(CASH_ENTITIES[search.measure] if search.is_cash else ())]
        if search.measure == "received" and search.accounts and not search.is_cash:
            # What waited in Undeposited Funds reached the bank as a deposit.
            search.entities = [*search.entities, "Deposit"]
    elif search.state in UNPAID or "invoiced" in search.topics:
        search.entities = charges if side or search.state else ["Invoice"]
    elif search.state == "unsent":
        search.entities = ["Invoice"]
    elif search.topics & SPLITS:
        is_cost = side == "vendor" or any("expense" in one.traits for one, _ in search.accounts)
        if not (side or search.item or any(one.traits & {"income", "expense"} for one, _ in search.accounts)):
            raise Misread("Say what to add up, as in `sales by month` or `spending by month`.")
        search.measure = "spent" if is_cost else "sold"
        search.entities = list(MEASURES[search.measure])
    elif not search.parties:
        search.entities = own
    if search.state in ("deposited", "undeposited"):
        is_total = search.state == "deposited" and not search.nouns and not search.parties
        search.entities, search.state = (["Deposit"], None) if is_total else (["Payment", "SalesReceipt"], search.state)


def _read_amounts(form: Form, search: Search) -> None:
    search.amounts = amount_bounds(form)
    for value in (one for one in form.values("amount") if not is_limit(one)):
        amount = form.money(value, may_be_zero=True) or Decimal(0)
        is_year_meant = _is_surely_a_year(form, search, value)
        if value.quote.isdecimal() and form.books.numbered(value.quote) and not is_year_meant:
            raise Misread(f"That could be number {value.quote}. For an amount, type it as {form.spell(amount)}.")
        if is_year(form, value) and not search.days and (is_year_meant or _means_year(form, search, value, amount)):
            search.days = whole_year(value)
        elif search.amounts:
            raise Misread("Search for one amount at a time, or for a range such as `between 100 and 200`.")
        else:
            search.amounts.append(bound("of", amount))


def _is_surely_a_year(form: Form, search: Search, value: Value) -> bool:
    """As in "in 2026" and "acme spend 2026", whatever document has that number."""
    if not is_year(form, value) or int(value.quote) <= form.today.year - 10:
        return False
    before = words_between(form, None, value)[-1:]
    is_total = not search.topics.isdisjoint(("spent", "sold")) and not search.nouns and before != ["#"]
    return is_total or before in (["in"], ["during"])


def _means_year(form: Form, search: Search, value: Value, amount: Decimal) -> bool:
    if search.measure in ("spent", "sold") or not form.books.totalling(amount):
        return int(value.quote) > form.today.year - 10
    options = {"The year": "year", form.spell(amount): "amount"}
    return form.choose(f"Is “{value.quote}” a year or an amount?", options) == "year"


def _read_days_due(form: Form, search: Search) -> None:
    value = form.value("days")
    if value is None:
        return
    days = (form.number(value) or Decimal(0)) * (7 if value.unit == "week" else 1)
    limit = "above" if value.cue == "older than" else BOUNDS.get(value.cue, "at_least")
    if search.state == "due" and not search.days and value.cue in ("within", "next", "") and days <= 3660:
        search.days, search.dated_by = Days(form.today, form.today + timedelta(days=int(days))), "due"
    elif value.cue not in ("within", "next") and search.state in (None, "open", "overdue"):
        search.state, search.late = "overdue", bound(limit, days)
    else:
        raise Misread(f"I couldn't place “{value.quote}”. Try `due within 7 days` or `over 30 days late`.")


def _read_order(form: Form, search: Search, words: Sequence[Value]) -> None:
    count, rank = form.value("count"), form.cue("record_rank")
    cues = [(rank or "").removesuffix(" one"), count.cue if count else "", *(one.cue for one in words)]
    search.order = next((ORDERS[cue] for cue in cues if cue in ORDERS), None)
    if count and (not count.is_whole_number or (form.books.numbered(count.quote) and len(count.quote) > 2)):
        raise Misread(f"“{count.quote}” isn't a number of rows. Try `last 5 invoices`.")
    is_single = not any(one.cue in PLURALS for one in words) and search.order not in (None, "recent")
    is_single = is_single and not any(one.cue == "expenses" for one in words)
    search.count = int(form.number(count) or 1) if count else 1 if is_single and not search.topics & SPLITS else None
