"""What the order of the words says: who paid whom, and whether digits are an amount or a document's number."""

from collections.abc import Collection

from intents.menu import LEXICON
from intents.names import Tier
from intents.request import Value
from intents.scan.lexicon import standard
from intents.tokens import is_burmese, tokenize, words_of
from intents.vocabulary import burmese, english
from payload_builders.catalog import traits_of
from payload_builders.form import Form
from payload_builders.outcomes import Misread

_PASSED_OVER = frozenset(("just", "finally", "has", "have", "also", "now", "number", "no", "#", *english.ARTICLES))
_CHECKS = ("check", "checks")
_NUMBERED = ("check", "invoice", "reference")
WHO_PAID = (
    "Who paid whom? Type `NAME paid 500` for money in, `paid NAME 500` for money out, "
    "or the number of an open invoice or bill."
)


def _words(text: str) -> list[str]:
    return [word for token in tokenize(text) if (word := standard(token.text)) not in _PASSED_OVER]


def word_before(form: Form, value: Value) -> str:
    return "".join(_words(form.request.messages[value.span.message][: value.span.start])[-1:])


def word_after(form: Form, value: Value) -> str:
    return "".join(_words(form.request.messages[value.span.message][value.span.end :])[:1])


def adjoins(form: Form, first: Value, second: Value, across: Collection[str] = ()) -> bool:
    """Whether `second` comes straight after `first`, or with only the words `across` between them."""
    if first.span.message != second.span.message or first.span.end > second.span.start:
        return False
    between = form.request.messages[first.span.message][first.span.end : second.span.start]
    return all(word in across for word in _words(between))


def has_verb(form: Form, verbs: Collection[str]) -> bool:
    return any(verb.cue in verbs for verb in form.verbs)


def has_only_verbs(form: Form, verbs: Collection[str]) -> bool:
    return bool(form.verbs) and all(verb.cue in verbs for verb in form.verbs)


def is_subject(form: Form, name: Value, verbs: Collection[str]) -> bool:
    """Whether the name does the verb, as in "acme paid". Burmese puts every name before its verb, so it never says."""
    return any(verb.cue in verbs and not is_burmese(verb.quote) and adjoins(form, name, verb) for verb in form.verbs)


def borrows_verb(form: Form, verb: Value, name: Value) -> bool:
    """Whether the verb was another request's, as for the second name of "acme paid 50 and globex 70"."""
    text = form.request.messages[verb.span.message]
    own = [value.span for value in form.request.values if value.span.message == verb.span.message]
    digits = (at for at in range(verb.span.end, name.span.start) if text[at].isdigit())
    return any(all(not span.start <= at < span.end for span in own) for at in digits)


def is_from(form: Form, name: Value) -> bool:
    return name.cue == "from" or word_before(form, name) == "from"


def is_marked_to(form: Form, name: Value) -> bool:
    """Whether Burmese's "to", which follows its noun, follows the name."""
    rest = form.request.messages[name.span.message][name.span.end :].lstrip()
    marker = max((word for word in burmese.POSTPOSITIONS if rest.startswith(word)), key=len, default="")
    return burmese.POSTPOSITIONS.get(marker) == "to"


def name_tier(form: Form, name: Value, *catalogs: str) -> Tier | None:
    """How well the words fit an active record of these catalogs, whichever slot they were read into."""
    match = form.books.catalog.match(catalogs, words_of(name.quote), lambda entry: entry.is_active, LEXICON.reserved)
    return match.tier if match else None


def could_be(form: Form, name: Value, other: str, *, read_as: str) -> bool:
    """Whether a name read as a vendor is as likely a customer, or the other way round."""
    if name.picked or (rival := name_tier(form, name, other)) is None:
        return False
    own = name_tier(form, name, read_as)
    return own is None or rival <= own or (own is not Tier.EXACT and rival is not Tier.TYPO)


def could_be_account(form: Form, name: Value, *traits: str) -> bool:
    """Whether the words fit an account of one of these kinds as well as they fit any other account."""
    if name.picked:
        return not traits_of("Account", form.books.get("Account", name.picked[1]) or {}).isdisjoint(traits)
    if name.unit:
        return name.unit in traits
    match = form.books.catalog.match(("account",), words_of(name.quote), None, LEXICON.reserved)
    return match is not None and any(not entry.traits.isdisjoint(traits) for entry in match.entries)


def is_plain_digits(value: Value) -> bool:
    return value.quote.isdigit() and not value.is_money


def rule_out_numbers_as_amounts(form: Form, *slots: str) -> None:
    """In "check 2047" the digits are never the amount."""
    for value in (value for slot in slots for value in form.request.of(slot)):
        if is_plain_digits(value) and not value.cue and (noun := word_before(form, value)) in _NUMBERED:
            raise Misread(f"Is {value.quote} the {noun}'s number or the amount? Type an amount with its cents.")


def rule_out_distant_numbers(form: Form) -> None:
    """In "by check for 1016" the digits are not the check's number."""
    for value in form.peek("number"):
        before = _words(form.request.messages[value.span.message][: value.span.start])
        # A number that corrects an earlier one keeps its cue, though its own message has none.
        is_cued_here = value.cue in _CHECKS and not set(before).isdisjoint(_CHECKS)
        if is_cued_here and before[-1] not in (*_CHECKS, ".", ":", "is", "was"):
            raise Misread(f"What is “{value.quote}”? Type a check's number straight after `check`.")


def reference(form: Form, after: Collection[str] = ("check",)) -> str | None:
    """The typed `number`. Plain digits with no cue count only straight `after` one of these words."""
    rule_out_distant_numbers(form)
    for value in form.peek("number"):
        is_answer = not word_before(form, value) and value.span.message > 0
        if value.quote.isdigit() and not value.cue and not is_answer and word_before(form, value) not in after:
            raise Misread(f"What is “{value.quote}”? Type `ref` before a number, or the account after an amount.")
    return form.text("number")
