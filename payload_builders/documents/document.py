"""What a reader may say about a bill or a receipt, and the checks that all of it must pass."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.figures import Figure, decimal_mark, figure
from payload_builders.statements.statement import total

_CARRIED = re.compile(
    r"(?:previous|prior|past due|outstanding|opening|last) (?:balance|bill|amount)|balance (?:brought )?forward"
    r"|payments? received|past due",
    re.IGNORECASE,
)
_INSTEAD = "Type it instead, as in `bill from acme 350 rent`."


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
    """

    quotes: Quotes
    lines: Sequence[tuple[str, Decimal]]
    tax: Decimal
    total: Decimal
    has_tax_in_lines: bool
    currency: str | None
    has_text: bool
    carried: Decimal


def checked(quotes: Quotes, text: str | None) -> Document:
    """`text` is the document's own, if it has any."""
    if quotes.kind == "statement":
        raise Refuse("That looks like a bank statement. Type `import statement` to read it as one.")
    if text is not None:
        _check_quoted(quotes, text)
    if not quotes.total:
        raise Refuse(f"No total was found in the document, so nothing was staged. {_INSTEAD}")
    printed = [_figure(one) for one in (quotes.total, quotes.tax or "0", *(amount for _, amount in quotes.lines))]
    mark = decimal_mark(
        printed, {} if any(re.search(r"[.,]\d\d\b", one.digits) for one in printed) else {"decimal": "point"}
    )
    stated, tax, *amounts = (one.amount(mark, "The document") * (-1 if one.side == "CR" else 1) for one in printed)
    if stated not in (total(amounts), total(amounts) + tax):
        # A discount is often printed with no sign.
        amounts = [
            -abs(one) if "discount" in words.lower() else one
            for (words, _), one in zip(quotes.lines, amounts, strict=True)
        ]
    if quotes.kind == "credit" or stated <= 0:
        raise Refuse(
            "That is a credit, or has nothing to pay. For a credit, type it like `vendor credit acme 25 rent`."
        )
    if amounts and stated not in (total(amounts), total(amounts) + tax):
        raise Refuse(
            f"The lines read from the document come to {total(amounts) + tax:,}, and its printed total is {stated:,}, "
            f"so nothing was staged. {_INSTEAD}"
        )
    read = [(words, amount) for (words, _), amount in zip(quotes.lines, amounts, strict=True) if amount]
    carried = total(amount for words, amount in read if _CARRIED.search(words))
    if (charged := stated - carried) <= 0:
        raise Refuse("The document only repeats what was billed before, so nothing was staged.")
    lines = [line for line in read if not _CARRIED.search(line[0])] or [("", charged - tax)]
    currency = next((one.currency for one in printed if one.currency), "$" if "$" in quotes.total else None)
    has_tax_in_lines = total(amount for _, amount in lines) == charged
    return Document(quotes, lines, tax, charged, has_tax_in_lines, currency, text is not None, carried)


def _figure(quote: str) -> Figure:
    if (found := figure(quote)) is None:
        raise Refuse(f"“{quote[:40]}” was read as an amount, and isn't one. {_INSTEAD}")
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
                f"The reader gave “{quote[:60]}”, which the document doesn't say, so nothing was staged. {_INSTEAD}"
            )
