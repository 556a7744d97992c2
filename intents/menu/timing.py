"""The slots that say when something repeats, and for how long."""

from intents.declaration import Slot, phrases
from intents.request import Kind


def _every(unit: str, count: int, *words: str) -> dict[str, tuple[str, int]]:
    return dict.fromkeys(phrases(",".join(words)), (unit, count))


MONTH_ENDS = phrases("""
    end of each month, end of every month, last day of each month, last day of every month,
    every month end, each month end, on last day
""")
MONTH_STARTS = phrases("""
    1st of each month, 1st of every month, first of each month, first of every month, first day of each month,
    first day of every month, start of each month, beginning of each month
""")
# The unit and the number of them between one entry and the next.
CADENCES = {
    **_every("day", 1, "daily, every day"),
    **_every("week", 1, "weekly, every week, each week, per week, once a week, every wk"),
    **_every("week", 2, "biweekly, bi weekly, fortnightly, every other week, every fortnight"),
    **_every("month", 1, "monthly, mthly, every month, each month, per month, once a month, every mo, per mo"),
    **_every("month", 1, "/ mo, / month, of each month, of every month", *MONTH_ENDS, *MONTH_STARTS),
    **_every("month", 2, "every other month"),
    **_every("month", 3, "quarterly, qtrly, every quarter, each quarter, per quarter, once a quarter, every qtr"),
    **_every("month", 6, "semiannually, semi annually, twice a year, half yearly"),
    **_every("month", 12, "yearly, annually, every year, each year, per year, once a year"),
}
STARTS = phrases("""
    starting, start, starts, start date, beginning, beg, begin, begins, commencing, from, first one, first entry, first,
    first run, 1st entry, first invoice, first bill
""")
PERIODS = ("week", "month", "quarter", "year")
SPREADING = phrases("over, across, over next, across next, spread over, spread across, split over, split across")

_STOPS = phrases("stop after, stops after, end after, ends after, ending after")

EVERY = Slot("every", Kind.FLAG, tuple(CADENCES), repeats=True, excludes=("every", "interval"))
INTERVAL = Slot("interval", Kind.QUANTITY, phrases("every"), units=("day", *PERIODS), excludes=("every",))
LENGTH = Slot(
    "length",
    Kind.QUANTITY,
    (*SPREADING, *phrases("for, for next, runs, runs for"), *_STOPS),
    phrases("total, in total"),
    bare=True,
    units=(*PERIODS, "time", ""),
    excludes=("entries", "end"),
)
ENTRIES = Slot(
    "entries",
    Kind.AMOUNT,
    _STOPS,
    after=tuple(
        f"{equal}{cadence}{noun}"
        for noun in ("entries", "installments", "payments", "periods", "parts", "invoices", "bills")
        for cadence in ("", "monthly ", "quarterly ")
        for equal in ("", "equal ")
        if equal or cadence or noun == "periods"
    ),
    excludes=("length", "end"),
)
END = Slot(
    "end",
    Kind.DATE,
    phrases("through, until, till, ending, ends, end, end date, to, last one, last entry"),
    also=(Kind.PERIOD,),
    excludes=("length", "entries"),
)
PER_ENTRY = Slot("per_entry", Kind.RATE, bare=True, units=(*PERIODS, "time", ""), excludes=("total", "amount"))
REPEATING = (EVERY, INTERVAL, LENGTH, ENTRIES, END)
