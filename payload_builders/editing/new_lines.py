"""What goes on a line that is added to a posted record, or given another item, account or tax."""

from collections.abc import Sequence
from decimal import Decimal

from intents.menu.slots import TAX_INCLUDED
from intents.request import Value
from payload_builders.editing.header import lacks
from payload_builders.editing.word_order import field_of, is_cleared
from payload_builders.families.sales.discounts import discount_of
from payload_builders.families.sales.job_deposits import is_job_deposit
from payload_builders.families.sales.pricing import Priced, list_price, price_line
from payload_builders.fields import class_of
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record
from payload_builders.postings.ledger import SALES, Ledger, detail_of
from payload_builders.records import Transaction, dig, money, ref
from payload_builders.selection import find_in
from payload_builders.tax import line_tax, net_of, rates_of, says_how_priced, untaxed_code
from payload_builders.wording import capitalized, with_article

_CONTROLLED = {"receivable", "payable", "undeposited", "sales_tax"}


def added_line(part: Form, one: Transaction, new: Record) -> Record:
    if one.entity == "JournalEntry":
        raise Refuse("A new line would unbalance the entry. Post the difference as another journal entry.")
    if new.get("GlobalTaxCalculation") == "TaxInclusive":
        raise Refuse(f"{capitalized(one.label)} was entered with tax included. Add the line in QuickBooks.")
    if part.peek("new_item") or part.peek("by"):
        raise Misread("To add a line, name it: `add 2 hrs design to 1031`. To change one, say what it should be.")
    part.value("more")
    is_sale = one.entity in SALES
    name = part.value("item") or part.ask(f"Which {'item' if is_sale else 'account'} is the new line for?", "item")
    found = find_in(part, name, "item" if is_sale else "account")
    line = _sales_line(part, one, new, found) if is_sale else _account_line(part, one, new, found, name)
    if text := part.text("description"):
        line["Description"] = text
    if not (is_sale and "ClassRef" in new):
        detail_of(line).update(class_of(part))
    return line


def swap_item(part: Form, one: Transaction, new: Record, line: Record, item: Named) -> None:
    if "bundle" in item.traits:
        raise Refuse(f"{item.name} is a bundle. Add its parts instead.")
    detail = detail_of(line)
    old = part.books.get("Item", detail["ItemRef"]["value"]) or {}
    detail |= {"ItemRef": item.ref} | ({"Qty": detail.get("Qty", 1)} if "inventory" in item.traits else {})
    detail.pop("ItemAccountRef", None)
    if line.get("Description") and line["Description"] == old.get("Description"):
        del line["Description"]
    if one.entity in SALES and any(old.get(key) != item.record.get(key) for key in ("Taxable", "SalesTaxCodeRef")):
        detail |= _tax_code(part, one, new, item)
    part.note(f"The line keeps its price, whatever {item.name} lists at.")


def category(part: Form, one: Transaction, account: Named, typed: Value, line: Record | None = None) -> Record:
    """The reference for a line's account, if a line can have it."""
    if account.traits & _CONTROLLED or (line and _is_controlled(part, line)):
        raise Refuse("That would change what is owed or due. Post a journal entry for it instead.")
    unusual = {"Deposit": "expense", "JournalEntry": ""}.get(one.entity, "income")
    if unusual in account.traits:
        part.agree(f"{account.name} is {with_article(unusual)} account. Use it for this?", "Yes", about=typed)
    return account.ref


def retax(part: Form, one: Transaction, new: Record, lines: list[Record]) -> None:
    if one.entity not in SALES:
        raise lacks(one, "sales tax")
    if new.get("GlobalTaxCalculation") == "TaxInclusive":
        raise Refuse(f"{capitalized(one.label)} was entered with tax included. Change its tax in QuickBooks.")
    for detail in (line["SalesItemLineDetail"] for line in lines if "SalesItemLineDetail" in line):
        if not part.peek("tax"):
            detail["TaxCodeRef"] = {"value": untaxed_code(part)}
        elif item := part.books.get("Item", detail["ItemRef"]["value"]):
            detail |= _tax_code(part, one, new, Named("Item", item))


def take_tax_out(part: Form, one: Transaction, line: Record, figures: Sequence[Value] = ()) -> None:
    """Makes a line net that was just priced with its tax included. `figures` are those that changed a posted line."""
    if part.cue("tax") not in TAX_INCLUDED:
        return
    detail = detail_of(line)
    code = part.books.get("TaxCode", dig(detail, "TaxCodeRef", "value")) or {}
    rates = rates_of(part.books, code, "Sales" if one.entity in SALES else "Purchase")
    before: Record = next((old for old in one.record["Line"] if old.get("Id") == line.get("Id")), {})
    is_count = detail_of(before).get("Qty") != detail.get("Qty") and len(figures) == 1
    if figures and (not any(rates) or is_count or any(value.slot == "by" for value in figures)):
        raise Refuse(f"Give the amount before tax to change {one.label}.")
    priced = Priced.in_all(money(detail.get("Qty") or 1), net_of(money(line["Amount"]), rates))
    line["Amount"] = priced.amount
    if detail.pop("UnitPrice", None) is not None and priced.price is not None:
        detail["UnitPrice"] = priced.price


def change_discount(form: Form, one: Transaction, new: Record) -> None:
    """Sets or removes the discount, and keeps one that is a percentage in step with the lines."""
    ledger, is_gone = Ledger(form.books), is_cleared(form, "discount")
    if not is_gone and not form.peek("discount") and not any("DiscountLineDetail" in line for line in new["Line"]):
        return
    if one.entity not in SALES:
        raise lacks(one, "discount")
    subtotal = sum((money(line.get("Amount")) for line in ledger.charges(new)), Decimal(0))
    if form.peek("discount") and form.peek("item"):
        raise Refuse("QuickBooks has one discount for the whole form. Leave the line out, or lower its amount.")
    if is_gone or form.peek("discount"):
        new["Line"] = [line for line in new["Line"] if "DiscountLineDetail" not in line]
    for value in form.peek("discount"):
        field_of(form, value, ("discount",))
        if is_gone or any(verb.cue in ("remove", "delete", "drop") for verb in form.verbs):
            form.values("discount")
        else:
            new["Line"] += discount_of(form, {None: subtotal}).lines(form)
    for line in new["Line"]:
        if "DiscountLineDetail" in line:
            line["Amount"] = ledger.discount(new, line)
            if line["Amount"] > subtotal:
                raise Refuse("The discount would be more than the lines. Remove the discount first.")


def _is_controlled(form: Form, line: Record) -> bool:
    account = form.books.get("Account", dig(detail_of(line), "AccountRef", "value"))
    return account is not None and bool(Named("Account", account).traits & _CONTROLLED)


def _sales_line(part: Form, one: Transaction, new: Record, item: Named) -> Record:
    if "bundle" in item.traits:
        raise Refuse(f"{item.name} is a bundle. Add its parts instead.")
    priced = price_line(part, item, list_price(part, item))
    if is_job_deposit(item):
        question = f"That charges {part.spell(priced.amount)} more on {one.label}. Is the deposit an extra charge?"
        part.agree(question, "Yes, add it on top", otherwise="No, I'll type it as a payment")
    is_quoted = says_how_priced(part) and not priced.is_list_price
    detail = {"ItemRef": item.ref, "Qty": priced.quantity} | _tax_code(part, one, new, item, may_include=is_quoted)
    detail |= {"UnitPrice": priced.price} if priced.price is not None else {}
    line = {"Amount": priced.amount, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": detail}
    if is_quoted:
        take_tax_out(part, one, line)
    return line


def _account_line(part: Form, one: Transaction, new: Record, account: Named, typed: Value) -> Record:
    kind = "DepositLineDetail" if one.entity == "Deposit" else "AccountBasedExpenseLineDetail"
    detail = {"AccountRef": category(part, one, account, typed)}
    codes = {code for line in new["Line"] if (code := dig(detail_of(line), "TaxCodeRef", "value"))} - {"NON", "TAX"}
    if codes:
        options = {part.books.name("TaxCode", code) or code: code for code in sorted(codes)}
        code = part.choose(f"Which tax code applies to {account.name}?", options) if len(codes) > 1 else codes.pop()
        detail["TaxCodeRef"] = {"value": code}
    amount = part.need_money("amount", f"How much for {account.name}?")
    return {"Amount": amount, "DetailType": kind, kind: detail}


def _tax_code(part: Form, one: Transaction, new: Record, item: Named, *, may_include: bool = False) -> Record:
    """Also gives the record a tax rate, if this is its first taxed line."""
    customer = part.books.get("Customer", dig(new, "CustomerRef", "value"))
    tax = line_tax(part, item, Named("Customer", customer) if customer else None)
    if tax.is_included and not may_include:
        raise Refuse(f"Give the amount before tax to change {one.label}.")
    if tax.rate_code and not dig(new, "TxnTaxDetail", "TxnTaxCodeRef"):
        new["TxnTaxDetail"] = {"TxnTaxCodeRef": ref(tax.rate_code)}
    return {"TaxCodeRef": {"value": tax.code}}
