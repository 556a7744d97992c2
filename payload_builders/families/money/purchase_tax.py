"""Tax on what is bought. Outside the US each line has a code; in the US the tax is part of the cost."""

from decimal import Decimal

from intents.menu.costs import UNTAXED
from intents.menu.slots import NO_TAX, PLUS_TAX, TAX_INCLUDED
from intents.tokens import words_of
from payload_builders.families.money.word_order import word_before
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import dig, name_of
from payload_builders.tax import LineTax, System, rates_of, system_of


def purchase_tax(line: Form, bought: Named, amount: Decimal, *, is_paid: bool) -> LineTax | None:
    """None where the line takes no code. Money that `is_paid` includes its tax unless the words say otherwise."""
    said = line.cue("tax") or _said_of_percent(line)
    if system_of(line.books) is not System.CODES:
        if said in PLUS_TAX or line.peek("tax_code"):
            raise Refuse("Here the tax on a purchase is part of its cost. Type the amount with the tax in it.")
        return None
    if (
        not said
        and not line.peek("tax_code")
        and not line.peek("tax_percent")
        and not bought.traits.isdisjoint(("liability", "equity"))
    ):
        return None
    code = purchase_code(line, bought, said)
    rates = rates_of(line.books, code, "Purchase")
    if not any(rates) or said in PLUS_TAX:
        return LineTax(code["Id"], rates)
    if said in TAX_INCLUDED or is_paid:
        return LineTax(code["Id"], rates, is_included=True)
    question = f"Does {line.spell(amount)} for {bought.name} include {name_of(code)} tax?"
    return LineTax(code["Id"], rates, line.choose(question, {"Yes, it's included": True, "No, add it": False}))


def _said_of_percent(line: Form) -> str | None:
    """Reads "plus 20% vat" as "plus tax"."""
    before = next((word_before(line, value) for value in line.peek("tax_percent")), "")
    return "plus tax" if before in ("plus", "+") else "including tax" if before in ("including", "inc") else None


def purchase_code(line: Form, bought: Named, said: str | None) -> Record:
    codes = [code for code in line.books.active("TaxCode") if dig(code, "PurchaseTaxRateList", "TaxRateDetail")]
    if typed := find(line, "tax_code"):
        if typed.record not in codes:
            raise Refuse(f"{typed.name} is a tax code for sales only. Name one for purchases.")
        return typed.record
    if (percent := line.number("tax_percent")) is not None:
        codes = [code for code in codes if sum(rates_of(line.books, code, "Purchase")) == percent]
    elif said:
        is_taxed = said not in (*NO_TAX, *UNTAXED)
        codes = [code for code in codes if any(rates_of(line.books, code, "Purchase")) == is_taxed]
        codes = [code for code in codes if said in " ".join(words_of(name_of(code)))] or codes
    if not codes:
        raise Refuse("This company has no tax code for purchases that fits. Add one in QuickBooks first.")
    usual = dig(bought.record, "PurchaseTaxCodeRef" if bought.entity == "Item" else "TaxCodeRef", "value")
    codes = [code for code in codes if code["Id"] == usual] or codes
    if len(codes) == 1:
        return codes[0]
    return line.choose(f"Which tax code applies to {bought.name}?", {name_of(code): code for code in codes})
