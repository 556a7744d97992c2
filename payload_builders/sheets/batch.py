"""Puts many requests through their builders, and gathers the results on one card."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from intents.menu import MENU
from intents.request import NEW, Request, Span, Value
from payload_builders.checks import check_nothing_dropped, check_plan
from payload_builders.closing.sign_offs import check_writes, sign_offs_of
from payload_builders.figure_doubts import check_currencies
from payload_builders.form import Form, Work
from payload_builders.new_records import make, proper_name
from payload_builders.outcomes import Ask, Refuse
from payload_builders.plan import Mark, Plan, Record, Write

_MOST_REMARKS = 8


@dataclass
class Draft:
    """A request that code fills in. Each value has an empty message of its own, so none stands beside another."""

    intent: str
    values: list[Value] = field(default_factory=list)

    def add(self, slot: str, quote: str, line: int | None = None, **read: Any) -> None:
        kind = MENU[self.intent].slot[slot].kind
        self.values.append(Value(kind, quote, Span(len(self.values), 0, 0), slot, line=line, **read))

    def form(self, outer: Form, work: Work) -> Form:
        messages = ("",) * (len(self.values) + 1)
        request = Request(self.intent, tuple(self.values), messages, answers=outer.request.answers)
        return replace(outer, request=request, intent=MENU[self.intent], work=work, line=None)


@dataclass(frozen=True)
class Entry:
    """One request's plan, with where it came from. `made` are the new names that it uses."""

    plan: Plan
    currency: str
    place: str
    key: str
    made: tuple[tuple[str, str], ...]


class Batch:
    def __init__(self, form: Form) -> None:
        self._form, self._signed = form, sign_offs_of(form)
        self._new = Work(form.books.home_currency)

    def built(self, draft: Draft, builder: Callable[[Form], Plan], place: str, key: str) -> Entry:
        """Raises what its builder does, with a question that holds for other rows too put to the person."""
        made = tuple(self._made(draft))
        form = draft.form(self._form, Work(self._form.books.home_currency, made=self._new.made))
        try:
            plan = builder(form)
        except Ask as ask:
            if ask.slot is None and ask.choices and ask.question.startswith("Which "):
                raise Shared(ask) from None
            raise
        check_currencies(form)
        check_nothing_dropped(form)
        check_plan(form, plan)
        check_writes(self._signed, plan.writes, form.books)
        return Entry(plan, form.work.currency, place, key, made)

    def plan(self, title: str, entries: Sequence[Entry], mark: str) -> Plan:
        """New names come first, and only those that a staged entry uses."""
        writes: list[Write] = []
        for name in dict.fromkeys(name for entry in entries for name in entry.made):
            # Every payload holds this very placeholder, so renumbering it here renumbers them all.
            placeholder: Record = self._new.made[name]["Id"]
            writes.append(self._new.writes[placeholder["$from"]])
            placeholder["$from"] = len(writes) - 1
        places, marks = {}, []
        for entry in entries:
            for write in entry.plan.writes:
                places[len(writes)] = entry.place
                marks.append(Mark(mark, entry.key, len(writes)))
                writes.append(write)
        plans, own = [entry.plan for entry in entries], self._form.work
        return Plan(
            title,
            tuple(writes),
            _some([*own.warnings, *self._new.warnings, *(one for plan in plans for one in plan.warnings)], "warnings"),
            _some([*own.notes, *(one for plan in plans for one in plan.notes)], "notes"),
            {name: one for name, one in plans[0].sources.items() if all(p.sources.get(name) == one for p in plans)},
            from_document=True,
            marks=tuple(marks),
            places=places,
        )

    def _made(self, draft: Draft) -> Iterator[tuple[str, str]]:
        for value in draft.values:
            if value.picked and value.picked[1] == NEW:
                slot = MENU[draft.intent].slot[value.slot]
                try:
                    make(replace(self._form, work=self._new), value.picked[0], value.quote, slot)
                except Ask as ask:
                    raise Shared(ask) from None
                yield value.picked[0], proper_name(value.quote)


class Shared(Exception):
    """A builder's question whose answer serves every row that raises it."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def put(self, form: Form) -> NoReturn:
        form.choose(self._ask.question, dict.fromkeys((choice.label for choice in self._ask.choices), True))
        raise Refuse(self._ask.question)


def _some(remarks: Iterable[str], noun: str) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(remarks))
    more = len(distinct) - _MOST_REMARKS
    return (*distinct[:_MOST_REMARKS], f"There are {more:,} more {noun} like these.") if more > 1 else tuple(distinct)
