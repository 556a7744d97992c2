"""Which way a column of amounts runs. Banks print money out as negative, and many card issuers as positive."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.vocabulary import MONEY_IN, MONEY_OUT, PAYS_A_CARD
from payload_builders.statements.statement import Line, Told, Unsettled

_CLEAR_MAJORITY = 5
_CREDITS_A_CARD = re.compile(r"pay|pymt|pmt|thank|credit|refund|return|reward|cash ?back", re.IGNORECASE)


def steps_that_tie(lines: Sequence[Line], sign: int = 1) -> int:
    """How many printed balances follow from the one before. With a `sign` of -1 they are amounts owed."""
    count, expected = 0, None
    for line in lines:
        expected = None if expected is None else expected + sign * line.amount
        if line.balance is not None:
            count, expected = count + (line.balance == expected), line.balance
    return count


def usual_sign(amounts: Sequence[Decimal]) -> int:
    """A column of money out may be printed either way. The few of the other sign are reversals."""
    return -1 if sum(amount < 0 for amount in amounts) > sum(amount > 0 for amount in amounts) else 1


def with_money_in_positive(lines: Sequence[Line], sides: Sequence[int], told: Told) -> list[Line]:
    """`sides` has 1 for a line marked as a credit, -1 for a debit, and otherwise 0."""
    marked = set(sides) - {0}
    by_side = ([line.amount for line, side in zip(lines, sides, strict=True) if side == way] for way in (1, -1))
    if all(sides) and all(2 * sum(amount > 0 for amount in amounts) > len(amounts) for amounts in by_side):
        # Both sides are printed positive, so a negative row is a reversal.
        return [line._replace(amount=line.amount * side) for line, side in zip(lines, sides, strict=True)]
    if all(line.amount >= 0 for line in lines):
        if all(sides) or len(marked) > 1:
            return [
                line._replace(amount=line.amount * _side(line, side)) for line, side in zip(lines, sides, strict=True)
            ]
        if marked and not any(steps_that_tie(way) for way in (lines, lines[::-1])):
            # Only the exceptions are marked, as a card's payments are with "CR".
            other = -marked.pop()
            return [
                line._replace(amount=line.amount * (side or other)) for line, side in zip(lines, sides, strict=True)
            ]
        _check_one_way(lines)
    sign = _sign(lines, sides, told)
    return [line._replace(amount=sign * line.amount) for line in lines]


def _side(line: Line, side: int) -> int:
    if not side:
        raise Refuse(f"Row {line.place} has no sign, and isn't marked as a debit or a credit. Mark it as one.")
    return side


def _check_one_way(lines: Sequence[Line]) -> None:
    for way in (lines, lines[::-1]):
        moves = [
            (new.balance - old.balance) / new.amount
            for old, new in pairwise(way)
            if old.balance is not None and new.balance is not None and new.amount
        ]
        if set(moves) == {1, -1}:
            raise Refuse("The amounts have no sign, yet the balance goes both up and down. Make money out negative.")


def _by_wording(line: Line) -> int:
    return 1 if PAYS_A_CARD.search(line.text) else bool(MONEY_IN.search(line.text)) - bool(MONEY_OUT.search(line.text))


def _sign(lines: Sequence[Line], sides: Sequence[int], told: Told) -> int:
    """1 if a positive amount is money in, and -1 if it is money out."""
    if "sign" in told:
        return 1 if told["sign"] == "in" else -1
    is_bank = told.get("kind") == "bank"
    if is_bank and any(2 * steps_that_tie(way) >= len(lines) for way in (lines, lines[::-1])):
        return 1
    votes: Counter[int] = Counter()
    # For each reading, the signs of the rows that speak for it. A sure row counts as both.
    heard: dict[int, set[bool]] = {1: set(), -1: set()}
    for line, side in zip(lines, sides, strict=True):
        if line.amount and (way := side or _by_wording(line)):
            # A payee's name may hold any one word, so it takes two of those.
            is_sure = side or (
                PAYS_A_CARD.search(line.text) and any(one.amount * line.amount < 0 for one in lines[:99])
            )
            sign = way if line.amount > 0 else -way
            votes[sign] += 2 if is_sure else 1
            heard[sign] |= {True, False} if is_sure else {line.amount > 0}
    is_mixed = any(line.amount < 0 for line in lines) and any(line.amount > 0 for line in lines)
    for sign in (1, -1):
        # If all have one sign, a single row that runs the other way may mean that the signs were lost.
        is_clear = votes[sign] >= max(2, _CLEAR_MAJORITY * votes[-sign]) and (is_mixed or not votes[-sign])
        # Rent and fees can be income, and a deposit a purchase, so positive rows' words alone settle nothing.
        is_usual = False in heard[sign] if sign == 1 else told.get("kind") == "card"
        if is_clear and (len(heard[sign]) == 2 or is_usual):
            return sign
    example = next((line for line in lines if line.amount), None)
    if example is None or (votes[-1] <= votes[1] and _is_like_a_banks(lines, told.get("kind"))):
        return 1
    labels = ("Money in", "Money out") if example.amount > 0 else ("Money out", "Money in")
    raise Unsettled(
        "sign",
        f"Nothing in the file settles its sign. Is “{example.text}”, {example.amount}, money in or out?",
        {way: f"{label} (positive amounts are money {way})" for way, label in zip(("in", "out"), labels, strict=True)},
    )


def _is_like_a_banks(lines: Sequence[Line], kind: str | None) -> bool:
    """A card's file with purchases positive has few negative rows, and they say that they are payments or refunds."""
    negative = [line for line in lines if line.amount < 0]
    runs = any(steps_that_tie(way) for way in (lines, lines[::-1]))
    if kind:
        return kind == "bank" and (runs or bool(negative))
    is_plain = bool(negative) and not any(_CREDITS_A_CARD.search(line.text) for line in negative)
    is_mostly_out = 3 * len(negative) >= 2 * len(lines) > 2
    return (is_plain and (runs or is_mostly_out)) or (runs and is_mostly_out)
