"""Slow work runs in lanes of its own, so that one company's outage can't use up the threads that others need."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, TypeVar

from anyio import CapacityLimiter, to_thread

from app.problems import TooMany

Kind = Literal["messages", "posting", "connecting", "passwords", "tables", "typing"]
# Hashing a password takes 64 MB.
WIDTHS: dict[Kind, int] = {"messages": 16, "posting": 16, "connecting": 4, "passwords": 1, "tables": 1, "typing": 2}
MOST_WAITING = 64
# Keystrokes are all computation, so everyone's share one narrow lane, in which no one person may have many waiting.
MOST_KEYSTROKES = 6

T = TypeVar("T")


class Lanes:
    def __init__(self) -> None:
        self._limiters: dict[tuple[Kind, str], CapacityLimiter] = {}
        # A limiter counts a waiter only after yielding, so a burst would slip past its own figure.
        self._admitted: Counter[tuple[Kind, str]] = Counter()

    async def run(self, kind: Kind, owner: str, work: Callable[[], T]) -> T:
        """`owner` is a company's ID, a person's, or empty for a lane that all share."""
        sharers, most = ("", MOST_KEYSTROKES) if kind == "typing" else (owner, WIDTHS[kind] + MOST_WAITING)
        if not (limiter := self._limiters.get((kind, sharers))):
            limiter = self._limiters[kind, sharers] = CapacityLimiter(WIDTHS[kind])
        if self._admitted[kind, owner] >= most:
            raise TooMany("Too many requests like this one are waiting, so it was not taken. Try again shortly.", 5)
        self._admitted[kind, owner] += 1
        try:
            return await to_thread.run_sync(work, limiter=limiter)
        finally:
            self._admitted[kind, owner] -= 1
