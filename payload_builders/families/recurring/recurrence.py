"""When a template runs: read from a request, and written as QuickBooks' `ScheduleInfo`."""

from dataclasses import replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from intents.menu.timing import MONTH_ENDS, MONTH_STARTS, STARTS
from intents.request import Kind, Request, Span, Value
from payload_builders.families.journals.cadence import (
    Cadence,
    is_month_end,
    named_period,
    names_an_end,
    typed_count,
    typed_end,
)
from payload_builders.form import Form
from payload_builders.outcomes import Choice, Misread, Refuse
from payload_builders.plan import Record
from payload_builders.wording import spell_day

LAST_DAY = 31
_WEEK = timedelta(days=7)
_YEAR = 12
_SHORTEST_MONTH = 28
_INTERVAL_TYPES = {"day": "Daily", "week": "Weekly", "month": "Monthly"}


def _names_only_a_day(value: Value) -> bool:
    """Whether it is "the 5th", "friday" or "month end", which come round again."""
    days = [date.fromisoformat(option) for option in value.options]
    is_near = len(days) > 1 and (days[-1] - days[0]).days < 3 * LAST_DAY
    return value.is_month_end or (is_near and not any(mark in value.quote.lower() for mark in ("/", "-", "next")))


def check_roles(form: Form) -> None:
    """A day with no month says when each run falls, and a full date says when they start."""
    if any(not _names_only_a_day(value) for value in form.peek("run_day")):
        raise Misread("Give the first date after `starting`.")
    starts = [value for value in form.peek("date") if value.span.message == 0 and value.cue not in STARTS]
    if any(_names_only_a_day(value) for value in starts):
        raise Misread("Give the day as `on the 5th`, and the first date after `starting`.")
    for length in form.peek("length"):
        if not length.unit and not any(one.span < length.span for one in form.peek("every") if "recur" not in one.cue):
            raise Misread("Give the number of runs as `6 times`.")


def on_run_day(form: Form, cadence: Cadence, earliest: date) -> tuple[date, int] | None:
    """The first day from `earliest` on that is the typed day of the week or month, and its day of the month."""
    value, cues = form.value("run_day"), {one.cue for one in form.peek("every")}
    days = [date.fromisoformat(option) for option in value.options] if value else []
    if value and not value.is_month_end and days[1] - days[0] == _WEEK:
        if cadence.unit != "week":
            raise Refuse(f"A template that runs {cadence} can't keep to “{value.quote}”. Give a day of the month.")
        first = earliest + relativedelta(weekday=days[0].weekday())
        return first, first.day
    if cues.intersection(MONTH_ENDS) or (value and value.is_month_end):
        number = LAST_DAY
    elif value or cues.intersection(MONTH_STARTS):
        number = days[0].day if days else 1
    else:
        return None
    if cadence.unit != "month":
        raise Refuse(f"A template that runs {cadence} can't keep to one day of the month. Give its first date alone.")
    first = earliest + relativedelta(day=number)
    return first if first >= earliest else earliest + relativedelta(months=1, day=number), number


def weekday_cadence(form: Form) -> Cadence | None:
    """Reads "every friday"."""
    for value in form.peek("run_day"):
        days = [date.fromisoformat(option) for option in value.options]
        if value.cue == "every" and len(days) > 1 and days[1] - days[0] == _WEEK:
            return Cadence("week")
    return None


def first_run(form: Form, cadence: Cadence) -> tuple[date, int]:
    """Never a default. Also gives the day of the month, which is 31 for month ends."""
    typed, period = form.day("date"), form.value("period")
    months = named_period(form, period) if period and not typed else None
    earliest = typed or (months[0] if months else form.today + timedelta(days=1))
    named = on_run_day(form, cadence, earliest)
    if typed is None and not (months and named):
        ends = [months[0], months[0] + relativedelta(day=LAST_DAY)] if months else []
        days = [named[0]] if named else ends or [form.today + relativedelta(months=1, day=1)]
        choices = [Choice(spell_day(day), starting(form.request, day)) for day in days]
        form.ask("What date is the first one?", "date", choices, 0 if named else None)
    start, number = named or (earliest, LAST_DAY if is_month_end(earliest) and cadence.count != _YEAR else earliest.day)
    if typed and start != typed:
        form.note(f"The first one is on {spell_day(start)}, the first such day from {spell_day(typed)}.")
    if start < form.today:
        question = (
            f"{spell_day(start)} has passed, and a template may not make the ones it missed. When should it start?"
        )
        form.agree(question, f"Keep {spell_day(start)}", about=form.value("date"))
    if number > _SHORTEST_MONTH and cadence.unit == "month" and cadence.count != _YEAR:
        form.note(f"It is set to day {number}. Check in QuickBooks how it runs in shorter months.")
    return start, number


def starting(request: Request, day: date) -> Request:
    """The request with a first date in place of its months. A run of months leaves its end behind."""
    period = next(iter(request.of("period")), None)
    request = request.swapping(period, None) if period else request
    start = Value(Kind.DATE, spell_day(day), period.span if period else Span(0, 0, 0), "date", "starting", day=day)
    if period and names_an_end(period) and not request.of("end"):
        request = request.swapping(None, replace(start, slot="end", day=period.last))
    return request if request.of("date") else request.swapping(None, start)


def schedule_info(cadence: Cadence, start: date, day_of_month: int) -> Record:
    info: Record = {"IntervalType": _INTERVAL_TYPES[cadence.unit], "NumInterval": cadence.count}
    if cadence.unit == "week":
        info["DayOfWeek"] = f"{start:%A}"
    elif cadence.unit == "month":
        info["DayOfMonth"] = day_of_month
    if cadence == Cadence("month", _YEAR):
        info |= {"IntervalType": "Yearly", "NumInterval": 1, "MonthOfYear": f"{start:%B}"}
    return info | {"StartDate": start.isoformat()}


def ending(form: Form, cadence: Cadence, start: date) -> Record:
    times, end = typed_count(form, cadence), typed_end(form, start)
    period = next(iter(form.peek("period")), None)
    if period and names_an_end(period):
        end = end or named_period(form, period)[1]
    if times and end:
        raise Refuse("A template ends on a date or after a number of runs. Give one of the two.")
    return {"MaxOccurrences": times} if times else {"EndDate": end.isoformat()} if end else {}


def cadence_of(info: Record) -> Cadence | None:
    """None for a template with no schedule."""
    unit = {"Daily": "day", "Weekly": "week", "Monthly": "month", "Yearly": "year"}.get(info.get("IntervalType", ""))
    return Cadence.of(unit, int(info.get("NumInterval", 1))) if unit else None
