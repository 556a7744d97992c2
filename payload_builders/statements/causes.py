"""Says what most likely keeps a statement from tying. No cause is ever "book the difference"."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from decimal import Decimal
from itertools import combinations, pairwise

from payload_builders.books import Books
from payload_builders.plan import Row
from payload_builders.statements.payees import is_fee
from payload_builders.statements.register import Entry, kept_in
from payload_builders.statements.statement import Line
from payload_builders.statements.tie_out import TieOut
from payload_builders.wording import listed, spell_day, spell_money

_MOST_TO_COMBINE = 40
_Spell = Callable[[Decimal], str]


def quoted(line: Line) -> str:
    return f"line {line.place}, “{line.text}”"


def causes(tie: TieOut, books: Books) -> Iterator[Row]:
    """Each row has a date, a sentence and an amount."""

    def spell(amount: Decimal) -> str:
        return spell_money(abs(amount), kept_in(books, tie.statement.account), books.home_currency)

    statement, (of_rows, of_opening, _) = tie.statement, tie.differences
    if of_rows:
        yield Row((None, _of_rows(tie, of_rows, spell), of_rows))
    if of_opening and tie.previous:
        after, until = tie.previous.last + timedelta(1), statement.first - timedelta(1)
        cause = (
            f"No statement covers {spell_day(after)} to {spell_day(until)}. Import that one."
            if after <= until
            else "This opening balance or the previous closing balance is wrong, or rows between them are missing."
        )
        yield Row((statement.first, cause, of_opening))
    if tie.opening_gap:
        yield Row((None, _of_the_start(tie, books), tie.opening_gap))
    for extra, kept, is_transfer in tie.doubles:
        what = "A transfer recorded on both sides" if is_transfer else "A duplicate"
        again = (
            " twice"
            if (extra.label, extra.day) == (kept.label, kept.day)
            else f" also as {kept.label} of {spell_day(kept.day)}"
        )
        cause = f"{what}: {extra.label} is in the books{again}, and on the statement once."
        yield Row((extra.day, cause, extra.amount), extra.record)
    for entry, line, fault in tie.slips:
        cause = (
            f"{entry.label} seems to have {fault}: the books say {spell(entry.amount)}, "
            f"and {quoted(line)}, {spell(line.amount)}."
        )
        yield Row((entry.day, cause, line.amount - entry.amount), entry.record)
    for line in sorted(tie.unbooked, key=lambda line: not is_fee(line)):
        yield Row(
            (line.day, f"{'A missing fee' if is_fee(line) else 'Not in the books'}: {quoted(line)}.", line.amount)
        )
    for entry in tie.strays:
        cause = (
            f"Not on the statement: {entry.label}. It may belong to another account. "
            f"If it is yet to clear, {_vouch(entry, books, tie)}."
        )
        yield Row((entry.day, cause, entry.amount), entry.record)


def _vouch(entry: Entry, books: Books, tie: TieOut) -> str:
    return f"type `mark {abs(entry.amount):.2f} outstanding in {books.name('Account', tie.statement.account)}`"


def _of_rows(tie: TieOut, difference: Decimal, spell: _Spell) -> str:
    lines = tie.statement.lines
    if doubled := next(
        (line for line in reversed(lines) if line.amount == -difference and line not in tie.pairs), None
    ):
        return f"The file may list {quoted(doubled)} once too often."
    if reversed_line := next((line for line in lines if 2 * line.amount == -difference), None):
        return f"The sign of {quoted(reversed_line)} may be the wrong way round."
    for old, new in pairwise(lines):
        if old.balance is not None and new.balance is not None and (jump := new.balance - old.balance - new.amount):
            return f"The running balance jumps by {spell(jump)} at {quoted(new)}. A row is missing or wrong there."
    if difference == -2 * tie.moved:
        return "The rows run the wrong way. Either their signs or those of the balances are reversed."
    if difference * 100 % 9 == 0:
        return "The difference divides by 9, as it does when digits are transposed. Check the two balances."
    return "The file lacks rows, or one of the two balances is wrong. Compare them with the bank's own statement."


def _of_the_start(tie: TieOut, books: Books) -> str:
    first = tie.statement.first
    cause = "The books and the bank already differed before this account's first statement."
    cleared = {entry for group in tie.pairs.values() for entry in group} | set(tie.outstanding)
    earlier = [one for one in tie.register.entries if one.day < first and one not in cleared]
    likely = [one for one in earlier if one.is_check or (first - one.day).days < 15]
    for size in (1, 2, 3):
        for found in combinations(likely[::-1][:_MOST_TO_COMBINE], size):
            if sum(entry.amount for entry in found) == -tie.opening_gap:
                names = listed([f"{one.label} of {spell_day(one.day)} ({abs(one.amount):.2f})" for one in found])
                return f"{cause} That is just {names}. If not cleared by then, {_vouch(found[0], books, tie)}."
    return f"{cause} Import the statement before it, and so on back to one whose opening balance agrees."
