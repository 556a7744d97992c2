"""What people call the columns of a sheet, likeliest first. They only suggest a mapping, which a person confirms."""

import re

from intents.declaration import phrases
from intents.scan.lexicon import standard
from intents.tokens import words_of

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_DOCUMENTS = phrases("invoice, bill, journal, je, entry, document, doc, transaction, txn, expense, receipt")

HEADINGS = {
    "customer": phrases("customer, customer name, bill to, company, company name, account name, name"),
    "vendor": phrases("vendor, vendor name, payee, merchant, paid to, name, company"),
    "party": phrases("name, customer, vendor, entity, party"),
    "item": phrases(
        "item, product, service, product service, item product service, item name, product name, plan, sku"
    ),
    "account": phrases("category, expense account, account, gl account, account name, account number, gl code, gl"),
    "paid_from": phrases("paid from, payment account, paid with, bank account, card, bank, credit card"),
    "debit_account": phrases("debit account"),
    "credit_account": phrases("credit account"),
    "amount": phrases(
        "amount, line amount, item amount, line total, net, net amount, subtotal, total, total amount, gross, cost, "
        "fee, sum"
    ),
    "debit": phrases("debit, debits, debit amount"),
    "credit": phrases("credit, credits, credit amount"),
    "quantity": phrases("quantity, item quantity, hours, hrs, units"),
    "rate": phrases("rate, item rate, unit price, price, hourly rate, unit cost"),
    "date": (
        *(f"{noun} date" for noun in _DOCUMENTS),
        *phrases("date, issue date, payment date, posting date, issued"),
    ),
    "due_date": phrases("due date, due, due on, payment due"),
    "terms": phrases("terms, payment terms"),
    "number": (
        *(f"{noun} {sign}" for noun in _DOCUMENTS for sign in ("number", "id")),
        *phrases("number, reference, reference number, invoice, bill, journal, je, entry"),
    ),
    "check": phrases("check number, check"),
    "description": phrases("description, line description, item description, details, narration, particulars"),
    "memo": phrases("memo, note, notes, private note, comment, comments"),
    "message": phrases("message, customer message"),
    "email": phrases("email, billing email, email address"),
    "class": phrases("class"),
    "location": phrases("location, department"),
    "taxable": phrases("taxable"),
    "tax_code": phrases("tax code, vat code, gst code, item tax code"),
    "currency": phrases("currency, currency code, ccy"),
    "contract": phrases("contract id, contract number, contract, id"),
    "period": phrases(
        "billing period, billing frequency, frequency, billing cycle, billing, period, interval, cadence"
    ),
    "start": phrases("start, start date, starts, starts on, effective date, from"),
    "end": phrases("end, end date, ends, ends on, expiry date, expires, to"),
    "status": phrases("status, state, active"),
}
KNOWN = frozenset(heading for headings in HEADINGS.values() for heading in headings)
# A column with one of these words may change what a row means, so leaving it out is warned of.
TELLING = frozenset(
    phrases("discount, tax, vat, gst, hst, shipping, freight, fee, total, amount, status, void, paid, type, currency")
)
# Columns that are never mapped, and that each row is checked against.
BESIDE = {
    "status": phrases("status, state, type, transaction type, document type, invoice status, approval status"),
    "tax": phrases(
        "tax, taxes, tax amount, sales tax, tax total, total tax, vat, vat amount, gst, gst amount, hst, pst"
    ),
    "shipping": phrases("shipping, shipping amount, shipping cost, shipping charge, freight, handling, postage"),
    "discount": phrases("discount, discount amount, discount percent, disc"),
    "total": phrases("total, total amount, grand total, gross, gross amount, invoice total, bill total"),
}
NO_ENTRY = frozenset(
    phrases("""
    void, voided, cancelled, canceled, deleted, rejected, declined, denied, duplicate, on hold, credit,
    credit note, credit memo, vendor credit, refund, refunded, return, reversal, estimate, quote
    """)
)
TOTALS = frozenset(phrases("total, totals, subtotal, sub total, grand total, sum"))


def plain_heading(text: str) -> str:
    """ "*InvoiceNo" and "Inv #" are both "invoice number"."""
    spaced = _CAMEL.sub(" ", _ASIDE.sub(" ", text[:200])).replace("#", " number ").replace("_", " ")
    return " ".join("number" if word in ("no", "nr") else standard(word) for word in words_of(spaced))
