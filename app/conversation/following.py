"""Reads a question that leans on the last one: `and october?`, `what about costco`, `what was it on 11/30?`.

The new name or period is put into the last question's own words, so everything else that it said still holds.
"""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation.desk import Desk
from app.conversation.referring import with_references
from app.conversation.requests import shorthand, take_up, whole_of
from app.conversation.turn import Refusal
from intents.menu import MENU
from intents.names import PARTIES
from intents.request import Kind, Request, Value
from intents.revision.draft import spotted, tokens_of
from intents.scan.marks import Mark, Phrase, Scan
from intents.vocabulary import english, questions

_WHEN = ("date", "year")
_SUBJECTS = (questions.PLURALS, questions.REPORTS, questions.UNPAID_WORDS)
# Characters `start` to `end` of the last question, and the words to put there.
_Splice = tuple[int, int, str]


def ask_again(desk: Desk) -> bool:
    last, scan = desk.memory.question, desk.scan()
    if last is None or last.of("record_number") or desk.memory.pending:
        return False
    openers = spotted(scan, questions.FOLLOWING)
    is_asked = "?" in scan.words or any(one.text.endswith("about") for one in openers)
    if not (is_asked or (not desk.open_cards() and (openers or any(scan.of_kind(Kind.PERIOD))))):
        return False
    when, edges = _when(scan), spotted(scan, questions.EDGES.keys() - {"to", "by"})
    used = tokens_of([*openers, *edges]) | {at for one in when for at in range(one.first, one.stop)}
    nouns = [one for one in spotted(scan, [noun for kind in _SUBJECTS for noun in kind]) if one.first not in used]
    name = _name(scan, used | tokens_of(nouns))
    used |= tokens_of(nouns) | set(range(name.first, name.stop) if name else ())
    # "invoices in march?" is a whole question by itself.
    is_whole = bool(nouns) and (not openers or bool(when) or len(nouns) > 1)
    is_whole = is_whole or (name is not None and not {"is", "are", "have", "has"}.isdisjoint(scan.words))
    is_now = "now" in scan.words and not (when or name or nouns)
    if is_whole or not (when or name or nouns or is_now) or (edges and not when) or not _says_no_more(scan, used):
        return False

    before = desk.scan_of(last.messages[0])
    splices = [_with_name(last, before, name)] if name else []
    splices += [_with_days(last, before, scan, when, edges)] if when or is_now else []
    splices += [_with_noun(last, before, scan.quote(*nouns[0][:2]), nouns[0])] if nouns else []
    if None in splices or not ask(desk, _spliced(before.text, [one for one in splices if one])):
        desk.replies.append(Refusal("I couldn't tell what that changes in the last question. Ask it in full."))
    return True


def ask(desk: Desk, text: str) -> bool:
    """Takes other words than were typed, and only ever as a question."""
    asking = desk.reworded(f"{text}?")
    parts = with_references(asking, shorthand(whole_of(asking.scan())))
    readings = [one for part in parts for one in part.readings if MENU[one.request.intent].reads and one.is_whole]
    if len(parts) != 1 or not readings:
        return False
    take_up(asking, [replace(parts[0], readings=readings)])
    return True


def _when(scan: Scan) -> list[Mark]:
    years = [one for one in scan.of_kind(Kind.AMOUNT) if questions.YEAR.fullmatch(one.value.quote)]
    years = [one for one in years if not scan.company.has_document(one.value.quote) or scan.word(one.first - 1) == "in"]
    in_names = {at for one in scan.marks if one.whole_in and len(one.words) > 1 for at in range(one.first, one.stop)}
    return [one for one in (*scan.of_kind(Kind.DATE, Kind.PERIOD), *years) if one.first not in in_names]


def _name(scan: Scan, used: set[int]) -> Mark | None:
    names = [one for one in scan.of_kind(Kind.NAME) if one.tiers and used.isdisjoint(range(one.first, one.stop))]
    names = [one for one in names if not one.is_weak or not english.FILLER.issuperset(one.words)]
    return max(names, key=lambda one: one.stop - one.first, default=None)


def _says_no_more(scan: Scan, used: set[int]) -> bool:
    used = used | tokens_of(one for one in scan.phrases if one.text in english.FILLER)
    return all(at in used or word in english.HARMLESS_MARKS for at, word in enumerate(scan.words))


def _with_name(last: Request, before: Scan, name: Mark) -> _Splice | None:
    """In place of the name of its kind. None if several are."""
    slots, held = MENU[last.intent].slot, [one for one in last.values if one.kind is Kind.NAME]
    if not held or any(one.span.message for one in held):
        cue = min(name.whole_in & {"class", "location"}, default="for") if _kind(name, before) != "party" else "for"
        return None if held else _at_the_end(before, f"{cue} {name.value.quote}")
    marks = {one.value.span: one for one in before.of_kind(Kind.NAME)}
    alike = [one for one in held if one.span in marks and _kind(marks[one.span], before) == _kind(name, before)]
    if not alike and len(held) == 1 and (_kind(name, before) == "money" or not slots[held[0].slot].bare):
        # "spent on rent, and on the amex?" may narrow the question as well as change it.
        return None if last.intent == "find" else (held[0].span.start, held[0].span.end, name.value.quote)
    meant = alike or held
    if len({one.slot for one in meant}) > 1:
        return None
    return meant[0].span.start, meant[-1].span.end, name.value.quote


def _kind(name: Mark, scan: Scan) -> str:
    best = [kind for kind, tier in name.tiers.items() if tier == min(name.tiers.values())]
    if not set(best).isdisjoint(PARTIES):
        return "party"
    match = scan.company.catalog.match(best, name.words, None, scan.reserved)
    return "money" if match and all(one.traits & {"bank", "card"} for one in match.entries) else "other"


def _with_days(last: Request, before: Scan, scan: Scan, when: Sequence[Mark], edges: Sequence[Phrase]) -> _Splice:
    parts: list[Mark | Phrase] = [*when, *edges]
    text = scan.quote(min(one.first for one in parts), max(one.stop for one in parts)) if parts else "today"
    held = _days_in(last)
    if not held:
        return _at_the_end(before, text if edges else f"in {text}")
    start = _cued_start(before, held[0]) if edges or len(held) > 1 else held[0].span.start
    return start, held[-1].span.end, text


def _with_noun(last: Request, before: Scan, text: str, noun: Phrase) -> _Splice:
    """In place of a noun of its kind. Otherwise it is a new question, which keeps the period."""
    if len(held := spotted(before, next(kind for kind in _SUBJECTS if noun.text in kind))) == 1:
        return *before.span(held[0].first, held[0].stop)[1:], text
    days = _days_in(last)
    period = before.text[_cued_start(before, days[0]) : days[-1].span.end] if days else ""
    return 0, len(before.text), f"{text} {period}"


def _days_in(last: Request) -> list[Value]:
    return [
        one
        for one in last.values
        if not one.span.message
        if one.slot in _WHEN or (one.slot == "amount" and not one.cue and questions.YEAR.fullmatch(one.quote))
    ]


def _cued_start(before: Scan, value: Value) -> int:
    first = before.tokens_in(value.span.start, value.span.end)[0]
    cues = [one.first for one in before.phrases if one.text == value.cue and one.stop <= first]
    return before.tokens[max(cues, default=first)].start


def _at_the_end(before: Scan, text: str) -> _Splice:
    end = len(before.text.rstrip("?.! \n"))
    return end, end, f" {text}"


def _spliced(text: str, splices: Sequence[_Splice]) -> str:
    if whole := [words for start, end, words in splices if (start, end) == (0, len(text))]:
        return " ".join([whole[0], *(words for _, _, words in splices if words != whole[0])])
    for start, end, words in sorted(splices, reverse=True):
        text = text[:start] + words + text[end:]
    return text.rstrip("?.! \n")
