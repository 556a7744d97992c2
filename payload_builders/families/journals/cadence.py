"""How often something repeats, and how many times."""

from dataclasses import dataclass
from datetime import date
from typing import NoReturn

from dateutil.relativedelta import relativedelta

from intents.menu.recurring import WITH_CADENCE
from intents.menu.timing import CADENCES, STARTS
from intents.request import Kind, Value
from intents.tokens import tokenize
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.wording import spell_day

_UNITS = {"day": ("day", 1), "week": ("week", 1), "month": ("month", 1), "quarter": ("month", 3), "year": ("month", 12)}
_NAMES = {("week", 1): "weekly", ("month", 1): "monthly", ("month", 3): "quarterly", ("month", 12): "yearly"}
_TO = frozenset({"to", "through", "thru", "until", "till", "-", "–"})
_LARGEST_COUNT = 9999
_LONGEST_INTERVAL = 99


@dataclass(frozen=True)
class Cadence:
    """Every `count` days, weeks or months."""

    unit: str
    count: int = 1

    @staticmethod
    def of(unit: str, count: int = 1) -> "Cadence":
        base, size = _UNITS[unit]
        return Cadence(base, size * count)

    def __str__(self) -> str:
        plain = f"every {self.count} {self.unit}s" if self.count > 1 else f"every {self.unit}"
        return _NAMES.get((self.unit, self.count), plain)

    def after(self, start: date, steps: int) -> date:
        """A start on a month's last day keeps to month ends."""
        if self.unit != "month":
            return start + relativedelta(days=steps * self.count * (7 if self.unit == "week" else 1))
        return start + relativedelta(months=steps * self.count, day=31 if is_month_end(start) else start.day)


MONTHLY = Cadence("month")


def is_month_end(day: date) -> bool:
    return day == day + relativedelta(day=31)


def is_several_months(period: Value) -> bool:
    return period.day is not None and period.last is not None and period.day + relativedelta(day=31) < period.last


def names_an_end(period: Value) -> bool:
    """True for "over Q3" and "from july to december", and false for "starting Q3"."""
    has_two_ends = not _TO.isdisjoint(token.text for token in tokenize(period.quote))
    return is_several_months(period) and (has_two_ends or period.cue not in STARTS)


def typed_cadence(form: Form) -> Cadence | None:
    """From `monthly`, `every 2 weeks` or `500/mo`. Words that disagree are asked about."""
    cues = [WITH_CADENCE.get(value.cue, value.cue) for value in form.values("every")]
    said = [Cadence(*CADENCES[cue]) for cue in cues if cue in CADENCES]
    said += [Cadence.of(value.unit) for value in form.request.of("per_entry") if value.unit in _UNITS]
    said += [Cadence(*CADENCES[word]) for one in form.peek("entries") for word in one.cue.split() if word in CADENCES]
    if interval := form.value("interval"):
        said.append(Cadence.of(interval.unit, whole_count(form, interval, _LONGEST_INTERVAL)))
    options = {str(cadence).capitalize(): cadence for cadence in said}
    if len(options) > 1:
        raise Refuse(
            f"That says both {' and '.join(options).lower()}. Give one interval, and the amount for each time."
        )
    return next(iter(said), None)


def ask_cadence(form: Form, question: str) -> NoReturn:
    choices = [
        form.adding(word.capitalize(), "every", cue=word) for word in ("monthly", "quarterly", "weekly", "yearly")
    ]
    form.ask(question, "every", choices, preselected=0)


def typed_count(form: Form, cadence: Cadence) -> int | None:
    """How many times, from `6 times` or `for 2 years`."""
    length = form.value("length") or form.value("entries")
    if length is None:
        return None
    count = whole_count(form, length, _LARGEST_COUNT)
    if length.unit not in _UNITS:
        return count
    span = Cadence.of(length.unit, count)
    if span.unit != cadence.unit or span.count % cadence.count:
        form.ask_about(
            length, f"“{length.quote}” doesn't divide evenly when it runs {cadence}. How many times, as “6 times”?"
        )
    return span.count // cadence.count


def whole_count(form: Form, value: Value, most: int) -> int:
    number = form.number(value)
    if number is None or number % 1 or not 1 <= number <= most:
        form.ask_about(value, f"“{value.quote}” must be a whole number from 1 to {most:,}. How many?")
    return int(number)


def named_period(form: Form, value: Value) -> tuple[date, date]:
    """A far-off month with no year is read as the last one, but a schedule may as well mean the next."""
    form.work.read.add(value)
    form.settle_year(value)
    assert value.day is not None
    assert value.last is not None
    if value.doubt:
        years = [(value.day + relativedelta(years=n), value.last + relativedelta(years=n, day=31)) for n in (0, 1)]
        choices = [form.changing(f"{first:%B %Y}", value, day=first, last=last, doubt=None) for first, last in years]
        form.ask_about(value, value.doubt, choices)
    return value.day, value.last


def typed_end(form: Form, start: date) -> date | None:
    """With no year, it is the one such day that comes after the start."""
    value = form.value("end")
    if value is None:
        return None
    form.settle_year(value)
    if value.kind is Kind.PERIOD and value.last:
        days = [value.last + relativedelta(years=years, day=31) for years in ((0, 1) if value.doubt else (0,))]
    else:
        days = [date.fromisoformat(option) for option in value.options] if value.doubt else [value.day or start]
    later = [day for day in days if day >= start]
    if not later:
        form.ask_about(value, f"“{value.quote}” is before the start, {spell_day(start)}. When does it end?")
    if len(later) > 1:
        return form.choose(f"Which day is “{value.quote}”?", {spell_day(day): day for day in later}, about=value)
    return later[0]
