"""Books payouts, or all of a period's activity, on one card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from payload_builders.answers.asking import Days
from payload_builders.answers.tables import counted
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Answer, Link, Plan, Row, Table
from payload_builders.stripe import facts
from payload_builders.stripe.accounts import zone_of
from payload_builders.stripe.banking import bank_payout
from payload_builders.stripe.booked import FEE, RETURNED, Booked
from payload_builders.stripe.booking import Booking
from payload_builders.stripe.categories import roles_for, why_unbookable
from payload_builders.stripe.entries import book_rows
from payload_builders.stripe.objects import ZERO, Movement, Payout
from payload_builders.wording import listed, spell_day, spell_money

MOST_PAYOUTS = 400


@dataclass(frozen=True)
class Origin:
    """Where payouts' rows come from: the API, or an export."""

    name: str
    members: Callable[[str], Sequence[Movement]]
    url: str = ""


def from_api(form: Form) -> Origin:
    return Origin("Stripe", partial(facts.members, form))


def book_payouts(form: Form, payouts: Sequence[Payout], origin: Origin) -> Plan | Answer:
    """Several payouts get a table of what becomes of each, before the card for those that can be booked."""
    if len(payouts) > MOST_PAYOUTS:
        raise Refuse(f"That is {len(payouts):,} payouts, and a card takes {MOST_PAYOUTS}. Book a shorter period.")
    booked, is_alone = Booked.of(form), len(payouts) == 1
    held = {one.id: why for one in payouts if (why := _why_held(form, booked, one, origin, may_ask=is_alone))}
    if held and is_alone:
        raise Refuse(f"Payout {payouts[0].id} {held[payouts[0].id]}. Nothing was staged.")
    ready = [one for one in payouts if one.id not in held]
    plan, taken = _card(form, booked, ready, origin) if ready else (None, [])
    held |= {one.id: "may be in the books already" for one in ready if one not in taken}
    on_card = [Row((one.arrival, one.amount, one.status.replace("_", " "), one.id)) for one in taken]
    left_out = [Row((one.arrival, one.amount, f"{one.id} {held[one.id]}")) for one in payouts if one.id in held]
    tables = (
        Table(("Arrives", "Amount", "Why"), tuple(left_out), "Left out"),
        Table(("Arrives", "Amount", "Status", "Payout"), tuple(on_card), "On the card"),
    )
    text = f"{origin.name} has {counted(len(payouts), 'payout')}. "
    text += "Nothing was staged." if plan is None else f"The card books {len(taken) if held else 'them all'}."
    answer = Answer(text, tuple(table for table in tables if table.rows))
    return answer if plan is None else replace(plan, preface=None if is_alone else answer)


def book_activity(form: Form, days: Days) -> Plan:
    """For accounts on manual payouts, and to bring a month up to date before its last payout arrives."""
    zone, booked = zone_of(form), Booked.of(form)
    activity = facts.activity(form, days, str(zone), with_sales=True)
    # An entry stands for whole days, so a day that is still running can't be on it.
    running = min(form.today, activity.as_of.astimezone(zone).date())
    home = [row for row in activity.rows if row.currency == form.books.home_currency]
    ended = [row for row in home if row.day(zone) < running]
    rows = [row for row in booked.not_covered(ended, partial(facts.members, form)) if not booked.has(row, None)]
    if not rows:
        until = f" before {spell_day(running)}, which isn't over" if len(ended) < len(home) else ""
        raise Refuse(f"Stripe has no unbooked activity in {form.books.home_currency} {days}{until}.")
    if why := why_unbookable(rows, form.books.home_currency):
        raise Refuse(f"Stripe's activity {days} {why}. Nothing was staged. Book the days around it instead.")
    booking = Booking(form, booked, {"clearing", *roles_for(rows)})
    book_rows(booking, {None: rows})
    if len(ended) < len(home):
        form.warn(f"This stops at {spell_day(running - timedelta(days=1))}, since the day after isn't over.")
    if foreign := sorted({row.currency for row in activity.rows} - {form.books.home_currency}):
        form.warn(f"Stripe's balance in {listed(foreign)} is left out.")
    form.note("Payouts aren't on this card. Booking one later adds only its transfer and any other days.")
    net = form.spell(sum((row.net for row in rows), ZERO))
    title = f"Stripe activity {Days(rows[0].day(zone), rows[-1].day(zone))}, {net} net"
    return booking.plan(title, [Link(f"{counted(len(rows), 'row')} in Stripe", activity.url)])


def _why_held(form: Form, booked: Booked, payout: Payout, origin: Origin, *, may_ask: bool) -> str | None:
    home = form.books.home_currency
    if payout.currency != home:
        return f"is in {payout.currency}, and only payouts in {home} can be booked"
    if booked.is_done(payout, origin.members):
        entry = booked.part(payout.id, RETURNED) or booked.part(payout.id)
        if entry is None:
            return f"is {payout.status}, and nothing of it is left to book"
        return f"is already booked, as the {entry.label} of {spell_day(entry.day)}"
    if payout.has_failed and booked.part(payout.id):
        return None
    if payout.is_automatic and not payout.is_itemized:
        return "isn't itemized by Stripe yet, so try again in a few hours"
    if not payout.has_failed and (payout.status != "paid" or payout.arrival > form.today):
        if not may_ask:
            return "hasn't arrived yet"
        day = spell_day(payout.arrival)
        form.agree(
            f"Payout {payout.id} hasn't arrived. Stripe expects it on {day}. Book it now?", f"Yes, date it {day}"
        )
    if not payout.is_automatic:
        return None
    rows = origin.members(payout.id)
    if why := why_unbookable(rows, home):
        return why
    total = sum((row.net for row in rows), ZERO)
    if total != payout.amount:
        rows_sum, amount, gap = (spell_money(one, home) for one in (total, payout.amount, abs(total - payout.amount)))
        return f"doesn't tie: it is {amount} and its rows come to {rows_sum}, a difference of {gap}"
    return None


def _card(form: Form, booked: Booked, payouts: Sequence[Payout], origin: Origin) -> tuple[Plan | None, list[Payout]]:
    """The plan, and the payouts that are on it."""
    listed_rows = {
        one.id: origin.members(one.id) if one.is_automatic and one.is_itemized and not booked.part(one.id) else ()
        for one in payouts
    }
    unbooked: dict[str, list[Movement]] = {}
    seen = booked.in_failed_payouts([row for rows in listed_rows.values() for row in rows], origin.members)
    for payout_id, rows in listed_rows.items():
        unbooked[payout_id] = [
            row for row in rows if not (row.is_payout or row.id in seen or booked.has(row, payout_id))
        ]
        seen.update(row.id for row in rows)
    has_fee = any(one.fee or booked.part(one.id, FEE) for one in payouts)
    roles = roles_for(row for rows in unbooked.values() for row in rows) | ({"fees"} if has_fee else set())
    booking = Booking(form, booked, {"clearing", "bank", *roles})
    payouts = [one for one in payouts if bank_payout(booking, one)]
    book_rows(booking, {one.id: unbooked[one.id] for one in payouts})
    if not booking.writes:
        return None, []
    for payout in payouts:
        _explain(booking, payout, listed_rows[payout.id], len(unbooked[payout.id]), payouts)
    total = form.spell(sum((one.amount for one in payouts if not one.has_failed), ZERO))
    title = f"{len(payouts)} Stripe payouts {Days(payouts[0].arrival, payouts[-1].arrival)}, {total}"
    if len(payouts) == 1:
        kind = "Failed Stripe payout" if payouts[0].has_failed else "Stripe payout"
        title = f"{kind} of {spell_day(payouts[0].arrival)}, {form.spell(payouts[0].amount)}"
    links = [Link(f"{spell_day(one.arrival)} payout in Stripe", one.url) for one in payouts]
    return booking.plan(title, [Link(origin.name, origin.url), *links]), list(payouts)


def _explain(booking: Booking, payout: Payout, rows: Sequence[Movement], new: int, on_card: Sequence[Payout]) -> None:
    form, booked = booking.form, booking.booked
    if not payout.is_automatic and not payout.has_failed:
        form.note(
            "Stripe doesn't say which sales a manual payout holds, so it is only a transfer. "
            f"Book the sales with `book stripe activity for {payout.arrival:%B %Y}`."
        )
    if rows and len(on_card) == 1:
        form.note(f"Stripe's {counted(len(rows), 'row')} come to {form.spell(payout.amount)}, exactly the payout.")
    if new < sum(not row.is_payout and bool(row.amount or row.fee) for row in rows):
        form.note("Rows that are already in the books are left out.")
    for row in rows:
        if row.is_payout and all(row.source != one.id for one in on_card):
            is_banked = booked.part(row.source) is not None
            if not is_banked if row.category == "payout" else is_banked and not booked.part(row.source, RETURNED):
                what = "another payout" if row.category == "payout" else "the return of a failed payout"
                form.warn(
                    f"{payout.id} includes {form.spell(row.net)} for {what}, which isn't booked. "
                    f"Clearing is out by that until you `book stripe payout {row.source}`."
                )
