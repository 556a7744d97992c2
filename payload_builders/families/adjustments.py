"""Entries whose sides follow from the verb and the accounts' types: accrue, recognize, depreciate and reclass."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import NoReturn

from intents.menu import LEXICON
from intents.menu.journals import FROM, TO
from intents.request import Value
from intents.tokens import words_of
from payload_builders import fields
from payload_builders.families.journal_entries import CREDIT, DEBIT, OTHER_SIDE, Posting, posting
from payload_builders.families.schedules import figure, stage
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan

_Test = Callable[[Named], bool]
# What may be debited, and what credited against it.
_Pairs = Sequence[tuple[_Test, _Test]]
_KIND_WORDS = frozenset({"expense", "expenses", "income", "revenue", "payable", "earned", "paid"})
_CONTRA_SUBTYPES = ("Accumulated", "AllowanceForBadDebts", "DiscountsRefundsGiven", "PartnerDistributions", "Treasury")
_CONTRA_WORDS = ("accumulated", "allowance", "draw", "distribution", "dividend", "discounts", "refunds", "returns")


def _is(trait: str, *words: str) -> _Test:
    """Has the trait, and one of the words in its name or detail type."""

    def test(account: Named) -> bool:
        text = f"{account.name} {account.record.get('AccountSubType', '')}".lower()
        is_money = not account.traits.isdisjoint(("bank", "card", "undeposited"))
        return trait in account.traits and not is_money and (not words or any(word in text for word in words))

    return test


_DEPRECIATION: _Pairs = ((_is("expense"), _is("asset", "accum", "depreciation")),)
_RECOGNITION: _Pairs = (
    (_is("liability", "defer", "unearned", "advance", "deposit", "retainer", "prepa", "contract"), _is("income")),
    (_is("expense"), _is("asset", "prepa", "pre-pa", "defer", "accum")),
)
_ACCRUAL: _Pairs = (
    (_is("expense"), _is("liability")),
    (_is("asset", "accru", "unbilled", "receivable"), _is("income")),
)


def accrue(form: Form) -> Plan:
    lines, postings = form.lines(), []
    for line in lines:
        debited, credited = _sides(line, _ACCRUAL, "accrual", "accru")
        amount = _amount(line)
        postings += [posting(line, DEBIT, debited, amount), posting(line, CREDIT, credited, amount)]
    return stage(form, _merged(postings) if len(lines) > 1 else postings, "accrual")


def recognize(form: Form) -> Plan:
    debited, credited = _sides(form, _RECOGNITION, "recognition", "")
    held = debited if "liability" in debited.traits else credited
    source, target = form.value("account"), form.value("to_account")
    is_backwards = source and target and target.cue in TO and _candidates(form, target) == [held]
    if is_backwards and any(one(debited) and other(credited) for one, other in _RECOGNITION):
        question = f"That moves it into {held.name}, and recognizing moves it out. Which is debited?"
        debited, credited = _choose_sides(form, question, debited, credited)
    return _two_lines(form, debited, credited, "recognition" if "income" in credited.traits else "amortization")


def depreciate(form: Form) -> Plan:
    if not form.peek("account") and not form.peek("to_account"):
        _ask_account(form, "account", "Which expense account takes the depreciation?", [_is("expense", "deprec")])
    for value in (*form.peek("account"), *form.peek("to_account")):
        named = _candidates(form, value)
        contras = [one for one in _accounts(form) if _DEPRECIATION[0][1](one)]
        if len(named) == 1 and "fixed" in named[0].traits and named[0] not in contras and contras and not value.picked:
            options = [*contras[: MOST_CHOICES - 1], *named]
            choices = [form.changing(one.name, value, picked=("account", one.id)) for one in options]
            question = f"Which account is credited for the depreciation of {named[0].name}?"
            form.ask(question, None, choices, 0 if len(contras) == 1 else None)
    pairs = [*_DEPRECIATION, (_is("expense"), _is("fixed"))]
    return _two_lines(form, *_sides(form, pairs, "depreciation", "deprec"), "depreciation")


def reclass(form: Form) -> Plan:
    _check_order(form)
    is_move = all(verb.cue == "move" for verb in form.verbs) and bool(form.verbs)
    classes = [_class(form, slot) for slot in ("from_class", "to_class")]
    is_by_class = any(classes)
    if is_move and not (form.peek("account") and (form.peek("to_account") or is_by_class)):
        raise Misread("To move a balance, type `reclass 240 from ACCOUNT to ACCOUNT` and the date.")
    source = find(form, "account") or form.ask("Which account does it move from?", "account")
    target = find(form, "to_account") or (
        source if is_by_class else form.ask("Which account does it move to?", "to_account")
    )
    if is_move and any(not one.traits.isdisjoint(("bank", "card", "undeposited")) for one in (source, target)):
        raise Misread("To move money, type `transfer`. For a journal entry, type `reclass`.")
    if is_by_class and not all(classes):
        missing = "to_class" if classes[0] else "from_class"
        form.ask(f"Which class does it move {missing.removesuffix('_class')}?", missing)
    side = OTHER_SIDE[_normal_side(source)]
    if source != target and (_normal_side(source) != _normal_side(target) or _is_contra(source) != _is_contra(target)):
        question = f"{source.name} and {target.name} don't hold the same kind of balance. Which is debited?"
        side = DEBIT if _choose_sides(form, question, source, target)[0] is source else CREDIT
    amount = _amount(form)
    moved = [posting(form, side, source, amount), posting(form, OTHER_SIDE[side], target, amount)]
    if is_by_class:
        moved = [replace(one, labels=one.labels | label) for one, label in zip(moved, classes, strict=True)]
    return stage(form, sorted(moved, key=lambda one: one.side != DEBIT), "reclass")


def _class(form: Form, slot: str) -> dict[str, object]:
    if not form.peek(slot):
        return {}
    if form.peek("class"):
        raise Misread("Give the classes as `from class A to class B`.")
    named = find(form, slot)
    assert named is not None
    as_class = replace(form.values(slot)[0], slot="class", picked=("class", named.id))
    return fields.class_of(replace(form, request=form.request.swapping(None, as_class)))


def _is_contra(account: Named) -> bool:
    has_contra_name = any(word.startswith(_CONTRA_WORDS) for word in words_of(account.name))
    is_contra = str(account.record.get("AccountSubType", "")).startswith(_CONTRA_SUBTYPES) or has_contra_name
    return (
        is_contra
        and account.traits.isdisjoint(("expense", "liability", "bank"))
        and "income" not in account.name.lower()
    )


def _normal_side(account: Named) -> str:
    return DEBIT if account.traits.isdisjoint(("liability", "equity", "income")) != _is_contra(account) else CREDIT


def _amount(line: Form) -> Decimal:
    return figure(line) or line.ask("How much?", "amount")


def _two_lines(form: Form, debited: Named, credited: Named, noun: str) -> Plan:
    amount = _amount(form)
    return stage(form, [posting(form, DEBIT, debited, amount), posting(form, CREDIT, credited, amount)], noun)


def _merged(postings: Sequence[Posting]) -> list[Posting]:
    """Several costs accrued to one account share its line."""
    merged: dict[tuple[str, str], Posting] = {}
    for one in sorted(postings, key=lambda one: one.side != DEBIT):
        same = merged.get((one.side, one.account.id))
        merged[one.side, one.account.id] = replace(same, amount=same.amount + one.amount) if same else one
    return list(merged.values())


def _check_order(form: Form) -> None:
    """With no `from` or `to`, the first account typed is the source."""
    source, target = form.peek("account"), form.peek("to_account")
    if target and not target[0].cue and target[0].span.end and len(form.request.messages) == 1:
        if not source or (target[0].span < source[0].span and source[0].cue not in FROM):
            raise Misread("Name the accounts as `from ACCOUNT to ACCOUNT`.")


def _sides(form: Form, pairs: _Pairs, noun: str, usual: str) -> tuple[Named, Named]:
    """The accounts to debit and to credit. `usual` is in the name of the accounts to offer for one left out."""
    _check_order(form)
    source, target = form.value("account"), form.value("to_account")
    if source is None or target is None:
        known = find(form, source or target)
        both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
        tests = [other for one, other in both_ways if known is None or one(known)]
        question = (
            f"Which account is the other side of {known.name}?" if known else f"Which account is the {noun} from?"
        )
        _ask_account(form, "to_account" if source else "account", question, tests, usual)
    fitting = [
        ordered
        for both in product(_candidates(form, source), _candidates(form, target))
        for ordered in (both, both[::-1])
        if any(debits(ordered[0]) and credits(ordered[1]) for debits, credits in pairs)
    ]
    if len(fitting) == 1:
        return fitting[0][0], fitting[0][1]
    first, second = find(form, source), find(form, target)
    assert first is not None and second is not None
    for one, other in ((first, second), (second, first)):
        if any(debits(one) and credits(other) for debits, credits in pairs):
            return one, other
    if first == second:
        raise Refuse(f"{first.name} is on both sides, which cancels out. Name another account.")
    return _choose_sides(
        form, f"{first.name} and {second.name} aren't a usual pair for this. Which is debited?", first, second
    )


def _choose_sides(form: Form, question: str, first: Named, second: Named) -> tuple[Named, Named]:
    orders = ((first, second), (second, first))
    options = {f"Debit {one.name}, credit {other.name}": (one, other) for one, other in orders}
    return form.choose(question, options)


def _candidates(form: Form, value: Value) -> list[Named]:
    """The account that the words name, or those of them that differ only in kind: Interest Income, Interest Expense."""
    words = words_of(value.quote)
    match = (
        None if value.picked or value.unit else form.books.catalog.match(("account",), words, None, LEXICON.reserved)
    )
    if match is None or len(match.entries) == 1 or value.doubt:
        return list(filter(None, [find(form, value)]))
    plain = [one for one in match.entries if one.is_active and set(words_of(one.own_name)) <= _KIND_WORDS.union(words)]
    return [Named("Account", form.books.get("Account", one.id) or {}) for one in plain]


def _accounts(form: Form) -> list[Named]:
    return [Named("Account", record) for record in form.books.active("Account")]


def _ask_account(form: Form, slot: str, question: str, tests: Sequence[_Test], usual: str = "") -> NoReturn:
    fitting = [one for one in _accounts(form) if any(test(one) for test in tests)]
    offered = [one for one in fitting if usual in one.name.lower()] or fitting
    choices = [form.adding(one.name, slot, picked=("account", one.id)) for one in offered]
    form.ask(question, slot, choices if len(choices) <= MOST_CHOICES else (), 0 if len(choices) == 1 else None)


BUILDERS = {"accrue": accrue, "recognize": recognize, "depreciate": depreciate, "reclass": reclass}
