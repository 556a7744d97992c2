"""Payment terms, and the due date that follows from them."""

from datetime import date, timedelta
from itertools import count

from dateutil.relativedelta import relativedelta

from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import dig, ref
from payload_builders.wording import spell_day

_DAYS_WITH_NO_TERMS = 30


def due_by(term: Record, day: date) -> date:
    if term.get("DayOfMonthDue") is None:
        return day + timedelta(days=int(term.get("DueDays") or 0))
    day_due, grace = int(term["DayOfMonthDue"]), int(term.get("DueNextMonthDays") or 0)
    coming = (day + relativedelta(months=months, day=day_due) for months in count())
    return next(due for due in coming if (due - day).days >= grace)


def typed_terms(form: Form) -> Record | None:
    """The terms in the request. Days that no term in QuickBooks has give one with no `Id`."""
    if named := find(form, "named_terms"):
        return named.record
    days = form.number("terms")
    if days is None:
        return None
    if days < 0:
        raise Refuse("Terms can't be a negative number of days. Type the due date instead.")
    plain = [
        term for term in form.books.active("Term") if term.get("DueDays") == days and term.get("DayOfMonthDue") is None
    ]
    plain.sort(key=lambda term: bool(term.get("DiscountPercent")))
    if plain and not plain[0].get("DiscountPercent"):
        return plain[0]
    form.note(f"QuickBooks has no terms of {days} days, so only the due date is set.")
    return {"DueDays": days}


def terms_and_due(form: Form, party: Named, day: date, earlier: str | None = None) -> Record:
    """`SalesTermRef` and `DueDate`, for an invoice or bill dated `day`. `earlier` is its original's terms' ID."""
    typed = typed_terms(form)
    term = typed or _usual_terms(form, party, earlier)
    due = typed_due_date(form, day)
    if due is None:
        fallback = _DAYS_WITH_NO_TERMS if party.entity == "Customer" else 0
        due = due_by(term or {"DueDays": fallback}, day)
        form.source("DueDate", "record" if term else "default", "from the terms" if term else "no terms on file")
    elif typed and due != due_by(typed, day):
        by_terms = due_by(typed, day)
        question = f"Those terms make it due {spell_day(by_terms)}, not {spell_day(due)}. When is it due?"
        due = form.choose(question, {spell_day(due): due, spell_day(by_terms): by_terms})
    return ({"SalesTermRef": ref(term)} if term and "Id" in term else {}) | {"DueDate": due.isoformat()}


def typed_due_date(form: Form, day: date) -> date | None:
    value = form.value("due_date")
    if value is None:
        return None
    due = day + timedelta(days=value.days_ahead) if value.days_ahead is not None else form.day(value)
    if due is not None and value.is_month_end and due < day:
        due = day + relativedelta(day=31)
    if due is not None and due < day:
        question = f"It would be due {spell_day(due)}, before its date of {spell_day(day)}. When is it due?"
        form.agree(question, f"{spell_day(due)} is right", about=value)
    return due


def _usual_terms(form: Form, party: Named, earlier: str | None) -> Record | None:
    is_customer = party.entity == "Customer"
    group = "SalesFormsPrefs" if is_customer else "VendorAndPurchasesPrefs"
    for source, term_id in (
        ("the original's terms", earlier),
        (f"{party.entity.lower()}'s terms", dig(party.record, "SalesTermRef" if is_customer else "TermRef", "value")),
        ("company's terms", dig(form.books.preferences, group, "DefaultTerms", "value")),
    ):
        term = form.books.get("Term", term_id)
        if term and term.get("Active", True):
            form.source("SalesTermRef", "record", source)
            return term
    return None
