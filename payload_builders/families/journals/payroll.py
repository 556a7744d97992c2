"""A payroll run's totals, booked to accounts that are asked for once and can then be saved."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from payload_builders.families.journals.journal_entries import CREDIT, DEBIT, posting, single_entry
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, candidates, find
from payload_builders.outcomes import Choice, Misread
from payload_builders.plan import Plan, Rule

RULE = ("payroll", "accounts")


class Part(NamedTuple):
    """`hints` are words in the names of the likely accounts, best first."""

    figure: str
    side: str
    label: str
    hints: tuple[str, ...]


_PARTS = {
    "gross_account": Part("gross", DEBIT, "gross pay", ("wage", "salar", "payroll")),
    "employer_taxes_account": Part(
        "employer_taxes", DEBIT, "the cost of employer taxes", ("payroll tax", "payroll", "tax")
    ),
    "withholding_account": Part("withholding", CREDIT, "withholding", ("withh", "payroll")),
    "state_withholding_account": Part("state_withholding", CREDIT, "state withholding", ("state", "withh", "payroll")),
    "deductions_account": Part("deductions", CREDIT, "deductions", ("deduct", "payroll")),
    "taxes_owed_account": Part("employer_taxes", CREDIT, "employer taxes owed", ("payroll liab", "payroll")),
    "net_account": Part("net", CREDIT, "net pay", ("checking", "current", "payroll")),
}
_KEPT_BACK = ("withholding", "state_withholding", "deductions")


def payroll(form: Form) -> Plan:
    figures = _figures(form)
    slots = [slot for slot, part in _PARTS.items() if figures[part.figure]]
    accounts = _accounts(form, slots)
    postings = [posting(form, _PARTS[slot].side, accounts[slot], figures[_PARTS[slot].figure]) for slot in slots]
    described = [
        replace(one, description=one.description or _PARTS[slot].label.removeprefix("the cost of ").capitalize())
        for slot, one in zip(slots, postings, strict=True)
    ]
    return single_entry(form, described, "payroll")


def _figures(form: Form) -> dict[str, Decimal]:
    typed = {part.figure: form.money(part.figure, may_be_zero=True) for part in _PARTS.values()}
    if not any(typed.values()) and len(form.request.values) > len(form.verbs) + len(form.peek("date")):
        raise Misread("Type a payroll as `payroll 6/15 gross 12,000 employer taxes 918 withholding 3,100`.")
    figures = {name: amount or Decimal(0) for name, amount in typed.items()}
    gross = form.need_money("gross", "What is the gross pay?")
    net = gross - sum(figures[name] for name in _KEPT_BACK)
    if all(typed[name] is None for name in _KEPT_BACK) and typed["net"] != gross:
        gap = gross - figures["net"] if typed["net"] and gross > figures["net"] else Decimal(0)
        choice = form.adding(form.spell(gap), "withholding", number=gap)
        form.ask("How much was withheld from it?", "withholding", [choice], 0 if gap else None)
    if net <= 0:
        form.ask_about(form.values("gross")[0], "What is withheld leaves no net pay. What is the gross pay?")
    if typed["net"] is None:
        form.note(f"Net pay is {form.spell(net)}: the gross less what is withheld.")
    elif typed["net"] != net:
        form.ask(
            f"The gross less what is withheld is {form.spell(net)}, not {form.spell(figures['net'])}. "
            "Correct a figure, as in “withholding 3,200”, or add “deductions” and their amount."
        )
    return figures | {"net": net}


def _accounts(form: Form, slots: list[str]) -> dict[str, Named]:
    rule = form.rule(*RULE)
    records = {slot: form.books.get("Account", one) for slot, one in (rule.value if rule else {}).items()}
    saved = {slot: Named("Account", one) for slot, one in records.items() if one and one.get("Active", True)}
    typed = {slot: account for slot in slots if (account := find(form, slot))}
    known = saved | typed
    for slot in slots:
        if slot not in known:
            _ask_account(form, slot, known)
    if any(slot not in typed for slot in slots):
        form.note("The accounts come from the saved payroll rule.")
    last = form.request.values[-1]
    if last.slot in typed and last.slot not in saved and last.span.message and "accounts" not in form.request.answers:
        # Only a choice can offer a rule, and this last answer was typed.
        agreed = Choice("Yes", form.request.answering("accounts", "Yes"), _rule(known))
        form.ask(f"{_rule(known).text} Is that right?", None, [agreed, Choice("No, leave it", None)], 0)
    return known


def _ask_account(form: Form, slot: str, known: dict[str, Named]) -> None:
    part = _PARTS[slot]
    entries = candidates(form, form.intent.slot[slot])

    def rank(name: str) -> int:
        return next((at for at, hint in enumerate(part.hints) if hint in name.lower()), len(part.hints))

    likely = [
        one for one in entries if rank(one.name) < len(part.hints) or (slot == "net_account" and "bank" in one.traits)
    ]
    choices = []
    for entry in sorted(likely or entries, key=lambda one: rank(one.name))[:MOST_CHOICES]:
        account = Named("Account", form.books.get("Account", entry.id) or {})
        choice = form.adding(entry.name, slot, picked=(entry.kind, entry.id))
        choices.append(replace(choice, rule=_rule(known | {slot: account})))
    form.ask(f"Which account is {part.side.lower()}ed for {part.label}?", slot, choices, 0 if likely else None)


def _rule(accounts: dict[str, Named]) -> Rule:
    text = "; ".join(f"{part.label} to {accounts[slot].name}" for slot, part in _PARTS.items() if slot in accounts)
    return Rule(*RULE, {slot: account.id for slot, account in accounts.items()}, f"Payroll books {text}.")


BUILDERS = {"payroll": payroll}
