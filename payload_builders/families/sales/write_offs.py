"""Writing an invoice off: a bad-debt credit memo, applied to it."""

from collections.abc import Sequence
from decimal import Decimal

from payload_builders import fields
from payload_builders.families.sales.receivables import (
    customer_on,
    each_numbered,
    link,
    offset,
    one_of,
    same_rate,
    still_open,
    warn_of_automatic_credit,
)
from payload_builders.families.sales.sales_form import document_number
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction, dig, name_of, ref
from payload_builders.selection import select
from payload_builders.tax import System, system_of, untaxed_code
from payload_builders.wording import capitalized, listed, spell_day

_NAME = "Bad Debt"
_TELLING_NAMES = ("bad debt", "uncollect", "write off", "write-off", "writeoff")
_INVOICE = ("Invoice",)


def write_off(form: Form) -> Plan:
    # "w/o" is read as "without", and the "off" of "write 1031 off" stands apart.
    is_off = bool(form.cue("off"))
    if not any(is_off if verb.cue == "write" else verb.quote.casefold() != "without" for verb in form.verbs):
        raise Misread("To write an invoice off, type `write off` and its number.")
    invoices = _invoices(form)
    day = form.document_date()
    for invoice in invoices:
        if not invoice.balance:
            raise Refuse(f"{capitalized(invoice.label)} has nothing left to pay, so there is nothing to write off.")
        if day < invoice.day:
            raise Refuse(f"{capitalized(invoice.label)} is dated {spell_day(invoice.day)}. Write it off after that.")
    amounts, item, parts = _amounts(form, invoices), _bad_debt_item(form), []
    for invoice, amount in zip(invoices, amounts, strict=True):
        customer = customer_on(form, invoice)
        payload = {"CustomerRef": customer.ref, "TxnDate": day.isoformat()} | fields.currency(form, customer)
        payload |= same_rate(form, invoice) | document_number(form, "CreditMemo") | fields.private_note(form)
        credit = form.add(Write("CreditMemo", "create", payload | _lines(form, invoice, item, amount)))
        links = [link("Invoice", invoice.id, amount), link("CreditMemo", credit, amount)]
        offset(form, customer, day, links, same_rate(form, invoice))
        warn_of_automatic_credit(form, customer, invoices)
        parts.append(f"{form.spell(amount)} of {invoice.label} ({customer.name})")
    return form.plan(f"Write off {listed(parts)} as bad debt")


def _invoices(form: Form) -> list[Transaction]:
    amount = form.value("amount")
    if amount and any(one.entity == "Invoice" for one in form.books.numbered(amount.quote)):
        raise Misread(f"Is {amount.quote} an invoice or an amount? Type `#{amount.quote}`, or add the cents.")
    if any(day.span < noun.span for day in form.peek("date") for noun in form.peek("record_type") if not day.cue):
        raise Misread("I found no invoice of that date. Type the invoice's number.")
    if len(form.peek("record_number")) > 1:
        return each_numbered(form, "Invoice")
    is_pointed_at = any(form.peek(slot) for slot in ("record_number", "record_rank", "record_date"))
    if amount and not is_pointed_at and not form.peek("record_party"):
        raise Misread(f"I found no invoice {amount.quote}. Type the invoice's number, or its customer.")
    customer = None if is_pointed_at else find(form, "record_party")
    if customer is None:
        return [select(form, _INVOICE)]
    form.values("record_type")
    fields.currency(form, customer)
    unpaid = still_open(form, customer, "Invoice")
    if not unpaid:
        raise Refuse(f"{customer.name} has no open invoice, so there is nothing to write off.")
    typed = form.money(amount)
    if form.cue("all") or typed == sum(one.balance for one in unpaid):
        return unpaid
    fitting = [one for one in unpaid if one.balance == typed] or unpaid
    return [one_of(form, "Which invoice is written off? For every one, type it again with `all`.", fitting)]


def _amounts(form: Form, invoices: Sequence[Transaction]) -> list[Decimal]:
    customer_on(form, invoices[0])
    form.cue("all")
    typed, balances = form.money("amount"), [one.balance for one in invoices]
    if typed and len(invoices) == 1 and typed <= balances[0]:
        return [typed]
    if typed and typed != (owed := sum(balances, Decimal(0))):
        question = f"{form.spell(owed)} is open on {listed([one.label for one in invoices])}, not {form.spell(typed)}."
        form.agree(f"{question} How much is written off?", f"All {form.spell(owed)}", about=form.value("amount"))
    return balances


def _lines(form: Form, invoice: Transaction, item: Named, amount: Decimal) -> Record:
    detail: Record = {"ItemRef": item.ref, "Qty": 1, "UnitPrice": amount, "TaxCodeRef": {"value": untaxed_code(form)}}
    line = {"Amount": amount, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": detail}
    payload = {"Line": [line]} | {key: invoice.record[key] for key in ("DepartmentRef",) if key in invoice.record}
    is_by_form = dig(form.books.preferences, "AccountingInfoPrefs", "ClassTrackingPerTxn")
    (payload if is_by_form else detail).update(fields.class_of(form))
    if system_of(form.books) is System.CODES:
        payload["GlobalTaxCalculation"] = "TaxExcluded"
    if dig(invoice.record, "TxnTaxDetail", "TotalTax"):
        form.warn(f"The tax on {invoice.label} is written off too, and is not reclaimed from the tax agency.")
    return payload


def _is_for_bad_debts(record: Record | None) -> bool:
    name = name_of(record or {}).casefold()
    return dig(record, "AccountSubType") == "BadDebts" or any(telling in name for telling in _TELLING_NAMES)


def _bad_debt_item(form: Form) -> Named:
    books = form.books
    items = [
        one
        for one in books.active("Item")
        if one.get("Type") in ("Service", "NonInventory")
        and (_is_for_bad_debts(one) or _is_for_bad_debts(books.get("Account", dig(one, "IncomeAccountRef", "value"))))
    ]
    if items:
        return Named("Item", _only(form, "Which item is for bad debts?", items))
    accounts = [one for one in books.active("Account") if _is_for_bad_debts(one) and "Expense" in one["AccountType"]]
    also = "" if accounts else ", and an expense account for it"
    form.agree(f"A write-off needs a bad-debt item, and this company has none. Create “{_NAME}”{also}?", "Create it")
    if not accounts:
        new = {"Name": "Bad Debts", "AccountType": "Expense", "AccountSubType": "BadDebts"}
        accounts = [new | {"Id": form.add(Write("Account", "create", new))}]
    account = _only(form, "Which account is for bad debts?", accounts)
    item = {"Name": _NAME, "Type": "Service", "Taxable": False, "IncomeAccountRef": ref(account)}
    return Named("Item", item | {"Id": form.add(Write("Item", "create", item))})


def _only(form: Form, question: str, records: Sequence[Record]) -> Record:
    return records[0] if len(records) == 1 else form.choose(question, {name_of(one): one for one in records})


BUILDERS = {"write_off": write_off}
