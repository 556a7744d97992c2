"""Sales tax under QuickBooks' three systems: US manual, US automated, and tax codes outside the US."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from intents.amounts import round_money
from intents.menu.slots import NO_TAX, TAX_INCLUDED
from payload_builders.books import Books
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import dig, money, name_of, ref

_CENT = Decimal("0.01")


class System(Enum):
    NONE = auto()
    MANUAL = auto()
    AUTOMATED = auto()
    CODES = auto()


@dataclass(frozen=True)
class LineTax:
    """`code` is the line's `TaxCodeRef`. `rates` are percentages, and None where only QuickBooks knows them."""

    code: str
    rates: tuple[Decimal, ...] | None = ()
    is_included: bool = False
    rate_code: Record | None = None


def system_of(books: Books) -> System:
    prefs = books.preferences.get("TaxPrefs", {})
    if not prefs.get("UsingSalesTax"):
        return System.NONE
    if books.country not in ("US", "USA"):
        return System.CODES
    return System.AUTOMATED if "PartnerTaxEnabled" in prefs else System.MANUAL


def rates_of(books: Books, code: Record, side: str = "Sales") -> tuple[Decimal, ...]:
    details = dig(code, f"{side}TaxRateList", "TaxRateDetail") or []
    return tuple(money((books.get("TaxRate", one["TaxRateRef"]["value"]) or {}).get("RateValue")) for one in details)


def tax_on(net: Decimal, rates: Sequence[Decimal]) -> Decimal:
    """QuickBooks rounds each rate's share apart."""
    return sum((round_money(net * rate / 100) for rate in rates), Decimal(0))


def net_of(gross: Decimal, rates: Sequence[Decimal]) -> Decimal:
    """The amount that, with its tax, comes nearest to `gross`."""
    guess = round_money(gross * 100 / (100 + sum(rates)))
    return min((guess, guess - _CENT, guess + _CENT), key=lambda net: abs(net + tax_on(net, rates) - gross))


def line_tax(line: Form, item: Named, customer: Named | None) -> LineTax:
    said, system = line.cue("tax"), system_of(line.books)
    is_refused, is_included = said in NO_TAX, said in TAX_INCLUDED
    if system is System.NONE:
        if (said and not is_refused) or line.peek("tax_code"):
            raise Refuse("This company has sales tax turned off in QuickBooks. Leave the tax out, or turn it on there.")
        return LineTax("NON")
    if system is System.CODES:
        code = _code_abroad(line, item, customer, is_refused=is_refused, is_wanted=bool(said) and not is_refused)
        return LineTax(code["Id"], rates_of(line.books, code), is_included)
    is_exempt = customer is not None and not customer.record.get("Taxable", True)
    is_wanted = bool(said or line.peek("tax_code"))
    if not (not is_refused if is_wanted else item.record.get("Taxable") and not is_exempt):
        return LineTax("NON")
    if system is System.MANUAL:
        code = _manual_code(line, customer)
        return LineTax("TAX", rates_of(line.books, code), is_included, code)
    if line.peek("tax_code"):
        raise Refuse("QuickBooks picks this company's tax rate from the address. Leave the tax code out.")
    if is_included:
        line.ask_about(
            line.values("tax")[0],
            "QuickBooks sets this company's tax rate, so I can't take the tax out. What is the amount before tax?",
        )
    if is_wanted and (is_exempt or not item.record.get("Taxable")):
        line.warn(
            f"{customer.name if customer and is_exempt else item.name} isn't taxable in QuickBooks, which may charge no tax on it."
        )
    line.source("TxnTaxDetail", "record", "set by QuickBooks")
    return LineTax("TAX", None)


def tax_fields(form: Form, taxes: Sequence[LineTax]) -> Record:
    """What the document itself must say about its lines' tax."""
    if system_of(form.books) is System.CODES:
        return {"GlobalTaxCalculation": "TaxInclusive" if all(tax.is_included for tax in taxes) else "TaxExcluded"}
    codes = {tax.rate_code["Id"]: tax.rate_code for tax in taxes if tax.rate_code}
    if len(codes) > 1:
        raise Refuse("QuickBooks takes one tax rate for the whole document. Use one, or make two documents.")
    return {"TxnTaxDetail": {"TxnTaxCodeRef": ref(code)} for code in codes.values()}


def _manual_code(line: Form, customer: Named | None) -> Record:
    if typed := find(line, "tax_code"):
        return typed.record
    for source, code_id in (
        ("customer's tax rate", dig(customer.record if customer else None, "DefaultTaxCodeRef", "value")),
        ("company's tax rate", dig(line.books.preferences, "TaxPrefs", "TaxGroupCodeRef", "value")),
    ):
        if (code := line.books.get("TaxCode", code_id)) and code.get("Active", True):
            line.source("TxnTaxDetail", "record", source)
            return code
    return _chosen_code(line, "Which tax rate applies?", _sales_codes(line.books))


def _code_abroad(line: Form, item: Named, customer: Named | None, *, is_refused: bool, is_wanted: bool) -> Record:
    if typed := find(line, "tax_code"):
        return typed.record
    codes = _sales_codes(line.books)
    if is_refused or is_wanted:
        codes = [code for code in codes if any(rates_of(line.books, code)) == is_wanted]
    usual = (
        dig(customer.record if customer else None, "DefaultTaxCodeRef", "value"),
        dig(item.record, "SalesTaxCodeRef", "value"),
    )
    fitting = [code for code_id in usual for code in codes if code["Id"] == code_id]
    return fitting[0] if fitting else _chosen_code(line, f"Which tax code applies to {item.name}?", codes)


def _sales_codes(books: Books) -> list[Record]:
    return [code for code in books.active("TaxCode") if dig(code, "SalesTaxRateList", "TaxRateDetail")]


def _chosen_code(line: Form, question: str, codes: Sequence[Record]) -> Record:
    if not codes:
        raise Refuse("This company has no tax code that fits. Add one in QuickBooks first.")
    return codes[0] if len(codes) == 1 else line.choose(question, {name_of(code): code for code in codes})
