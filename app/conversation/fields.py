"""Changes fields of a waiting card's request, and builds it again as a typed revision would be built.

A question is put beside the field and not to the thread, whose owner may be someone else. So nothing is remembered:
the caller sends the changes again with each answer, and the exchange is replayed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.conversation.answering import answer_by_choice, answer_by_typing
from app.conversation.desk import Desk
from app.conversation.memory import MEMORY, ORIGIN, Job, Memory, Pending
from app.conversation.settling import settle
from app.conversation.turn import Context, Draft, Refusal, Staged
from intents.menu import MENU
from intents.request import Request
from intents.revision.fields import Target, UnreadableError, with_field
from intents.scan.marks import TooInvolvedError
from payload_builders.plan import Record

_NOT_ONE_CARD = "That would not leave one card in this one's place. Type it in the thread as a new request."


class Change(NamedTuple):
    field: str
    target: Target
    text: str


class Answered(NamedTuple):
    question: str
    text: str


@dataclass(frozen=True)
class Doubt:
    """With `takes_words`, the answer may be typed as well as picked."""

    text: str
    choices: tuple[str, ...]
    preselected: int | None
    takes_words: bool


@dataclass(frozen=True)
class Unfit:
    """One field's words can't be its value."""

    field: str
    text: str


def change_fields(
    draft: Draft, changes: Sequence[Change], answers: Sequence[Answered], context: Context, built_in: Context
) -> Staged | Doubt | Unfit | Refusal:
    """The words are read in `context`, and the request is `built_in` one that may have the card's own `today`."""
    request = ORIGIN.validate_python(draft.request).request
    assert request is not None
    first_typed = len(request.messages)
    for change in changes:
        try:
            scan = Desk(change.text, context, Memory()).scan(len(request.messages))
            request = with_field(request, MENU[request.intent], change.target, scan, first_typed)
        except UnreadableError as error:
            return Unfit(change.field, str(error))
        except TooInvolvedError:
            return Unfit(change.field, "That is too long to read as one value. Type the value alone.")
    return _settled(request, draft.id, answers, built_in, first_typed)


def with_successor(memory: Record, old: Record, new: Record, *, is_own: bool) -> Record:
    """The thread's memory once a card is replaced. After another person's edit, "make it 600" asks which card."""
    known = MEMORY.validate_python(memory)
    if old["key"] in known.open:
        known.open = [new["key"] if key == old["key"] else key for key in known.open]
    else:
        known.open = [*(() if is_own else known.open), new["key"]]
    return dict(MEMORY.dump_python(known, mode="json", exclude_defaults=True))


def _settled(
    request: Request, replaces: str, answers: Sequence[Answered], context: Context, first_typed: int
) -> Staged | Doubt | Refusal:
    desk = Desk("", context, Memory())
    settle(desk, [Job.of(request, replaces)])
    for answer in answers:
        if len(desk.asked) != 1 or desk.asked[0].question != answer.question:
            break
        pending = desk.asked[0]
        desk = Desk(answer.text, context, Memory(pending=[pending]), facts=desk.facts)
        if not (answer_by_choice(desk) or answer_by_typing(desk, allows_unknown=True)):
            desk.asked.append(pending)
    if desk.asked:
        return _doubt(desk.asked[0], first_typed)
    cards = [reply for reply in desk.replies if isinstance(reply, Staged)]
    if len(cards) == 1 and cards[0].replaces == replaces:
        return cards[0]
    said = next((reply.text for reply in desk.replies if hasattr(reply, "text")), None)
    return Refusal(_NOT_ONE_CARD if cards or not said else said)


def _doubt(pending: Pending, first_typed: int) -> Doubt | Refusal:
    """A question about the very words just typed is answered by typing them again."""
    is_about_the_edit = pending.about is not None and pending.about.span.message >= first_typed
    takes_words = pending.slot is not None and not is_about_the_edit
    choices = tuple(option.label for option in pending.options if option.jobs)
    if not choices and not takes_words:
        return Refusal(pending.question)
    favoured = None if pending.preselected is None else pending.options[pending.preselected].label
    return Doubt(pending.question, choices, choices.index(favoured) if favoured in choices else None, takes_words)
