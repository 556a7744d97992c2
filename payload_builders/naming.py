"""Names in a slot that takes several kinds of record, or several names."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from intents.menu import LEXICON
from intents.names import Accept, Tier
from intents.request import Value
from intents.scan.lexicon import standard
from intents.tokens import tokenize, words_of
from intents.vocabulary import english
from payload_builders.books import Books
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Misread

_SEPARATORS = frozenset({"and", "or", ",", "+", "/", ";", "\n", "၊", "နဲ့"})


def candidates(
    books: Books, name: Value, catalogs: Sequence[str], accept: Accept | None = None
) -> list[tuple[str, str]]:
    """The (catalog, ID) that was picked for a name, or else of each record that fits it best. Nothing is asked."""
    if name.picked:
        return [name.picked]
    match = books.catalog.match(catalogs, words_of(name.quote), accept, LEXICON.reserved)
    return [(entry.kind, entry.id) for entry in match.entries] if match else []


def fits(form: Form, value: Value, catalogs: Sequence[str]) -> bool:
    """Whether the words name something in one of the catalogs, without a typo."""
    if value.picked:
        return value.picked[0] in catalogs
    match = form.books.catalog.match(catalogs, words_of(value.quote), None, LEXICON.reserved)
    return match is not None and match.tier < Tier.TYPO


def among(form: Form, value: Value, catalogs: Sequence[str], *, may_be_inactive: bool = False) -> Named:
    """The record that the value names, looked for in these catalogs alone."""
    slots = (replace(one, catalogs=tuple(catalogs)) if one.name == value.slot else one for one in form.intent.slots)
    named = find(replace(form, intent=replace(form.intent, slots=tuple(slots))), value, may_be_inactive=may_be_inactive)
    assert named is not None
    return named


def preferring(form: Form, value: Value, catalogs: Sequence[str]) -> Named:
    """Like `among`, but a name that those catalogs lack is looked for in all of the slot's."""
    return among(form, value, catalogs if fits(form, value, catalogs) else form.intent.slot[value.slot].catalogs)


def listed_values(form: Form, slot: str) -> list[Value]:
    """Names side by side with no "and" or comma are halves of one name that the books lack."""
    values = form.values(slot)
    for first, second in pairwise(values):
        between = set(words_between(form, first, second))
        if between.isdisjoint(_SEPARATORS) or not between <= _SEPARATORS | english.FILLER:
            raise Misread(f"I couldn't read “{first.quote}” and “{second.quote}” together. Take one name at a time.")
    return values


def words_between(form: Form, first: Value | None, second: Value | None) -> list[str]:
    """In standard spelling, with punctuation. None stands for the message's start or end."""
    either = first or second
    text = form.request.messages[either.span.message if either else 0]
    between = text[first.span.end if first else 0 : second.span.start if second else len(text)]
    return [standard(token.text) for token in tokenize(between)]
