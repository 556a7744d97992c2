"""Tells a document's charges from its totals by their labels, and its own total from the others by adding up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.days import MONTH
from payload_builders.statements.statement import total

Role = Literal["charge", "discount", "tax", "carried", "paid", "subtotal", "total"]
INSTEAD = "Type it instead, as in `bill from acme 350 rent`."


def label(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


CARRIED = label(
    r"(?:previous|prior|outstanding|opening|last|unpaid|overdue) (?:statement )?(?:balance|bill|amount|invoice)"
    r"|balance (?:brought )?forward|balance from|past due|arrears"
)
# What a line may go on to say, and still be plainly about earlier bills.
_PLAINLY_CARRIED = label(
    rf"(?:amount of |total |plus |your )?(?:{CARRIED.pattern})"
    rf"(?>\W+(?:\S*\d\S*|from|as of|on|due|unpaid|owed|invoices?|statement|bill|amount|balance|forward|{MONTH}))*\W*"
)
_LATENESS = label(r"\b(?:fee|charge|interest|penalty)\b")
_PAID = label(
    r"^(?:less:? )?(?:payments?|paid|amount paid|prepayment|prepaid|gift card|store credit)\b"
    r"(?! (?:process|gateway|fee|plan|terminal|service|search|media|social|ads?\b))"
    r"|payments? (?:received|applied|made)|(?:deposit|retainer|credit) (?:paid|received|applied)"
    r"|^less:? (?:deposit|retainer|advance)|applied balance"
)
_DISCOUNT = label(r"discount|promo|coupon|rebate|voucher")
_TAX = label(
    r"(?:^|total |incl\w*\.? |of which )"
    r"(?:(?:sales|state|local|city|county|estimated|(?-i:[A-Z]{2})) )*(?:tax(?:es)?|vat|gst|hst|pst|qst)\b"
    r"(?! (?:prep|return|advi|fil|serv|consult|plan))"
)
_TOTAL = label(
    r"^(?:(?:grand|invoice|order|bill) )?total(?: \(?(?:[A-Z]{3}|amount|inc\w*\.? \w+)\)?)?:?$"
    r"|(?:amount|balance|total)(?: amount)? (?:due|payable|to pay)|total paid|please pay|new balance"
)
_SUBTOTAL = label(
    r"\bsub[- ]?total|^total (?:for|net|ex|before|of|hours|qty|quantity|items|savings|\w+ charges)"
    r"|\btotal:?$|^(?:carried|brought) forward"
)
_THIS_PERIODS = label(r"^(?:total )?(?:new|current) charges")
_RECEIPTS_TOTAL = label(r"amount paid|\btotal:?$")
_CONDITIONAL = label(r"\b(?:if|after)\b")


class Printed(NamedTuple):
    words: str
    quote: str
    amount: Decimal
    role: Role


def role_of(words: str, last_cell: str = "") -> Role:
    """Totals and taxes often stand beside other text, so they go by the last cell before the figure."""
    near = last_cell or words
    if CARRIED.search(words) and not _LATENESS.search(words):
        return "carried"
    if _TOTAL.search(near):
        return "subtotal" if _CONDITIONAL.search(near) else "total"
    if near.lower().startswith("suggested"):
        return "subtotal"
    if _TAX.search(near):
        return "tax"
    if _SUBTOTAL.search(near):
        return "subtotal"
    return "paid" if _PAID.search(near) else "discount" if _DISCOUNT.search(words) else "charge"


def may_be_new(words: str) -> bool:
    """Whether a line that speaks of an earlier balance could be work on one, such as collecting it."""
    return role_of(words) == "carried" and not _PLAINLY_CARRIED.fullmatch(words)


@dataclass
class _Sums:
    own: list[Printed] = field(default_factory=list)
    earlier: list[Printed] = field(default_factory=list)

    def add(self, one: Printed) -> None:
        is_restated = one.role == "carried" and self.earlier and one.amount == _sum(self.earlier)
        if one.role in ("carried", "paid") and not is_restated:
            self.earlier.append(one)
        elif one.role in ("charge", "discount", "tax"):
            self.own.append(one)

    def making(self, amount: Decimal) -> list[Printed] | None:
        """The lines that come to this, if they do. Their tax may be in them already."""
        taxes = _sum([one for one in self.own if one.role == "tax"])
        ways = (self.own, self.own + self.earlier)
        sums = ((way, one) for way in ways for one in (_sum(way), total(line.amount for line in way)))
        return next((list(way) for way, one in sums if way and amount in (one, one - taxes)), None)


def own_total(printed: Sequence[Printed]) -> tuple[list[Printed], str]:
    """The lines, and the total that takes in most of them. One that comes later and is unexplained refuses it all."""
    if not any(one.role == "total" for one in printed):
        printed = [one._replace(role="total") if _RECEIPTS_TOTAL.search(one.words) else one for one in printed]
    sums, found = _Sums(), None
    lines: list[Printed] = []
    explained: set[Decimal] = set()
    stray = None
    for one in printed:
        is_all_of_them = _THIS_PERIODS.match(one.words)
        if is_all_of_them and not sums.own:
            sums.add(one._replace(role="charge"))
        elif one.role == "total" and (making := sums.making(one.amount)):
            if found is None or _is_fuller(making, lines) or (making == lines and one.amount > found.amount):
                lines, found = making, one
            explained, stray = explained | {one.amount, _sum(sums.own)}, None
        elif one.role == "total" and found and one.amount and one.amount not in explained:
            stray = stray or one
        elif not is_all_of_them:
            # What is taken off after the total has been paid, unless it says that it is a discount.
            sums.add(one._replace(role="paid") if found and one.role == "charge" and one.amount < 0 else one)
    if found and stray:
        raise Refuse(
            f"The document has a total of {found.quote}, and further down “{stray.words} {stray.quote}”, so nothing "
            f"was staged. If it holds several bills, send each by itself. Otherwise: {INSTEAD}"
        )
    if found:
        # The tax that a total includes is often stated below it.
        below = [] if any(one.role == "tax" for one in lines) else [one for one in sums.own if one.role == "tax"]
        return lines + below[:1], found.quote
    totals = [one for one in printed if one.role == "total" and one.amount]
    return _below_their_total(sums, totals) or (sums.own + sums.earlier, totals[-1].quote if totals else "")


def _below_their_total(sums: _Sums, totals: Sequence[Printed]) -> tuple[list[Printed], str] | None:
    """The last figure may be the card that paid it."""
    ways = (sums, _Sums(sums.own[:-1], sums.earlier))
    return next(((lines, one.quote) for way in ways for one in totals if (lines := way.making(one.amount))), None)


def _is_fuller(new: Sequence[Printed], old: Sequence[Printed]) -> bool:
    """Whether it has more of the document's own lines."""
    charges = [[one for one in lines if one.role not in ("carried", "paid")] for lines in (new, old)]
    return len(charges[0]) > len(charges[1])


def _sum(lines: Sequence[Printed]) -> Decimal:
    return total(signed(one.role, one.amount) for one in lines)


def signed(role: Role, amount: Decimal) -> Decimal:
    """Discounts and payments are often printed with no sign."""
    return -abs(amount) if role in ("discount", "paid") else amount
