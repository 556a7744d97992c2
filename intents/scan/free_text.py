"""Marks text that is kept as typed: tags, addresses, quotations, and whatever follows a cue such as `memo`."""

import re
from dataclasses import replace

from intents.names import Tier
from intents.request import FIGURES, Kind
from intents.scan.lexicon import Lexicon
from intents.scan.marks import Mark, Phrase, Scan
from intents.vocabulary import english

_TAG = re.compile(r"\[[^\[\]\n]+\]")
_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}")
_PHONE = re.compile(r"(?<![\w$.,-])(?:\+\d{1,3}[ .-]?)?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}([.-])\d{3}\1)\d{4}(?![\w-])")
_STRIPE_ID = re.compile(r"\b(?:po|in)_[A-Za-z0-9]{3,200}\b")
_CUED_PHONE = re.compile(
    r"\b(?:phone|tel|cell|mobile|ph)\b(?: number| no| #| to| is)*:? ?(?P<number>\+?\d[\d .()-]{7,20}\d)", re.IGNORECASE
)
_QUOTED = re.compile(r"(?<![\w\"])[\"“„]([^\"“”\n]+)[\"”]|(?<!\S)['‘]([^\n]+?)['’](?![^\s,.;])")
_SHORTEST_PHONE = 9
_RECORD_REACH = 8
_BEFORE_TEXT = frozenset({":", "=", "-", "—"})
_LINKS = (("to", "say"), ("should", "say"), ("should", "be"), ("that", "says"), ("saying",), ("reading",))
_ENDS_TEXT = (Kind.TAG, Kind.TERMS)


def mark_literals(scan: Scan) -> None:
    for match in _CUED_PHONE.finditer(scan.text):
        if sum(map(str.isdigit, match["number"])) >= _SHORTEST_PHONE and not re.search(r"\.\d\d\b", match["number"]):
            scan.claim(scan.mark(Kind.NUMBER, *scan.tokens_in(*match.span("number"))))
    for kind, pattern in ((Kind.NUMBER, _PHONE), (Kind.NUMBER, _STRIPE_ID), (Kind.EMAIL, _EMAIL), (Kind.TAG, _TAG)):
        for match in pattern.finditer(scan.text):
            scan.claim(scan.mark(kind, *scan.tokens_in(*match.span())))


def mark_free_text(scan: Scan, lexicon: Lexicon) -> None:
    quotations = {scan.tokens_in(*match.span())[0]: match for match in _QUOTED.finditer(scan.text)}
    position = 0
    cues = lexicon.text_cues.union(*(lexicon.own_text_cues.get(phrase.text, ()) for phrase in scan.phrases))
    for cue in sorted(scan.phrases, key=lambda phrase: (phrase.first, -phrase.stop)):
        if cue.first < position or cue.text not in cues or not _stands_alone(scan, cue):
            continue
        if any(match.start() < scan.tokens[cue.first].start < match.end() for match in quotations.values()):
            continue
        link = _link_after_record(scan, cue, lexicon, set(quotations))
        first = _text_start(scan, cue._replace(stop=link or cue.stop), is_edit=_is_edit(scan, cue, lexicon))
        if first in quotations:
            mark = _quotation(scan, quotations.pop(first))
        elif found := _running_text(scan, cue, first, lexicon):
            mark = found
        else:
            continue
        position = mark.stop
        if link:
            # The text moves up beside its cue, in place of the "on" of "memo on 1031 to …".
            scan.cancel(link, mark.stop)
            scan.claim(replace(mark, first=cue.stop, stop=cue.stop + 1))
        else:
            scan.claim(mark)
            scan.cancel(cue.stop, first)
    for first, match in quotations.items():
        if (
            not any(mark.overlaps(first, first + 1) for mark in scan.of_kind(Kind.TEXT, Kind.TAG))
            and first not in scan.cancelled
        ):
            _mark_uncued(scan, _quotation(scan, match))


def _quotation(scan: Scan, match: re.Match[str]) -> Mark:
    mark = scan.mark(Kind.TEXT, *scan.tokens_in(*match.span()))
    return replace(mark, value=replace(mark.value, quote=(match[1] or match[2]).strip()))


def _mark_uncued(scan: Scan, quotation: Mark) -> None:
    """Quoted words may be a name. They are never a verb or a figure, since they may be someone else's."""
    names = [
        name for name in scan.of_kind(Kind.NAME) if (name.first - 1, name.stop + 1) == (quotation.first, quotation.stop)
    ]
    scan.claim(quotation)
    scan.marks += names


def _stands_alone(scan: Scan, cue: Phrase) -> bool:
    """False for the "memo" of "credit memo", and the "note" of Note Payable."""
    longer = [(phrase.first, phrase.stop) for phrase in scan.phrases]
    longer += [(mark.first, mark.stop) for mark in scan.of_kind(Kind.NAME) if Tier.EXACT in mark.tiers.values()]
    return not any(first <= cue.first and cue.stop <= stop and (first, stop) != cue[:2] for first, stop in longer)


def _is_edit(scan: Scan, cue: Phrase, lexicon: Lexicon) -> bool:
    verbs = (phrase.text for phrase in scan.phrases if phrase.stop <= cue.first)
    return any(intent.edits for verb in verbs for intent in lexicon.by_verb.get(verb, ()))


def _link_after_record(scan: Scan, cue: Phrase, lexicon: Lexicon, quotations: set[int]) -> int | None:
    """In "change the memo on 1031 to rush", where the record's description stops."""
    if scan.word(cue.stop) not in ("on", "of", "for", "to", "in") or not _is_edit(scan, cue, lexicon):
        return None
    records = [mark.stop for mark in scan.of_kind(Kind.NUMBER) if not mark.is_weak]
    records += [phrase.stop for phrase in scan.phrases if phrase.text in english.DOCUMENTS | {"check", "payment"}]
    if any(stop <= cue.first for stop in records):
        return None
    links = ("to", "saying", "that", "should", *_BEFORE_TEXT)
    return next(
        (
            at
            for at in range(cue.stop + 2, min(cue.stop + _RECORD_REACH, len(scan.words)))
            if (at in quotations or (scan.words[at] in links and not scan.is_inside_word(at)))
            and any(cue.stop < stop <= at for stop in records)
        ),
        None,
    )


def _text_start(scan: Scan, cue: Phrase, *, is_edit: bool) -> int:
    first = cue.stop
    link = next((link for link in _LINKS if tuple(scan.words[first : first + len(link)]) == link), ())
    first += len(link) or (is_edit and scan.word(first) == "to")
    return first + (scan.word(first) in _BEFORE_TEXT)


def _running_text(scan: Scan, cue: Phrase, first: int, lexicon: Lexicon) -> Mark | None:
    is_public = any(slot.is_public for slot in lexicon.by_cue[cue.text])
    tags = {mark.first for mark in scan.of_kind(Kind.TAG)}
    stop = first
    while stop < len(scan.words) and scan.words[stop] not in ("\n", ";") and not (is_public and stop in tags):
        if (
            scan.words[stop] in (",", "၊", ".")
            and _is_separator(scan, stop)
            and _opens_field(scan, stop + 1, lexicon, is_public)
        ):
            break
        stop += 1
    while stop > first and scan.words[stop - 1] in (",", "tag", "-") and stop < len(scan.words):
        stop -= 1
    if stop == first:
        return None
    doubt = _hidden_field(scan, first, stop, lexicon, is_public)
    return scan.mark(Kind.TEXT, first, stop, doubt=doubt and f"Is “{doubt}” part of the {cue.text}?")


def _is_separator(scan: Scan, at: int) -> bool:
    return not any(mark.first < at < mark.stop for mark in scan.marks)


def _opens_field(scan: Scan, at: int, lexicon: Lexicon, is_public: bool) -> bool:
    """Whether a cue with its value starts here."""
    at += scan.word(at) == "and"
    kinds = {mark.kind for mark in scan.marks if mark.first == at}
    if not kinds.isdisjoint((*_ENDS_TEXT, *FIGURES, Kind.PERCENT) if is_public else _ENDS_TEXT):
        return True
    for phrase in scan.phrases:
        if phrase.first != at:
            continue
        starts = range(phrase.stop, phrase.stop + 2 + (scan.word(phrase.stop) in english.FILLER))
        following = [mark for mark in scan.marks if mark.first in starts]
        for slot in lexicon.by_cue.get(phrase.text, ()):
            if slot.kind is Kind.TEXT or (slot.kind is Kind.FLAG and " " in phrase.text):
                return True
            is_strong = phrase.text not in english.FILLER
            for mark in following:
                fits = mark.kind is not Kind.NAME or any(
                    mark.tiers.get(kind, 9) <= Tier.WORDS for kind in slot.catalogs
                )
                if mark.kind in slot.kinds and fits and (is_strong or _ends_clause(scan, mark.stop)):
                    return True
            if slot.catalogs in (("class",), ("location",)):
                return True
    return False


def _ends_clause(scan: Scan, at: int) -> bool:
    return at == len(scan.words) or scan.break_at(at) > 1


def _hidden_field(scan: Scan, first: int, stop: int, lexicon: Lexicon, is_public: bool) -> str | None:
    """Words inside the text that read like a field of the request, which the text would swallow."""
    inside = [mark for mark in scan.marks if first < mark.first and mark.stop <= stop]
    for mark in inside:
        follows_comma = scan.word(mark.first - 1) == "," and _is_separator(scan, mark.first - 1)
        if mark.kind is Kind.DATE and follows_comma and _ends_clause(scan, mark.stop):
            return mark.value.quote
        if mark.kind in FIGURES:
            for name in inside:
                is_beside = name.first == mark.stop or name.stop == mark.first
                start = min(name.first, mark.first)
                if is_beside and name.whole_in & {"item", "account"} and (is_public or scan.word(start - 1) in ",+"):
                    return scan.quote(start, max(name.stop, mark.stop))
        is_field = mark.kind in (Kind.TERMS, Kind.RATE, Kind.PERCENT) or mark.value.is_money
        # The "10" of the size "3x10".
        is_side = (
            mark.value.cue == "x" and re.fullmatch(r"\d\d?", mark.value.quote) and scan.tokens[mark.first].is_glued
        )
        is_field = is_field and not is_side
        if is_public and (is_field or (mark.kind is Kind.DATE and scan.word(mark.first - 1) in ("due", "dated"))):
            return mark.value.quote
    for phrase in scan.phrases if is_public else ():
        is_field = phrase.text in ("class", "memo") or phrase.text.endswith(" tax")
        if is_field and first < phrase.first < stop and phrase.text in lexicon.by_cue:
            return scan.quote(phrase.first, stop)
    return None
