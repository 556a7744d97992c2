"""What every journal entry has in common: its lines, its date and its checks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from intents.menu.journals import NEXT_DAY
from intents.request import Kind
from payload_builders import fields
from payload_builders.families.journals.cadence import named_period
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.naming import among
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import dig
from payload_builders.wording import capitalized, listed, spell_day

DEBIT, CREDIT = "Debit", "Credit"
OTHER_SIDE = {DEBIT: CREDIT, CREDIT: DEBIT}
_PARTY_OF = {"receivable": "Customer", "payable": "Vendor"}
_MID_MONTH = 15
_MOST_NAMED = 2


@dataclass(frozen=True)
class Posting:
    """One line. `labels` holds its class, location and party."""

    side: str
    account: Named
    amount: Decimal
    labels: Record = field(default_factory=dict)
    description: str | None = None

    def payload(self) -> Record:
        detail = {"PostingType": self.side, "AccountRef": self.account.ref} | self.labels
        text = {"Description": self.description} if self.description else {}
        return {"Amount": self.amount, "DetailType": "JournalEntryLineDetail", "JournalEntryLineDetail": detail} | text


def posting(line: Form, side: str, account: Named, amount: Decimal) -> Posting:
    labels = fields.class_of(line) | fields.location(line)
    party = _party(line, account)
    if party:
        labels["Entity"] = {"Type": party.entity, "EntityRef": party.ref}
    for record in (account.record, *([party.record] if party else [])):
        if (kept_in := dig(record, "CurrencyRef", "value")) not in (None, line.books.home_currency):
            raise Refuse(
                f"{record.get('Name') or record['DisplayName']} is kept in {kept_in}, and journal entries here are in "
                f"{line.books.home_currency} only. Make this one in QuickBooks."
            )
    return Posting(side, account, amount, labels, line.text("description"))


def _party(line: Form, account: Named) -> Named | None:
    """A line on A/R or A/P needs one. The only party in the entry serves it, wherever that was typed."""
    entity = next((entity for trait, entity in _PARTY_OF.items() if trait in account.traits), None)
    anywhere = line.request.of("party")
    value = line.value("party") or (anywhere[0] if entity and len(anywhere) == 1 else None)
    if value is None:
        if entity:
            line.ask(f"A line on {account.name} needs a {entity.lower()}. Which one?", "party")
        return None
    wanted = entity or (value.cue.capitalize() if value.cue in ("customer", "vendor", "employee") else None)
    if wanted is None:
        return find(line, value)
    party = among(line, value, (wanted.lower(),))
    if party.entity != wanted:
        line.ask_about(value, f"{party.name} isn't a {wanted.lower()}. Which {wanted.lower()} is it?")
    return party


def side_total(postings: Sequence[Posting], side: str) -> Decimal:
    return sum((one.amount for one in postings if one.side == side), Decimal(0))


def check_entry(form: Form, postings: Sequence[Posting]) -> None:
    debit, credit = side_total(postings, DEBIT), side_total(postings, CREDIT)
    if debit != credit:
        form.ask(
            f"Debits come to {form.spell(debit)} and credits to {form.spell(credit)}, "
            f"{form.spell(abs(debit - credit))} apart. Correct a figure, as in “change 100 to 110”, or add a line."
        )
    debited = [(one.account.id, one.labels) for one in postings if one.side == DEBIT]
    for one in postings:
        if one.side == CREDIT and (one.account.id, one.labels) in debited:
            raise Refuse(
                f"{one.account.name} is both debited and credited, which cancels out. "
                "Name another account, or give the lines different classes, locations or parties."
            )


def entry_date(form: Form, question: str = "What date should the entry have?") -> date:
    """Never a default. A month means its last day."""
    value, period = form.value("date"), form.value("period")
    if value is None:
        if period is None:
            last_month = form.today.replace(day=1) - timedelta(days=1)
            days = sorted({last_month, form.today, form.today + relativedelta(day=31)})
            form.ask(question, "date", [form.adding(spell_day(day), "date", day=day) for day in days])
        return named_period(form, period)[1]
    if value.is_month_end and period:
        return named_period(form, period)[1]
    day = form.day(value) or form.today
    if value.is_month_end and form.today.day <= _MID_MONTH and "this" not in value.quote.lower():
        ends = (day.replace(day=1) - timedelta(days=1), day)
        choices = [form.changing(spell_day(end), value, day=end, is_month_end=False) for end in ends]
        form.ask_about(value, f"Is “{value.quote}” the month just ended, or this one?", choices)
    if period and not (period.day and period.last and period.day <= day <= period.last):
        form.agree(f"{spell_day(day)} isn't in “{period.quote}”. Date it {spell_day(day)}?", "Yes", about=value)
    return day


def header(form: Form) -> Record:
    number = form.text("number")
    if number and any(one.entity == "JournalEntry" for one in form.books.numbered(number)):
        question = f"There is already journal entry {number}. Type another number, or make a second with that one?"
        form.agree(question, f"Make a second {number}", about=form.value("number"))
    return ({"DocNumber": number} if number else {}) | fields.private_note(form)


def add_entry(form: Form, day: date, postings: Sequence[Posting], heading: Record) -> None:
    payload = {"TxnDate": day.isoformat(), "Line": [one.payload() for one in postings]} | heading
    form.add(Write("JournalEntry", "create", payload))


def single_entry(form: Form, postings: Sequence[Posting], noun: str) -> Plan:
    """The entry, and its reversal if one was asked for."""
    check_entry(form, postings)
    if _opens_with_reversal(form):
        if form.intent.name != "accrue" or form.peek("reversal"):
            raise Misread(
                "To reverse a posted entry, type `reverse`, its number and the date. Or type its `dr` and `cr`."
            )
        form.values("reverses")
        flipped = [replace(one, side=OTHER_SIDE[one.side]) for one in postings[::-1]]
        add_entry(form, entry_date(form), flipped, header(form))
        return form.plan(f"Reversal of an accrual, {form.spell(side_total(flipped, DEBIT))}: {spell_sides(flipped)}")
    day, heading = entry_date(form), header(form)
    add_entry(form, day, postings, heading)
    title = f"{capitalized(noun)}, {form.spell(side_total(postings, DEBIT))}: {spell_sides(postings)}"
    if reversed_on := _reversal_date(form, day):
        heading.pop("DocNumber", None)
        add_entry(form, reversed_on, [replace(one, side=OTHER_SIDE[one.side]) for one in postings], heading)
        title += f", reversed {spell_day(reversed_on)}"
    return form.plan(title)


def spell_sides(postings: Sequence[Posting]) -> str:
    def accounts(side: str) -> str:
        names = list(dict.fromkeys(one.account.name for one in postings if one.side == side))
        return listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} accounts"

    return f"debit {accounts(DEBIT)}, credit {accounts(CREDIT)}"


def _opens_with_reversal(form: Form) -> bool:
    """Whether this is "reverse the accrual …", which makes only the reversal."""
    accounts = [one.span for one in form.request.of("account")]
    verbs = [one.span for one in form.verbs] or accounts
    said = [*form.peek("reverses"), *form.peek("reversal")]
    return any(one.cue in ("reverse", "reversal") and one.span.end and one.span < min(verbs + accounts) for one in said)


def _reversal_date(form: Form, day: date) -> date | None:
    value, flag = form.value("reversal"), form.cue("reverses")
    if value is None:
        if flag is None or flag in NEXT_DAY:
            return day + timedelta(days=1) if flag else None
        first = day + relativedelta(months=1, day=1)
        form.ask("When does it reverse?", "reversal", [form.adding(spell_day(first), "reversal", day=first)], 0)
    if value.kind is Kind.PERIOD:
        days = set(named_period(form, value))
        if "next" in value.quote.lower():
            # It may count from the entry as well as from today.
            days.add(day + relativedelta(months=1, day=1))
        choices = [form.changing(spell_day(one), value, kind=Kind.DATE, day=one) for one in sorted(days)]
        form.ask_about(value, f"Which day of “{value.quote}” does it reverse?", choices, preselected=0)
    reversed_on = form.day(value) or day
    if reversed_on <= day:
        question = (
            f"It would reverse on {spell_day(reversed_on)}, which isn't after {spell_day(day)}. When does it reverse?"
        )
        form.ask_about(value, question)
    return reversed_on
