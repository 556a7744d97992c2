"""Money as files print it. One file uses one decimal mark, so its figures are read together."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from payload_builders.outcomes import Refuse
from payload_builders.statements.statement import Told, Unsettled

CENT = Decimal("0.01")
CODES = "USD|CAD|AUD|NZD|SGD|HKD|MXN|EUR|GBP|CHF|INR|JPY|CNY|ZAR|SEK|NOK|DKK|PLN|BRL|PHP|THB|MYR|AED|MMK"
_CURRENCY = re.compile(rf"(?:US|CA|AU|NZ|HK|[ACRS])?\$|[£€₹¥₱฿]|(?<![A-Z])(?:{CODES}|RS\.?|KR\.?|KS)(?![A-Z])")
_SYMBOLS = {"£": "GBP", "€": "EUR", "₹": "INR", "US$": "USD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD", "R$": "BRL"}
_SYMBOLS |= {"CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD"}
_SHAPE = re.compile(
    r"(?P<before>[-+(]?) ?(?P<digits>\d[\d.,' ]{0,30}?|[.,]\d+) ?(?P<after>[-+)]?) ?(?P<side>CR|DR|OD)?"
)
_BARE = re.compile(r"(-?)(\d[\d.,]{0,30})", re.ASCII)
_PLAIN = str.maketrans("−–—‐’", "----'")
_SCIENTIFIC = re.compile(r"-?\d\.\d+E[-+]\d\d")
_WELL_FORMED = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{2,3}})*[{group}' ]\d{{3}})(?:[{mark}]\d*)?")
    for mark, group in (".,", ",.")
}
_NOT_DIGITS = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_NOISE = Decimal("0.000001")
_LARGEST = Decimal(10**13)


class Figure(NamedTuple):
    """A figure whose decimal mark isn't known yet. `sign` is "-", "+" or "", and `side` is "CR", "DR" or ""."""

    quote: str
    digits: str
    sign: str = ""
    side: str = ""
    currency: str | None = None
    exact: Decimal | None = None

    @property
    def is_like_money(self) -> bool:
        """As against a check's or a card's number."""
        return not self.quote.isdecimal()

    def amount(self, mark: str, where: str) -> Decimal:
        """With its printed sign. `where` names its place for a refusal."""
        if self.exact is None and not _WELL_FORMED[mark].fullmatch(self.digits):
            raise Refuse(f"{where} has “{self.quote}”, but the file's decimal mark is “{mark}”. Correct that amount.")
        size = Decimal(self.digits.translate(_NOT_DIGITS[mark])) if self.exact is None else self.exact
        if size >= _LARGEST or abs(size - size.quantize(CENT)) > _NOISE:
            raise Refuse(f"{where} has “{self.quote}”, which isn't an amount in whole cents. Correct it.")
        return -size.quantize(CENT) if self.sign == "-" else size.quantize(CENT)


def figure(cell: object) -> Figure | None:
    if isinstance(cell, Decimal):
        return Figure(f"{cell:f}", "", "-" if cell < 0 else "", exact=abs(cell))
    if not isinstance(cell, str) or not cell:
        return None
    if bare := _BARE.fullmatch(cell):
        return Figure(cell, bare[2], bare[1])
    text = unicodedata.normalize("NFKC", cell).translate(_PLAIN).upper().removeprefix("'")
    if "E" in text and _SCIENTIFIC.fullmatch(text):
        return figure(Decimal(text))
    named = _CURRENCY.search(text)
    found = _SHAPE.fullmatch(" ".join(_CURRENCY.sub("", text).split()) if named else text)
    if not found:
        return None
    signs = found["before"] + found["after"]
    if signs not in ("", "-", "+", "()"):
        return None
    currency = _SYMBOLS.get(named[0], named[0] if re.fullmatch(CODES, named[0]) else None) if named else None
    side = "DR" if found["side"] == "OD" else found["side"] or ""
    return Figure(cell, found["digits"].strip(), "-" if signs == "()" else signs, side, currency)


def decimal_mark(figures: Iterable[Figure], told: Told) -> str:
    if "decimal" in told:
        return "," if told["decimal"] == "comma" else "."
    doubtful = None
    for one in figures:
        if one.exact is not None or one.digits.isdecimal():
            continue
        marks = [mark for mark, shape in _WELL_FORMED.items() if shape.fullmatch(one.digits)]
        if len(marks) == 1:
            return marks[0]
        if marks and ("." in one.digits or "," in one.digits):
            doubtful = doubtful or one
    if doubtful:
        options = {"point": "A point, as in 1,234.56", "comma": "A comma, as in 1.234,56"}
        raise Unsettled("decimal", f"“{doubtful.quote}” can be read two ways. What is the decimal mark?", options)
    return "."
