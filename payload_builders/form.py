"""A builder's view of a request. Reading a slot gives an exact value, or raises the question that would settle it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Any, NoReturn, TypeVar

from intents.declaration import Intent
from intents.request import VERB, Kind, Request, Span, Value
from intents.values.amounts import round_money
from intents.values.dates import is_deadline
from payload_builders.books import Books
from payload_builders.outcomes import Ask, Choice, Fact, FactWanted, Misread
from payload_builders.plan import Plan, Record, Rule, Source, Write, earlier
from payload_builders.wording import spell_day, spell_money, spell_number

_Option = TypeVar("_Option")
_FAR_DAYS = 3 * 365
_LARGEST_AMOUNT = Decimal("9999999999.99")
_NOWHERE = Span(0, 0, 0)


@dataclass
class Work:
    """What the forms of one request gather. `read` lets the caller see to it that no value was dropped.

    A request that `gives_back` money, such as a credit, is often for less than one unit's price.
    """

    currency: str
    facts: Mapping[Fact, Any] = field(default_factory=dict)
    gives_back: bool = False
    read: set[Value] = field(default_factory=set)
    writes: list[Write] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sources: dict[str, Source] = field(default_factory=dict)
    made: dict[tuple[str, str], Record] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """The whole request, or with `line` set one of its lines, which also sees the values shared by all lines."""

    request: Request
    intent: Intent
    books: Books
    today: date
    rules: Sequence[Rule]
    work: Work
    line: int | None = None

    def lines(self) -> list["Form"]:
        """At least one, even if nothing was said of it."""
        numbers = sorted({value.line for value in self.request.values if value.line is not None})
        return [replace(self, line=number) for number in numbers or [0]]

    def peek(self, slot: str) -> list[Value]:
        """The slot's values, without counting as used."""
        found = self.request.of(slot)
        if self.line is None or not found:
            return found
        return [one for one in found if one.line == self.line] or [one for one in found if one.line is None]

    def values(self, slot: str) -> list[Value]:
        found = self.peek(slot)
        self.work.read.update(found)
        return found

    def value(self, slot: str) -> Value | None:
        found = self.peek(slot)[:1]
        self.work.read.update(found)
        return found[0] if found else None

    def cue(self, slot: str) -> str | None:
        """The phrase that a flag was typed as."""
        value = self.value(slot)
        return value.cue if value else None

    @property
    def verbs(self) -> list[Value]:
        return self.request.of(VERB)

    def text(self, slot: str) -> str | None:
        """The words as typed."""
        values = self.values(slot)
        for value in values:
            if value.kind is Kind.TEXT and value.doubt:
                self.agree(
                    value.doubt, "Yes, keep it as text", otherwise="No, I'll type it again with the text in quotes"
                )
        return " ".join(value.quote for value in values) or None

    def number(self, source: str | Value | None) -> Decimal | None:
        """The exact number in a slot or a value."""
        value = self._take(source)
        if value and (value.doubt or value.number is None):
            options = [Decimal(option) for option in value.options]
            choices = [self.changing(spell_number(one), value, number=one, doubt=None) for one in options]
            self.ask_about(value, value.doubt or f"What figure is “{value.quote}”?", choices)
        return value.number if value else None

    def money(self, source: str | Value | None, *, may_be_zero: bool = False) -> Decimal | None:
        """A positive amount, to the cent."""
        value = self._take(source)
        number = self.number(value)
        if value is None or number is None:
            return None
        amount = round_money(min(number, 2 * _LARGEST_AMOUNT)) if number >= 0 else number
        if amount < 0 or (amount == 0 and not may_be_zero) or amount > _LARGEST_AMOUNT:
            fault = "more than QuickBooks can hold" if amount > 0 else "not more than zero"
            self.ask_about(value, f"“{value.quote}” is {fault}. What is the {self.intent.slot[value.slot].label}?")
        return amount

    def need_money(self, slot: str, question: str = "How much?") -> Decimal:
        return self.money(slot) or self.ask(question, slot)

    def day(self, source: str | Value | None) -> date | None:
        value = self._take(source)
        if value is None:
            return None
        if value.doubt or value.day is None:
            options = [date.fromisoformat(option) for option in value.options]
            choices = [self.changing(spell_day(one), value, day=one, doubt=None) for one in options]
            self.ask_about(value, value.doubt or f"Which day is “{value.quote}”?", choices)
        if abs((value.day - self.today).days) > _FAR_DAYS:
            self.agree(
                f"“{value.quote}” is {spell_day(value.day)}, years from today. Is that right?", "Yes", about=value
            )
        return value.day

    def document_date(self, slot: str = "date", *, money_moved: bool = False) -> date:
        """The typed date, or today marked as a default. Money that has moved is dated ahead only after asking."""
        self._rule_out_deadline(slot)
        day = self.day(slot)
        if day is None:
            self.source("TxnDate", "default", "today")
            return self.today
        if money_moved and day > self.today:
            question = f"{spell_day(day)} hasn't come yet. Record the money as moving on that day?"
            self.agree(question, f"Yes, date it {spell_day(day)}", about=self.value(slot))
        return day

    def period(self, source: str | Value | None) -> tuple[date, date] | None:
        """The first and last day."""
        value = self._take(source)
        if value is None or value.day is None or value.last is None:
            return None
        self.settle_year(value)
        if value.doubt:
            self.agree(value.doubt, f"{spell_day(value.day)} to {spell_day(value.last)}", about=value)
        return value.day, value.last

    def settle_year(self, period: Value) -> None:
        """Asks, if the period is one thing in the fiscal year and another by the calendar."""
        if period.kind is Kind.PERIOD and period.options:
            spans = [tuple(map(date.fromisoformat, option.split("/"))) for option in period.options]
            choices = [
                self.changing(f"{spell_day(first)} to {spell_day(last)}", period, day=first, last=last, options=())
                for first, last in spans
            ]
            self.ask_about(period, f"This company's year doesn't start in January. Which is “{period.quote}”?", choices)

    def fact(self, kind: str, if_unconnected: str, **params: str) -> Any:
        """What the company's source of this kind gives. It is fetched anew before posting, so a change is stale."""
        fact = Fact(kind, tuple(sorted(params.items())))
        if fact not in self.work.facts:
            raise FactWanted(fact, if_unconnected)
        return self.work.facts[fact]

    def rule(self, kind: str, key: str) -> Rule | None:
        return next((rule for rule in self.rules if (rule.kind, rule.key) == (kind, key)), None)

    def ask(
        self, question: str, slot: str | None = None, choices: Iterable[Choice] = (), preselected: int | None = None
    ) -> NoReturn:
        is_line = slot is not None and self.intent.slot[slot].line
        raise Ask(question, tuple(choices), preselected, slot, (self.line or 0) if is_line else None)

    def ask_about(
        self,
        value: Value,
        question: str,
        choices: Iterable[Choice] = (),
        preselected: int | None = None,
        phrase: str | None = None,
    ) -> NoReturn:
        raise Ask(question, tuple(choices), preselected, value.slot, value.line, value, phrase)

    def choose(
        self, question: str, options: Mapping[str, _Option], preselected: int | None = None, about: Value | None = None
    ) -> _Option:
        """The option whose label was picked. Put the facts in the question, so that it is asked anew if they change.

        An option of None drops the request. A typed answer replaces the value that the question is `about`.
        """
        answer = self.request.answers.get(question)
        if answer is not None and answer in options:
            return options[answer]
        choices = [
            Choice(label, None if option is None else self.request.answering(question, label))
            for label, option in options.items()
        ]
        if about:
            self.ask_about(about, question, choices, preselected)
        return self.ask(question, None, choices, preselected)

    def agree(self, question: str, yes: str, *, otherwise: str = "No, leave it", about: Value | None = None) -> None:
        self.choose(question, {yes: True, otherwise: None}, about=about)

    def unless(self, question: str, about: Value, as_read: str, *others: Choice) -> None:
        """Goes on only once the value is said to be `as_read`, and none of the `others`."""
        if self.request.answers.get(question) != as_read:
            self.ask_about(about, question, [*others, Choice(as_read, self.request.answering(question, as_read))])

    def changing(self, label: str, value: Value, **changes: object) -> Choice:
        """A choice that goes on with one value altered."""
        return Choice(label, self.request.swapping(value, replace(value, **changes)))  # type: ignore[arg-type]

    def adding(self, label: str, slot: str, **read: object) -> Choice:
        """A choice that goes on with the slot filled."""
        declared = self.intent.slot[slot]
        value = Value(declared.kind, label, _NOWHERE, slot, line=(self.line or 0) if declared.line else None)
        return Choice(label, self.request.swapping(None, replace(value, **read)))  # type: ignore[arg-type]

    def spell(self, amount: Decimal) -> str:
        return spell_money(amount, self.work.currency, self.books.home_currency)

    def warn(self, warning: str) -> None:
        self.work.warnings.append(warning)

    def note(self, note: str) -> None:
        self.work.notes.append(note)

    def source(self, field_name: str, kind: str, detail: str) -> None:
        self.work.sources[field_name] = Source(kind, detail)  # type: ignore[arg-type]

    def add(self, write: Write) -> Record:
        """Appends a write, and returns what stands for its ID in later ones."""
        self.work.writes.append(write)
        return earlier(len(self.work.writes) - 1)

    def plan(self, title: str, irreversible: str | None = None) -> Plan:
        work = self.work
        warnings, notes = tuple(dict.fromkeys(work.warnings)), tuple(dict.fromkeys(work.notes))
        return Plan(title, tuple(work.writes), warnings, notes, work.sources, irreversible)

    def _rule_out_deadline(self, slot: str) -> None:
        """On a document that falls due, a bare "in 15 days" is more likely the deadline than its own date."""
        deadline = next((name for name in ("due_date", "expiry_date") if name in self.intent.slot), None)
        for value in self.peek(slot) if deadline else ():
            if is_deadline(value.quote) and value.days_ahead:
                raise Misread(f"For when it falls due, type `due {value.quote}`.")
            is_counted = value.days_ahead or is_deadline(value.quote) or value.quote.lower().startswith("in ")
            if is_counted and not value.cue and value.day and not self.peek(deadline or ""):
                label = self.intent.slot[deadline or ""].label
                question = f"Is “{value.quote}” the {label}, or the document's own date?"
                self.unless(question, value, "Its own date", self.changing(f"The {label}", value, slot=deadline))

    def _take(self, source: str | Value | None) -> Value | None:
        if isinstance(source, Value):
            self.work.read.add(source)
            return source
        return self.value(source) if source else None
