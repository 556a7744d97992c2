"""The payment method that a word such as "ach" stands for in this company's list."""

from intents.tokens import words_of
from payload_builders.form import Form
from payload_builders.plan import Record
from payload_builders.records import name_of, ref

_ALSO_CALLED = {
    "check": ("cheque",),
    "amex": ("american express",),
    "american express": ("amex",),
    "cc": ("credit card",),
    "card": ("credit card",),
    "debit": ("debit card",),
    "wire": ("wire transfer",),
    "wire transfer": ("wire",),
    "ach": ("eft", "ach transfer"),
    "eft": ("ach",),
}


def payment_method(form: Form, how: str | None, *, is_expected: bool = False) -> Record:
    """`PaymentMethodRef`, or nothing if the list has no such method. The card says so if one `is_expected`."""
    if how is None:
        return {}
    methods = {words_of(name_of(method)): method for method in form.books.active("PaymentMethod")}
    for name in (how, *_ALSO_CALLED.get(how, ())):
        if method := methods.get(words_of(name)):
            return {"PaymentMethodRef": ref(method)}
    if is_expected:
        form.warn(f"QuickBooks has no payment method called “{how}”, so none is set.")
    return {}
