"""Recurring templates that exist: list, change, pause, resume and delete."""

from copy import deepcopy
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from intents.menu.recurring import ACTIONS, PLURALS, TEMPLATE_NOUNS
from intents.menu.selector import RANKS
from payload_builders.books import Books
from payload_builders.families.journals.cadence import Cadence, typed_cadence
from payload_builders.families.recurring import recurrence
from payload_builders.families.sales.pricing import Priced
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.naming import fits, preferring
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer, Plan, Record, Row, Table, Write
from payload_builders.records import TEMPLATES, TRANSACTIONS, dig, money, party_of, total_of
from payload_builders.wording import spell_day

_SCHEDULING = ("every", "interval", "run_day", "date")
_ENDINGS = ("MaxOccurrences", "EndDate")
_COMPUTED = ("TotalAmt", "HomeTotalAmt", "Balance", "HomeBalance")


@dataclass(frozen=True)
class Template:
    entity: str
    body: Record

    @property
    def name(self) -> str:
        return str(dig(self.body, "RecurringInfo", "Name") or "")

    @property
    def is_active(self) -> bool:
        return dig(self.body, "RecurringInfo", "Active") is not False

    @property
    def schedule(self) -> Record:
        return dig(self.body, "RecurringInfo", "ScheduleInfo") or {}

    @property
    def next_day(self) -> date | None:
        return date.fromisoformat(self.schedule["NextDate"][:10]) if "NextDate" in self.schedule else None

    @property
    def party(self) -> tuple[str, str] | None:
        return party_of(self.body)

    @property
    def noun(self) -> str:
        return TRANSACTIONS.get(self.entity, "purchase order")

    @property
    def total(self) -> Decimal:
        return total_of(self.body)

    def involves(self, books: Books, named: Named) -> bool:
        if named.entity == "Account":
            lines = [line.get(line.get("DetailType"), {}) for line in self.body.get("Line", [])]
            refs = [
                one for holder in (self.body, *lines) for name, one in holder.items() if name.endswith("AccountRef")
            ]
            return any(one["value"] == named.id for one in refs)
        ids = books.family(named.id) if named.entity == "Customer" else [named.id]
        return self.party in [(named.entity, one) for one in ids]


def templates_in(books: Books) -> list[Template]:
    found = (
        Template(name, body) for one in books.all(TEMPLATES) for name, body in one.items() if isinstance(body, dict)
    )
    return sorted(found, key=lambda one: one.name.casefold())


def templates(form: Form) -> Answer:
    if not form.verbs and form.request.read_by == "shorthand":
        raise Misread("To see the templates, type `list recurring transactions`.")
    found = _matching(form, next((PLURALS[verb.cue] for verb in form.verbs if PLURALS.get(verb.cue)), None))
    if not found:
        return Answer(
            "No recurring templates fit that." if templates_in(form.books) else "There are no recurring templates."
        )
    rows = tuple(
        Row(
            (
                *(one.name, one.noun.capitalize(), form.books.name(*one.party) if one.party else None),
                str(recurrence.cadence_of(one.schedule) or "unscheduled").capitalize(),
                *(one.next_day if one.is_active else None, "Active" if one.is_active else "Paused", one.total),
            ),
            (TEMPLATES, one.body["Id"]),
        )
        for one in found
    )
    table = Table(("Template", "Type", "Name", "Runs", "Next", "Status", "Amount"), rows)
    return Answer(f"{len(found)} recurring template{'s' * (len(found) > 1)}.", (table,))


def change_template(form: Form) -> Plan:
    template = _selected(form)
    action = ACTIONS.get(form.cue("action") or "", "change")
    if action == "stop":
        options = {"Pause it, to resume later": "pause", "Delete it": "delete"}
        action = "change" if form.peek("end") else form.choose(f"Pause “{template.name}”, or delete it?", options, 0)
    label = f"recurring {template.noun} “{template.name}”"
    if action == "delete":
        identity = {name: template.body[name] for name in ("Id", "SyncToken")}
        form.add(Write(TEMPLATES, "delete", {template.entity: identity}, template.body["Id"]))
        form.note("What it has already created stays in the books.")
        return form.plan(f"Delete {label}")
    body = sendable(template.body)
    if action in ("pause", "resume"):
        if template.is_active == (action == "resume"):
            raise Refuse(f"The {label} is already {'running' if template.is_active else 'paused'}.")
        body["RecurringInfo"]["Active"] = action == "resume"
    if action != "pause":
        _reschedule(form, template, body["RecurringInfo"])
        if form.peek("amount"):
            _reprice(form, template, body)
    if body == sendable(template.body):
        form.ask(
            f"What should change in “{template.name}”? Type `to 500`, `quarterly`, `on the 15th` or `ending 12/31`."
        )
    form.add(Write(TEMPLATES, "update", {template.entity: body}, template.body["Id"]))
    return form.plan(f"{action.capitalize()} {label}")


def sendable(stored: Record) -> Record:
    """QuickBooks takes a template back only whole, and refuses the `Deposit` of 0 that it returned itself."""
    body = deepcopy({name: one for name, one in stored.items() if name not in ("MetaData", "sparse", "domain")})
    if not body.get("Deposit"):
        body.pop("Deposit", None)
    for name in ("NextDate", "PreviousDate"):
        body["RecurringInfo"].get("ScheduleInfo", {}).pop(name, None)
    return body


def _matching(form: Form, entity: str | None) -> list[Template]:
    found = [one for one in templates_in(form.books) if entity in (None, one.entity)]
    value = form.value("record_party")
    if value is None:
        return found
    parties = {"Invoice": ("customer",), "Bill": ("vendor",), "Purchase": ("vendor",)}.get(entity or "", ("account",))
    named = preferring(form, value, parties) if entity and fits(form, value, parties) else find(form, value)
    return [one for one in found if named and one.involves(form.books, named)]


def _selected(form: Form) -> Template:
    noun, rank = form.cue("template"), form.cue("record_rank")
    shown = [key[1] for key in form.request.shown if key[0] == TEMPLATES]
    if noun is None and not (rank and shown) and ACTIONS.get(form.cue("action") or "") not in ("pause", "resume"):
        if form.peek("every"):
            raise Misread("To make something repeat, discard its card and type it again with `monthly starting 7/1`.")
        raise Misread("Say which record, as in `invoice 1031` or `acme's recurring invoice`.")
    found = _matching(form, TEMPLATE_NOUNS.get(noun or ""))
    if amount := form.money("record_amount"):
        found = [
            one for one in found if amount in (one.total, *(line.get("Amount") for line in one.body.get("Line", [])))
        ]
    if rank and shown and not form.peek("record_party"):
        place = RANKS.get(rank.removesuffix(" one"))
        pointed = shown if place is None else shown[place:][:1]
        found = [one for one in found if one.body["Id"] in pointed]
    if not found:
        raise Misread("I found no such recurring template. See them all with `list recurring transactions`.")
    if len(found) == 1:
        return found[0]
    more = (
        f" {len(found)} fit, so name its customer, vendor or account for another." if len(found) > MOST_CHOICES else ""
    )
    options = {f"{one.name}, {one.noun}, {form.spell(one.total)}": one for one in found[:MOST_CHOICES]}
    return form.choose(f"Which template?{more}", options)


def _reschedule(form: Form, template: Template, info: Record) -> None:
    recurrence.check_roles(form)
    amount = next(iter(form.peek("amount")), None)
    said = typed_cadence(form) or recurrence.weekday_cadence(form)
    cadence = said or recurrence.cadence_of(template.schedule)
    if amount and amount.unit and cadence != Cadence.of(amount.unit):
        form.ask_about(amount, f"It doesn't run once a {amount.unit}. What is the amount for each time?")
    if not any(form.peek(slot) for slot in (*_SCHEDULING, "length", "end")):
        return
    if cadence is None:
        raise Refuse(f"“{template.name}” has no schedule. Give it one in QuickBooks.")
    old = info["ScheduleInfo"]
    start = date.fromisoformat(old["StartDate"][:10])
    if form.peek("date") or form.peek("run_day") or cadence != recurrence.cadence_of(old):
        if form.peek("date"):
            start, day = recurrence.first_run(form, cadence)
        else:
            upcoming = template.next_day or form.today + timedelta(days=1)
            earliest = max(
                upcoming.replace(day=1) if cadence.unit == "month" else upcoming, form.today + timedelta(days=1)
            )
            start, day = recurrence.on_run_day(form, cadence, earliest) or (
                upcoming,
                old.get("DayOfMonth", upcoming.day),
            )
            form.note(f"The next one is on {spell_day(start)}.")
        kept = {name: old[name] for name in (*_ENDINGS, "DaysBefore", "RemindDays") if name in old}
        old = recurrence.schedule_info(cadence, start, day) | kept
    ending = recurrence.ending(form, cadence, start)
    info["ScheduleInfo"] = {name: one for name, one in old.items() if not ending or name not in _ENDINGS} | ending


def _reprice(form: Form, template: Template, body: Record) -> None:
    form.work.currency = dig(body, "CurrencyRef", "value") or form.work.currency
    amount = form.need_money("amount")
    if template.entity == "Transfer":
        body["Amount"] = amount
        return
    lines = [line for line in body["Line"] if line["DetailType"] != "SubTotalLineDetail"]
    priced = [line for line in lines if line["DetailType"] != "DescriptionOnly"]
    is_plain = len(priced) == (2 if template.entity == "JournalEntry" else 1) and "GroupLineDetail" not in priced[0]
    if not is_plain or body.get("GlobalTaxCalculation") == "TaxInclusive":
        raise Refuse(f"“{template.name}” has more than one amount. Delete it, and type it again as it should be.")
    for line in priced:
        line["Amount"], detail = amount, line[line["DetailType"]]
        detail.pop("UnitPrice", None)
        if (quantity := money(detail.get("Qty"))) and (price := Priced.in_all(quantity, amount).price):
            detail["UnitPrice"] = price
    body["Line"] = lines
    for name in _COMPUTED:
        body.pop(name, None)
    if code := dig(body.pop("TxnTaxDetail", None), "TxnTaxCodeRef"):
        body["TxnTaxDetail"] = {"TxnTaxCodeRef": code}


BUILDERS = {"templates": templates, "change_template": change_template}
