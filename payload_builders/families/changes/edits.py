"""Edits of posted transactions, one or many at once."""

from copy import deepcopy

from intents.request import FIGURES, Kind, Value
from payload_builders.editing import stored
from payload_builders.editing.consequences import add_update, before_removing, check_open, is_closed
from payload_builders.editing.header import change_header
from payload_builders.editing.lines import change_lines, lines_named, priced_lines
from payload_builders.editing.word_order import (
    POINTING,
    action_of,
    check_fields_used,
    check_order,
    check_something_changes,
    has_action,
)
from payload_builders.form import Form
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record
from payload_builders.postings.ledger import COSTS, SALES, detail_of
from payload_builders.records import TRANSACTIONS, Transaction, dig, money
from payload_builders.selection import describe, find_in, select, select_many
from payload_builders.wording import capitalized, listed

_CATEGORIZED = (*COSTS, *SALES, "Deposit", "JournalEntry")
_FIELDS = {
    "Line": "lines",
    "Amount": "amount",
    "TotalAmt": "amount",
    "TxnDate": "date",
    "DueDate": "due date",
    "SalesTermRef": "terms",
    "DocNumber": "number",
    "PrivateNote": "memo",
    "CustomerMemo": "message",
    "CustomerRef": "customer",
    "VendorRef": "vendor",
    "EntityRef": "payee",
}


def edit(form: Form) -> Plan:
    check_order(form)
    check_something_changes(form)
    is_recoding = form.intent.name == "recategorize"
    entities = _CATEGORIZED if is_recoding else tuple(TRANSACTIONS)
    found = select_many(form, entities, lambda one: _fits(form, one), offers_all=is_recoding)
    if len(found) > 1:
        found = _changeable(form, found)
    changed = [one for one in found if _update(form, one)]
    check_fields_used(form)
    if not changed:
        raise Refuse(f"{describe(form, found[0]) if len(found) == 1 else 'Each of those'} is already that way.")
    if len(changed) < len(found):
        form.note(f"{len(found) - len(changed)} of the {len(found)} are already that way.")
    verb = "Recategorize" if is_recoding else "Change"
    if len(changed) > 1:
        return form.plan(f"{verb} {len(changed)} transactions")
    return form.plan(f"{verb} {named(form, changed[0])}: {_what_changes(form, changed[0])}")


def _what_changes(form: Form, one: Transaction) -> str:
    sent = [write.payload for write in form.work.writes if (write.entity, write.target) == one.key]
    fields = (name for payload in sent for name, value in payload.items() if value != one.record.get(name))
    return "new " + listed(list(dict.fromkeys(_FIELDS[name] for name in fields if name in _FIELDS)) or ["details"])


def rebook(form: Form) -> Plan:
    """Voids the record, or deletes one that can't be voided, and enters it again with the changes."""
    check_order(form)
    one = select(form)
    check_open(form, one)
    if one.entity in ("Payment", "BillPayment", "Deposit") and any(
        line.get("LinkedTxn") for line in one.record.get("Line", ())
    ):
        raise Refuse(
            f"{capitalized(one.label)} is linked to other transactions. Change it, or void it and enter a new one."
        )
    _check_lines_can_be_sent(form, one)
    new = _edited(form, one)
    check_fields_used(form)
    is_voidable = one.entity in stored.VOIDABLE
    before_removing(form, one, "void" if is_voidable else "delete")
    form.add(stored.void(one) if is_voidable else stored.delete(one))
    if is_voidable and one.entity in SALES and new.get("DocNumber") == one.record.get("DocNumber"):
        new.pop("DocNumber", None)
        new |= {"AutoDocNumber": True} if dig(form.books.preferences, "SalesFormsPrefs", "CustomTxnNumbers") else {}
    if not is_voidable:
        form.warn(f"QuickBooks can't void {one.label}, so it is deleted.")
    if new["TxnDate"] == one.record["TxnDate"]:
        form.source("TxnDate", "record", "as on the original")
    form.add(stored.made_again(form.books, one.entity, new))
    return form.plan(f"{'Void' if is_voidable else 'Delete'} and rebook {named(form, one)}")


def named(form: Form, one: Transaction) -> str:
    text = describe(form, one)
    return text[0].lower() + text[1:]


def _update(form: Form, one: Transaction) -> bool:
    check_open(form, one)
    new = _edited(form, one)
    write = stored.update(form.books, one.entity, one.record, new)
    if write is None:
        return False
    if "Line" in write.payload:
        _check_lines_can_be_sent(form, one)
    check_fields_used(form)
    add_update(form, one, new, write)
    return True


def _edited(form: Form, one: Transaction) -> Record:
    form.work.currency = dig(one.record, "CurrencyRef", "value") or form.books.home_currency
    for was in form.values("was"):
        if not _held(form, one, was):
            raise Misread(f"{describe(form, one)} has no “{was.quote}” to change.")
    new = deepcopy(one.record | ({"Line": stored.lines_of(one.record)} if "Line" in one.record else {}))
    # Each record is read afresh, since what one has taken would otherwise be missing for the next.
    form.work.read -= {value for value in form.request.values if value.slot not in (*POINTING, "was")}
    change_header(form, one, new)
    change_lines(form, one, new)
    return new


def _fits(form: Form, one: Transaction) -> bool:
    """Whether the record has the lines and the old values that the request names."""
    names = [value for value in form.peek("item") if action_of(form, value) != "add"]
    has_lines = all(lines_named(form, one.record, name) for name in names)
    is_codable = not form.peek("new_item") or form.intent.name != "recategorize" or bool(priced_lines(one.record))
    return has_lines and is_codable and all(_held(form, one, was) for was in form.peek("was"))


def _held(form: Form, one: Transaction, was: Value) -> bool:
    record = one.record
    details = [detail_of(line) for line in priced_lines(record)]
    if was.kind is Kind.DATE:
        day = form.day(was)
        return day is not None and day.isoformat() in (record["TxnDate"], record.get("DueDate"))
    if was.kind is Kind.TERMS:
        term = form.books.get("Term", dig(record, "SalesTermRef", "value"))
        return term is not None and term.get("DueDays") == was.number
    if was.kind is Kind.NAME:
        key, catalog = ("DepartmentRef", "location") if form.peek("location") else ("ClassRef", "class")
        return find_in(form, was, catalog).id in [dig(holder, key, "value") for holder in (record, *details)]
    figures = [one.total, *(line.get("Amount") for line in priced_lines(record))]
    figures += [detail.get(key) for detail in details for key in ("Qty", "UnitPrice")]
    return was.quote == one.number or form.number(was) in [money(figure) for figure in figures if figure]


def _changeable(form: Form, found: list[Transaction]) -> list[Transaction]:
    has_figure = any(value.kind in FIGURES and value.slot not in POINTING for value in form.request.values)
    if form.peek("number") or (has_figure and not has_action(form, "add")):
        raise Refuse("An amount or a number is changed on one transaction at a time.")
    is_open = [one for one in found if not is_closed(form, one)]
    if is_open and len(is_open) < len(found):
        form.warn(f"{len(found) - len(is_open)} more are in a closed period, and are left as they are.")
    return is_open or found


def _check_lines_can_be_sent(form: Form, one: Transaction) -> None:
    if not stored.lines_add_up(form.books, one):
        raise Refuse(
            f"The lines that QuickBooks shows for {one.label} don't add up to its total, so some are hidden "
            "and would be lost. Change it in QuickBooks."
        )
    if tax := stored.tax_set_by_hand(form.books, one):
        form.warn(
            f"The tax of {form.spell(tax)} on {one.label} isn't what its rate gives. It will be worked out afresh."
        )


BUILDERS = {"edit": edit, "recategorize": edit, "rebook": rebook}
