"""Entries whose sides follow from the verb and the accounts' types: accrue, recognize, depreciate and reclass."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import NoReturn

from intents.menu import LEXICON
from intents.menu.journals import TO
from intents.menu.timing import REPEATING
from intents.request import Value
from intents.tokens import words_of
from payload_builders import fields
from payload_builders.families.journals.journal_entries import CREDIT, DEBIT, OTHER_SIDE, Posting, posting
from payload_builders.families.journals.journal_words import account_named, check_direction
from payload_builders.families.journals.schedules import figure, stage
from payload_builders.families.money.usual_accounts import accounts
from payload_builders.families.money.word_order import adjoins, has_only_verbs, has_verb
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan

_Test = Callable[[Named], bool]
# What may be debited, and what credited against it.
_Pairs = Sequence[tuple[_Test, _Test]]
_KIND_WORDS = {
    **dict.fromkeys(("expense", "expenses", "paid"), "expense"),
    **dict.fromkeys(("income", "revenue", "earned"), "income"),
    "payable": "liability",
}
_TYPES = frozenset({"asset", "liability", "equity", "income", "expense"})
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
    if has_verb(form, ("defer",)):
        if not is_backwards or any(form.peek(slot.name) for slot in REPEATING):
            raise Refuse(
                "Type `defer 12k from ACCOUNT to ACCOUNT` for the one entry, and `recognize` for the schedule."
            )
        is_usual = _is_pair(_RECOGNITION, debited, credited)
        return _two_lines(form, *((credited, debited) if is_usual else (debited, credited)), "deferral")
    if is_backwards and _is_pair(_RECOGNITION, debited, credited):
        question = f"That moves it into {held.name}, and recognizing moves it out. Which is debited?"
        debited, credited = _choose_sides(form, question, debited, credited)
    return _two_lines(form, debited, credited, "recognition" if "income" in credited.traits else "amortization")


def depreciate(form: Form) -> Plan:
    check_direction(form)
    if not form.peek("account") and not form.peek("to_account"):
        _ask_account(form, "account", "Which expense account takes the depreciation?", [_is("expense", "deprec")])
    for value in (*form.peek("account"), *form.peek("to_account")):
        named = _candidates(form, value)
        contras = accounts(form, _DEPRECIATION[0][1])
        if len(named) == 1 and "fixed" in named[0].traits and named[0] not in contras and contras and not value.picked:
            options = [*contras[: MOST_CHOICES - 1], *named]
            choices = [form.changing(one.name, value, picked=("account", one.id)) for one in options]
            question = f"Which account is credited for the depreciation of {named[0].name}?"
            form.ask(question, None, choices, 0 if len(contras) == 1 else None)
    pairs = [*_DEPRECIATION, (_is("expense"), _is("fixed"))]
    return _two_lines(form, *_sides(form, pairs, "depreciation", "deprec"), "depreciation")


def reclass(form: Form) -> Plan:
    check_direction(form)
    is_move = has_only_verbs(form, ("move",))
    classes = [_class(form, slot) for slot in ("from_class", "to_class")]
    is_by_class = any(classes)
    if is_move and not (form.peek("account") and (form.peek("to_account") or is_by_class)):
        raise Misread("To move a balance, type `reclass 240 from ACCOUNT to ACCOUNT` and the date.")
    if (
        is_by_class
        and not form.peek("amount")
        and any(
            one.quote.isdigit() and not one.cue and adjoins(form, one, other)
            for one, other in product(form.peek("account"), form.peek("to_account"))
        )
    ):
        raise Misread("Type the amount, the account, and then `from class A to class B`.")
    source = account_named(form, "account") or form.ask("Which account does it move from?", "account")
    target = account_named(form, "to_account") or (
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
    if form.peek("class") or not _follows_its_account(form, slot):
        raise Misread("Give the classes as `from class A to class B`.")
    named = find(form, slot)
    assert named is not None
    as_class = replace(form.values(slot)[0], slot="class", picked=("class", named.id))
    return fields.class_of(replace(form, request=form.request.swapping(None, as_class)))


def _follows_its_account(form: Form, slot: str) -> bool:
    """In "from rent class east to rent class west", each class belongs to the account just before it."""
    value = form.peek(slot)[0]
    if value.cue != "class" or value.span.message:
        return True
    owners = form.peek("account" if slot == "from_class" else "to_account")
    return bool(form.peek("from_class") and form.peek("to_class")) and any(
        adjoins(form, one, value, ("class", "(", ",")) for one in owners
    )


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


def _sides(form: Form, pairs: _Pairs, noun: str, usual: str) -> tuple[Named, Named]:
    """The accounts to debit and to credit. `usual` is in the name of the accounts to offer for one left out."""
    check_direction(form)
    source, target = form.value("account"), form.value("to_account")
    if source is None or target is None:
        known = find(form, source or target)
        both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
        tests = [other for one, other in both_ways if known is None or one(known)]
        question = (
            f"Which account is the other side of {known.name}?" if known else f"Which account is the {noun} from?"
        )
        if known is None and not usual:
            tests = [pairs[0][0], pairs[-1][1]]
        elif known and not usual and "asset" in known.traits:
            usual = words_of(known.name)[-1]
        _ask_account(form, "to_account" if source else "account", question, tests, usual)
    fitting = [
        ordered
        for both in product(_candidates(form, source), _candidates(form, target))
        for ordered in (both, both[::-1])
        if _is_pair(pairs, *ordered)
    ]
    if len(fitting) == 1:
        return fitting[0][0], fitting[0][1]
    first, second = find(form, source), find(form, target)
    assert first is not None
    assert second is not None
    for one, other in ((first, second), (second, first)):
        if _is_pair(pairs, one, other):
            return one, other
    if first == second:
        raise Refuse(f"{first.name} is on both sides, which cancels out. Name another account.")
    return _choose_sides(
        form, f"{first.name} and {second.name} aren't a usual pair for this. Which is debited?", first, second
    )


def _is_pair(pairs: _Pairs, debited: Named, credited: Named) -> bool:
    return any(one(debited) and other(credited) for one, other in pairs)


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
    active = [one for one in match.entries if one.is_active]
    # The "Expenses" of Accrued Expenses isn't its kind, so it is no nearer to "accrued" than Accrued Wages is.
    plain = [
        one
        for one in active
        if (untyped := set(words_of(one.own_name)).difference(words)) <= _KIND_WORDS.keys()
        if all(_KIND_WORDS[word] in one.traits for word in untyped)
        or not any(other is not one and other.traits & one.traits & _TYPES for other in active)
    ]
    return [Named("Account", form.books.get("Account", one.id) or {}) for one in plain]


def _ask_account(form: Form, slot: str, question: str, tests: Sequence[_Test], usual: str = "") -> NoReturn:
    fitting = accounts(form, lambda one: any(test(one) for test in tests))
    offered = [one for one in fitting if usual in one.name.lower()] or fitting
    choices = [form.adding(one.name, slot, picked=("account", one.id)) for one in offered]
    form.ask(question, slot, choices if len(choices) <= MOST_CHOICES else (), 0 if len(choices) == 1 else None)


BUILDERS = {"accrue": accrue, "recognize": recognize, "depreciate": depreciate, "reclass": reclass}
