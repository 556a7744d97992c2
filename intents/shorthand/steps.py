"""The ways that each stretch of a message can be used under one intent: as its verb, a slot's value, or filler."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from intents.declaration import Intent, Slot
from intents.names import PARTIES, Tier, Words
from intents.request import FIGURES, Kind
from intents.scan.marks import Mark, Phrase, Scan
from intents.shorthand import costs
from intents.shorthand.name_fit import fit_name, tier_in
from intents.tokens import words_of
from intents.vocabulary import english

_MOST_GLUE = 5
_EFFORT_OF_A_BINDING = 12


class Role(Enum):
    SKIP = auto()
    VERB = auto()
    BIND = auto()
    UNREAD = auto()


class Step(NamedTuple):
    """Uses tokens `first` up to `stop`, which include the cue."""

    first: int
    stop: int
    role: Role
    slot: Slot | None = None
    mark: Mark | None = None
    cue: str = ""
    fault: int = 0
    preference: int = 0


@dataclass(frozen=True)
class Stretch:
    """Tokens `first` up to `stop` of a scan, to be read as one request. `ignored` tokens are passed over."""

    scan: Scan
    first: int
    stop: int
    ignored: frozenset[int] = frozenset()
    filler: frozenset[str] = frozenset()
    needs_verb: bool = True
    is_revision: bool = False

    def holds(self, part: Mark | Phrase) -> bool:
        is_inside = self.first <= part.first and part.stop <= self.stop
        return is_inside and (not self.ignored or self.ignored.isdisjoint(range(part.first, part.stop)))


class Steps:
    """`slots` are those that the stretch could fill: the bare ones, and those whose cue it has."""

    def __init__(self, stretch: Stretch, intent: Intent) -> None:
        self.stretch, self.intent, self.scan = stretch, intent, stretch.scan
        self.scan.spend((len(self.scan.marks) + len(self.scan.phrases)) // 4)
        self._inside = inside_full_names(self.scan, intent)
        self.marks = [mark for mark in self.scan.marks if stretch.holds(mark) and self._is_uncut(mark)]
        self.phrases = [one for one in self.scan.phrases if stretch.holds(one) and not self._cuts(one.first, one.stop)]
        self.filler = _filler_of(intent, stretch.filler)
        self.skips = {(one.first, one.stop) for one in self.phrases if one.text in self.filler}
        self.skips |= {(at, at + 1) for at in range(stretch.first, stretch.stop) if self._is_blank(at)}
        self._ending: dict[int, list[Phrase]] = {}
        self._starting: dict[int, list[Phrase]] = {}
        for phrase in self.phrases:
            self._ending.setdefault(phrase.stop, []).append(phrase)
            self._starting.setdefault(phrase.first, []).append(phrase)
        said = {"#", *(phrase.text for phrase in self.phrases)}
        self.slots = [slot for slot in intent.slots if slot.bare or not said.isdisjoint((*slot.cues, *slot.after))]
        self.long_names = {
            (mark.first, mark.stop)
            for mark in self.marks
            if len(mark.words) > 1 and not mark.is_weak and min(mark.tiers.values(), default=Tier.TYPO) < Tier.TYPO
            if not any(map(str.isdigit, mark.words))
        }
        self._cues_before: dict[tuple[int, bool], list[Phrase]] = {}

    def strict(self) -> list[Step]:
        steps = [Step(first, stop, Role.SKIP) for first, stop in sorted(self.skips)]
        for phrase in self.phrases:
            flags = [slot for slot in self.intent.cued.get(phrase.text, ()) if Kind.FLAG in slot.kinds]
            for slot in flags:
                flag = self.scan.mark(Kind.FLAG, phrase.first, phrase.stop)
                steps.append(Step(phrase.first, phrase.stop, Role.BIND, slot, flag, phrase.text, 0, costs.CUED))
            is_verb = phrase.text in self.intent.verbs and not any(slot.required for slot in flags)
            if (
                is_verb
                and not self.stretch.is_revision
                and not self._is_mention(phrase)
                and not self._is_in_a_name(phrase)
            ):
                steps.append(Step(phrase.first, phrase.stop, Role.VERB, cue=phrase.text, preference=1))
        by_kind = {
            kind: [slot for slot in self.slots if kind in slot.kinds] for kind in {one.kind for one in self.marks}
        }
        for mark in self.marks:
            for slot in by_kind[mark.kind]:
                if fit := self.fit(slot, mark):
                    steps += self.bindings(slot, *fit)
        return steps

    def bindings(self, slot: Slot, mark: Mark, fault: int, preference: int) -> Iterator[Step]:
        """The mark in the slot, once with each cue that stands by it, and bare if nothing forbids that."""
        self.scan.spend(_EFFORT_OF_A_BINDING)
        before, after = self.cues_before(mark), self.cues_after(mark)
        leading = [cue for cue in before if cue.text in slot.cues]
        trailing = [cue for cue in after if cue.text in (slot.cues if cue.trails else slot.after)]
        if not (leading or trailing or self._can_be_bare(slot, mark)):
            return
        step = Step(mark.first, mark.stop, Role.BIND, slot, mark, "", fault, preference + costs.CUED)
        if mark.kind is Kind.NUMBER and mark.is_weak and any(cue.text not in self.filler for cue in leading):
            step = step._replace(fault=0)
        for cue in leading:
            yield step._replace(first=cue.first, cue=cue.text)
        for cue in trailing:
            # In "1800 discount 200" the cue is for what follows it.
            is_between = (
                any(one.first == cue.stop and one.kind in slot.kinds for one in self.marks) and cue.text in slot.cues
            )
            yield step._replace(
                stop=cue.stop, cue=cue.text, preference=step.preference + (is_between and mark.kind is Kind.AMOUNT)
            )
            yield from (step._replace(first=lead.first, stop=cue.stop, cue=lead.text) for lead in leading)
        is_needless = any(cue.text in self.filler for cue in (*leading, *trailing))
        if self._can_be_bare(slot, mark) and not is_needless and not self.is_claimed_elsewhere(slot, mark):
            yield step._replace(fault=fault, preference=preference + costs.BARE)

    def cues_before(self, mark: Mark) -> list[Phrase]:
        """Phrases that reach the mark across nothing but filler, nearest first."""
        key = mark.first, mark.kind is Kind.NUMBER
        if key not in self._cues_before:
            self._cues_before[key] = self._find_cues_before(mark)
        return self._cues_before[key]

    def _find_cues_before(self, mark: Mark) -> list[Phrase]:
        found: list[Phrase] = []
        at = mark.first
        for _ in range(_MOST_GLUE):
            while at - 1 in self.scan.cancelled:
                at -= 1
            ending = [phrase for phrase in self._ending.get(at, ()) if not phrase.trails]
            found += [phrase for phrase in ending if phrase.text in self.intent.cued]
            is_glue = (at - 1, at) in self.skips or self.scan.word(at - 1) in english.NUMBER_SIGNS
            if (
                not is_glue
                or (self.scan.break_at(at - 1) > 1 and self.scan.word(at - 1) != ".")
                or self._ends_sentence(at - 1)
            ):
                break
            at -= 1
        if mark.kind is Kind.NUMBER and self.scan.word(mark.first - 1) in english.DOCUMENTS:
            found += [
                one
                for one in self._ending.get(mark.first - 1, ())
                if one.text in ("from", "off") and one.text in self.intent.cued
            ]
        # Of two weak cues, as in "for, to", only the nearer counts.
        return [cue for cue in found if cue.text not in self.filler or cue.stop == found[0].stop]

    def cues_after(self, mark: Mark) -> list[Phrase]:
        at = mark.stop
        while at in self.scan.cancelled:
            at += 1
        return self._starting.get(at, []) + (self._starting.get(at + 1, []) if self.scan.word(at) == "in" else [])

    def is_claimed_elsewhere(self, slot: Slot, mark: Mark) -> bool:
        """Whether a cue beside the mark that could pass as filler ("to", "as of") gives it to another slot."""
        before = self.cues_before(mark)
        nearest = [cue for cue in before if cue.stop == before[0].stop]
        cues = nearest + [cue for cue in self.cues_after(mark) if cue.trails]
        if any(cue.text in slot.cues for cue in cues):
            return False
        return any(
            self.filler.issuperset(cue.text.split()) and self._could_fill(other, mark, cue.text)
            for cue in cues
            for other in self.intent.cued.get(cue.text, ())
        )

    def _could_fill(self, slot: Slot, mark: Mark, cue: str) -> bool:
        if (Kind.NAME if mark.kind is Kind.NEW_NAME else mark.kind) in slot.kinds:
            return True
        # After "to", the digits of an account's number are that account.
        names = [
            one for one in self.marks if one.kind is Kind.NAME and (one.first, one.stop) == (mark.first, mark.stop)
        ]
        is_account = mark.kind is Kind.AMOUNT and cue == "to" and "account" in slot.catalogs
        return is_account and any(tier_in(self.scan, slot, one) == (Tier.EXACT, True) for one in names)

    def _ends_sentence(self, at: int) -> bool:
        """A full stop after a short form ("no.", "ck.") ends nothing."""
        is_short_form = at > 0 and (
            self.scan.tokens[at - 1].text != self.scan.word(at - 1) or self.scan.word(at - 1) == "no"
        )
        return self.scan.word(at) == "." and not is_short_form

    def _can_be_bare(self, slot: Slot, mark: Mark) -> bool:
        if mark.kind is Kind.NUMBER:
            return slot.bare or (mark.value.cue == "#" and "#" in slot.cues)
        return slot.bare and mark.kind is not Kind.TEXT

    def fit(self, slot: Slot, mark: Mark) -> tuple[Mark, int, int] | None:
        """The mark as this slot would hold it, with its fault and preference."""
        if mark.kind in (Kind.QUANTITY, Kind.RATE) and slot.units is not None and mark.value.unit not in slot.units:
            return None
        if mark.kind is Kind.NAME:
            return fit_name(self.scan, self.intent, slot, mark)
        if mark.kind is Kind.PERIOD and self._may_be_a_person(mark):
            return mark, costs.MISSING, 0
        # In an edit, a clause that opens with a document's number is about that document.
        is_number = (
            self.intent.edits
            and mark.kind is Kind.AMOUNT
            and self.scan.break_at(mark.first - 1) > 1
            and any(one.kind is Kind.NUMBER and one.first == mark.first and not one.is_weak for one in self.marks)
        )
        return mark, costs.WEAK_MARK * mark.is_weak + costs.MISSING * is_number, 0

    def _may_be_a_person(self, month: Mark) -> bool:
        """As in "april paid 500", where a customer is called April."""
        names = (one for one in self.marks if (one.first, one.stop) == (month.first, month.stop))
        is_name = any(one.tiers.get(kind, Tier.TYPO) <= Tier.WORDS for one in names for kind in PARTIES)
        return is_name and self.scan.word(month.first - 1) not in ("for", "in", "of", "since", "starting", "from")

    def _is_blank(self, at: int) -> bool:
        word = self.scan.words[at]
        is_sign = word == "#" and self.scan.word(at + 1) != "" and not self.scan.tokens[at + 1].is_glued
        return at in self.scan.cancelled or at in self.stretch.ignored or word in english.HARMLESS_MARKS or is_sign

    def _cuts(self, first: int, stop: int) -> bool:
        return first in self._inside or stop in self._inside

    def _is_uncut(self, mark: Mark) -> bool:
        return not self._cuts(mark.first, mark.stop) or (bool(mark.whole_in) and len(mark.words) > 1)

    def _is_in_a_name(self, verb: Phrase) -> bool:
        """Whether this is the "credit" of "credit union", which is short for Tri-County Credit Union."""
        if verb.text not in english.NAMING_VERBS:
            return False
        around = [one for one in self.marks if len(one.words) > 1 and not one.is_weak and one.overlaps(*verb[:2])]
        matches = (
            (one, self.scan.company.catalog.match(one.tiers, one.words, None, self.scan.reserved)) for one in around
        )
        return any(
            _is_in_order(mark.words, entry.name) for mark, match in matches if match for entry in match.entries[:3]
        )

    def _is_mention(self, verb: Phrase) -> bool:
        """Whether this is "the acme invoice" or "acme's invoice", which exists already."""
        if self.intent.reads or self.intent.edits or verb.text not in english.DOCUMENTS:
            return False
        names = [mark for mark in self.marks if mark.stop == verb.first and mark.kind is Kind.NAME and not mark.is_weak]
        is_possessed = any(name.words[-1].endswith("'s") and not self._ends_in_possessive(name) for name in names)
        starts = {verb.first, *(name.first for name in names)}
        starts |= {mark.first for mark in self.marks if mark.stop in starts and mark.kind in (Kind.DATE, Kind.PERIOD)}
        return is_possessed or any(
            self.scan.word(at - 1) in english.DETERMINERS and self.scan.word(at - 2) not in english.ARRIVED
            for at in starts
        )

    def _ends_in_possessive(self, name: Mark) -> bool:
        match = self.scan.company.catalog.match(name.tiers, name.words)
        return match is not None and any("'s" in entry.name.replace("’", "'").lower() for entry in match.entries)


def _is_in_order(typed: Words, name: str) -> bool:
    remaining = iter(words_of(name))
    return all(any(own.startswith(word[:3]) for own in remaining) for word in typed)


@lru_cache(256)
def _filler_of(intent: Intent, also: frozenset[str]) -> frozenset[str]:
    asking = english.QUESTION_FILLER if intent.reads else ()
    return english.FILLER.union(intent.words, also, asking).difference(intent.not_filler)


def inside_full_names(scan: Scan, intent: Intent) -> set[int]:
    """Token edges inside a full name of several words. Nothing starts or stops there, so "Studio 54" holds no 54."""
    catalogs = intent.catalogs.union(PARTIES) - {"terms", "method"}
    return {
        at
        for mark in scan.marks
        if len(mark.words) > 1 and not catalogs.isdisjoint(mark.whole_in)
        for at in range(mark.first + 1, mark.stop)
    }


def is_hard(mark: Mark) -> bool:
    """Whether leaving it out would surely change what is booked."""
    return mark.kind in FIGURES or mark.kind in (Kind.PERCENT, Kind.TERMS, Kind.DATE, Kind.TAG, Kind.EMAIL, Kind.TEXT)
