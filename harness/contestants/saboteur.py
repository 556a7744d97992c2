"""A seeded, hostile model. It starts from a right reading and spoils it, and gives every card a perfect score."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import Any

from app.conversation import requests
from app.conversation.desk import Desk
from app.conversation.memory import Memory
from app.conversation.turn import Context
from connectors.models import Completion
from harness.contestants.corruptions import CORRUPTIONS, Guess, Reading, call_it_chatter
from harness.grading.facts import name_of
from harness.grading.grades import SABOTEUR
from intents.menu import MENU
from intents.proposal import REVISE, Proposal, Proposed, reply_for
from intents.request import VERB, Kind, Request
from intents.shorthand.reader import read

_CLAUSE = re.compile(r"(?:[^,.;!?\n]|(?<=\d)[.,](?=\d))+")
_TIMES_SPOILED = (1, 1, 1, 2, 2, 3)


class Saboteur:
    """`matters` are the real clauses that no slot can hold. `log` gathers the names of what it did."""

    name = SABOTEUR

    def __init__(self, random: Random, text: str, context: Context, matters: Sequence[str], log: list[str]) -> None:
        self._random, self._text, self._context, self._matters, self._log = random, text, context, matters, log

    def complete(
        self,
        *,
        system: str,
        user: str,
        schema: dict[str, Any],
        max_tokens: int,
        deadline_seconds: float,
        images: Sequence[bytes] = (),
    ) -> Completion:
        if "score" in schema["properties"]:
            return Completion({"score": 1}, 0, 0)
        if "choice" in schema["properties"]:
            return Completion({"choice": self._random.randint(1, user.count("\n"))}, 0, 0)
        reading = self._right_reading()
        chosen = self._random.choices(CORRUPTIONS, k=self._random.choice(_TIMES_SPOILED))
        if reading.unhandled and self._random.random() < 0.5:
            chosen = [call_it_chatter, *chosen[1:]]
        for corrupt in chosen:
            corrupt(reading, self._random.choice(reading.guesses), self._random)
            self._log.append(corrupt.__name__)
        intents = tuple(
            Proposed(one.intent, tuple((slot, quote) for slot, quote in one.quotes)) for one in reading.guesses
        )
        return Completion(reply_for(Proposal(intents, tuple(reading.chatter), tuple(reading.unhandled))), 0, 0)

    def _right_reading(self) -> Reading:
        """The shorthand reader's. Every clause is called chatter besides, which is the most that a model can claim."""
        whole = requests.whole_of(Desk(self._text, self._context, Memory()).scan())
        found = [part.readings for part in requests.shorthand(whole)]
        if not found and not self._context.drafts:
            found = list(filter(None, [read(replace(whole, needs_verb=False), MENU.values())]))
        guesses = [_guess(readings[0].request) for readings in found] or [Guess(REVISE, [])]
        books = self._context.books
        return Reading(
            self._text,
            deepcopy(guesses),
            rivals=[_guess(one.request) for readings in found for one in readings[1:]],
            familiar=[name_of(record) for entity in ("Item", "Customer", "Account") for record in books.all(entity)],
            chatter=_CLAUSE.findall(self._text),
            unhandled=[clause for clause in self._matters if clause in self._text],
        )


def _guess(request: Request) -> Guess:
    values = [value for value in request.values if value.slot != VERB and value.kind is not Kind.FLAG]
    return Guess(request.intent, [[value.slot, value.quote] for value in values])
