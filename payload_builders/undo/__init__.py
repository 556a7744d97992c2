"""Plans the undoing of a posted card: each write's opposite, last first, once the books are found as it left them."""

from collections.abc import Sequence
from datetime import date

from payload_builders.books import Books
from payload_builders.documents.attaching import ATTACHABLE
from payload_builders.outcomes import Refuse
from payload_builders.plan import Landed, Plan
from payload_builders.records import TEMPLATES, TRANSACTIONS
from payload_builders.statements.keeping import KEPT_HERE
from payload_builders.undo.lists import undo_list_write, undo_template_write
from payload_builders.undo.transactions import undo_transaction_write
from payload_builders.undo.undoing import Undoing, label_of

__all__ = ["plan_undo"]


def plan_undo(landed: Sequence[Landed], books: Books, today: date) -> Plan:
    if sent := next((one for one in landed if one.write.operation == "send"), None):
        raise Refuse(
            f"That card emailed {label_of(sent)}, and an email can't be taken back. "
            "To cancel the document, void or delete it, and tell the customer."
        )
    if any(one.write.entity in KEPT_HERE for one in landed):
        raise Refuse(
            "That card can't be undone. An admin can `reopen` a month, and a statement can be corrected again."
        )
    undoing = Undoing(landed, books, today)
    for one in reversed(landed):
        if one.write.entity in TRANSACTIONS:
            undo_transaction_write(undoing, one)
        elif one.write.entity == ATTACHABLE:
            undoing.notes.append(f"{one.write.payload['FileName']} stays in QuickBooks' list of attachments.")
        elif one.write.entity == TEMPLATES:
            undo_template_write(undoing, one)
        else:
            undo_list_write(undoing, one)
    if not undoing.writes:
        raise Refuse(" ".join(undoing.warnings) or "That card changed nothing, so there is nothing to undo.")
    return undoing.plan()
