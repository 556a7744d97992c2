"""The month-end check: the clearing account against Stripe's balance, with the difference taken apart."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from payload_builders.answers.asking import Days
from payload_builders.answers.tables import MOST_ROWS, counted
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Answer, Row, Table
from payload_builders.records import Transaction, name_of
from payload_builders.stripe import facts
from payload_builders.stripe.accounts import saved, suggested, zone_of
from payload_builders.stripe.booked import Booked
from payload_builders.stripe.objects import ZERO, Movement, Payout
from payload_builders.wording import capitalized, listed, spell_day

# Why the clearing account is above Stripe's balance, by how much, and the record at fault.
_Reason = tuple[str, Decimal, tuple[str, str] | None]
_Key = tuple[str, str]


def check(form: Form, days: Days) -> Answer:
    """Stripe keeps no past balances, so that of a past day is today's less every row since."""
    books, zone = form.books, zone_of(form)
    account = saved(form).get("clearing") or suggested(books, "clearing")
    if account is None:
        raise Refuse("No account is mapped as Stripe's clearing account. An admin can choose one on the Sources page.")
    last = min(days.last or form.today, form.today)
    first = min(days.first or last, last) + relativedelta(months=-1, day=1)
    home = books.home_currency
    balances = facts.balance(form)
    since = [row for row in facts.activity(form, Days(first), str(zone), with_sales=False).rows if row.currency == home]
    rows = [row for row in since if row.day(zone) <= last]
    at_stripe = sum(balances.get(home, {}).values(), ZERO) - _net(since) + _net(rows)
    booked = Booked.of(form)
    entries = {one.key: (one, amount) for one, amount in booked.entries_on(account["Id"]) if one.day <= last}
    in_books = sum((amount for _, amount in entries.values()), ZERO)

    explainer = _Explainer(form, booked, entries, zone, Days(first, last))
    reasons = [*explainer.activity(rows), *explainer.payouts(rows), *explainer.strangers()]
    earlier = in_books - at_stripe - sum((amount for _, amount, _ in reasons), ZERO)
    reasons.append((f"Left from before {spell_day(first)}; check an earlier month", earlier, None))
    reasons = [reason for reason in reasons if reason[1]]

    name, day, gap = name_of(account), spell_day(last), in_books - at_stripe
    text = f"On {day}, {name} and Stripe's balance were both {form.spell(in_books)}."
    if gap:
        text = (
            f"On {day}, {name} was {form.spell(in_books)} and Stripe's balance was {form.spell(at_stripe)}. "
            f"The books are {form.spell(abs(gap))} {'higher' if gap > 0 else 'lower'}."
        )
    text += f" To bring them up to date: {listed(explainer.advice)}." if explainer.advice else ""
    if foreign := sorted(code for code, held in balances.items() if code != home and any(held.values())):
        text += f" Stripe's balance in {listed(foreign)} is left out."
    lines = [Row((why, amount), record, depth=1) for why, amount, record in reasons]
    table = (Row(("Stripe's balance, with what is pending", at_stripe)), *lines, Row((name, in_books), style="total"))
    return Answer(text, (Table(("", "Amount"), table, f"Stripe against the books, end of {day} ({zone})"),))


class _Explainer:
    """Each reason sets some of Stripe's rows against the entries that stand for them, and uses those entries up."""

    def __init__(
        self, form: Form, booked: Booked, entries: dict[_Key, tuple[Transaction, Decimal]], zone: ZoneInfo, days: Days
    ) -> None:
        self._form, self._booked, self._left, self._zone, self._days = form, booked, dict(entries), zone, days
        self._last = days.last or form.today
        self.advice: list[str] = []

    def activity(self, rows: Sequence[Movement]) -> Iterator[_Reason]:
        booked, rows = self._booked, [row for row in rows if not row.is_payout]
        uncovered = booked.not_covered(rows, partial(facts.members, self._form))
        unbooked = [row for row in uncovered if not booked.has(row, None)]
        for month in sorted({self._month(row) for row in unbooked}):
            found = [row for row in unbooked if self._month(row) == month]
            self.advice.append(f"`book stripe activity for {month:%B %Y}`")
            yield f"Not booked: activity of {month:%B %Y}, {counted(len(found), 'row')}", -_net(found), None
        entries = [cover.entry for cover in booked.covers if min(cover.days) in self._days]
        entries += filter(None, (booked.payment(row.id) for row in rows))
        yield "Booked on a later date, or changed since", self._take(entries) - _net(rows) + _net(unbooked), None

    def payouts(self, rows: Sequence[Movement]) -> Iterator[_Reason]:
        moved: dict[str, list[Movement]] = {}
        for row in rows:
            if row.is_payout:
                moved.setdefault(row.source, []).append(row)
        known = {one.id: one for one in facts.payouts(self._form, Days(self._days.first))}
        unbooked: dict[date, list[Decimal]] = {}
        for payout_id in dict.fromkeys([*known, *moved]):
            payout = known.get(payout_id) or facts.payout(self._form, payout_id)
            if payout is None:
                continue
            entries = [one for (owner, _), found in self._booked.parts.items() if owner == payout_id for one in found]
            if gap := self._take(entries) - self._at_stripe(payout, moved.get(payout_id, ())):
                if state := self._state(payout):
                    yield f"The payout of {spell_day(payout.arrival)} {state} ({payout_id})", gap, None
                else:
                    unbooked.setdefault(payout.arrival.replace(day=1), []).append(gap)
        self.advice[:0] = [f"`book stripe payouts for {month:%B %Y}`" for month in sorted(unbooked)]
        for month, gaps in sorted(unbooked.items()):
            yield f"Not booked: {counted(len(gaps), 'payout')} of {month:%B %Y}", sum(gaps, ZERO), None

    def strangers(self) -> Iterator[_Reason]:
        left = sorted(self._left.values(), key=lambda entry: (entry[0].day, entry[0].key))
        others = [(one, amount) for one, amount in left if one.day in self._days and one.key not in self._booked.marked]
        for one, amount in others[:MOST_ROWS]:
            yield f"{capitalized(one.label)} of {spell_day(one.day)}, not booked from Stripe", amount, one.key
        rest = others[MOST_ROWS:]
        yield f"{len(rest):,} more not booked from Stripe", sum((amount for _, amount in rest), ZERO), None

    def _at_stripe(self, payout: Payout, rows: Sequence[Movement]) -> Decimal:
        """What the payout has done to the balance. Its own row may be from before the rows that were read."""
        if payout.created.astimezone(self._zone).date() >= (self._days.first or self._last):
            return _net(rows)
        return -payout.fee - (ZERO if self._is_back(payout) else payout.amount)

    def _state(self, payout: Payout) -> str | None:
        """None if it simply isn't booked."""
        if payout.arrival > self._last and not self._is_back(payout):
            return "was on its way"
        if payout.has_failed and not self._is_back(payout):
            return "failed later"
        if not self._booked.is_done(payout, partial(facts.members, self._form)):
            if not payout.has_failed:
                return None
            self.advice.append(f"`book stripe payout {payout.id}`")
            return "failed, and that isn't booked"
        return "is booked with another date or amount"

    def _is_back(self, payout: Payout) -> bool:
        return payout.failed_at is not None and payout.failed_at.astimezone(self._zone).date() <= self._last

    def _take(self, entries: Sequence[Transaction]) -> Decimal:
        return sum((self._left.pop(one.key)[1] for one in entries if one.key in self._left), ZERO)

    def _month(self, row: Movement) -> date:
        return row.day(self._zone).replace(day=1)


def _net(rows: Sequence[Movement]) -> Decimal:
    return sum((row.net for row in rows), ZERO)
