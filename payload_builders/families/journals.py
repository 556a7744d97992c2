"""A journal entry typed as debits and credits."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from intents.menu.journals import DEBITS
from intents.request import Value
from intents.vocabulary.english import BREAKS
from payload_builders.families.journal_entries import CREDIT, DEBIT, OTHER_SIDE, Posting, posting, text_between
from payload_builders.families.schedules import FIGURES, figure, stage
from payload_builders.form import Form
from payload_builders.lookup import Named, need
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan

_UNCLEAR = "I couldn't tell which words belong to which line. Type each as `dr ACCOUNT AMOUNT`, with commas between."


def journal(form: Form) -> Plan:
    return stage(form, typed_postings(form), "journal entry")


def typed_postings(form: Form) -> list[Posting]:
    lines = form.lines()
    _check_reading(form, lines)
    accounts = [
        need(line, "account", "Which accounts? Type the lines, as in `dr rent 900 cr checking 900`.") for line in lines
    ]
    if len(lines) == 1:
        other = OTHER_SIDE[_side(lines[0]) or DEBIT].lower()
        form.ask(f"An entry has two sides. Add the other, as in “add {other} checking”.")
    sides = _sides(lines, accounts)
    amounts = _amounts(form, lines, accounts, sides)
    return [posting(*parts) for parts in zip(lines, sides, accounts, amounts, strict=True)]


def _side(line: Form) -> str | None:
    cue = line.cue("side")
    return cue and (DEBIT if cue in DEBITS else CREDIT)  # type: ignore[return-value]


def _own(line: Form) -> list[Value]:
    """The line's values from the first message, in the order typed."""
    typed = [one for one in line.request.values if one.line == line.line and one.span.message == 0 < one.span.end]
    return sorted(typed, key=lambda value: value.span)


def _precedes(line: Form, first: str, second: str) -> bool | None:
    """None unless the line has both."""
    slots = [value.slot for value in _own(line)]
    return slots.index(first) < slots.index(second) if first in slots and second in slots else None


def _check_reading(form: Form, lines: Sequence[Form]) -> None:
    """Where no separator divides two lines, they must be laid out alike."""
    if not form.verbs and len(lines) < 2 and not any(side.cue in DEBITS for side in form.request.of("side")):
        raise Misread("To credit a customer, type `credit memo`. For a journal entry, give both `dr` and `cr`.")
    if len(form.request.messages) > 1:
        return
    leads = next((found for line in lines if (found := _precedes(line, "side", "account")) is not None), None)
    for before, line in pairwise(lines):
        left, right = _own(before), _own(line)
        gap = text_between(form, left[-1], right[0]) if left and right else ","
        if any(mark in (gap or "").split() or (not mark.isalpha() and mark in (gap or "")) for mark in BREAKS):
            continue
        if {_precedes(one, "side", "account") for one in (before, line)} - {None, leads}:
            raise Misread(_UNCLEAR)
        opener = right[0].slot
        is_lone_figure = opener in FIGURES and len(lines) == 2 and not any(before.peek(slot) for slot in FIGURES)
        if opener not in ("side", "account") and not is_lone_figure and _own(lines[0])[0].slot != opener:
            if line.peek("side") and leads or not _precedes(before, opener, "account"):
                raise Misread(_UNCLEAR)


def _sides(lines: Sequence[Form], accounts: Sequence[Named]) -> list[str]:
    """In "dr rent 900, utilities 50, cr checking 950" a side holds until the next one."""
    carries = bool(_precedes(lines[0], "side", "account"))
    typed = [_side(line) for line in lines]
    sides: list[str] = []
    for line, account, side in zip(lines, accounts, typed, strict=True):
        if side is None and carries and DEBIT in typed and CREDIT in typed:
            side = sides[-1]
        if side is None:
            choices = [line.adding(one, "side", cue=one.lower()) for one in (DEBIT, CREDIT)]
            known = next(filter(None, typed), None) if len(lines) == 2 else None
            preselected = int(known == DEBIT) if known else None
            line.ask(f"Is {account.name} debited or credited?", "side", choices, preselected)
        sides.append(side)
    if len(set(sides)) == 1:
        raise Refuse(f"Every line is a {sides[0].lower()}. Type it again with both `dr` and `cr`.")
    return sides


def _amounts(form: Form, lines: Sequence[Form], accounts: Sequence[Named], sides: Sequence[str]) -> list[Decimal]:
    if len(lines) == 2 and (rates := form.request.of("per_entry")):
        # Any other figure is then the schedule's total.
        amounts = [form.money(rates[0]), form.money(rates[-1])]
    else:
        amounts = [figure(line) for line in lines]
    given = [amount for amount in amounts if amount]
    if len(lines) == 2 and len(given) == 1:
        return given * 2
    for line, account, side, amount in zip(lines, accounts, sides, amounts, strict=True):
        if amount is None:
            gap = sum((one or 0) * (-1 if its == side else 1) for one, its in zip(amounts, sides, strict=True))
            balances = len(given) == len(lines) - 1 and gap > 0
            choices = [line.adding(form.spell(Decimal(gap)), "amount", number=gap, is_money=True)] if balances else []
            line.ask(f"How much is the {side.lower()} to {account.name}?", "amount", choices, 0 if balances else None)
    return given


BUILDERS = {"journal": journal}
