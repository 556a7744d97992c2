"""The schedule of a recurring template. Templates are stored, and never run."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta, weekday

from connectors.sandbox.entities.draft import Draft
from connectors.sandbox.errors import Fault, broken_rule, missing, not_modelled
from connectors.sandbox.fields import MONTHS, WEEKDAYS
from connectors.sandbox.kinds import RECURRING
from connectors.sandbox.values import ZERO, Record

_RANGES = {"NumInterval": 99, "DayOfMonth": 31, "WeekOfMonth": 5, "MaxOccurrences": 9999}


def complete_template(draft: Draft) -> None:
    """Runs after the rules of the template's transaction type."""
    company, record = draft.company, draft.record
    if draft.sent.get("sparse"):
        raise not_modelled("a sparse update of a recurring template. Send the whole template")
    if draft.old and draft.sent.get("Deposit") == 0:
        raise broken_rule("A recurring invoice can't be saved with a Deposit of 0. Leave the field out.")
    draft.require("RecurringInfo")
    info = record["RecurringInfo"]
    for field in ("Name", "RecurType"):
        if field not in info:
            raise missing(f"RecurringInfo.{field}")
    rivals = company.having(RECURRING, _name, _name(record))
    if any(rival["Id"] != draft.old.get("Id") for rival in rivals):
        raise not_modelled("two recurring templates with one name")
    info.setdefault("Active", True)
    if info["RecurType"] != "UnScheduled":
        _schedule(info.get("ScheduleInfo", {}), company.today())
    for field in ("TxnDate", "DueDate"):
        record.pop(field, None)
    if draft.entity == "Invoice":
        draft.default(Deposit=ZERO)
    record["Type"] = draft.entity
    record["RecurDataRef"] = draft.old.get("RecurDataRef") or {"value": company.next_number("template")}


def _name(template: Record) -> str:
    return str(template.get("RecurringInfo", {}).get("Name", "")).casefold()


def _schedule(schedule: Record, today: date) -> None:
    monthly = ("DayOfWeek",) if "WeekOfMonth" in schedule else ("DayOfMonth",)
    needs = {"Daily": (), "Weekly": ("DayOfWeek",), "Monthly": monthly, "Yearly": ("MonthOfYear", "DayOfMonth")}
    for field in needs.get(schedule.get("IntervalType", ""), ("IntervalType",)):
        if field not in schedule:
            raise missing(f"ScheduleInfo.{field}")
    for field, highest in _RANGES.items():
        if not 1 <= schedule.get(field, 1) <= highest:
            raise Fault(2240, f"{field} is 1 to {highest}.", field)
    schedule.setdefault("NumInterval", 1)
    start = date.fromisoformat(schedule.setdefault("StartDate", today.isoformat()))
    if schedule.get("EndDate", "9") < schedule["StartDate"]:
        raise broken_rule("The end date can't be before the start date.")
    first = _occurrence(schedule, start, 0)
    if first < start:
        first = _occurrence(schedule, start, 1)
    count, day = 0, first
    while day < today:
        count += 1
        day = _occurrence(schedule, first, count * schedule["NumInterval"])
    schedule.pop("NextDate", None)
    if count < schedule.get("MaxOccurrences", count + 1) and day.isoformat() <= schedule.get("EndDate", "9"):
        schedule["NextDate"] = day.isoformat()


def _occurrence(schedule: Record, start: date, periods: int) -> date:
    """The scheduled day in the period that lies `periods` after the one of `start`."""
    day = weekday(WEEKDAYS.index(schedule.get("DayOfWeek", "Monday")))
    match schedule["IntervalType"]:
        case "Daily":
            return start + timedelta(days=periods)
        case "Weekly":
            return start + relativedelta(weeks=periods, weekday=day)
        case "Yearly":
            month = MONTHS.index(schedule["MonthOfYear"]) + 1
            return start + relativedelta(years=periods, month=month, day=schedule["DayOfMonth"])
    week = schedule.get("WeekOfMonth")
    if week is None:
        return start + relativedelta(months=periods, day=schedule["DayOfMonth"])
    return start + relativedelta(months=periods, day=31 if week == 5 else 1, weekday=day(-1 if week == 5 else week))
