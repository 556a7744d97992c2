"""Turns a document's cells into the request that a person would have typed for it."""

import re
from collections.abc import Iterator
from decimal import Decimal

from intents.menu import MENU
from intents.vocabulary.english import ON_RECEIPT
from payload_builders.documents.entering import percent_giving
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.records import name_of
from payload_builders.sheets.batch import Draft
from payload_builders.sheets.documents import Document, Fields, signed
from payload_builders.sheets.grid import quoted
from payload_builders.sheets.layouts import NAMES, Layout, label_of
from payload_builders.sheets.mapping import Columns
from payload_builders.sheets.names import Names, Wanted
from payload_builders.tax import System, system_of
from payload_builders.wording import spell_number

_DAYS = re.compile(r"(?:net|n)?[ _-]?(\d{1,3})(?: days)?")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")
_TAXABLE = dict.fromkeys(("y", "yes", "true", "1", "tax", "taxable"), "taxable")
_TAXABLE |= dict.fromkeys(("n", "no", "false", "0", "non", "exempt"), "no tax")


def names_in(layout: Layout, document: Document) -> Iterator[Wanted]:
    slots = MENU[layout.intent].slot
    for fields in (document.header, *document.lines):
        yield from (Wanted(slots[NAMES[name]], text) for name, text in fields.items() if name in NAMES)


def check_filled(layout: Layout, columns: Columns, document: Document) -> None:
    """A blank where the sheet has a column is a slip, and no default should paper over it."""
    for name in ("date", layout.party if layout.intent != "expense" else None):
        if name and name not in document.header:
            document.hold(f"It has no {name}.")
    for number, line in zip(document.rows, document.lines, strict=False):
        needed = ["item"] if layout.party else ["account", "debit_account", "credit_account"]
        for name in (name for name in needed if name in columns and name not in line):
            document.hold(f"Row {number} has no {label_of(name)}.")
        figures = [name for name in ("amount", "rate", "debit", "credit") if name in columns or name in line]
        figures = figures or ["quantity"]
        if not any(line.get(name) for name in figures) and not (len(document.lines) > 1 and line.get("amount") == 0):
            document.hold(f"Row {number} has no {figures[0]}." if layout.party else f"Row {number} has no amount.")
        if "quantity" in columns and "rate" in line and line.keys().isdisjoint(("quantity", "amount")):
            document.hold(f"Row {number} has a rate and no quantity.")
        if line.get("debit") and line.get("credit"):
            document.hold(f"Row {number} has both a debit and a credit.")
        is_signed = layout.party is None and "account" in line
        for name in ("quantity", "rate", "debit", "credit", *(() if is_signed else ("amount",))):
            if line.get(name, 0) < 0:
                document.hold(f"Row {number} has a negative {name}. Type a credit, refund or discount by itself.")
    if layout.party is None and (gap := document.imbalance):
        document.hold(f"Its debits and credits are {spell_number(abs(gap))} apart.")


def drafted(form: Form, layout: Layout, document: Document, names: Names) -> Draft:
    draft = Draft(layout.intent)
    _add_fields(form, draft, document.header, None, names)
    lines = [*document.lines, *document.extras]
    lines = lines if layout.party else [side for line in lines for side in _sides(line)]
    for at, line in enumerate(lines):
        _add_fields(form, draft, _priced(line), at, names, document.header.get("currency"))
    if document.tax is not None and layout.intent != "invoice" and system_of(form.books) is System.CODES:
        _add_stated_tax(form, draft, document, document.tax)
    return draft


def _add_stated_tax(form: Form, draft: Draft, document: Document, tax: Decimal) -> None:
    """A cost's tax picks its code, where the rows name none."""
    said = "including tax" if document.includes_tax else "plus tax"
    if any("tax_code" in line for line in document.lines):
        draft.add("tax", said, cue=said)
    elif not tax:
        draft.add("tax", "no tax", cue="no tax")
    else:
        net = document.amount - tax * document.includes_tax
        if (percent := percent_giving(form.books, net, tax, len(document.lines))) is None:
            raise Refuse(f"No one tax code gives a tax of {spell_number(tax)} on {spell_number(net)}.")
        draft.add("tax", said, cue=said)
        draft.add("tax_percent", f"{percent}%", number=percent)


def add_terms(form: Form, draft: Draft, text: str) -> None:
    plain = " ".join(text.casefold().split())
    if named := next((one for one in form.books.active("Term") if name_of(one).casefold() == plain), None):
        draft.add("named_terms", text, picked=("terms", named["Id"]))
    elif (days := _DAYS.fullmatch(plain)) or plain in ON_RECEIPT:
        draft.add("terms", text, number=Decimal(days[1] if days else 0))
    else:
        raise Refuse(f"The terms {quoted(text)} aren't in QuickBooks, or a number of days.")


def _sides(line: Fields) -> Iterator[Fields]:
    common = {name: value for name, value in line.items() if "debit" not in name and "credit" not in name}
    if "debit_account" in line:
        for side in ("debit", "credit"):
            yield common | {"side": side, "account": line[f"{side}_account"]}
    else:
        yield common | {"side": "debit" if signed(line) > 0 else "credit", "amount": abs(signed(line))}


def _priced(line: Fields) -> Fields:
    """A price with no quantity is of one."""
    is_one = "rate" in line and "quantity" not in line and line.get("amount", line["rate"]) == line["rate"]
    return line | {"quantity": Decimal(1)} if is_one else line


def _add_fields(
    form: Form, draft: Draft, fields: Fields, line: int | None, names: Names, currency: str | None = None
) -> None:
    written_in = fields.get("written_in")
    if currency and written_in not in (None, "$", currency.upper()):
        raise Refuse(f"Its currency is {quoted(currency)}, and a figure is in {written_in}.")
    for name, value in fields.items():
        if name in NAMES:
            picked = names.known(Wanted(MENU[draft.intent].slot[name], value))
            if picked is None:
                raise Refuse(f"The {label_of(name)} {quoted(value)} isn't in QuickBooks.")
            draft.add(name, value, line, picked=picked, cue=picked[0] if name == "party" else "")
        elif name in ("amount", "rate"):
            money = currency.upper() if currency else written_in
            draft.add(
                name, f"{money or ''} {value:f}".strip(), line, number=value, is_money=True, currency=money, cue="flat"
            )
        elif name == "quantity":
            # An account's line has no place for a count that comes with no price.
            if draft.intent == "invoice" or "rate" in fields:
                draft.add(name, f"{value:f}", line, number=value)
        elif name in ("date", "due_date"):
            draft.add(name, value.isoformat(), day=value)
        elif name not in ("currency", "written_in"):
            _add_text(form, draft, name, value, line)


def _add_text(form: Form, draft: Draft, name: str, text: str, line: int | None) -> None:
    if name == "terms":
        add_terms(form, draft, text)
    elif name == "check":
        draft.values = [value for value in draft.values if value.slot != "number"]
        draft.add("how", "check", cue="check")
        draft.add("number", text, cue="number")
    elif name == "taxable":
        if text.casefold() not in _TAXABLE:
            raise Refuse(f"Whether it is taxable should be yes or no, not {quoted(text)}.")
        draft.add("tax", text, line, cue=_TAXABLE[text.casefold()])
    elif name == "email" and not _EMAIL.fullmatch(text):
        raise Refuse(f"{quoted(text)} isn't an email address.")
    elif name != "memo" or all((value.slot, value.quote) != (name, text) for value in draft.values):
        draft.add(name, text, None if name == "memo" else line, cue=text if name == "side" else name)
