"""Takes typed words as the new value of one slot on one line. The words never decide where they go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from intents.declaration import Intent, Slot
from intents.menu.slots import NO_TAX
from intents.request import FIGURES, VERB, Kind, Request, Span, Value
from intents.revision.reading import answered
from intents.scan.marks import Scan

LINE_FIGURES = ("amount", "quantity", "count", "rate", "price")
# Slots that fill one field of a card between them.
_TOGETHER = {
    "terms": ("terms", "named_terms"),
    "tax": ("tax", "tax_percent", "tax_code"),
    "quantity": ("quantity", "count"),
    "rate": ("rate", "price"),
    "memo": ("memo", "tag"),
    "description": ("description", "period", "period_noun"),
    "method": ("method", "how"),
    "entries": ("entries", "length"),
    "reversal": ("reversal", "reverses"),
}
# Cues that say no more than which slot it is, where none would leave a figure open to another reading.
_PLAIN_CUES = ("flat", "price", "reference")
_NUMBER = Slot("", Kind.AMOUNT)
_NOWHERE = Span(0, 0, 0)
_MONTH_DAYS = 31
_HINTS = {
    Kind.AMOUNT: "an amount, such as `2.5k` or `1,250.00`",
    Kind.QUANTITY: "a quantity, such as `3` or `2.5 hrs`",
    Kind.RATE: "a price, such as `150` or `90/hr`",
    Kind.PERCENT: "a percentage or an amount, such as `10%` or `50`",
    Kind.TERMS: "terms, such as `net 30` or `due on receipt`",
    Kind.DATE: "a date, such as `fri`, `may 31` or `eom`",
    Kind.PERIOD: "a period, such as `march` or `Q2`",
    Kind.NUMBER: "one number with no spaces, such as `1042` or `LD-118`",
    Kind.EMAIL: "one email address",
    Kind.FLAG: "`taxable`, `no tax`, `incl tax` or a tax code",
}


class UnreadableError(ValueError):
    """The text says what to type instead."""


@dataclass(frozen=True)
class Target:
    """A field of a card, as its request knows it. `lines` is empty for a value of the whole request.

    `figures` are the line's quantity, rate and amount as the card shows them, where the typed ones are to give way to
    those. The rate is None if it follows from the item.
    """

    slot: str
    lines: Sequence[int] = ()
    figures: tuple[Decimal | None, Decimal | None, Decimal] | None = None
    is_optional: bool = False


def slots_behind(intent: Intent, name: str) -> list[Slot]:
    """The slot, and those that stand in for it."""
    slot = intent.slot[name]
    names = (name, "period") if name == "date" and "period" in slot.excludes else _TOGETHER.get(name, (name,))
    return [intent.slot[one] for one in names if one in intent.slot and intent.slot[one].line == slot.line]


def with_field(request: Request, intent: Intent, target: Target, scan: Scan, first_typed: int) -> Request:
    """`scan` is of the typed words alone, as the request's next message. With no words, the field is cleared.

    Several fields may change at once, in the messages from `first_typed` on.
    """
    slots = slots_behind(intent, target.slot)
    typed = _read(scan, slots) if scan.text.strip() else None
    if typed is None and (scan.text.strip() or not target.is_optional):
        raise UnreadableError(f"Type {_HINTS.get(slots[0].kind, 'a name')}.")
    request = replace(request, messages=(*request.messages, scan.text))
    if target.lines:
        request = _spread(request, intent, slots)
    for line in target.lines or (None,):
        if target.figures and line is not None:
            is_begun = any(
                one.line == line and one.slot in LINE_FIGURES and one.span.message >= first_typed
                for one in request.values
            )
            request = request if is_begun else _with_figures(request, intent, target, line)
            request = _without_outdated(request, target.slot, line, first_typed)
        request = _put(request, intent, slots, line, typed)
    return request


def _read(scan: Scan, slots: Sequence[Slot]) -> Value | None:
    """The whole of the text as one value. Free text is taken as it stands, whatever it may look like."""
    first, text = slots[0], scan.text
    whole = Value(first.kind, text, Span(scan.message, 0, len(text)), first.name)
    if first.kind in (Kind.TEXT, Kind.NEW_NAME):
        return whole
    if first.kind is Kind.NUMBER:
        number = text.removeprefix("#")
        return replace(whole, quote=number) if len(number.split()) == 1 else None
    blank = Request("", (), ("",) * scan.message)
    plain = [replace(_NUMBER, name=first.name)] if first.kind in (*FIGURES, Kind.TERMS) else []
    for slot in (*slots, *plain):
        found = answered(blank, slot, scan, (None, None), allows_unknown=False)
        is_miscast = found and found.values[0].is_money and first.name in ("quantity", "length", "entries", "terms")
        if found and not is_miscast and _is_all_there_is(scan, found.values[0]):
            return found.values[0]
    # The builder asks about a name that it doesn't know, and offers the nearest.
    return whole if first.kind is Kind.NAME else None


def _is_all_there_is(scan: Scan, value: Value) -> bool:
    """In "less 10" and "500 600", no part may stand for the whole."""
    first, stop = scan.tokens_in(value.span.start, value.span.end)
    outside = set(range(len(scan.tokens))).difference(range(first, stop), scan.cancelled)
    is_signed = value.number is not None and any(scan.words[at] in "+-(" for at in outside)
    return not is_signed and not any(mark.first in outside for mark in scan.marks if not mark.is_weak)


def _lines_of(request: Request) -> list[int]:
    return sorted({value.line for value in request.values if value.line is not None}) or [0]


def _spread(request: Request, intent: Intent, slots: Sequence[Slot]) -> Request:
    """Gives each line its own copy of a value that was typed once for all of them."""
    names = {slot.name for slot in slots} | (set(LINE_FIGURES) if "item" in intent.catalogs else set())

    def copies(value: Value) -> Iterator[Value]:
        if value.line is not None or value.slot not in names or not intent.slot[value.slot].line:
            yield value
            return
        own = {other.line for other in request.of(value.slot)}
        yield from (replace(value, line=line) for line in _lines_of(request) if line not in own)

    return replace(request, values=tuple(one for value in request.values for one in copies(value)))


def _with_figures(request: Request, intent: Intent, target: Target, line: int) -> Request:
    """Says outright what the line's figures were read as, so that a bare "3" can't be read another way beside the new
    value. A new quantity or rate moves the amount, and a new amount moves the rate."""
    assert target.figures is not None
    quantity, rate, amount = target.figures
    typed = [one for one in request.values if one.line == line and one.slot in LINE_FIGURES]

    def said(slot: str, number: Decimal, **read: object) -> Value:
        same = [one for one in typed if one.number == number and (one.slot in _TOGETHER["rate"]) == (slot == "price")]
        quote, span = (same[0].quote, same[0].span) if same else (f"{number:f}", _NOWHERE)
        return Value(Kind.AMOUNT, quote, span, slot, line=line, number=number, **read)  # type: ignore[arg-type]

    priced = any(one.slot in _TOGETHER["rate"] for one in typed)
    # "12 hrs" keeps its unit, which a rate by the day must then be asked about.
    measured = [one for one in typed if one.kind is Kind.QUANTITY and one.number == quantity and one.unit != "minute"]
    kept = [] if quantity is None else measured[:1] or [said("count", quantity)]
    if rate is not None and (target.slot == "quantity" or (priced and target.slot != "amount")):
        spoken = next((one for one in typed if one.number == rate), None)
        price = said("price", rate, cue="price", is_money=True)
        kept.append(replace(price, quote=spoken.quote, span=spoken.span) if spoken else price)
    elif (rate is not None or quantity is None) and target.slot != "rate":
        kept.append(said("amount", amount, cue="flat", is_money=True))
    # A stated total was a check on the figures as they were first typed.
    stated = [] if "total" in intent.slot and intent.slot["total"].line else request.of("total")
    return replace(request, values=(*(one for one in request.values if one not in (*typed, *stated)), *kept))


def _without_outdated(request: Request, slot: str, line: int, first_typed: int) -> Request:
    """Of a rate and an amount, the one that is typed now decides the other."""
    outdated = {"amount": _TOGETHER["rate"], "rate": ("amount",)}.get(slot, ())
    kept = (
        one for one in request.values if one.line != line or one.slot not in outdated or one.span.message >= first_typed
    )
    return replace(request, values=tuple(kept))


def _put(request: Request, intent: Intent, slots: Sequence[Slot], line: int | None, typed: Value | None) -> Request:
    names = {slot.name for slot in slots} | ({"due_date"} if slots[0].name == "terms" else set())
    if slots[0].name in ("length", "entries", "end"):
        names |= set(slots[0].excludes)
    held = [one for one in request.values if one.slot in names and one.line == line and not _stays(one, typed)]
    if typed is None:
        return replace(request, values=tuple(one for one in request.values if one not in held))
    old = next((one for one in held if one.slot == typed.slot), next(iter(held), None))
    new = _like(replace(typed, line=line), old, intent.slot[typed.slot])
    # Both sides of a two-line entry have one amount, however often it was typed.
    is_mirrored = intent.side and len(_lines_of(request)) == 2 and old is not None and old.kind in FIGURES
    values = []
    for one in request.values:
        if one is old:
            values.append(new)
        elif is_mirrored and old and one.slot != VERB and intent.slot[one.slot].line and one.number == old.number:
            values.append(_like(replace(typed, slot=one.slot, line=one.line), one, intent.slot[one.slot]))
        elif one not in held:
            values.append(one)
    return replace(request, values=(*values, *([] if old else [new])))


def _stays(held: Value, typed: Value | None) -> bool:
    """Whether a value of the same field says something that the new one doesn't."""
    if typed is None:
        return False
    if held.slot == "period" and typed.slot == "date":
        # "over Q3" also says when a schedule ends.
        return held.day is not None and held.last is not None and (held.last - held.day).days >= _MONTH_DAYS
    is_tax = {held.slot, typed.slot} <= set(_TOGETHER["tax"])
    return is_tax and (held.slot == "tax") != (typed.slot == "tax") and not {held.cue, typed.cue} & set(NO_TAX)


def _like(new: Value, old: Value | None, slot: Slot) -> Value:
    """The new value in the part that the old one played: "700" in place of "600/mo" is 700 a month."""
    if new.kind is Kind.FLAG:
        return new
    is_cued = old is not None and old.cue in (*slot.cues, *slot.after)
    cue = old.cue if old and (is_cued or old.slot == new.slot) else ""
    cue = next((one for one in slot.cues if one in _PLAIN_CUES and not (cue and one == "reference")), cue)
    if slot.is_party and slot.name in slot.cues:
        cue = slot.name
    if new.kind not in slot.kinds:
        return replace(new, kind=slot.kind, unit=old.unit if old else "", cue=cue, leads=False)
    is_money = new.is_money or (new.kind is Kind.AMOUNT and slot.name not in ("count", "entries"))
    return replace(new, cue=cue, is_money=is_money, leads=False)
