"""Resolves a typed name to exactly one record, or asks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NoReturn

from intents.declaration import Slot
from intents.menu import LEXICON
from intents.names import PARTIES, Entry, Tier
from intents.request import NEW, Value
from intents.tokens import words_of
from intents.vocabulary.naming import TELLTALES
from payload_builders.catalog import ENTITIES, traits_of
from payload_builders.form import Form
from payload_builders.new_records import MAKEABLE, make
from payload_builders.outcomes import Ask, Choice, Refuse
from payload_builders.plan import Record
from payload_builders.records import name_of, ref
from payload_builders.wording import listed, with_article

MOST_CHOICES = 8
_SIZE = re.compile(r"\d+ ?x ?\d+")
_NUMBER = r"(?<![\w$.,/])\d+(?:/\d+)?(?![\w/]|[.,]\d)"
_MOST_FOR_A_MODEL = 120


@dataclass(frozen=True)
class Named:
    """A record of a list. One that this plan creates has `{"$from": n}` as its ID."""

    entity: str
    record: Record

    @property
    def id(self) -> str:
        return "" if self.is_new else str(self.record["Id"])

    @property
    def is_new(self) -> bool:
        return isinstance(self.record["Id"], dict)

    @property
    def name(self) -> str:
        return name_of(self.record)

    @property
    def ref(self) -> Record:
        return ref(self.record)

    @property
    def traits(self) -> frozenset[str]:
        return traits_of(self.entity, self.record)


def find(form: Form, source: str | Value | None, *, may_be_inactive: bool = False) -> Named | None:
    """The record that a slot or a value names. None if nothing was typed."""
    value = form.value(source) if isinstance(source, str) else source
    if value is None:
        return None
    form.work.read.add(value)
    slot = form.intent.slot[value.slot]
    if value.picked:
        return _picked(form, slot, value, may_be_inactive=may_be_inactive)
    entry = _only_of_kind(form, slot, value) if value.unit else _match(form, slot, value)
    if not entry.is_active and not may_be_inactive and not form.intent.reads:
        question = (
            f"{entry.name.removesuffix(' (deleted)')} is inactive. Reactivate it first, or name another {slot.label}."
        )
        form.ask_about(value, question, _choices(form, value, _nearest(form, slot, value)))
    return _named(form, entry)


def need(form: Form, slot: str, question: str | None = None, usual: Iterable[str] = ()) -> Named:
    """Like `find`, but asks if nothing was typed. The IDs in `usual` are offered first, and the first preselected."""
    if found := find(form, slot):
        return found
    declared = form.intent.slot[slot]
    entries = candidates(form, declared)
    rank = {record_id: at for at, record_id in enumerate(dict.fromkeys(usual))}
    first = sorted((entry for entry in entries if entry.id in rank), key=lambda entry: rank[entry.id])
    offered = [*first, *(entry for entry in entries if entry.id not in rank and len(entries) <= MOST_CHOICES)]
    choices = [form.adding(entry.name, slot, picked=(entry.kind, entry.id)) for entry in offered[:MOST_CHOICES]]
    return form.ask(question or f"Which {declared.label}?", slot, choices, 0 if first else None)


def candidates(form: Form, slot: Slot) -> list[Entry]:
    """Every active entry that suits the slot."""
    indexes = form.books.catalog.indexes
    return list(chain.from_iterable(indexes[kind].active(slot.suits) for kind in slot.catalogs))


def _named(form: Form, entry: Entry) -> Named:
    entity = ENTITIES[entry.kind]
    return Named(entity, form.books.get(entity, entry.id) or {})


def _picked(form: Form, slot: Slot, value: Value, *, may_be_inactive: bool) -> Named:
    assert value.picked is not None
    kind, record_id = value.picked
    if record_id == NEW:
        return Named(ENTITIES[kind], make(form, kind, value.quote, slot))
    record = form.books.get(ENTITIES[kind], record_id)
    if record is None or not (record.get("Active", True) or may_be_inactive):
        raise Refuse(f"The {kind} for “{value.quote}” is no longer active in QuickBooks. Name another.")
    named = Named(ENTITIES[kind], record)
    if value.unit == "pronoun":
        form.note(f"“{value.quote}” is {named.name}, who was named last.")
    if value.unit == "alias":
        form.note(f"“{value.quote}” is {named.name}, by a saved rule.")
        if not slot.allows(named.traits):
            form.agree(f"“{value.quote}” is {named.name}. Use that as the {slot.label}?", "Yes", about=value)
    return named


def _only_of_kind(form: Form, slot: Slot, value: Value) -> Entry:
    """Resolves "the bank" or "the card". Petty cash is a bank account to QuickBooks, but not to people."""
    entries = [entry for entry in candidates(form, slot) if value.unit in entry.traits and "cash" not in entry.traits]
    if len(entries) != 1:
        form.ask_about(value, f"Which {value.unit} account?", _choices(form, value, entries or candidates(form, slot)))
    return entries[0]


def _match(form: Form, slot: Slot, value: Value) -> Entry:
    catalog, words = form.books.catalog, words_of(value.quote)
    suited = catalog.match(slot.catalogs, words, slot.suits, LEXICON.reserved)
    match = suited or catalog.match(slot.catalogs, words, None, LEXICON.reserved)
    if match is None:
        _ask_unknown(form, slot, value)
    entries = match.entries
    if suited is None:
        _ask_unsuited(form, slot, value, entries)
    if len(entries) > 1:
        more = f" {len(entries)} fit, so type more of the name." if len(entries) > MOST_CHOICES else ""
        form.ask_about(
            value,
            f"Which {slot.label.partition(' it ')[0]} is “{value.quote}”?{more}",
            _choices(form, value, entries),
            phrase=value.quote,
        )
    is_typo = match.tier is Tier.TYPO and entries[0].kind in PARTIES and not form.intent.reads
    # "catering" on a cost is no short form of Deferred Catering Revenue.
    untyped = set(words_of(entries[0].name)).difference(words)
    is_far = any(not untyped.isdisjoint(TELLTALES.get(trait, ())) for trait in slot.avoid)
    if (
        value.doubt
        or is_typo
        or (match.tier is not Tier.EXACT and (is_far or _may_be_a_sibling(form, value, entries[0])))
    ):
        choices = [*_choices(form, value, entries), *_creations(form, slot, value)]
        form.ask_about(value, f"Is “{value.quote}” {entries[0].name}?", choices, preselected=0)
    return entries[0]


def _may_be_a_sibling(form: Form, value: Value, entry: Entry) -> bool:
    """Whether a number stands by the typed words just where the name has another: "240 elm st" is not 220 Elm St."""
    message, words = form.request.messages[value.span.message], value.quote.lower().split()
    name = entry.own_name.lower()
    pairs = (
        (
            re.search(rf"({_NUMBER})\s+$", message[: value.span.start]),
            re.search(rf"({_NUMBER})\s+{re.escape(words[0])}", name),
        ),
        (
            re.match(rf"\s+#?({_NUMBER})", message[value.span.end :]),
            re.search(rf"{re.escape(words[-1])}\w*\s+#?({_NUMBER})", name),
        ),
    )
    has_other_size = _SIZE.search(name) and _SIZE.match(message[value.span.end :].lstrip())
    return bool(has_other_size) or any(typed and own and _is_alike(typed[1], own[1]) for typed, own in pairs)


def _is_alike(typed: str, own: str) -> bool:
    return ("/" in typed) == ("/" in own) and abs(len(typed) - len(own)) <= 1 and typed != own


def _ask_unsuited(form: Form, slot: Slot, value: Value, entries: Sequence[Entry]) -> None:
    record = _named(form, entries[0]).record
    kind = str(record.get("AccountType") or record.get("Type") or entries[0].kind).lower()
    what = f"{entries[0].name} is {with_article(kind)} {entries[0].kind}"
    question = f"{what}, which is unusual as the {slot.label}. Which should it be?"
    # An account of the wrong type can be a cost's category if someone insists, but it can never pay.
    offered = [*_nearest(form, slot, value), *entries] if not slot.traits else candidates(form, slot)
    form.ask_about(value, question, _choices(form, value, offered))


def _ask_unknown(form: Form, slot: Slot, value: Value) -> NoReturn:
    near = _nearest(form, slot, value)
    if not near and len(everything := candidates(form, slot)) < MOST_CHOICES:
        near = everything
    nouns = listed([kind.replace("_", " ") for kind in slot.catalogs], "or")
    question = f"No {nouns} is called “{value.quote}”. " + (
        "Which one is it?" if near else "Type its name as it is in QuickBooks."
    )
    choices = [*_choices(form, value, near[: MOST_CHOICES - 1]), *_creations(form, slot, value)]
    is_party = not set(slot.catalogs).isdisjoint(PARTIES)
    pool = [] if is_party else candidates(form, slot)
    further = [_choice(form, value, entry) for entry in pool] if len(pool) <= _MOST_FOR_A_MODEL else []
    phrase = None if is_party else value.quote
    raise Ask(question, tuple(choices), None, value.slot, value.line, value, phrase, tuple(further))


def _nearest(form: Form, slot: Slot, value: Value) -> list[Entry]:
    indexes = form.books.catalog.indexes
    return [entry for kind in slot.catalogs for entry in indexes[kind].nearest(words_of(value.quote), slot.suits)]


def _choices(form: Form, value: Value, entries: Sequence[Entry]) -> list[Choice]:
    shown = [entry for entry in entries if entry.is_active or form.intent.reads][:MOST_CHOICES]
    is_mixed = len({entry.kind for entry in shown}) > 1
    return [_choice(form, value, one, f" ({one.kind})" if is_mixed else "") for one in shown]


def _choice(form: Form, value: Value, entry: Entry, suffix: str = "") -> Choice:
    return form.changing(entry.name + suffix, value, picked=(entry.kind, entry.id), doubt=None, unit="")


def _creations(form: Form, slot: Slot, value: Value) -> list[Choice]:
    """Nothing is created unasked, and a request that needs an existing record can't go on with a new one."""
    kinds = [kind for kind in slot.catalogs[:1] if kind in MAKEABLE and slot.may_create]
    return [form.changing(f"Create {kind} “{value.quote}”", value, picked=(kind, NEW), doubt=None) for kind in kinds]
