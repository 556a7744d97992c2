"""Copying an earlier transaction, with a new date and perhaps another party, amount or service period."""

from decimal import Decimal

from intents.values.periods import find_periods
from payload_builders import fields
from payload_builders.families.changes.copy_roles import check_roles
from payload_builders.families.sales.invoices import create_and_send, warn_of_side_effects
from payload_builders.families.sales.pricing import Priced
from payload_builders.families.sales.sale_copies import copied_lines, copied_sale, net_total
from payload_builders.families.sales.sales_form import billing_email, document_number
from payload_builders.families.sales.stock import item_lines, warn_of_short_stock
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import TRANSACTIONS, Transaction, dig, money
from payload_builders.selection import select
from payload_builders.tax import line_tax, tax_fields
from payload_builders.terms import terms_and_due
from payload_builders.wording import capitalized

_SALES = ("Invoice", "Estimate", "SalesReceipt", "CreditMemo", "RefundReceipt")
_COPYABLE = (*_SALES, "Bill", "VendorCredit", "Purchase", "Transfer", "JournalEntry")
_MOVE_MONEY = ("SalesReceipt", "RefundReceipt", "Purchase", "Transfer")
_CARRIED = (
    *("DepartmentRef", "GlobalTaxCalculation", "PaymentMethodRef", "PaymentType"),
    *("DepositToAccountRef", "AccountRef", "APAccountRef", "Credit", "FromAccountRef", "ToAccountRef", "Amount"),
)


def copy(form: Form) -> Plan:
    check_roles(form)
    source = select(form, ("Invoice",) if form.cue("billing") else _COPYABLE)
    entity, record = source.entity, source.record
    if not source.total:
        raise Refuse(f"{capitalized(source.label)} is void or empty, so it has nothing to copy. Type it afresh.")
    party, is_another = _party(form, source)
    payload = _party_fields(source, party) | _currency(form, source, party)
    if entity == "JournalEntry" and not form.peek("date"):
        form.ask("What is the date of the copy?", "date")
    day = form.document_date(money_moved=entity in _MOVE_MONEY)
    payload |= {"TxnDate": day.isoformat()} | {key: record[key] for key in _CARRIED if record.get(key)}
    if not is_another:
        payload |= {key: record[key] for key in ("PrivateNote", "CustomerMemo") if record.get(key)}
    if entity in _SALES:
        payload |= copied_sale(form, source).fields | document_number(form, entity)
        payload = _taxed_for(form, payload, party) if is_another else payload
        payload |= billing_email(form, party)
    else:
        payload |= {"Line": copied_lines(form, source)} if entity != "Transfer" else {}
        payload |= {"DocNumber": number} if (number := form.text("number")) else {}
    _reprice(form, source, payload)
    _redescribe(form, source, payload)
    payload |= fields.private_note(form)
    if party and entity in ("Invoice", "Bill"):
        payload |= terms_and_due(form, party, day, None if is_another else dig(record, "SalesTermRef", "value"))
    if entity in ("Invoice", "SalesReceipt"):
        warn_of_short_stock(form, payload["Line"])
    if party and entity == "Invoice":
        warn_of_side_effects(form, party, payload)
    title = f"Copy of {source.label}{f' for {party.name}' if party else ''}, {_spell_total(form, source, payload)}"
    if party and entity in _SALES:
        return create_and_send(form, entity, party, payload, title)
    form.add(Write(entity, "create", payload))
    return form.plan(title)


def _party(form: Form, source: Transaction) -> tuple[Named | None, bool]:
    """The copy's customer or vendor, and whether that is another than the original's."""
    typed = find(form, "party")
    if typed is None:
        record = form.books.get(*source.party) if source.party else None
        if record and not record.get("Active", True):
            raise Refuse(f"The name on {source.label} is now inactive. Reactivate it, or copy it for another.")
        return (Named(source.party[0], record) if source.party and record else None), False
    wanted = "Customer" if source.entity in _SALES else "Vendor"
    if typed.entity != wanted or source.entity in ("Transfer", "JournalEntry"):
        raise Misread(f"{capitalized(source.label)} can't be copied for the {typed.entity.lower()} {typed.name}.")
    return typed, (typed.entity, typed.id) != source.party


def _party_fields(source: Transaction, party: Named | None) -> Record:
    if party is None:
        return {}
    if source.entity == "Purchase":
        return {"EntityRef": party.ref | {"type": party.entity}}
    return {f"{party.entity}Ref": party.ref}


def _currency(form: Form, source: Transaction, party: Named | None) -> Record:
    held = dig(source.record, "CurrencyRef", "value") or form.books.home_currency
    payload = fields.currency(form, party)
    if party is None and payload:
        form.work.currency, payload = held, {"CurrencyRef": {"value": held}}
    if payload and form.work.currency != held:
        raise Refuse(f"{capitalized(source.label)} is in {held}, not {form.work.currency}. Type the new one afresh.")
    return payload


def _taxed_for(form: Form, payload: Record, customer: Named | None) -> Record:
    """Another customer may be exempt, or have another rate."""
    details = [line["SalesItemLineDetail"] for line in item_lines(payload["Line"])]
    items = [Named("Item", form.books.get("Item", dig(detail, "ItemRef", "value")) or {}) for detail in details]
    taxes = [line_tax(form, item, customer) for item in items]
    for detail, tax in zip(details, taxes, strict=True):
        if dig(detail, "TaxCodeRef", "value") != tax.code:
            form.note("The tax follows the new customer, so it differs from the original's.")
        detail["TaxCodeRef"] = {"value": tax.code}
        detail.pop("TaxInclusiveAmt", None)
    return {key: value for key, value in payload.items() if key != "TxnTaxDetail"} | tax_fields(form, taxes)


def _reprice(form: Form, source: Transaction, payload: Record) -> None:
    amount = form.money("amount")
    if amount is None:
        return
    if source.entity == "Transfer":
        payload["Amount"] = amount
        return
    lines = [line for line in payload["Line"] if line.get("DetailType") != "DescriptionOnly"]
    is_plain = payload.get("GlobalTaxCalculation") != "TaxInclusive" and "GroupLineDetail" not in lines[0]
    if len(lines) != (2 if source.entity == "JournalEntry" else 1) or not is_plain:
        noun = TRANSACTIONS[source.entity]
        raise Refuse(f"One amount can't be spread over {source.label}. Type the new {noun} with its lines instead.")
    for line in lines:
        line["Amount"] = amount
        detail = line[line["DetailType"]]
        if "ItemRef" in detail:
            _recount(form, detail, amount)


def _recount(form: Form, detail: Record, amount: Decimal) -> None:
    """Keeps the quantity, unless the amount is a whole number of units at the old price."""
    quantity, price = money(detail.get("Qty") or 1), money(detail.pop("UnitPrice", None))
    priced = Priced.in_all(quantity, amount)
    if quantity != 1 and price and amount % price == 0:
        priced = Priced.each(amount / price, price)
    if quantity != 1:
        form.note(f"The original is {quantity.normalize():f} × {form.spell(price)}. Check the copy's quantity.")
    detail |= {"Qty": priced.quantity} | ({"UnitPrice": priced.price} if priced.price is not None else {})


def _redescribe(form: Form, source: Transaction, payload: Record) -> None:
    """A typed service period replaces the one in each description. Without one, a stale period is a warning."""
    typed = capitalized(form.text("period") or "")
    if typed and source.entity not in _SALES:
        form.ask_about(form.values("period")[0], "What is the date of the copy? Type it again with `dated` and a day.")
    for line in payload.get("Line", ()):
        text = line.get("Description", "")
        old = next(iter(find_periods(text, source.day)), None)
        if typed and old:
            line["Description"] = f"{text[: old.start]}{typed}{text[old.end :]}"
        elif typed and "DiscountLineDetail" not in line:
            line["Description"] = f"{text}, {typed}" if text else typed
        elif old:
            form.warn(f"A description still says “{text[old.start : old.end]}”.")


def _spell_total(form: Form, source: Transaction, payload: Record) -> str:
    if source.entity not in _SALES:
        return form.spell(form.money("amount") or source.total)
    codes = {dig(line, "SalesItemLineDetail", "TaxCodeRef", "value") for line in item_lines(payload["Line"])}
    return form.spell(net_total(payload["Line"])) + ("" if codes == {"NON"} else " before tax")


BUILDERS = {"copy": copy}
