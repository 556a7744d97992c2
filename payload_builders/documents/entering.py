"""Turns a document's fields into the request that typing them would have made, for the same builders to build."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import count

from intents.request import VERB, Kind, Request, Span, Value
from payload_builders.books import Books
from payload_builders.catalog import KINDS
from payload_builders.documents.document import Document
from payload_builders.families.money.usual_accounts import cost_account, currency_of
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Refuse
from payload_builders.records import dig, name_of
from payload_builders.statements.payees import Parties, telling_words
from payload_builders.statements.reading.days import day_order, written
from payload_builders.statements.statement import total
from payload_builders.tax import System, rates_of, system_of, tax_on
from payload_builders.uploads import Upload

_LONGEST_NAME = 80
_LONGEST_NUMBER = 21
_CENT = Decimal("0.01")


def request_for(form: Form, file: Upload, document: Document, *, is_paid: bool) -> Request:
    """The document gives values, and nothing else. Which request they fill is never its to say."""
    form = _with_vendor(form, file, document)
    vendor = find(form, "vendor")
    assert vendor is not None
    kept_in = currency_of(form, vendor.record)
    if document.currency not in (None, kept_in) and not (document.currency == "$" and kept_in.endswith(("D", "MXN"))):
        raise Refuse(
            f"{file.name} is in {document.currency}, and {vendor.name} is kept in {kept_in}. "
            f"Type it with the amount in {kept_in}."
        )
    day, due = _days(form, file, document)
    account = cost_account(form, vendor)
    named = form.values("vendor")[0]
    fields = [
        _value(Kind.FLAG, VERB, "", cue="expense" if is_paid else "vendor bill"),
        _value(Kind.NAME, "vendor", named.quote, cue="from", picked=named.picked or ("vendor", vendor.id)),
        _value(Kind.DATE, "date", str(day), day=day),
        *_lines(form, document, account),
    ]
    if 0 < len(document.quotes.number) <= _LONGEST_NUMBER:
        fields.append(_value(Kind.NUMBER, "number", document.quotes.number, cue="reference"))
    if due and not is_paid:
        fields.append(_value(Kind.DATE, "due_date", str(due), day=due))
    # No value stands in the user's words, but each needs a place of its own.
    end = len(form.request.messages[0])
    values = [replace(one, span=Span(0, at, at)) for at, one in zip(count(end + 2, 2), fields)]
    values += [one for slot in ("memo", "tag", *(["paid_from"] if is_paid else [])) for one in form.values(slot)]
    source = (file.id, str(document.total), "text" if document.has_text else "picture")
    return replace(
        form.request, intent="expense" if is_paid else "bill", values=tuple(values), answers={}, document=source
    )


def _value(kind: Kind, slot: str, quote: str, **read: object) -> Value:
    return replace(Value(kind, quote, Span(0, 0, 0), slot), **read)  # type: ignore[arg-type]


def _with_vendor(form: Form, file: Upload, document: Document) -> Form:
    """The name at the head of the document is looked up as a typed one is. One further down is only a guess."""
    if form.peek("vendor"):
        return form
    ours = telling_words(form.books.company_name)
    names = [
        name for name in document.quotes.names if telling_words(name) not in (ours, ()) and len(name) <= _LONGEST_NAME
    ]
    if not names:
        form.ask(f"Which vendor is {file.name} from?", "vendor")
    vendors = Parties(form.books, "Vendor")
    known = next(filter(None, map(vendors.named_in, names)), None)
    value = _value(Kind.NAME, "vendor", names[0], span=Span(0, -1, -1))
    if known and telling_words(name_of(known)) == telling_words(names[0]):
        value = replace(value, picked=("vendor", known["Id"]))
    form = replace(form, request=form.request.swapping(None, value))
    if known and not value.picked:
        choices = [
            form.changing(name_of(known), value, picked=("vendor", known["Id"])),
            form.changing(f"Create vendor “{names[0]}”", value, picked=("vendor", "new")),
        ]
        form.ask_about(value, f"{file.name} is headed “{names[0]}”. Which vendor is it from?", choices, 0)
    return form


def _days(form: Form, file: Upload, document: Document) -> tuple[date, date | None]:
    printed = [written(quote) for quote in (document.quotes.date, document.quotes.due)]
    order = day_order(filter(None, printed), {"dates": "dmy" if form.books.day_first else "mdy"})
    day, due = (one.day(order, file.name) if one else None for one in printed)
    return form.day("date") or day or form.ask(f"No date was found in {file.name}. What is its date?", "date"), due


def _lines(form: Form, document: Document, account: Named) -> Iterator[Value]:
    lines = list(document.lines)
    if system_of(form.books) is System.CODES:
        yield from _tax(form, document)
    elif not document.has_tax_in_lines:
        lines.append(("Tax", document.tax))
    if any(amount < 0 for _, amount in lines):
        # A discount has no line of its own here, and all go to one account anyway.
        lines = [("; ".join(words for words, _ in lines), total(amount for _, amount in lines))]
    yield _value(Kind.NAME, "account", account.name, picked=(KINDS[account.entity], account.id))
    for at, (words, amount) in enumerate(lines):
        yield _value(Kind.AMOUNT, "amount", str(amount), line=at, number=amount, is_money=True)
        if words:
            yield _value(Kind.TEXT, "description", words, line=at)


def _tax(form: Form, document: Document) -> Iterator[Value]:
    if not document.tax:
        yield _value(Kind.FLAG, "tax", "no tax", cue="no tax")
        return
    net = document.total - document.tax
    if (percent := percent_giving(form.books, net, document.tax, len(document.lines))) is None:
        raise Refuse(
            f"No one tax code gives the document's tax of {document.tax:,} on {net:,}. "
            "Type it instead, with each line's own code."
        )
    said = "including tax" if document.has_tax_in_lines else "plus tax"
    yield _value(Kind.FLAG, "tax", said, cue=said)
    yield _value(Kind.PERCENT, "tax_percent", "the document's tax", number=percent)


def percent_giving(books: Books, net: Decimal, tax: Decimal, lines: int) -> Decimal | None:
    """That of the code for purchases which gives this tax, to within a cent a line."""
    codes = [code for code in books.active("TaxCode") if dig(code, "PurchaseTaxRateList", "TaxRateDetail")]
    every_rates = (rates_of(books, code, "Purchase") for code in codes)
    return next((total(one) for one in every_rates if abs(tax_on(net, one) - tax) <= _CENT * lines), None)
