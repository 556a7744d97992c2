"""Sales tax under QuickBooks' three systems: US manual, US automated, and tax codes outside the US."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from intents.menu.invoices import EXEMPT, INCLUDING, ZERO_RATED
from intents.menu.slots import NO_TAX, TAX_EXCLUDED, TAX_INCLUDED
from intents.tokens import words_of
from intents.values.amounts import round_money
from payload_builders.books import Books
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import dig, money, name_of, ref
from payload_builders.wording import spell_number

_CENT = Decimal("0.01")
_UNTAXED = (*NO_TAX, *ZERO_RATED, *EXEMPT)
_NO_TAX_CODES = ("no vat", "no gst", "no tax")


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


@dataclass(frozen=True)
class _Said:
    """What the request says about a line's tax."""

    is_wanted: bool
    is_refused: bool
    is_included: bool
    percent: Decimal | None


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
    said, system = _said(line), system_of(line.books)
    if system is System.NONE:
        if said.is_wanted or line.peek("tax_code"):
            raise Refuse("This company has sales tax turned off in QuickBooks. Leave the tax out, or turn it on there.")
        return LineTax("NON")
    if system is System.CODES:
        code = _typed_code(line, said) or _code_abroad(line, item, customer, said)
        return LineTax(code["Id"], rates_of(line.books, code), said.is_included)
    is_exempt = customer is not None and not customer.record.get("Taxable", True)
    is_taxable = bool(item.record.get("Taxable")) and not is_exempt
    if said.is_refused or not (said.is_wanted or is_taxable):
        return LineTax("NON")
    if system is System.MANUAL:
        code = _typed_code(line, said) or _manual_code(line, customer)
        return LineTax("TAX", rates_of(line.books, code), said.is_included, code)
    _check_automated(line, said)
    if not is_taxable:
        untaxed = customer if customer and is_exempt else item
        line.warn(f"{untaxed.name} isn't taxable in QuickBooks, which may charge no tax on it.")
    line.source("TxnTaxDetail", "record", "set by QuickBooks")
    return LineTax("TAX", None)


def untaxed_code(form: Form) -> str:
    """The code for a line that is outside tax altogether."""
    if system_of(form.books) is not System.CODES:
        return "NON"
    return str(_without_tax(form, "Which tax code stands for no tax?")["Id"])


def tax_fields(form: Form, taxes: Sequence[LineTax]) -> Record:
    """What the document itself must say about its lines' tax."""
    if system_of(form.books) is System.CODES:
        return {"GlobalTaxCalculation": "TaxInclusive" if all(tax.is_included for tax in taxes) else "TaxExcluded"}
    codes = {tax.rate_code["Id"]: tax.rate_code for tax in taxes if tax.rate_code}
    if len(codes) > 1:
        raise Refuse("QuickBooks takes one tax rate for the whole document. Use one, or make two documents.")
    return {"TxnTaxDetail": {"TxnTaxCodeRef": ref(*codes.values())}} if codes else {}


def says_how_priced(line: Form) -> bool:
    """Whether the words say how the price is quoted ("ex GST"), and not that the line is taxed ("plus GST")."""
    is_quoting = any(flag.cue in (*TAX_EXCLUDED, *TAX_INCLUDED) for flag in line.peek("tax"))
    return is_quoting and not line.peek("tax_percent") and system_of(line.books) is System.CODES


def untaxed_as_usual(line: Form, named: Named, usual: Record, taxed: Sequence[Record]) -> Record:
    """The usual code of a line that has no tax. To say of that line alone that tax is included contradicts it."""
    flag = line.peek("tax")[0]
    if flag.cue not in TAX_INCLUDED or (flag.line is None and len(line.lines()) > 1):
        return usual
    question = f"{named.name} would be {name_of(usual)}, but this says “{flag.quote}”. Which tax code applies?"
    return _chosen_code(line, question, [usual, *taxed])


def _said(line: Form) -> _Said:
    flag, typed = line.cue("tax"), line.value("tax_percent")
    percent = line.number(typed)
    has_rate = bool(percent or line.peek("tax_code"))
    if flag in _UNTAXED and (percent or (has_rate and system_of(line.books) is not System.CODES)):
        raise Refuse("That says there is no tax, and also names a rate. Type it again with one of the two.")
    is_refused = (flag in _UNTAXED or percent == 0) and not has_rate
    is_included = flag in TAX_INCLUDED or (typed is not None and typed.cue in INCLUDING)
    # Among several lines, a code alone picks the rate and leaves each line as taxable as its item.
    is_asked_for = bool(flag or percent) or (has_rate and len(line.lines()) == 1)
    return _Said(is_asked_for and not is_refused, is_refused, is_included, percent)


def _typed_code(line: Form, said: _Said) -> Record | None:
    """The code that was named, or the one whose rates add up to the typed percentage."""
    named = find(line, "tax_code")
    if said.percent is None:
        return named.record if named else None
    codes = _sales_codes(line.books)
    rated = [(code, sum(rates_of(line.books, code), Decimal(0))) for code in codes]
    fitting = [code for code, rate in rated if rate == said.percent and (not named or code["Id"] == named.id)]
    asked = f"{spell_number(said.percent)}%"
    if fitting:
        return _chosen_code(line, f"Which tax code is {asked}?", fitting)
    options = {f"{name_of(code)} ({spell_number(rate)}%)": code for code, rate in rated}
    question = f"{named.name} isn't {asked}." if named else f"No tax rate in QuickBooks is {asked}."
    return line.choose(f"{question} Which applies?", options, about=line.value("tax_percent"))


def _check_automated(line: Form, said: _Said) -> None:
    if line.peek("tax_code"):
        raise Refuse("QuickBooks picks this company's tax rate from the address. Leave the tax code out.")
    if said.is_included:
        typed = (line.peek("amount") or line.peek("rate") or line.peek("price"))[-1:]
        quoted = f"“{typed[0].quote}”" if typed else "the price"
        question = (
            f"QuickBooks sets this company's tax rate, so I can't take the tax out of {quoted}. "
            "Type it again with the amount before tax, or add the tax on top?"
        )
        line.agree(question, "Add the tax on top")
    elif said.percent:
        question = (
            f"QuickBooks sets the tax rate from the address, so it may not be {spell_number(said.percent)}%. Go on?"
        )
        line.agree(question, "Yes, let QuickBooks set it")


def _manual_code(line: Form, customer: Named | None) -> Record:
    for source, code_id in (
        ("customer's tax rate", dig(customer.record if customer else None, "DefaultTaxCodeRef", "value")),
        ("company's tax rate", dig(line.books.preferences, "TaxPrefs", "TaxGroupCodeRef", "value")),
    ):
        if (code := line.books.get("TaxCode", code_id)) and code.get("Active", True):
            line.source("TxnTaxDetail", "record", source)
            return code
    return _chosen_code(line, "Which tax rate applies?", _sales_codes(line.books))


def _code_abroad(line: Form, item: Named, customer: Named | None, said: _Said) -> Record:
    every = codes = _sales_codes(line.books)
    if said.is_refused or said.is_wanted:
        codes = [code for code in codes if any(rates_of(line.books, code)) == said.is_wanted]
    usual = (
        dig(customer.record if customer else None, "DefaultTaxCodeRef", "value"),
        dig(item.record, "SalesTaxCodeRef", "value"),
    )
    own = next((code for code_id in usual for code in every if code["Id"] == code_id), None)
    if own and own not in codes and says_how_priced(line):
        return untaxed_as_usual(line, item, own, codes)
    fitting = [code for code_id in usual for code in codes if code["Id"] == code_id]
    if fitting and line.cue("tax") not in (*ZERO_RATED, *EXEMPT):
        return fitting[0]
    question = f"Which tax code applies to {item.name}?"
    return _without_tax(line, question) if said.is_refused else _chosen_code(line, question, codes)


def _without_tax(line: Form, question: str) -> Record:
    """Zero-rated, exempt and out of scope fill different boxes of a return, so only a code's own name settles it."""
    codes = [code for code in _sales_codes(line.books) if not any(rates_of(line.books, code))]
    said = line.cue("tax")
    if said is None or said in _NO_TAX_CODES:
        # Where goods can be "GST free", a typed "no GST" is as likely that as out of scope.
        is_open = said and any("free" in words_of(name_of(code)) for code in codes)
        names = _NO_TAX_CODES if is_open else (*_NO_TAX_CODES, "out of scope")
        named = [code for code in codes if name_of(code).casefold() in names]
    elif said.endswith(" free"):
        named = [code for code in codes if "free" in words_of(name_of(code))]
        named = [code for code in named if words_of(name_of(code)) == words_of(said)] or named
    else:
        telling = {"z", "zero"} if said in ZERO_RATED else {"exempt"} if "exempt" in said else set()
        named = [code for code in codes if telling.intersection(words_of(name_of(code)))]
    return _chosen_code(line, question, named or codes)


def _sales_codes(books: Books) -> list[Record]:
    return [code for code in books.active("TaxCode") if dig(code, "SalesTaxRateList", "TaxRateDetail")]


def _chosen_code(line: Form, question: str, codes: Sequence[Record]) -> Record:
    if not codes:
        raise Refuse("This company has no tax code that fits. Add one in QuickBooks first.")
    return codes[0] if len(codes) == 1 else line.choose(question, {name_of(code): code for code in codes})
