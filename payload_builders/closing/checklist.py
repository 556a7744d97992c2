"""What stands between a month and its sign-off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from intents.tokens import words_of
from payload_builders.answers.tables import cut
from payload_builders.contracts.unbilled import unbilled
from payload_builders.families.money.deposits import undeposited
from payload_builders.families.money.usual_accounts import accounts
from payload_builders.form import Form
from payload_builders.plan import Row, Table
from payload_builders.statements.proving import UNCONNECTED, findings_of, name_of, tie_outs, verdict
from payload_builders.statements.register import Register
from payload_builders.statements.statement import total
from payload_builders.statements.tie_out import TieOut
from payload_builders.wording import spell_day

_UNSORTED = frozenset({"uncategorized", "uncategorised", "suspense"})


@dataclass
class Checklist:
    """A month can't be signed off with `blockers`. Its card shows the `warnings`."""

    ties: list[TieOut] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    details: list[Table] = field(default_factory=list)
    blockers: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, item: str, state: str) -> None:
        self.rows.append(Row((item, state)))

    def tables(self, title: str) -> tuple[Table, ...]:
        return Table(("Item", "State"), tuple(self.rows), title), *self.details


def checklist(form: Form, first: date, last: date) -> Checklist:
    found = Checklist()
    # Every fact is asked for before the statements are matched, since each new one starts the build again.
    others = [
        ("Uncategorized", list(_uncategorized(form, first, last)), "Recategorize them."),
        ("Undeposited", list(_undeposited(form, last)), "Type `deposit all` for those that were banked."),
        (
            "Unbooked Stripe payouts",
            _payouts(form, first, last),
            f"Type `book {first:%B}'s stripe payouts`.".lower().capitalize(),
        ),
        (
            "Unbilled contracts",
            _contracts(form, first, last),
            f"Type `bill {first:%B} contracts`.".lower().capitalize(),
        ),
    ]
    waiting, unfinished = form.fact("waiting_cards", UNCONNECTED, last=str(last))
    _add_accounts(form, found, first, last)
    others.append(
        ("Waiting cards", [Row(one) for one in waiting], "Confirm or discard them: a sign-off makes them stale.")
    )
    for item, rows, advice in others:
        if isinstance(rows, str):
            found.add(item, rows)
        elif rows:
            amount = total(abs(one) for row in rows if isinstance(one := row.cells[2], Decimal))
            found.add(item, f"{len(rows):,}, for {form.spell(amount)}. {advice}")
            found.details.append(cut(Table(("Date", "What", "Amount"), tuple(rows), item)))
            found.warnings.append(f"{item}: {len(rows):,}, for {form.spell(amount)}.")
        else:
            found.add(item, "None.")
    for title in unfinished:
        found.add("Unfinished card", f"“{title}” hasn't finished posting. Resume it, or undo it.")
        found.blockers.append(f"“{title}” hasn't finished posting")
    return found


def _add_accounts(form: Form, found: Checklist, first: date, last: date) -> None:
    ties = tie_outs(form)
    for account in accounts(form, lambda one: not one.traits.isdisjoint(("bank", "card"))):
        theirs = [tie for tie in ties if tie.statement.account == account.id]
        # A statement that runs on into the next month counts only if none ends in this one.
        within = [tie for tie in theirs if first <= tie.statement.last <= last]
        within = within or [tie for tie in theirs if tie.statement.first <= last <= tie.statement.last]
        found.ties += within
        for tie in within:
            found.add(name_of(tie.statement, form.books), verdict(tie, form.books))
            found.details += findings_of(tie, form.books)
            if not tie.ties:
                found.blockers.append(f"{account.name} doesn't tie")
        if within:
            end = within[-1].statement.last
            if unproven := sum(end < entry.day <= last for entry in within[-1].register.entries):
                found.warnings.append(
                    f"{account.name}'s statement ends on {spell_day(end)}, before {unproven:,} of the month's entries."
                )
        elif any(tie.statement.last < first for tie in theirs):
            found.add(account.name, "This month's statement hasn't been imported. Drop its file here.")
            found.blockers.append(f"{account.name} has no statement for the month")
        elif not any(
            tie.statement.account == parent["Id"]
            for parent in form.books.parents("Account", account.record)[1:]
            for tie in ties
        ):
            found.add(account.name, "No statement, so it is not proved.")
            found.warnings.append(f"{account.name} has no statement, so it is not proved.")
    if not found.ties and not found.blockers:
        found.blockers.append("no statement has been imported for it")


def _uncategorized(form: Form, first: date, last: date) -> Iterator[Row]:
    unsorted = accounts(
        form, lambda one: not _UNSORTED.isdisjoint(words_of(one.name)) or one.name.lower() == "ask my accountant"
    )
    if not unsorted:
        return
    ids = ",".join(one.id for one in unsorted)
    registers: dict[str, Register] = form.fact("registers", UNCONNECTED, accounts=ids, first=str(first), last=str(last))
    for account in unsorted:
        for entry in registers[account.id].entries:
            yield Row((entry.day, f"{entry.label}, in {account.name}", entry.amount), entry.record)


def _undeposited(form: Form, last: date) -> Iterator[Row]:
    for one in undeposited(form):
        if one.day <= last:
            payer = f" from {form.books.name(*one.party)}" if one.party else ""
            yield Row((one.day, f"{one.label.capitalize()}{payer}", one.total), one.key)


def _payouts(form: Form, first: date, last: date) -> Sequence[Row] | str:
    payouts = form.fact("stripe_unbooked_payouts", UNCONNECTED, first=str(first), last=str(last))
    if payouts is None:
        return "Stripe isn't connected."
    return [Row((one.arrival, f"Payout {one.id}", one.amount)) for one in payouts]


def _contracts(form: Form, first: date, last: date) -> Sequence[Row] | str:
    contracts = unbilled(form, first, last)
    if contracts is None:
        return "No contracts are connected."
    return [Row((one.first, f"{one.customer}, {one.product}", one.amount)) for one in contracts]
