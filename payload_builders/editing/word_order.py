"""What an edit's word order says: which verb and field each value is under, and which readings it rules out."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from intents.menu.edits import ACTIONS, FIELDS, SHARED_VERBS, SHOULD_BE
from intents.request import FIGURES, VERB, Kind, Value
from payload_builders.form import Form
from payload_builders.outcomes import Misread
from payload_builders.records import TRANSACTIONS
from payload_builders.selection import DESCRIBING

POINTING = (*DESCRIBING, "record_type", "record_rank", "all")
HOW = "Say which record and what it should be, as in `change 1031 due date to 7/31`."

_NOT_NEW = (*POINTING, VERB, "field", "was", "item", "position")
_BEFORE_A_RECORD = re.compile(r"\b(on|of|for|from|in)\s+(the\s+)?#?$", re.IGNORECASE)
_ONTO = re.compile(r"\b(to|on|onto|in|into)\s+(the\s+|their\s+)?(tax\s+)?#?$", re.IGNORECASE)
_ENDING = re.compile(r"\b(?:to|on)\s+(?:\w+\s+){0,2}#?(\S+)$", re.IGNORECASE)
_BREAK = re.compile(r"[,;+\n]|\b(and|also|then)\b", re.IGNORECASE)
_LOOSE_CUES = ("", "to", "for", "with", "as")
_WEAK_CUES = (*_LOOSE_CUES, "under", "into", *SHOULD_BE)
# A customer or a vendor has these too.
_ALSO_A_NAMES = ("email", "terms", "named_terms", "memo", "number", "party", "tax", "account")


@dataclass(frozen=True)
class _Clause(Form):
    """A line of the request, without the values that are another verb's."""

    hidden: tuple[Value, ...] = ()

    def peek(self, slot: str) -> list[Value]:
        return [value for value in super().peek(slot) if value not in self.hidden]


def clauses(form: Form) -> Iterator[Form]:
    """The request's lines. In "change it to 8 hrs and add design", the hours are not the new line's."""

    def verb_over(value: Value) -> Value | None:
        before = [verb for verb in form.verbs if verb.span < value.span]
        return before[-1] if before and ACTIONS.get(before[-1].cue) in ("add", "remove") else None

    for line in form.lines():
        own = [value for value in form.request.values if value.line == line.line]
        names = [value for value in own if value.slot == "item" and value in _in_order(form)]
        apart = tuple(one for one in own if names and one in _in_order(form) and verb_over(one) != verb_over(names[0]))
        if apart:
            yield _Clause(**vars(line), hidden=tuple(value for value in own if value not in apart))
        yield _Clause(**vars(line), hidden=apart)


def action_of(form: Form, value: Value) -> str:
    """ "add", "remove", "replace" and so on, by the nearest verb before the value. Empty with no verb."""
    verbs = sorted(form.verbs, key=lambda verb: verb.span)
    governing = [verb for verb in verbs if verb.span < value.span][-1:] or verbs[:1]
    return ACTIONS.get(governing[0].cue, "change") if governing else ""


def has_action(form: Form, *actions: str) -> bool:
    return any(ACTIONS.get(verb.cue) in actions for verb in form.verbs)


def field_of(form: Form, value: Value, fields: Collection[str]) -> str | None:
    """Which of `fields` the value is for, by its own cue or by a word such as the "date" of "the date on 1031"."""
    if FIELDS.get(value.cue) in fields:
        return FIELDS[value.cue]
    named = [one for one in form.peek("field") if FIELDS[one.cue] in fields and one.span < value.span]
    between = [one for one in form.peek(value.slot) if named and named[-1].span < one.span < value.span]
    if not named or between:
        return None
    form.work.read.update(one for one in named if FIELDS[one.cue] == FIELDS[named[-1].cue])
    return FIELDS[named[-1].cue]


def is_cleared(form: Form, field: str) -> bool:
    """Whether the request says to remove the field."""
    named = [one for one in form.peek("field") if FIELDS[one.cue] == field and action_of(form, one) == "remove"]
    form.work.read.update(named)
    return bool(named) or has_action(form, f"clear {field}")


def check_fields_used(form: Form) -> None:
    if unused := [one for one in form.peek("field") if one not in form.work.read and not _is_label(form, one)]:
        raise Misread(f"I couldn't tell what the {unused[0].quote} should be. {HOW}")
    form.values("field")


def check_something_changes(form: Form) -> None:
    has_value = any(value.slot not in (*POINTING, VERB, "was", "field") for value in form.request.values)
    clears = [one for one in form.peek("field") if action_of(form, one) == "remove" and FIELDS[one.cue] != "party"]
    if not (has_value or clears or any(action_of(form, verb).startswith("clear") for verb in form.verbs)):
        raise Misread(f"What should change? {HOW}")


def check_order(form: Form) -> None:
    """Rules out a reading that takes the record's description for a new value, or a new document for an edit."""
    values = _in_order(form)
    is_ruled_out = _makes_a_document(form, values) or any(
        _is_misplaced(form, before, value, after)
        for before, value, after in zip([None, *values], values, [*values[1:], None], strict=False)
    )
    if is_ruled_out:
        raise Misread(f"I couldn't tell what to change. {HOW}")
    if _names_no_transaction(form):
        raise Misread(f"Which transaction? Name it before any memo. {HOW}")


def _in_order(form: Form) -> list[Value]:
    """The first message's values. Later ones answer a question, so their order says nothing."""
    typed = (value for value in form.request.values if value.span.message == 0 and value.span.end)
    return sorted(typed, key=lambda value: value.span)


def _is_label(form: Form, field: Value) -> bool:
    """The "number" of "invoice number 1031", or the "account" of "the Meals account"."""
    values = _in_order(form)
    beside = values[max(0, values.index(field) - 1) : values.index(field) + 2] if field in values else []
    wanted = {
        "number": ("record_number",),
        "item": ("item", "new_item"),
        "party": ("record_party",),
        "terms": ("terms",),
    }
    return any(value.slot in wanted.get(FIELDS[field.cue], ()) for value in beside)


def _names_no_transaction(form: Form) -> bool:
    """True of "change acme's email", and of an edit with nothing to point at."""
    pointing = {value.slot for value in form.request.values if value.slot in POINTING}
    if pointing == {"record_party"}:
        return any(form.peek(slot) for slot in _ALSO_A_NAMES) or has_action(form, "clear memo")
    texts = [value.quote for value in form.request.values if value.kind is Kind.TEXT]
    is_in_text = any(word == "them" or form.books.numbered(word) for text in texts for word in _ENDING.findall(text))
    return not pointing and (is_in_text or not any(entity in TRANSACTIONS for entity, _ in form.request.shown))


def _makes_a_document(form: Form, values: list[Value]) -> bool:
    pointing = [value for value in values if value.slot in POINTING]
    is_definite = any(value.slot in ("record_number", "record_rank", "all") for value in pointing)
    has_noun = any(value.slot == "record_type" for value in pointing)
    if not form.verbs:
        loose = [value for value in values if value.slot not in _NOT_NEW and value.cue in _LOOSE_CUES]
        is_named = bool(form.peek("field")) or (bool(form.peek("item")) and not has_noun)
        return not is_named and any(
            value.kind not in (Kind.TAG, Kind.TERMS, Kind.EMAIL) or value.cue for value in loose
        )
    if all(verb.cue in SHARED_VERBS for verb in form.verbs):
        is_definite = is_definite or bool(form.peek("field") and form.request.shown and not pointing)
        return not is_definite and not has_noun and (not form.peek("record_party") or bool(form.peek("record_amount")))
    if not pointing or not all(ACTIONS.get(verb.cue) == "add" for verb in form.verbs):
        return False
    is_onto = bool(_ONTO.search(_text_before(form, pointing[0])))
    return not (is_onto and (is_definite or has_noun)) and not (is_definite and pointing[0].span < form.verbs[0].span)


def _is_misplaced(form: Form, before: Value | None, value: Value, after: Value | None) -> bool:
    action = action_of(form, value)
    if before and before.slot == VERB and before.cue in SHOULD_BE:
        return value.slot in (*POINTING, "item") and bool(before.span.start)
    if value.slot == "record_number" and value != form.peek(value.slot)[0]:
        return before is None or before.slot not in ("record_number", "record_type")
    if value.slot in ("record_number", "record_date"):
        return value.cue == "to" and action != "add" and not (before and before.cue.startswith("add "))
    if value.slot == "record_amount":
        return action == "add" and not (after and after.slot in POINTING)
    if value.slot in ("record_party", "party") and value.cue == "to":
        is_payee = before is not None and before.slot == "record_type" and after is not None
        return (is_payee or action == "add") != (value.slot == "record_party")
    if value.slot == "was":
        return not _leads_to_its_replacement(form, value, after)
    if value.slot in _NOT_NEW or value.kind in (Kind.TAG, Kind.TEXT, Kind.FLAG):
        return False
    if _is_the_records_number(form, value) or (value.slot == "party" and action in ("add", "remove")):
        return True
    if action == "add" and (value.kind in FIGURES or value.cue == "to"):
        return value.cue == "to"
    if action == "remove" and value.kind in FIGURES:
        return not form.peek("item") and not form.peek("record_number") and value.slot != "discount"
    return _describes_the_record(form, before, value, after, action)


def _leads_to_its_replacement(form: Form, was: Value, after: Value | None) -> bool:
    """In "the bill from 6/1 to 6/3", the first date is also what finds the bill."""
    if after is None or after.slot in (*POINTING, "item", "field"):
        return len(form.request.messages) > 1
    if was.kind is not Kind.DATE:
        return after.kind is not Kind.DATE
    is_found_otherwise = any(form.peek(slot) for slot in ("record_number", "record_rank", "field", "due_date"))
    return after.kind is Kind.DATE and is_found_otherwise


def _is_the_records_number(form: Form, value: Value) -> bool:
    """A number that a document has is that document's, where it opens a clause or no other is typed."""
    is_number = value.kind in (Kind.AMOUNT, Kind.NUMBER) and bool(form.books.numbered(value.quote))
    is_after_to = re.search(r"\b(to|be|it|that)\s+$", _text_before(form, value), re.IGNORECASE)
    opens_clause = bool(re.search(rf"({_BREAK.pattern})\s*$", _text_before(form, value), re.IGNORECASE))
    return is_number and not is_after_to and (opens_clause or not form.peek("record_number"))


def _describes_the_record(form: Form, before: Value | None, value: Value, after: Value | None, action: str) -> bool:
    runs_on = after is not None and not _BREAK.search(form.request.messages[0][value.span.end : after.span.start])
    is_linked = bool(_BEFORE_A_RECORD.search(_text_before(form, value)))
    if value.slot == "number" and value.cue == "to":
        return value.quote.isdigit()
    if value.cue == "dated":
        return runs_on or not any(form.peek(slot) for slot in ("record_number", "record_rank"))
    if value.cue not in _WEAK_CUES and value.kind is not Kind.RATE:
        return is_linked and not (value.cue == "due" and not runs_on) and value.slot != "account"
    if value.cue == "for":
        return form.intent.name != "rebook" or runs_on
    if value.cue or value.kind in (Kind.TERMS, Kind.RATE, Kind.EMAIL, Kind.PERCENT):
        return False
    if value.kind is Kind.DATE:
        return runs_on or not (action in ("redate", "extend") or form.intent.name == "rebook")
    is_priced = after is not None and after.slot in ("rate", "price")
    return (runs_on and not is_priced) or before is None or before.slot == VERB or is_linked


def _text_before(form: Form, value: Value) -> str:
    return form.request.messages[value.span.message][: value.span.start]
