"""Plans the undoing of a posted card."""

from collections.abc import Sequence
from datetime import date

from payload_builders.books import Books
from payload_builders.outcomes import Refuse
from payload_builders.plan import Landed, Plan


def plan_undo(landed: Sequence[Landed], books: Books, today: date) -> Plan:
    raise Refuse("Undo isn't built yet. Void or delete the record in QuickBooks.")
