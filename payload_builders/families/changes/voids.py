"""Voiding and deleting posted transactions."""

from payload_builders.editing import stored
from payload_builders.editing.consequences import before_removing, check_open
from payload_builders.families.changes.edits import named
from payload_builders.form import Form
from payload_builders.outcomes import Misread
from payload_builders.plan import Plan, Write
from payload_builders.records import TRANSACTIONS, Transaction, dig
from payload_builders.selection import select_many
from payload_builders.wording import with_article


def void(form: Form) -> Plan:
    return _remove(form, "void")


def delete(form: Form) -> Plan:
    return _remove(form, "delete")


def _remove(form: Form, verb: str) -> Plan:
    is_pointed_at = any(
        form.peek(slot) for slot in ("record_type", "record_number", "record_rank", "record_date", "record_amount")
    )
    if form.peek("record_party") and not is_pointed_at and not form.peek("all") and verb == "delete":
        raise Misread("Say which transaction, as in `delete the 6/9 acme expense`. To retire a name, say `deactivate`.")
    found = select_many(form)
    done = set()
    for one in found:
        form.work.currency = dig(one.record, "CurrencyRef", "value") or form.books.home_currency
        if not (verb == "delete" and stored.is_voided(one)):
            check_open(form, one)
        write = stored.delete(one) if verb == "delete" else _void_or_nearest(form, one)
        if write.operation != "update":
            before_removing(form, one, write.operation)
        form.add(write)
        done.add("reject" if write.operation == "update" else write.operation)
    if "delete" in done:
        form.note("Undo enters a deleted transaction again as a new one, without its attachments or history.")
    what = f"{len(found)} transactions" if len(found) > 1 else named(form, found[0])
    return form.plan(f"{' or '.join(sorted(done)).capitalize()} {what}")


def _void_or_nearest(form: Form, one: Transaction) -> Write:
    if one.entity in stored.VOIDABLE:
        return stored.void(one)
    options: dict[str, Write | None] = {"Delete it": stored.delete(one)}
    if one.entity == "Estimate":
        rejection = stored.update(form.books, one.entity, one.record, one.record | {"TxnStatus": "Rejected"})
        options = ({"Mark it rejected": rejection} if rejection else {}) | options
    keep = f" To keep it on record, type `reverse {one.number or 'it'}` with a date." * (one.entity == "JournalEntry")
    question = (
        f"QuickBooks can't void {with_article(TRANSACTIONS[one.entity])} from here. Delete it instead? It is "
        f"{named(form, one)}.{keep}"
    )
    chosen = form.choose(question, options | {"No, leave it": None})
    assert chosen is not None
    return chosen


BUILDERS = {"void": void, "delete": delete}
