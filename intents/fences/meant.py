"""Meant: the intent fits the verb that was typed. With no verb, which intent it is is only the model's opinion."""

from collections.abc import Sequence

from intents.request import Request
from intents.shorthand.reader import Reading


def fits_verb(own: Request, by_code: Sequence[Reading]) -> bool:
    """Whether code can read the words that way too. Among intents that share a verb, code and the books decide."""
    return any(reading.request.intent == own.intent for reading in by_code)


def may_be_meant(own: Request, by_code: Sequence[Reading]) -> bool:
    """Whether the model's intent is worth a question: it uses every word, and no verb's reading does."""
    return bool(own.values) and not own.unread and not any(reading.is_whole for reading in by_code)
