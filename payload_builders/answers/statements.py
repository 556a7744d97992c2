"""Which of QuickBooks' own reports answers a question, and with what parameters."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from intents.vocabulary.questions import AGING_SIDES, BASES, COLUMNS, COMPARING, REPORTS
from payload_builders.answers.asking import (
    Days,
    compared_months,
    days_of,
    fiscal_year_start,
    is_year,
    parties_named,
    said,
    whole_year,
)
from payload_builders.answers.reports import Asked, fetched
from payload_builders.answers.tables import joined
from payload_builders.fields import class_of, location
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.naming import preferring
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer
from payload_builders.wording import listed, spell_day

_TITLES = {
    "ProfitAndLoss": "Profit and loss",
    "BalanceSheet": "Balance sheet",
    "TrialBalance": "Trial balance",
    "GeneralLedger": "General ledger",
    "AgedReceivables": "A/R aging",
    "AgedPayables": "A/P aging",
}
_ON_A_BASIS = ("ProfitAndLoss", "BalanceSheet", "TrialBalance")
_OVER_A_PERIOD = ("ProfitAndLoss", "GeneralLedger")
# QuickBooks ignores a parameter that a report doesn't take, so those are refused here.
_TAKES = {
    "ProfitAndLoss": ("customer", "vendor", "class", "department", "summarize_column_by", "accounting_method"),
    "BalanceSheet": ("accounting_method",),
    "TrialBalance": ("accounting_method",),
    "GeneralLedger": ("customer", "vendor", "class", "department", "account", "accounting_method"),
    "AgedReceivables": ("customer", "department"),
    "AgedPayables": ("vendor", "department"),
}


def report(form: Form) -> Answer:
    cues = [value.cue for value in said(form, "option")]
    names = {REPORTS[cue] for cue in cues if cue in REPORTS}
    if len(names) != 1:
        raise Misread("Ask for one report at a time: `p&l`, `balance sheet`, `trial balance`, `a/r aging` or `gl`.")
    name, sides = names.pop(), {AGING_SIDES[word] for cue in cues for word in cue.split() if word in AGING_SIDES}
    if name not in (*_TITLES, "Aged"):
        raise Refuse("I can't give a statement of cash flows. Try `p&l cash basis`, or `gl` and the bank account.")
    if "cash" in cues and name not in _ON_A_BASIS:
        raise Misread("For the cash accounts, type `bank balances`, or `gl` and the account's name.")
    catalogs = ["vendor"] if sides == {"AgedPayables"} else ["customer"] if sides else []
    filters = [preferring(form, value, catalogs) for value in parties_named(form, is_report=True)]
    if name == "Aged":
        sides = sides or {"AgedReceivables" if one.entity == "Customer" else "AgedPayables" for one in filters}
        agings = {_TITLES[one]: one for one in ("AgedReceivables", "AgedPayables")}
        name = sides.pop() if len(sides) == 1 else form.choose("Which aging?", agings, preselected=0)
    elif sides and not filters:
        raise Misread(f"The {_TITLES[name].lower()} covers both sides. Type `a/r aging` or `a/p aging` for one.")
    if account := find(form, "account"):
        if name != "GeneralLedger":
            raise Misread(f"For one account, type `{account.name} balance` or `gl {account.name}`.")
        filters.append(account)
    options = {}
    for key, meanings in (
        ("summarize_column_by", {} if name.startswith("Aged") else COLUMNS),
        ("accounting_method", BASES),
    ):
        typed = {meanings[cue] for cue in cues if cue in meanings}
        if len(typed) > 1:
            raise Refuse("A report takes one basis, and one way to split it. Ask for each in turn.")
        if typed:
            options[key] = typed.pop()
    if name.startswith("Aged") and any(COLUMNS.get(cue) in ("Month", "Classes", "Departments") for cue in cues):
        raise Refuse("An aging is listed by name only. Ask for it without “by”.")
    if set(cues).isdisjoint(COMPARING):
        return statement(form, name, days_of(form), filters, options)
    if len(years := form.values("year")) == 2 and all(is_year(form, one) for one in years):
        return joined([statement(form, name, whole_year(one), filters, options) for one in years])
    if years:
        raise Misread("To compare, type two months or two years, as in `p&l 2026 vs 2025`.")
    if options.setdefault("summarize_column_by", "Month") != "Month":
        raise Refuse("A report is split in one way at a time. Ask for each in turn.")
    return fetched(form, replace(_asked(form, name, compared_months(form), filters, options), compares=True))


def account_figure(form: Form, account: Named, days: Days, options: dict[str, str] | None = None) -> Answer:
    """The account's own line of the statement that it belongs to, so that the two always agree."""
    name = "ProfitAndLoss" if account.traits & {"income", "expense"} else "BalanceSheet"
    whole = _asked(form, name, days, (), options or {})
    return fetched(form, Asked(account.name + whole.title.removeprefix(_TITLES[name]), name, whole.params, account.id))


def by_category(form: Form, days: Days, parties: Sequence[Named], *, is_income: bool) -> Answer:
    """From the profit and loss, so that journal entries and payroll are counted."""
    asked = _asked(form, "ProfitAndLoss", days, parties, {})
    return fetched(form, replace(asked, ranks="Income" if is_income else "Costs"))


def statement(
    form: Form, name: str, days: Days, filters: Sequence[Named] = (), options: dict[str, str] | None = None
) -> Answer:
    return fetched(form, _asked(form, name, days, filters, options or {}))


def _asked(form: Form, name: str, days: Days, filters: Sequence[Named], options: dict[str, str]) -> Asked:
    params, scope = dict(options), [one.name for one in filters]
    for entity in {one.entity for one in filters}:
        params[entity.lower()] = ",".join(one.id for one in filters if one.entity == entity)
    for key, typed in (("class", class_of(form).get("ClassRef")), ("department", location(form).get("DepartmentRef"))):
        if typed:
            params[key] = typed["value"]
            scope.append(typed["name"])
    if extra := [key for key in params if key not in _TAKES[name]]:
        what = {"summarize_column_by": "split into columns", "accounting_method": "put on another basis"}
        raise Refuse(
            f"{_TITLES[name]} can't be {what.get(extra[0], f'narrowed to a {extra[0]}')} here. Ask without it."
        )
    dates, when = _dates(form, name, days)
    return Asked(f"{_TITLES[name]}{f' for {listed(scope)}' if scope else ''} {when}", name, params | dates)


def _dates(form: Form, name: str, days: Days) -> tuple[dict[str, str], str]:
    last: date = days.last or form.today
    if name in _OVER_A_PERIOD:
        first = days.first or fiscal_year_start(form, last)
        when = f"{Days(first, last)}{'' if days else ' (the fiscal year to date, as no period was typed)'}"
    else:
        last = form.today if days.first and form.today in days else last
        first = fiscal_year_start(form, last)
        when = f"as of {spell_day(last)}{'' if days else ' (today, as no date was typed)'}"
    if first > last:
        raise Refuse(f"{spell_day(first)} hasn't come yet. Type the period's end too.")
    if name.startswith("Aged"):
        return {"report_date": last.isoformat()}, when
    return {"start_date": first.isoformat(), "end_date": last.isoformat()}, when
