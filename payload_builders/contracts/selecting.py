"""The contracts that a request is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from intents.tokens import words_of
from payload_builders.contracts.billing import customer_of, saved_names, wanted_by
from payload_builders.contracts.contracts import NOT_CONNECTED, Contract, Unreadable, connected
from payload_builders.form import Form
from payload_builders.lookup import find
from payload_builders.naming import listed_values
from payload_builders.outcomes import Refuse
from payload_builders.plan import Link, Row, Table
from payload_builders.sheets.names import Names, Wanted
from payload_builders.wording import listed


@dataclass(frozen=True)
class Selection:
    """Includes a contract whose names are in doubt, until `settled` has asked about them."""

    contracts: list[Contract]
    unreadable: list[Unreadable]
    names: Names
    links: tuple[Link, ...]
    whose: str
    customer_ids: frozenset[str]
    item_id: str | None

    def settled(self, contracts: Sequence[Contract]) -> list[Contract]:
        rows: dict[Wanted, list[int]] = {}
        for contract in contracts:
            for wanted in wanted_by(contract):
                rows.setdefault(wanted, []).append(contract.row)
        self.names.settle(rows)
        self.names.form.values("name")
        return [one for one in contracts if self._is_meant(one)]

    def unreadable_table(self) -> tuple[Table, ...]:
        rows = tuple(Row((str(one.row), one.customer, one.why)) for one in self.unreadable)
        return (Table(("Row", "Customer", "Why"), rows, "Rows left out"),) if rows else ()

    def _is_meant(self, contract: Contract) -> bool:
        customer, item = map(self.names.known, wanted_by(contract))
        is_theirs = not self.customer_ids or not customer or customer[1] in self.customer_ids
        return is_theirs and (not self.item_id or not item or item[1] == self.item_id)


def selection(form: Form) -> Selection:
    customers = [named for value in listed_values(form, "customer") if (named := find(form, value))]
    item = find(form, "item") if "item" in form.intent.slot else None
    if (found := connected(form)) is None:
        raise Refuse(NOT_CONNECTED)
    grid, contracts, unreadable = found
    names, ids = saved_names(form), frozenset(one for named in customers for one in form.books.family(named.id))

    def may_be_theirs(text: str) -> bool:
        if not ids:
            return True
        if known := names.known(wanted := customer_of(text)):
            return known[1] in ids
        return bool(words_of(text)) and any(entry.id in ids for entry in names.near(wanted.slot, text)[:2])

    whose = f" for {listed([named.name for named in customers])}" if customers else ""
    chosen = Selection(
        [one for one in contracts if may_be_theirs(one.customer)],
        [one for one in unreadable if may_be_theirs(one.customer)],
        names,
        (Link(grid.name, grid.link),),
        whose + (f" of {item.name}" if item else ""),
        ids,
        item.id if item else None,
    )
    if not chosen.contracts and not chosen.unreadable:
        raise Refuse(f"{grid.subject} has no contract{whose}.")
    return chosen
