"""A journal entry typed as debits and credits."""

from collections.abc import Sequence
from decimal import Decimal

from intents.menu import LEXICON
from intents.menu.journals import DEBITS
from intents.tokens import words_of
from payload_builders.families.journals.journal_entries import CREDIT, DEBIT, OTHER_SIDE, Posting, posting
from payload_builders.families.journals.journal_words import account_named, check_layout, check_names, precedes
from payload_builders.families.journals.schedules import figure, stage
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan

_NO_ACCOUNT = "Which accounts? Type the lines, as in `dr rent 900 cr checking 900`."


def journal(form: Form) -> Plan:
    return stage(form, typed_postings(form), "journal entry")


def typed_postings(form: Form) -> list[Posting]:
    lines = form.lines()
    sides, is_plain = (
        form.request.of("side"),
        not form.request.of("party") and not any(one.unit for one in form.request.of("account")),
    )
    if not form.verbs and len(sides) == 1 and not (sides[0].cue in DEBITS and is_plain):
        raise Misread("For a journal entry, give both `dr` and `cr`. Otherwise start with `credit memo` or `paid`.")
    check_names(form)
    check_layout(form, lines)
    accounts = [_account(line, lines) for line in lines]
    if len(lines) == 1:
        other = OTHER_SIDE[_side(lines[0]) or DEBIT].lower()
        form.ask(f"An entry has two sides. Add the other, as in “add {other} checking”.")
    typed_sides = _sides(lines, accounts)
    amounts = _amounts(form, lines, accounts, typed_sides)
    return [posting(*parts) for parts in zip(lines, typed_sides, accounts, amounts, strict=True)]


def _account(line: Form, lines: Sequence[Form]) -> Named:
    """No account is on both sides, so "dr depreciation cr accum depr" debits the one that isn't credited."""
    value, is_labelled = line.value("account"), any(line.request.of(slot) for slot in ("class", "location", "party"))
    if value and len(lines) == 2 and not is_labelled and not (value.doubt or value.picked or value.unit):
        own, others = (_matches(one) for one in (lines if line is lines[0] else lines[::-1]))
        if len(left := own - others) == 1 and others and others < own:
            return Named("Account", line.books.get("Account", left.pop()) or {})
    return account_named(line, "account") or line.ask(_NO_ACCOUNT, "account")


def _matches(line: Form) -> set[str]:
    """The active accounts that the line's words fit."""
    for value in line.peek("account"):
        if match := line.books.catalog.match(("account",), words_of(value.quote), None, LEXICON.reserved):
            return {one.id for one in match.entries if one.is_active}
    return set()


def _side(line: Form) -> str | None:
    cue = line.cue("side")
    return None if cue is None else DEBIT if cue in DEBITS else CREDIT


def _sides(lines: Sequence[Form], accounts: Sequence[Named]) -> list[str]:
    """In "dr rent 900, utilities 50, cr checking 950" a side holds until the next one."""
    carries = bool(precedes(lines[0], "side", "account"))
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
        for line, account in zip(lines, accounts, strict=True):
            named = line.values("account")[0]
            if named.quote.isdigit() and Decimal(named.quote) == given[0]:
                line.agree(f"Is one “{named.quote}” the account {account.name}, and the other the amount?", "Yes")
        return given * 2
    for line, account, side, amount in zip(lines, accounts, sides, amounts, strict=True):
        if amount is None:
            gap = sum((one or 0) * (-1 if its == side else 1) for one, its in zip(amounts, sides, strict=True))
            balances = len(given) == len(lines) - 1 and gap > 0
            choices = [line.adding(form.spell(Decimal(gap)), "amount", number=gap, is_money=True)] if balances else []
            line.ask(f"How much is the {side.lower()} to {account.name}?", "amount", choices, 0 if balances else None)
    return given


BUILDERS = {"journal": journal}
