"""The opposite of a write to a transaction."""

from datetime import timedelta
from decimal import Decimal

from payload_builders.editing import links, stored
from payload_builders.outcomes import Refuse
from payload_builders.plan import Landed, Record, Write
from payload_builders.postings import postings
from payload_builders.postings.ledger import PAYMENTS, applied_by
from payload_builders.records import Transaction, money
from payload_builders.undo.undoing import Undoing, label_of
from payload_builders.wording import capitalized, listed, spell_day

_OTHER_SIDE = {"Debit": "Credit", "Credit": "Debit"}
_PAYER = {"Invoice": "Payment", "Bill": "BillPayment"}


def undo_transaction_write(undoing: Undoing, one: Landed) -> None:
    entity, label = one.write.entity, label_of(one)
    if one.before is None:
        _take_back(undoing, Transaction(entity, undoing.live(one)))
        return
    before = Transaction(entity, one.before)
    _check_open(undoing, before)
    if one.after is None:
        write, step = stored.made_again(undoing.books, entity, one.before), f"enter {label} again"
        write.payload.update(_estimate_link(undoing, before))
        undoing.notes.append("A deleted transaction comes back as a new one, without its attachments or history.")
    elif restoring := _restoring(undoing, one, before):
        write, step = restoring, f"restore {label}"
    else:
        return
    if "Line" in write.payload:
        if not stored.lines_add_up(undoing.books, before):
            raise Refuse(f"QuickBooks hid some lines of {label}, so it can't be restored from here.")
        _check_links_hold(undoing, one, before)
        if tax := stored.tax_set_by_hand(undoing.books, before):
            write.payload["TxnTaxDetail"] = write.payload.get("TxnTaxDetail", {}) | {"TotalTax": tax}
    undoing.check_names_active(write.payload, label)
    _warn_of_statements(undoing, write, one.before)
    made = undoing.add(write, step)
    if write.operation == "create":
        undoing.remade[before.key] = made
    _apply_payments_again(undoing, before)


def _take_back(undoing: Undoing, made: Transaction) -> None:
    _check_unlinked(undoing, made, Decimal(0))
    if invoices := [one for one in links.invoices_from(undoing.books, made) if one.key not in undoing.ours]:
        raise Refuse(f"{capitalized(made.label)} has since been billed on {invoices[0].label}. Delete that first.")
    closed = undoing.books.closed_through
    if made.entity == "JournalEntry" and closed and made.day <= closed:
        day = max(undoing.today, closed + timedelta(days=1))
        lines = [_reversed(line) for line in stored.lines_of(made.record)]
        kept = {key: made.record[key] for key in ("CurrencyRef", "ExchangeRate") if key in made.record}
        undoing.add(
            stored.made_again(undoing.books, made.entity, kept | {"TxnDate": day.isoformat(), "Line": lines}),
            f"reverse {made.label}",
        )
        undoing.warnings.append(
            f"The books are closed through {spell_day(closed)}, so {made.label} stays, and an entry of "
            f"{spell_day(day)} reverses it."
        )
        return
    _check_open(undoing, made)
    write = stored.delete(made)
    _warn_of_statements(undoing, write, made.record)
    undoing.add(write, f"delete {made.label}")


def _reversed(line: Record) -> Record:
    detail = line.get("JournalEntryLineDetail")
    return (
        line | {"JournalEntryLineDetail": detail | {"PostingType": _OTHER_SIDE[detail["PostingType"]]}}
        if detail
        else line
    )


def _restoring(undoing: Undoing, one: Landed, before: Transaction) -> Write | None:
    live = Transaction(before.entity, undoing.live(one))
    _check_open(undoing, live)
    _check_unlinked(undoing, live, before.total if live.party == before.party else Decimal(0))
    left = (one.after or {}) | {"SyncToken": live.record["SyncToken"], "LinkedTxn": live.record.get("LinkedTxn")}
    if "DocNumber" in left and "DocNumber" not in before.record:
        undoing.warnings.append(f"QuickBooks can't take a number off, so {live.label} keeps it.")
    return stored.update(undoing.books, before.entity, left, before.record)


def _check_open(undoing: Undoing, one: Transaction) -> None:
    if (closed := undoing.books.closed_through) and one.day <= closed:
        raise Refuse(
            f"The books are now closed through {spell_day(closed)}, so {one.label} of {spell_day(one.day)} can't "
            "be undone. "
            "Post a correction with a later date, or reopen the period in QuickBooks."
        )


def _check_unlinked(undoing: Undoing, one: Transaction, room: Decimal) -> None:
    """`room` is how much may stay applied to it. The card's own links have been undone by now."""
    payments = [payment for payment in links.payments_on(undoing.books, one) if payment.key not in undoing.ours]
    if sum(links.applied_to(payment.record, one.key) for payment in payments) > room:
        names = listed([f"{payment.label} of {spell_day(payment.day)}" for payment in payments])
        raise Refuse(
            f"{capitalized(one.label)} has {names} applied, which undoing this would unapply. "
            "Undo or void that first, or void the document itself."
        )
    deposit = links.deposit_of(undoing.books, one)
    if deposit and deposit.key not in undoing.ours:
        raise Refuse(
            f"{capitalized(one.label)} is now in the deposit of {spell_day(deposit.day)}. Undo or delete that "
            "deposit first."
        )


def _check_links_hold(undoing: Undoing, one: Landed, before: Transaction) -> None:
    """A payment needs its documents still open, and a deposit its payments still undeposited."""
    if before.entity not in (*PAYMENTS, "Deposit"):
        return
    for line in before.record.get("Line") or ():
        link = links.link_of(line)
        if link is None or link in undoing.ours or link[0] not in (*_PAYER, "CreditMemo", "Payment", "SalesReceipt"):
            continue
        other, amount = undoing.books.transaction(*link), money(line.get("Amount"))
        if other is None:
            is_free = False
        elif before.entity == "Deposit":
            holder = links.deposit_of(undoing.books, other)
            is_free = other.total == amount and (holder is None or holder.key in undoing.ours)
        else:
            is_free = amount <= other.balance + links.applied_to(one.after or {}, link)
        if not is_free:
            name = other.label if other else "a transaction that it was linked to"
            raise Refuse(
                f"{capitalized(before.label)} can't be restored, because {name} has changed since. Enter it again "
                "instead."
            )


def _estimate_link(undoing: Undoing, before: Transaction) -> Record:
    named = [link for link in before.record.get("LinkedTxn") or () if link["TxnType"] == "Estimate"]
    estimate = (
        undoing.books.transaction("Estimate", named[0]["TxnId"]) if named and before.entity == "Invoice" else None
    )
    return {"LinkedTxn": named} if estimate and not links.invoices_from(undoing.books, estimate) else {}


def _apply_payments_again(undoing: Undoing, before: Transaction) -> None:
    """QuickBooks unapplied them by itself, so they are not among the card's writes."""
    books, payer = undoing.books, _PAYER.get(before.entity)
    if payer is None and before.entity not in ("CreditMemo", "VendorCredit"):
        return
    still = sum(links.applied_to(payment.record, before.key) for payment in links.payments_on(books, before))
    missing = before.total - before.balance - money(before.record.get("Deposit")) - still
    linked = [
        link["TxnId"] for link in before.record.get("LinkedTxn") or () if link["TxnType"].startswith(payer or "-")
    ]
    if any((payer, payment_id) in undoing.ours for payment_id in linked):
        return
    for payment in filter(None, (books.transaction(payer or "", payment_id) for payment_id in linked)):
        lines = stored.lines_of(payment.record)
        amount = min(missing, payment.total - sum(map(applied_by, lines), Decimal(0)))
        is_locked = links.deposit_of(books, payment) or (books.closed_through and payment.day <= books.closed_through)
        if amount <= 0 or is_locked or any(write.target == payment.id for write in undoing.writes):
            continue
        link = {"TxnId": before.id, "TxnType": before.entity}
        line = {"Amount": amount + links.applied_to(payment.record, before.key), "LinkedTxn": [link]}
        kept = [other for other in lines if links.link_of(other) != before.key]
        if write := stored.update(books, payment.entity, payment.record, payment.record | {"Line": [*kept, line]}):
            undoing.add(write, f"apply {payment.label} again")
            missing -= amount
    if missing > 0:
        undoing.warnings.append(
            f"{missing:,.2f} that was applied to {before.label} can't be applied again from here. Do that in "
            "QuickBooks."
        )


def _warn_of_statements(undoing: Undoing, write: Write, record: Record) -> None:
    moved = {posting.account_id for posting in postings(write, undoing.books)}
    if "TxnDate" in write.payload or any(
        account["Id"] in moved for account in links.statement_accounts(undoing.books, record)
    ):
        undoing.warnings += links.reconciliation_warning(undoing.books, record)
