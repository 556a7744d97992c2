"""Finds the records that a source's names stand for. Only an exact name goes unasked, and each other is asked once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from intents.declaration import Slot
from intents.names import Entry, Tier
from intents.request import NEW
from intents.tokens import words_of
from payload_builders.catalog import ENTITIES
from payload_builders.form import Form
from payload_builders.lookup import candidates
from payload_builders.new_records import MAKEABLE
from payload_builders.outcomes import Choice
from payload_builders.sheets.grid import quoted, spell_rows

# A (catalog, ID or NEW), as a value is `picked`.
Pick = tuple[str, str]

_HOLD, _ALL = "hold", "all names"
_MOST_NEAR = 4
_LONGEST_NAME = 20


class Wanted(NamedTuple):
    """A name as the source has it. With no `text`, the source lacks one, and `question` asks for it."""

    slot: Slot
    text: str
    question: str = ""

    @property
    def key(self) -> str:
        return f"{self.slot.name}: {' '.join((self.text or self.question).casefold().split())}"


@dataclass
class Names:
    """`saved` holds earlier picks as "catalog:ID", by key. Those that a person makes now are added to it."""

    form: Form
    saved: dict[str, str]
    _picks: dict[Wanted, Pick | None] = field(default_factory=dict)

    def known(self, wanted: Wanted) -> Pick | None:
        """What it stands for with no question asked."""
        if wanted not in self._picks:
            self._picks[wanted] = self._exact(wanted) or self._answered(wanted)
        return self._picks[wanted]

    def settle(
        self, rows: Mapping[Wanted, Sequence[int]], usual: Mapping[Wanted, Sequence[Pick]] | None = None
    ) -> None:
        """Asks about the first name that is neither known nor held. `usual` are offered where there is no name."""
        answers = self.form.request.answers
        is_holding_all = answers.get(_ALL) == _HOLD
        unsettled = [
            one
            for one in rows
            if not self.known(one) and answers.get(one.key) != _HOLD and not (is_holding_all and one.text)
        ]
        if unsettled:
            distinct = list({one.key: one for one in unsettled}.values())
            numbers = [number for one in unsettled if one.key == distinct[0].key for number in rows[one]]
            self._ask(distinct[0], sorted(set(numbers)), distinct[1:], (usual or {}).get(distinct[0], ()))

    def near(self, slot: Slot, text: str) -> list[Entry]:
        words, catalog = words_of(text)[:_LONGEST_NAME], self.form.books.catalog
        match = catalog.match(slot.catalogs, words, slot.suits) if words else None
        nearest = [entry for kind in slot.catalogs for entry in catalog.indexes[kind].nearest(words, slot.suits)]
        return [entry for entry in dict.fromkeys([*(match.entries if match else ()), *nearest]) if entry.is_active]

    def _exact(self, wanted: Wanted) -> Pick | None:
        words, slot = words_of(wanted.text), wanted.slot
        match = (
            self.form.books.catalog.match(slot.catalogs, words, slot.suits) if 0 < len(words) <= _LONGEST_NAME else None
        )
        if match and match.tier is Tier.EXACT and len(match.entries) == 1 and match.entries[0].is_active:
            return match.entries[0].kind, match.entries[0].id
        return None

    def _answered(self, wanted: Wanted) -> Pick | None:
        books, answer = self.form.books, self.form.request.answers.get(wanted.key)
        kind, _, record_id = (answer or self.saved.get(wanted.key, "")).partition(":")
        if record_id == NEW:
            return kind, NEW
        record = books.get(ENTITIES[kind], record_id) if record_id else None
        if not record or not record.get("Active", True):
            return None
        if wanted.text:
            self.saved[wanted.key] = f"{kind}:{record_id}"
            self.form.note(f"{quoted(wanted.text)} is {books.name(ENTITIES[kind], record_id)}.")
        return kind, record_id

    def _ask(self, wanted: Wanted, rows: Sequence[int], others: Sequence[Wanted], usual: Sequence[Pick]) -> None:
        form, slot = self.form, wanted.slot
        typed = form.value("name")
        # A typed name only searches, so that it can't end up answering another question than the one shown.
        request = form.request.swapping(typed, None) if typed else form.request

        def choice(label: str, answers: Mapping[str, str]) -> Choice:
            return Choice(label, replace(request, answers={**request.answers, **answers}))

        entries = self.near(slot, typed.quote if typed else wanted.text)[:_MOST_NEAR]
        is_likely = len(entries) == 1 and (typed or set(words_of(wanted.text)) <= set(words_of(entries[0].name)))
        is_missed = typed and not entries
        if not entries and not wanted.text:
            everything = candidates(form, slot)
            entries = [one for pick in usual for one in everything if (one.kind, one.id) == pick]
        choices = [choice(entry.name, {wanted.key: f"{entry.kind}:{entry.id}"}) for entry in entries]
        if kind := _makeable(wanted):
            choices.append(choice(f"Create {kind} {quoted(wanted.text)}", {wanted.key: f"{kind}:{NEW}"}))
        choices.append(choice(f"Hold {'these rows' if len(rows) > 1 else 'this row'}", {wanted.key: _HOLD}))
        strangers = [one for one in (wanted, *others) if one.slot is slot and not self._resembles(one)]
        if kind in ("customer", "vendor") and len(strangers) > 1 and wanted in strangers:
            label = f"Add all {len(strangers):,} names that match nobody's as new {kind}s"
            choices.append(choice(label, dict.fromkeys((one.key for one in strangers), f"{kind}:{NEW}")))
        if others and wanted.text:
            choices.append(choice("Hold every row with an unknown name", {_ALL: _HOLD}))
        question = wanted.question or f"Which {slot.catalogs[0].replace('_', ' ')} is {quoted(wanted.text)}?"
        question += f" It is for {spell_rows(rows)}."
        question += f" Nothing is called {quoted(typed.quote)}." if typed and is_missed else ""
        question += " Pick one, or type its name in QuickBooks." if entries else " Type its name in QuickBooks."
        question += f" ({len(others):,} more to ask after this.)" if others else ""
        if typed:
            form.ask_about(typed, question, choices, 0 if is_likely else None)
        form.ask(question, "name", choices, 0 if is_likely else None)

    def _resembles(self, wanted: Wanted) -> bool:
        words = words_of(wanted.text)[:_LONGEST_NAME]
        return not words or self.form.books.catalog.match(wanted.slot.catalogs, words) is not None


def _makeable(wanted: Wanted) -> str | None:
    kind = wanted.slot.catalogs[0]
    return kind if wanted.text and wanted.slot.may_create and kind in MAKEABLE else None
