"""Tells the words that describe the original of a copy from those that describe the copy, by where they stand."""

from intents.request import Value
from intents.vocabulary.english import ARTICLES
from payload_builders.form import Form
from payload_builders.naming import words_between
from payload_builders.outcomes import Misread

_NAMING = ("record_number", "record_rank")
_BEFORE_NOUNS = ARTICLES | {"is", "was", "are", "that", "this", "any"}
_UNCLEAR = "I couldn't tell which record to copy. Type `copy` and its number, then what is different."


def check_roles(form: Form) -> None:
    """Raises `Misread` for a reading that takes part of the original's description as a change."""
    _check_it_is_asked_for(form)
    nouns = [one for one in form.peek("record_type") if one.span > form.verbs[0].span]
    changes = [value for slot in ("party", "amount", "date", "period") for value in form.peek(slot)]
    is_inside = any(form.verbs[0].span < value.span < noun.span for value in changes for noun in nouns)
    if any(one.span > form.verbs[0].span for one in form.peek("billing")):
        raise Misread(_UNCLEAR)
    is_identified = any(form.peek(slot) for slot in ("record_number", "record_party")) or _points(form)
    parties = form.peek("party")
    if is_inside or (parties and not is_identified) or any(_is_possessive(form, one) for one in parties):
        raise Misread(_UNCLEAR)
    if parties and any(form.verbs[0].span < parties[0].span < old.span for old in form.peek("record_party")):
        raise Misread(_UNCLEAR)
    if form.peek("record_party") and parties and form.peek("record_party")[0].span < form.verbs[0].span:
        raise Misread(_UNCLEAR)
    # A number, or "last", has already picked the original, so what comes after it is new.
    picked = form.peek("record_number") or form.peek("record_rank")
    described = [value for slot in ("record_amount", "record_date") for value in form.peek(slot) if value.cue != "from"]
    if picked and any(value.span > max(one.span for one in (*picked, *nouns)) for value in described):
        raise Misread(_UNCLEAR)
    if any(form.books.numbered(value.quote) for value in form.peek("amount")) and not form.peek("record_number"):
        raise Misread(_UNCLEAR)


def _check_it_is_asked_for(form: Form) -> None:
    """Rules out "1031 is a duplicate", and "same for acme", which may mean what was just typed."""
    verb = form.verbs[0]
    before, after = words_between(form, None, verb), words_between(form, verb, None)
    is_late = any(value.span < verb.span for slot in _NAMING for value in form.peek(slot))
    is_noun = (before[-1:] and before[-1] in _BEFORE_NOUNS) or (is_late and after[:1] != ["it"])
    if not verb.cue.startswith("same") and is_noun:
        raise Misread(
            "To make a copy, type `copy` and the number. To remove a duplicate, type `delete` and its number."
        )
    is_compared = verb.cue == "same as" or "as" in after or bool(form.peek("record_rank"))
    if verb.cue.startswith("same") and not (is_compared and any(form.peek(slot) for slot in (*_NAMING, "record_date"))):
        raise Misread("The same as what? Type `same as` and a number, or `same as last invoice for` and the customer.")


def _points(form: Form) -> bool:
    """Whether it is "that one" or "the second", and not "the last", which a party's name would narrow."""
    return any(one.cue.split()[0] not in ("last", "latest", "most", "newest") for one in form.peek("record_rank"))


def _is_possessive(form: Form, name: Value) -> bool:
    following = form.request.messages[name.span.message][name.span.end :].split()[:1]
    return name.quote.endswith(("'s", "’s")) and following in (["last"], ["latest"], ["invoice"], ["bill"])
