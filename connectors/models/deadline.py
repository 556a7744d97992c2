"""A deadline for a whole call. HTTP timeouts restart with every byte, and SDK retries wait as long as they're told."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from connectors.models.base import Completion
from connectors.models.errors import ModelUnavailable, too_slow

RETRY_PAUSES = (0.2, 0.8)

Attempt = Callable[[float], Completion]


def within(seconds: float, attempt: Attempt) -> Completion:
    """Calls `attempt` with the seconds left, again after a passing failure, and gives up on it at the deadline."""
    if seconds <= 0:
        raise too_slow()
    ends = time.monotonic() + seconds
    outcome: Future[Completion] = Future()

    def run() -> None:
        try:
            outcome.set_result(_retried(attempt, ends))
        except Exception as error:
            outcome.set_exception(error)

    # A daemon, unlike an executor's thread, can't hold up the exit of the process.
    threading.Thread(target=run, name="model-call", daemon=True).start()
    try:
        return outcome.result(seconds)
    except TimeoutError:
        raise too_slow() from None


def _retried(attempt: Attempt, ends: float) -> Completion:
    for pause in RETRY_PAUSES:
        try:
            return attempt(ends - time.monotonic())
        except ModelUnavailable as error:
            if not error.passing or time.monotonic() + pause >= ends:
                raise
        time.sleep(pause)
    return attempt(ends - time.monotonic())
