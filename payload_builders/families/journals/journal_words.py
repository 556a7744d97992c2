"""Rules out readings of an entry's words that their order forbids."""

from collections.abc import Sequence
from itertools import pairwise

from intents.menu import LEXICON
from intents.menu.journals import EXPENSE_WORDS, FROM, TO
from intents.request import Value
from intents.tokens import words_of
from intents.vocabulary.english import BREAKS
from payload_builders.families.money.word_order import adjoins, is_plain_digits, word_after, word_before
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.naming import fits, words_between
from payload_builders.outcomes import Misread

FIGURES = ("per_entry", "amount", "total")
_ALSO_ACCOUNTS = ("depreciation", "depr")
_UNCLEAR = "I couldn't tell which words belong to which line. Type each as `dr ACCOUNT AMOUNT`, with commas between."


def account_named(form: Form, slot: str) -> Named | None:
    """The word "expense" may follow a name that lacks it, but then it must be one."""
    account, value = find(form, slot), form.value(slot)
    is_called_expense = value and not value.picked and word_after(form, value) in EXPENSE_WORDS
    if account and is_called_expense and "expense" not in account.traits:
        form.agree(f"{account.name} isn't an expense account. Use it anyway?", "Yes", about=value)
    return account


def check_names(form: Form) -> None:
    """A name is not cut in two, `rev` after one is revenue, and an account's number comes before its amount."""
    typed = sorted((value for value in form.request.values if value.span.end), key=lambda value: value.span)
    for value in typed:
        if value.cue in EXPENSE_WORDS and _names_an_account(form, f"{value.quote} {value.cue}"):
            raise Misread(f"“{value.quote} {value.cue}” is one account.")
        is_numbered = value.slot == "account" and value.quote.isdigit() and form.intent.side
        if is_numbered and word_before(form, value) in _ALSO_ACCOUNTS and len(form.request.of("amount")) == 1:
            # In "dr depreciation 3100" the word is the account, whichever account has that number.
            raise Misread("Type an account's name or its number, and then its amount.")
        name, _, digits = value.quote.rpartition(" ")
        is_twin = name and digits.isdigit() and [one.quote for one in form.request.of("amount")] == [digits]
        if value.slot == "account" and is_twin and _names_an_account(form, name):
            # In "dr rent 1200 cr prepaid rent 1200" both are the amount, though one is also that account's number.
            raise Misread("Type an account's number first, and then its amount.")
    for left, right in pairwise(typed):
        is_account = left.slot.endswith("account")
        if is_account and right.slot == "reversal" and right.cue == "rev" and word_after(form, left) == "rev":
            _check_not_revenue(form, left)
        if not adjoins(form, left, right):
            continue
        if all(one.slot.endswith(("account", "party")) for one in (left, right)) and _names_an_account(
            form, f"{left.quote} {right.quote}"
        ):
            raise Misread(f"“{left.quote} {right.quote}” is one account. Name the other one too.")
        is_number_first = left.slot == "amount" and is_plain_digits(left) and fits(form, left, ("account",))
        if is_number_first and right.slot == "account" and right.quote.isdigit() and left.line == right.line:
            raise Misread("Type an account's number first, and then its amount.")


def _check_not_revenue(form: Form, name: Value) -> None:
    """After an accrual's liability, as in "accrued wages rev 1/1", it can only be the reversal."""
    match = form.books.catalog.match(("account",), words_of(name.quote), None, LEXICON.reserved)
    is_accrued = match is not None and all("liability" in one.traits and "ccru" in one.name for one in match.entries)
    if not is_accrued or _names_an_account(form, f"{name.quote} rev"):
        raise Misread("Is “rev” revenue or a reversal? Type it in full.")


def _names_an_account(form: Form, text: str) -> bool:
    words = words_of(text)
    return form.books.catalog.match(("account",), words, None, LEXICON.reserved) is not None


def check_direction(form: Form) -> None:
    """With no `from` or `to`, the first account typed is the source."""
    check_names(form)
    source, target = form.peek("account"), form.peek("to_account")
    is_bare = target and target[0].cue in ("", *EXPENSE_WORDS) and target[0].span.end
    is_first = not source or (target and target[0].span < source[0].span and source[0].cue not in (*FROM, *TO))
    if is_bare and is_first and len(form.request.messages) == 1:
        raise Misread("Name the accounts as `from ACCOUNT to ACCOUNT`.")


def check_layout(form: Form, lines: Sequence[Form]) -> None:
    """Where no separator divides two lines, they must be laid out alike."""
    if len(form.request.messages) > 1:
        return
    leads = next((found for line in lines if (found := precedes(line, "side", "account")) is not None), None)
    for before, line in pairwise(lines):
        left, right = _own(before), _own(line)
        if not left or not right or not BREAKS.keys().isdisjoint(words_between(form, left[-1], right[0])):
            continue
        if {precedes(one, "side", "account") for one in (before, line)} - {None, leads}:
            raise Misread(_UNCLEAR)
        opener = right[0].slot
        is_lone_figure = opener in FIGURES and len(lines) == 2 and not any(before.peek(slot) for slot in FIGURES)
        is_usual = is_lone_figure or opener in ("side", "account", _own(lines[0])[0].slot)
        if not is_usual and ((line.peek("side") and leads) or not precedes(before, opener, "account")):
            raise Misread(_UNCLEAR)


def precedes(line: Form, first: str, second: str) -> bool | None:
    """None unless the line has both."""
    slots = [value.slot for value in _own(line)]
    return slots.index(first) < slots.index(second) if first in slots and second in slots else None


def _own(line: Form) -> list[Value]:
    """The line's values from the first message, in the order typed."""
    typed = [one for one in line.request.values if one.line == line.line and one.span.message == 0 < one.span.end]
    return sorted(typed, key=lambda value: value.span)
