"""Asks about what a change does to other records, and adds the writes that it takes."""

from decimal import Decimal

from payload_builders.editing import links, stored
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record, Write
from payload_builders.postings import postings
from payload_builders.records import Transaction, dig, money, party_of
from payload_builders.selection import describe
from payload_builders.wording import capitalized, listed, spell_day


def is_closed(form: Form, one: Transaction) -> bool:
    closed = form.books.closed_through
    return closed is not None and one.day <= closed


def check_open(form: Form, one: Transaction) -> None:
    """Comes before any question, so that nobody answers one in vain."""
    if (closed := form.books.closed_through) and one.day <= closed:
        advice = (
            f"Post a reversing entry with `reverse {one.number or 'it'}`"
            if one.entity == "JournalEntry"
            else "Post a correction with a later date"
        )
        raise Refuse(
            f"The books are closed through {spell_day(closed)}, so {one.label} of {spell_day(one.day)} "
            f"can't be changed. {advice}, or reopen the period in QuickBooks."
        )
    if stored.is_voided(one):
        raise Refuse(
            f"{capitalized(one.label)} is already void. If it was voided from this thread, `undo` brings it back."
        )


def before_removing(form: Form, one: Transaction, verb: str) -> None:
    """For a void or a delete."""
    if invoices := links.invoices_from(form.books, one):
        raise Refuse(f"{capitalized(one.label)} was billed on {invoices[0].label}. Delete that first.")
    if payments := links.payments_on(form.books, one):
        _agree_to_unapply(form, one, payments, _applied(payments, one), f"{verb.capitalize()} it anyway")
    if deposit := links.deposit_of(form.books, one):
        _agree_to_touch(form, one, deposit, f"Take it out of the deposit and {verb} it")
        _take_out(form, one, deposit)
    held = links.settled_by(form.books, one)
    if held and one.entity == "Deposit":
        names = listed([describe(form, payment) for payment in held])
        form.agree(
            f"That deposit holds {names}, which would go back to Undeposited Funds. Go on?", f"{verb.capitalize()} it"
        )
    elif held:
        reopened = f"{describe(form, one)} is applied to {listed([other.label for other in held])}, which would reopen."
        if not deposit:
            form.agree(f"{reopened} Go on?", f"{verb.capitalize()} it")
        form.warn(reopened)
    form.work.warnings += links.reconciliation_warning(form.books, one.record)


def add_update(form: Form, one: Transaction, new: Record, write: Write) -> None:
    """Adds the update, and around it whatever must be done to a deposit that holds the record."""
    books = form.books
    if payments := links.payments_on(books, one):
        applied = _applied(payments, one)
        is_moved = party_of(new) != one.party
        left = stored.total_after(books, one.entity, new) if "Line" in write.payload else one.total
        if is_moved or left < applied:
            _agree_to_unapply(form, one, payments, applied if is_moved else applied - left, "Change it anyway")
        elif left != one.total:
            form.warn(f"{form.spell(applied)} is already applied to {one.label}, and stays applied.")
    moved = {posting.account_id for posting in postings(write, books)}
    is_on_statement = any(account["Id"] in moved for account in links.statement_accounts(books, one.record))
    if is_on_statement or new["TxnDate"] != one.record["TxnDate"]:
        form.work.warnings += links.reconciliation_warning(books, one.record)
    if one.record.get("EmailStatus") == "EmailSent" and write.payload.keys() & {"Line", "TxnDate", "DueDate"}:
        form.warn(
            f"{capitalized(one.label)} was emailed, and the customer's copy won't change. Send it again afterwards."
        )
    if deposit := links.deposit_of(books, one):
        _update_deposited(form, one, new, write, deposit)
    else:
        form.add(write)


def _update_deposited(form: Form, one: Transaction, new: Record, write: Write, deposit: Transaction) -> None:
    """QuickBooks won't change a deposited record, so it leaves the deposit and then goes back in."""
    if dig(new, "DepositToAccountRef", "value") != dig(one.record, "DepositToAccountRef", "value"):
        raise Refuse(
            f"{capitalized(one.label)} is in the deposit of {spell_day(deposit.day)}. Change that deposit's account."
        )
    _agree_to_touch(form, one, deposit, "Change both it and the deposit")
    total = stored.total_after(form.books, one.entity, new) if "Line" in write.payload else one.total
    lines = [
        line | {"Amount": total} if links.link_of(line) == one.key else line for line in stored.lines_of(deposit.record)
    ]
    was_deleted = _take_out(form, one, deposit)
    form.add(write)
    if was_deleted:
        form.add(stored.made_again(form.books, "Deposit", deposit.record | {"Line": lines}))
    elif back := stored.update(form.books, "Deposit", deposit.record | {"Line": []}, deposit.record | {"Line": lines}):
        form.add(back)


def _take_out(form: Form, one: Transaction, deposit: Transaction) -> bool:
    """Whether that took the whole deposit."""
    if any(write.target == deposit.id and write.entity == "Deposit" for write in form.work.writes):
        raise Refuse(f"Several of those are in the deposit of {spell_day(deposit.day)}. Change them one at a time.")
    rest = [line for line in stored.lines_of(deposit.record) if links.link_of(line) != one.key]
    if sum((money(line.get("Amount")) for line in rest), Decimal(0)) < money(dig(deposit.record, "CashBack", "Amount")):
        raise Refuse(f"Without it, the deposit of {spell_day(deposit.day)} would be negative. Change it in QuickBooks.")
    smaller = stored.update(form.books, "Deposit", deposit.record, deposit.record | {"Line": rest}) if rest else None
    form.add(smaller or stored.delete(deposit))
    form.work.warnings += links.reconciliation_warning(form.books, deposit.record)
    return smaller is None


def _agree_to_touch(form: Form, one: Transaction, deposit: Transaction, yes: str) -> None:
    check_open(form, deposit)
    question = (
        f"{describe(form, one)} is in the deposit of {form.spell(deposit.total)} on {spell_day(deposit.day)}, "
        "which the bank has seen. Go on?"
    )
    form.agree(question, yes)


def _applied(payments: list[Transaction], one: Transaction) -> Decimal:
    return sum((links.applied_to(payment.record, one.key) for payment in payments), Decimal(0))


def _agree_to_unapply(form: Form, one: Transaction, payments: list[Transaction], amount: Decimal, yes: str) -> None:
    names = listed([f"{payment.label} of {spell_day(payment.day)}" for payment in payments])
    form.agree(
        f"{capitalized(one.label)} has {names} applied. {form.spell(amount)} would be left unapplied. Go on?", yes
    )
    form.warn(f"{form.spell(amount)} of {names} will be left unapplied.")
