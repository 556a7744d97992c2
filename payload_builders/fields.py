"""Fields that many kinds of document fill the same way."""

from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import dig


def private_note(form: Form) -> Record:
    """Tags and memos as typed, in their order. Nothing of ours goes here, since statements can print it."""
    form.text("memo")
    typed = sorted([*form.values("tag"), *form.values("memo")], key=lambda value: value.span)
    return {"PrivateNote": " ".join(value.quote for value in typed)} if typed else {}


def location(form: Form) -> Record:
    if form.peek("location") and not dig(form.books.preferences, "AccountingInfoPrefs", "TrackDepartments"):
        raise Refuse(
            "This company doesn't track locations. Leave the location out, or turn locations on in QuickBooks."
        )
    found = find(form, "location")
    return {"DepartmentRef": found.ref} if found else {}


def class_of(form: Form) -> Record:
    """The `ClassRef` of a line, or of the whole form."""
    prefs = form.books.preferences.get("AccountingInfoPrefs", {})
    if form.peek("class") and not (prefs.get("ClassTrackingPerTxn") or prefs.get("ClassTrackingPerTxnLine")):
        raise Refuse("This company doesn't track classes. Leave the class out, or turn classes on in QuickBooks.")
    found = find(form, "class")
    return {"ClassRef": found.ref} if found else {}


def currency(form: Form, party: Named | None) -> Record:
    """Makes the party's currency the form's. Call it before reading any amount."""
    if not dig(form.books.preferences, "CurrencyPrefs", "MultiCurrencyEnabled"):
        return {}
    form.work.currency = dig(party.record if party else None, "CurrencyRef", "value") or form.books.home_currency
    if form.work.currency != form.books.home_currency:
        form.source("CurrencyRef", "record", "their currency")
        form.note(f"QuickBooks sets the day's exchange rate from {form.work.currency} to {form.books.home_currency}.")
    return {"CurrencyRef": {"value": form.work.currency}}
