"""The three statistics that the report gives."""

from collections.abc import Sequence
from math import ceil, comb, exp, lgamma, log

_CONFIDENCE = 0.95


def pass_power(tallies: Sequence[tuple[int, int]], k: int) -> float | None:
    """The chance that k runs of a scenario are all right, from each one's (right, runs). None if none had k runs."""
    chances = [comb(right, k) / comb(runs, k) for right, runs in tallies if runs >= k]
    return sum(chances) / len(chances) if chances else None


def upper_bound(failures: int, trials: int) -> float:
    """The highest rate at which so few failures would still be seen one time in twenty (Clopper-Pearson)."""
    if failures >= trials:
        return 1.0
    low, high = 0.0, 1.0
    for _ in range(40):
        rate = (low + high) / 2
        at_most = sum(_binomial(count, trials, rate) for count in range(failures + 1))
        low, high = (rate, high) if at_most > 1 - _CONFIDENCE else (low, rate)
    return high


def percentile(values: Sequence[float], share: float) -> float | None:
    return sorted(values)[ceil(share * len(values)) - 1] if values else None


def _binomial(count: int, trials: int, rate: float) -> float:
    ways = lgamma(trials + 1) - lgamma(count + 1) - lgamma(trials - count + 1)
    return exp(ways + count * log(rate) + (trials - count) * log(1 - rate))
