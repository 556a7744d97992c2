"""What a reader may say about a bill or a receipt, and the checks that all of it must pass."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from payload_builders.documents.figures import CARRIED, INSTEAD, label, may_be_new, role_of, signed
from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.figures import CODES, Figure, decimal_mark, figure
from payload_builders.statements.statement import total

_NOT_A_BILL = label(
    r"(?:^| )(quote|quotation|estimate|purchase order|order confirmation|packing slip|statement(?: of account)?)"
    r"(?: (?:no\b|number|#).*)?$"
)
_PRO_FORMA = label(r"pro[ -]?forma")
_NAMES_ITSELF = label(r"\b(?:invoice|receipt|bill)\b(?! to\b)(?!.*\d\.\d\d$)")
_IN_CURRENCY = re.compile(rf"(?:\(|\b(?i:in|currency|total|due|amount):? )({CODES})\b")
_EARLIER_AMOUNT = label(rf"(?:{CARRIED.pattern})\D{{0,20}}[1-9][\d,]*\.\d\d")
_HEAD_LINES = 6


@dataclass(frozen=True)
class Quotes:
    """Each field as it is printed, or empty. `names` could be the vendor's, likeliest first.

    `kind` is "bill", "receipt", "credit", "statement", or empty if it is unclear.
    """

    kind: str
    names: Sequence[str]
    number: str
    date: str
    due: str
    lines: Sequence[tuple[str, str]]
    tax: str
    total: str


@dataclass(frozen=True)
class Document:
    """Its lines add up to its total, with the tax unless `has_tax_in_lines`. Only text bears quotes out.

    What was `carried` over from earlier bills is in the books already, so it is in neither the lines nor the total.
    It has a `title` only if it calls itself something else than a bill or a receipt, such as a quote.
    `unsure` lines count as carried, and may be new.
    """

    quotes: Quotes
    lines: Sequence[tuple[str, Decimal]]
    tax: Decimal
    total: Decimal
    has_tax_in_lines: bool
    currency: str | None
    has_text: bool
    carried: Decimal
    title: str = ""
    unsure: Sequence[tuple[str, Decimal]] = ()

    def with_unsure(self) -> "Document":
        more = total(amount for _, amount in self.unsure)
        return replace(self, lines=[*self.lines, *self.unsure], total=self.total + more, carried=self.carried - more)

    @property
    def prepaid(self) -> Decimal:
        """What its lines take off as paid already."""
        return -total(amount for words, amount in self.lines if amount < 0 and role_of(words) == "paid")

    def before_payments(self) -> "Document":
        lines = [(words, amount) for words, amount in self.lines if amount > 0 or role_of(words) != "paid"]
        return replace(self, lines=lines, total=self.total + self.prepaid)


def checked(quotes: Quotes, text: str | None) -> Document:
    """`text` is the document's own, if it has any."""
    if quotes.kind == "statement":
        raise Refuse("That looks like a bank statement. Type `import statement` to read it as one.")
    if text is not None:
        _check_quoted(quotes, text)
    if not quotes.total:
        raise Refuse(f"No total was found in the document, so nothing was staged. {INSTEAD}")
    printed = [_figure(one) for one in (quotes.total, quotes.tax or "0", *(amount for _, amount in quotes.lines))]
    mark = mark_of(printed)
    stated, tax, *amounts = (amount_of(one, mark) for one in printed)
    roles = [role_of(words) for words, _ in quotes.lines]
    if stated not in (total(amounts), total(amounts) + tax):
        amounts = list(map(signed, roles, amounts))
    if quotes.kind == "credit" or stated <= 0:
        raise Refuse(
            "That is a credit, or has nothing to pay. For a credit, type it like `vendor credit acme 25 rent`."
        )
    if amounts and stated not in (total(amounts), total(amounts) + tax):
        raise Refuse(
            f"The lines read from the document come to {total(amounts) + tax:,}, and its printed total is {stated:,}, "
            f"so nothing was staged. {INSTEAD}"
        )
    if not amounts and _EARLIER_AMOUNT.search(text or ""):
        raise Refuse(f"The document has an earlier balance, and no lines that tell it from what is new. {INSTEAD}")
    read = [(role, words, one) for role, (words, _), one in zip(roles, quotes.lines, amounts, strict=True) if one]
    # Beside an earlier balance, a payment is of that balance.
    earlier = ("carried", "paid") if "carried" in roles else ()
    carried = total(amount for role, _, amount in read if role in earlier)
    unsure = [(words, amount) for _, words, amount in read if may_be_new(words)]
    if (charged := stated - carried) <= 0:
        raise Refuse("The document only repeats what was billed before, so nothing was staged.")
    lines = [(words, amount) for role, words, amount in read if role not in earlier] or [("", charged - tax)]
    has_tax_in_lines = total(amount for _, amount in lines) == charged
    currency = _currency(printed, text or "") or ("$" if "$" in quotes.total else None)
    has_text, title = text is not None, _title(text)
    return Document(quotes, lines, tax, charged, has_tax_in_lines, currency, has_text, carried, title, unsure)


def mark_of(printed: Sequence[Figure]) -> str:
    has_cents = any(re.search(r"[.,]\d\d\b", one.digits) for one in printed)
    return decimal_mark(printed, {} if has_cents else {"decimal": "point"})


def amount_of(printed: Figure, mark: str) -> Decimal:
    return printed.amount(mark, "The document") * (-1 if printed.side == "CR" else 1)


def _currency(printed: Sequence[Figure], text: str) -> str | None:
    named = set(_IN_CURRENCY.findall(text))
    return next((one.currency for one in printed if one.currency), named.pop() if len(named) == 1 else None)


def _title(text: str | None) -> str:
    """What the document calls itself, if that is something else than a bill or a receipt."""
    head = (text or "").splitlines()[:_HEAD_LINES]
    if pro_forma := _PRO_FORMA.search(" ".join(head)):
        return pro_forma[0]
    titles = (found[1] for line in head if (found := _NOT_A_BILL.search(line)))
    return "" if any(map(_NAMES_ITSELF.search, head)) else next(titles, "")


def _figure(quote: str) -> Figure:
    if (found := figure(quote)) is None:
        raise Refuse(f"“{quote[:40]}” was read as an amount, and isn't one. {INSTEAD}")
    return found


def _check_quoted(quotes: Quotes, text: str) -> None:
    """A quote is a run of the document's whole words, so it can't be the "350.00" of "1,350.00" or of "-350.00"."""
    whole = " ".join(text.split())
    lines = (part for line in quotes.lines for part in line)
    for quote in filter(
        None, (*quotes.names, quotes.number, quotes.date, quotes.due, quotes.tax, quotes.total, *lines)
    ):
        if not re.search(rf"(?<![\w−(-])(?<!\d[.,/]){re.escape(' '.join(quote.split()))}(?![\w]|[.,/-]\d)", whole):
            raise Refuse(
                f"The reader gave “{quote[:60]}”, which the document doesn't say, so nothing was staged. {INSTEAD}"
            )
