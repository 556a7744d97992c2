"""Answers questions about Stripe's payouts and balance."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from decimal import Decimal
from functools import partial

from payload_builders.answers.asking import Days
from payload_builders.answers.tables import counted, cut, cut_note, spell_sums
from payload_builders.form import Form
from payload_builders.plan import Answer, Row, Table
from payload_builders.stripe import facts
from payload_builders.stripe.accounts import zone_of
from payload_builders.stripe.booked import Booked
from payload_builders.stripe.categories import CATEGORIES
from payload_builders.stripe.objects import ZERO, Movement, Payout
from payload_builders.wording import capitalized, listed, spell_day, spell_money

RECENT_DAYS = 30


def balance(form: Form) -> Answer:
    spell = partial(spell_money, home=form.books.home_currency)
    held = facts.balance(form) or {form.books.home_currency: {}}
    parts = [
        f"{spell(sum(one.values(), ZERO), code)} ({spell(one.get('available', ZERO), code)} available, "
        f"{spell(one.get('pending', ZERO), code)} pending)"
        for code, one in held.items()
    ]
    return Answer(f"Stripe's balance is {listed(parts)}. `check stripe` compares it with the books.")


def unbooked(booked: Booked, payouts: Iterable[Payout], members: Callable[[str], Sequence[Movement]]) -> list[Payout]:
    """Leaves out those that are still on their way."""
    return [one for one in payouts if (one.status == "paid" or one.has_failed) and not booked.is_done(one, members)]


def payouts(form: Form, days: Days, filters: set[str]) -> Answer:
    """With no period, the recent ones, or for `unbooked` all since the books were closed."""
    members, closed = partial(facts.members, form), form.books.closed_through
    if not days and "unbooked" in filters:
        days = Days(closed + timedelta(days=1) if closed else None)
    elif not days:
        days = Days(form.today - timedelta(days=RECENT_DAYS))
    found = list(facts.payouts(form, days))
    booked = Booked.of(form)
    waiting = {one.id for one in unbooked(booked, found, members)}
    states = {one.id: "no" if one.id in waiting else "yes" if booked.is_done(one, members) else "" for one in found}
    tests: dict[str, Callable[[Payout], bool]] = {
        "unbooked": lambda one: states[one.id] == "no",
        "booked": lambda one: states[one.id] == "yes",
        "failed": lambda one: one.has_failed,
        "paid": lambda one: one.status == "paid",
        "pending": lambda one: one.status in ("pending", "in_transit"),
    }
    found = [one for one in reversed(found) if all(tests[name](one) for name in filters)]
    text = f"Stripe has {counted(len(found), ' '.join([*sorted(filters), 'payout']))} {days}"
    counting = [one for one in found if not one.has_failed or "failed" in filters]
    total = spell_sums(((one.currency, one.amount) for one in counting), form.books.home_currency)
    text += f", totalling {total}" if counting else ""
    text += " without those that failed." if counting and len(counting) < len(found) else "."
    if due := [one for one in found if one.id in waiting]:
        span = f"from {due[-1].arrival} to {due[0].arrival}" if due[-1].arrival < due[0].arrival else due[0].arrival
        text += f" `book stripe payouts {span}` stages {'what is' if len(due) == 1 else f'the {len(due)}'} not booked."
    rows = [Row((one.arrival, one.amount, one.currency, _status(one), states[one.id], one.id)) for one in found]
    table = without_home_currency(form, ("Arrives", "Amount", "Currency", "Status", "Booked", "Payout"), rows)
    return Answer(text + cut_note(len(found), "newest", "Name a shorter period."), (cut(table),) if rows else ())


def one_payout(form: Form, payout: Payout) -> Answer:
    is_booked = Booked.of(form).is_done(payout, partial(facts.members, form))
    amount = spell_money(payout.amount, payout.currency, form.books.home_currency)
    text = (
        f"Payout {payout.id} of {spell_day(payout.arrival)} is {amount}, "
        f"{_status(payout)}. It {'is' if is_booked else 'is not'} booked."
    )
    if not payout.is_automatic or not payout.is_itemized:
        return Answer(f"{text} Stripe doesn't list its rows{' yet' if payout.is_automatic else ''}.")
    rows, zone = facts.members(form, payout.id), zone_of(form)
    each = [Row((row.day(zone), _noun(row), row.payer.name, row.amount, row.fee, row.source or row.id)) for row in rows]
    listing = cut(Table(("Date", "Kind", "Customer", "Amount", "Fee", "ID"), tuple(each), "Rows"))
    return Answer(text + cut_note(len(rows), "first", "Its CSV has them all."), (_summary(rows), listing))


def activity(form: Form, days: Days) -> Answer:
    days, home = days or Days(form.today - timedelta(days=RECENT_DAYS)), form.books.home_currency
    every = facts.activity(form, days, str(zone_of(form)), with_sales=False).rows
    rows = [row for row in every if row.currency == home]
    net = form.spell(sum((row.net for row in rows if not row.is_payout), ZERO))
    others = " Other currencies are left out." if len(rows) < len(every) else ""
    text = f"Stripe has {counted(len(rows), 'row')} {days}, which come to {net} before payouts.{others}"
    return Answer(text, (_summary(rows),) if rows else ())


def without_home_currency(form: Form, columns: Sequence[str], rows: Sequence[Row]) -> Table:
    """Drops the Currency column where it says nothing."""
    at = columns.index("Currency")
    if any(row.cells[at] != form.books.home_currency for row in rows):
        return Table(tuple(columns), tuple(rows))
    narrower = tuple(Row((*row.cells[:at], *row.cells[at + 1 :])) for row in rows)
    return Table((*columns[:at], *columns[at + 1 :]), narrower)


def _summary(rows: Sequence[Movement]) -> Table:
    def line(label: str, found: Sequence[Movement]) -> tuple[str, str, Decimal, Decimal, Decimal]:
        gross, fees = sum((row.amount for row in found), ZERO), sum((row.fee for row in found), ZERO)
        return label, f"{len(found):,}", gross, fees, gross - fees

    kinds: dict[str, list[Movement]] = defaultdict(list)
    for row in rows:
        kinds[_noun(row)].append(row)
    lines = (*(Row(line(*kind)) for kind in kinds.items()), Row(line("Total", rows), style="total"))
    return Table(("Kind", "Rows", "Gross", "Fees", "Net"), lines, "By kind")


def _noun(row: Movement) -> str:
    return capitalized(CATEGORIES[row.category][1] if row.category in CATEGORIES else row.category.replace("_", " "))


def _status(payout: Payout) -> str:
    return payout.status.replace("_", " ") + ("" if payout.is_automatic else ", manual")
