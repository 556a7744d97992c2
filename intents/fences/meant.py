"""Meant: the intent fits the verb that was typed. With no verb, which intent it is is only the model's opinion."""

from collections.abc import Sequence

from intents.menu import MENU
from intents.request import VERB, Request
from intents.shorthand.reader import Reading, rounds


def fits_verb(own: Request, by_code: Sequence[Reading]) -> bool:
    return not by_code or any(reading.request.intent == own.intent for reading in next(rounds(by_code)))


def opinion_of_intent(own: Request) -> list[str]:
    """An answer says what it shows and stages nothing, so there the model is believed."""
    intent = MENU[own.intent]
    return [] if own.of(VERB) or intent.reads else [f"it is {intent.label}"]
