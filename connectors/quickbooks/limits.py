"""How fast the client may call, and how long it keeps trying."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """The rates are Intuit's, per company. None lifts one."""

    per_second: int | None = 10
    per_minute: int | None = 500
    batches_per_minute: int | None = 40
    connect_seconds: float = 5
    reply_seconds: float = 30
    attempts: int = 4
    first_pause_seconds: float = 0.25
    longest_pause_seconds: float = 10


# For the practice company and tests, where waiting protects nobody.
UNTHROTTLED = Limits(per_second=None, per_minute=None, batches_per_minute=None, first_pause_seconds=0.01)


class Throttle:
    """Spaces calls so that no window of `seconds` holds more than `count` of them."""

    def __init__(self, count: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._seconds = seconds
        self._clock = clock
        self._turns: deque[float] = deque(maxlen=count)
        self._lock = threading.Lock()

    def reserve(self) -> float:
        """Takes the next turn, and returns the seconds to wait for it."""
        with self._lock:
            now = self._clock()
            full = len(self._turns) == self._turns.maxlen
            turn = max(now, self._turns[0] + self._seconds) if full else now
            self._turns.append(turn)
            return turn - now
