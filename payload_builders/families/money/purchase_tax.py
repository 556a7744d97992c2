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
from payload_builders.records import dig, money, name_of
from payload_builders.tax import LineTax, System, net_of, rates_of, says_how_priced, system_of, tax_on, untaxed_as_usual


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
    codes = _purchase_codes(line)
    if typed := find(line, "tax_code"):
        if typed.record not in codes:
            raise Refuse(f"{typed.name} is a tax code for sales only. Name one for purchases.")
        return typed.record
    usual = _usual_code(line, bought)
    is_usually_free = usual in codes and not any(rates_of(line.books, usual or {}, "Purchase"))
    if usual and is_usually_free and says_how_priced(line):
        return untaxed_as_usual(
            line, bought, usual, [one for one in codes if any(rates_of(line.books, one, "Purchase"))]
        )
    if (percent := line.number("tax_percent")) is not None:
        codes = [code for code in codes if sum(rates_of(line.books, code, "Purchase")) == percent]
    elif said:
        is_taxed = said not in (*NO_TAX, *UNTAXED)
        codes = [code for code in codes if any(rates_of(line.books, code, "Purchase")) == is_taxed]
        codes = [code for code in codes if said in " ".join(words_of(name_of(code)))] or codes
    if not codes:
        raise Refuse("This company has no tax code for purchases that fits. Add one in QuickBooks first.")
    # A supplier who bills in another currency seldom charges the local tax, whatever the account usually takes.
    is_foreign = line.work.currency != line.books.home_currency
    if usual and usual in codes and (said or line.peek("tax_percent") or is_usually_free or not is_foreign):
        return usual
    if len(codes) == 1:
        return codes[0]
    return line.choose(f"Which tax code applies to {bought.name}?", {name_of(code): code for code in codes})


def recode_tax(form: Form, line: Record, account: Named) -> None:
    """Asks whether a posted cost that moves to an account with other tax takes that tax. Its total stays."""
    detail = line.get("AccountBasedExpenseLineDetail") or {}
    old = form.books.get("TaxCode", dig(detail, "TaxCodeRef", "value"))
    if old is None or system_of(form.books) is not System.CODES:
        return
    usual, rates = _usual_code(form, account), rates_of(form.books, old, "Purchase")
    codes = [usual] if usual else []
    if not usual and not account.traits.isdisjoint(("liability", "equity")):
        codes = [code for code in _purchase_codes(form) if not any(rates_of(form.books, code, "Purchase"))]
    others = {name_of(code): code for code in codes if sum(rates_of(form.books, code, "Purchase")) != sum(rates)}
    if not others:
        return
    question = f"The line has {name_of(old)}, which {account.name} doesn't usually take. Which tax code applies?"
    code = form.choose(question, others | {f"Keep {name_of(old)}": old}, 0)
    if code is not old:
        gross = money(detail.get("TaxInclusiveAmt")) or money(line["Amount"]) + tax_on(money(line["Amount"]), rates)
        line["Amount"] = net_of(gross, rates_of(form.books, code, "Purchase"))
        detail["TaxCodeRef"] = {"value": code["Id"]}


def _purchase_codes(form: Form) -> list[Record]:
    return [code for code in form.books.active("TaxCode") if dig(code, "PurchaseTaxRateList", "TaxRateDetail")]


def _usual_code(form: Form, bought: Named) -> Record | None:
    field = "PurchaseTaxCodeRef" if bought.entity == "Item" else "TaxCodeRef"
    return form.books.get("TaxCode", dig(bought.record, field, "value"))
