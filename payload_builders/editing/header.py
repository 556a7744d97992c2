"""Changes to a transaction's own fields. Each function alters `new`, a copy of the record."""

import re
from datetime import date, timedelta

from intents.request import Value
from payload_builders import fields
from payload_builders.editing import links
from payload_builders.editing.word_order import action_of, field_of, has_action, is_cleared
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record
from payload_builders.postings.ledger import SALES
from payload_builders.records import TRANSACTIONS, Transaction, dig, ref
from payload_builders.selection import find_in
from payload_builders.terms import due_by, typed_terms
from payload_builders.wording import capitalized, spell_day, with_article

_TAG = re.compile(r"\[[^\[\]]+\]")
_OWED = ("Invoice", "Bill")
_BY_REFERENCE = ("Payment",)
_DAYS_IN = {"day": 1, "week": 7}
_MONEY_ACCOUNT = {"Purchase": "AccountRef"} | dict.fromkeys(
    ("Payment", "SalesReceipt", "RefundReceipt", "Deposit"), "DepositToAccountRef"
)


def change_header(form: Form, one: Transaction, new: Record) -> None:
    _dates(form, one, new)
    _number(form, one, new)
    _party(form, one, new)
    _private_note(form, new)
    _for_the_customer(form, one, new)
    _location(form, one, new)
    for value in form.peek("account"):
        set_money_account(form, one, new, value, find_in(form, value, "account"))


def lacks(one: Transaction, what: str) -> Misread:
    return Misread(f"{capitalized(with_article(TRANSACTIONS[one.entity]))} has no {what}.")


def set_money_account(form: Form, one: Transaction, new: Record, value: Value, account: Named) -> None:
    """The account that the money came from or went to."""
    is_card = "card" in account.traits
    if one.entity == "Transfer":
        sides = {"The account it came from": "FromAccountRef", "The account it went to": "ToAccountRef"}
        old = [
            key
            for key in sides.values()
            for was in form.values("item")
            if find_in(form, was, "account").id == new[key]["value"]
        ]
        if form.peek("item") and not old:
            raise Misread(f"That transfer doesn't touch “{form.peek('item')[0].quote}”.")
        new[old[0] if old else form.choose(f"Which side of the transfer is {account.name}?", sides)] = account.ref
        if new["FromAccountRef"]["value"] == new["ToAccountRef"]["value"] or account.traits & {"income", "expense"}:
            raise Refuse("A transfer is between two different balance sheet accounts.")
        return
    if one.entity != "BillPayment" and one.entity not in _MONEY_ACCOUNT:
        raise lacks(one, "bank account")
    if account.traits.isdisjoint(("bank", "card", "undeposited")):
        raise Misread(f"{account.name} isn't a bank or card account, so money can't move through it.")
    if one.entity in ("Purchase", "BillPayment"):
        _suit_payment_type(form, one, new, account)
    elif is_card and one.entity != "RefundReceipt":
        raise Refuse(f"Money received can't go into {account.name}, which is a card. Name a bank account.")
    if one.entity == "BillPayment":
        group, key = ("CreditCardPayment", "CCAccountRef") if is_card else ("CheckPayment", "BankAccountRef")
        new[group] = new.get(group, {}) | {key: account.ref}
    else:
        new[_MONEY_ACCOUNT[one.entity]] = account.ref


def _suit_payment_type(form: Form, one: Transaction, new: Record, account: Named) -> None:
    is_card = "card" in account.traits
    key = "PaymentType" if one.entity == "Purchase" else "PayType"
    if "undeposited" in account.traits:
        raise Refuse(f"Nothing is paid from {account.name}. Name a bank or card account.")
    if is_card == (new[key] == "CreditCard"):
        return
    if form.intent.name != "rebook" or new.get("Credit"):
        raise Refuse(
            f"QuickBooks can't move {with_article(TRANSACTIONS[one.entity])} between a card and a bank account. "
            f"Enter it again, as in `rebook the 6/9 acme expense paid from {account.name}`."
        )
    new[key] = "CreditCard" if is_card else "Cash"


def _dates(form: Form, one: Transaction, new: Record) -> None:
    typed = {"due": form.value("due_date")}
    if value := form.value("date"):
        typed[_which_date(form, one, value)] = value
    if value := typed.get("date"):
        day = form.day(value) or one.day
        if day > form.today and one.entity not in (*_OWED, "Estimate", "JournalEntry", "CreditMemo", "VendorCredit"):
            form.agree(f"{spell_day(day)} hasn't come yet. Record the money as moving on that day?", "Yes", about=value)
        new["TxnDate"] = day.isoformat()
    day = date.fromisoformat(new["TxnDate"][:10])
    due = _due_date(form, one, new, day, typed["due"])
    if due is None:
        return
    if one.entity not in _OWED:
        raise lacks(one, "due date or terms")
    if due < day:
        question = f"It would be due {spell_day(due)}, before its date of {spell_day(day)}. Is that right?"
        form.agree(question, "Yes", about=typed["due"])
    new["DueDate"] = due.isoformat()


def _which_date(form: Form, one: Transaction, value: Value) -> str:
    if said := field_of(form, value, ("date", "due")):
        return said
    action, day = action_of(form, value), form.day(value) or one.day
    was = next((old.day.isoformat() for old in form.peek("was") if old.day), None)
    if action == "extend" or (was and was == one.record.get("DueDate") != one.record["TxnDate"]):
        return "due"
    if one.entity not in _OWED or action == "redate" or (day <= form.today and action != "push"):
        return "date"
    return form.choose(
        f"Which date of {one.label} should be {spell_day(day)}?", {"Its due date": "due", "Its date": "date"}
    )


def _due_date(form: Form, one: Transaction, new: Record, day: date, typed: Value | None) -> date | None:
    old = date.fromisoformat(one.record["DueDate"][:10]) if "DueDate" in one.record else None
    for value in (*form.peek("terms"), *form.peek("named_terms")):
        field_of(form, value, ("terms", "due"))
    term = typed_terms(form)
    if term and "Id" in term and term["Id"] != dig(new, "SalesTermRef", "value"):
        new["SalesTermRef"] = ref(term)
    if typed:
        return form.day(typed)
    if term:
        form.source("DueDate", "record", "from the terms")
        return due_by(term, day)
    for delay in (*form.peek("by"), *form.peek("quantity")):
        if delay.unit in _DAYS_IN and action_of(form, delay) in ("extend", "push") and not form.peek("item"):
            if delay.cue == "to" or not (field_of(form, delay, ("due",)) or action_of(form, delay) == "extend"):
                raise Misread("Type the new due date, or terms such as `net 45`.")
            return (old or day) + timedelta(days=int((form.number(delay) or 0) * _DAYS_IN[delay.unit]))
    if old is None or day == one.day:
        return None
    standing = form.books.get("Term", dig(one.record, "SalesTermRef", "value")) or {"DueDays": 0}
    if old != due_by(standing, one.day):
        return old
    form.source("DueDate", "record", "moves with the date")
    return due_by(standing, day)


def _number(form: Form, one: Transaction, new: Record) -> None:
    typed = form.value("number") or next((value for value in form.peek("amount") if _is_number(form, value)), None)
    if typed is None:
        return
    form.work.read.add(typed)
    field_of(form, typed, ("number",))
    if one.entity in ("Transfer", "Deposit"):
        raise lacks(one, "number")
    if any(other.entity == one.entity and other.id != one.id for other in form.books.numbered(typed.quote)):
        form.agree(
            f"There is already {TRANSACTIONS[one.entity]} {typed.quote}. Use that number twice?", "Yes", about=typed
        )
    new["PaymentRefNum" if one.entity in _BY_REFERENCE else "DocNumber"] = typed.quote


def _is_number(form: Form, value: Value) -> bool:
    """Plain digits are an amount unless the words say otherwise. "Change invoice number 12 to 15" could be either."""
    if not value.quote.isdigit() or form.peek("item") or value.cue == "amount":
        return False
    if has_action(form, "renumber"):
        return True
    named = [field for field in form.peek("field") if field.cue in ("number", "reference")]
    labels = [one for one in form.peek("record_number") if named and 0 <= one.span.start - named[0].span.end <= 2]
    if not labels or len(form.peek("field")) > 1:
        return not labels and field_of(form, value, ("number", "amount", "total", "quantity", "price")) == "number"
    return form.choose(
        f"Is {value.quote} the new number, or the new amount?", {"The number": True, "The amount": False}
    )


def _party(form: Form, one: Transaction, new: Record) -> None:
    value = form.value("party")
    if value is None:
        return
    field_of(form, value, ("party",))
    if one.entity in ("Deposit", "Transfer", "JournalEntry"):
        raise lacks(one, "customer or vendor of its own")
    catalog = "customer" if one.entity in (*SALES, "Payment") else "vendor"
    party = find_in(form, value, catalog)
    if (party.entity, party.id) == one.party:
        return
    if dig(party.record, "CurrencyRef", "value") not in (None, form.work.currency):
        raise Refuse(f"{party.name} is kept in another currency than {one.label}. Void it, and enter a new one.")
    if one.entity in ("Payment", "BillPayment") and (settled := links.settled_by(form.books, one)):
        if one.entity == "BillPayment":
            raise Refuse(f"That pays {settled[0].label}. Void it, and pay {party.name}'s bill.")
        form.agree(f"That payment is applied to {settled[0].label}, which would be open again. Move it?", "Move it")
        new["Line"] = []
    if one.entity == "Purchase":
        new["EntityRef"] = party.ref | {"type": party.entity}
        return
    new[f"{party.entity}Ref"] = party.ref
    if one.entity in SALES:
        _readdress(form, one, new, party)


def _readdress(form: Form, one: Transaction, new: Record, customer: Named) -> None:
    """Left as it was, the form would go to the old customer."""
    chain = form.books.parents("Customer", customer.record)
    for key, source in (("BillEmail", "PrimaryEmailAddr"), ("BillAddr", "BillAddr"), ("ShipAddr", "ShipAddr")):
        theirs = next((record[source] for record in chain if record.get(source)), None)
        if theirs and key in new:
            new[key] = {part: text for part, text in theirs.items() if part != "Id"}
            form.source(key, "record", "new customer's")
        else:
            new.pop(key, None)
    old = form.books.get(*one.party) if one.party else None
    if old and old.get("Taxable", True) != customer.record.get("Taxable", True):
        form.warn(f"{customer.name} is taxed differently from the old customer. The lines keep their tax codes.")


def _private_note(form: Form, new: Record) -> None:
    note = str(new.get("PrivateNote", ""))
    if is_cleared(form, "memo"):
        note = " ".join(_TAG.findall(note))
    if memo := form.text("memo"):
        is_replacing = action_of(form, form.peek("memo")[0]) in ("change", "replace")
        note = " ".join([*_TAG.findall(note), memo]) if is_replacing or not note else f"{note} {memo}"
    tags = form.values("tag")
    if is_cleared(form, "tag") and not tags:
        note = _TAG.sub("", note)
    for at, tag in enumerate(tags):
        action, is_there = action_of(form, tag), tag.quote in note
        is_swap = action in ("change", "replace") and bool(field_of(form, tag, ("tag",)) or len(tags) == 2)
        if action == "remove" and not is_there:
            raise Refuse(f"It has no tag {tag.quote}.")
        if action == "remove" or (is_swap and is_there and at < len(tags) - 1):
            note = note.replace(tag.quote, "")
        elif not is_there:
            others = _TAG.findall(note) if is_swap and len(tags) == 1 else []
            options = {f"In place of {other}": other for other in others} | {"As well": ""}
            replaced = form.choose(f"Where does {tag.quote} go?", options) if others else ""
            note = f"{note.replace(replaced, '')} {tag.quote}"
    if note != new.get("PrivateNote", ""):
        new["PrivateNote"] = re.sub(r" {2,}", " ", note).strip()


def _for_the_customer(form: Form, one: Transaction, new: Record) -> None:
    message, email = form.text("message"), form.text("email")
    is_gone = is_cleared(form, "message")
    if (message or email or is_gone) and one.entity not in SALES:
        raise lacks(one, "message or email address")
    if is_gone:
        new.pop("CustomerMemo", None)
    if message:
        kept = dig(new, "CustomerMemo", "value") if action_of(form, form.peek("message")[0]) == "add" else None
        new["CustomerMemo"] = {"value": f"{kept} {message}" if kept else message}
    if email:
        field_of(form, form.peek("email")[0], ("email",))
        new["BillEmail"] = {"Address": email}


def _location(form: Form, one: Transaction, new: Record) -> None:
    if is_cleared(form, "location"):
        new.pop("DepartmentRef", None)
    for value in form.peek("location"):
        field_of(form, value, ("location",))
        if one.entity in ("Payment", "Transfer"):
            raise lacks(one, "location")
        if one.entity != "JournalEntry":
            new |= fields.location(form)
            continue
        for line in new["Line"]:
            line["JournalEntryLineDetail"] |= fields.location(form)
