"""What Enter would do with the text so far. The engine's turn is drawn, and never kept."""

from collections.abc import Sequence
from dataclasses import replace

from app.cards.drawing import draw_card
from app.chat.admission import within_role
from app.chat.marking import described, marked
from app.chat.offline import NeedsSourceError, offline_context
from app.conversation.engine import TOO_INVOLVED
from app.conversation.memory import MEMORY, Pending
from app.conversation.turn import Discarded, Failure, Question, Refusal, Reply, Staged, Turn, UndoWanted
from app.firm.callers import Member
from intents.assisting.openings import missing
from intents.menu import MENU
from intents.request import Request
from payload_builders.books import Books
from payload_builders.plan import Answer, Record, RuleChange
from payload_builders.sheets.pasted import split_off_rows
from payload_builders.wording import capitalized

LONGEST_PREVIEWED = 400
# So few words that say nothing yet are not worth a complaint.
_FIRST_WORDS = 2
_MOST_CARDS, _MOST_WRITES = 3, 24


def preview(member: Member, text: str, thread_id: str | None) -> Record:
    """`outcome` is card, question, answer, refusal, action, model, fetch, long or nothing."""
    text, books = text.strip(), member.company.mirror.last_known
    if not (text and books):
        return _shown("nothing")
    if len(text) > LONGEST_PREVIEWED:
        return _shown("long")
    # Pasted rows are sent as a file, which only a sent message reads.
    if member.may("bookkeeper") and split_off_rows(text)[1]:
        return _shown("fetch")
    context, memory = offline_context(member, books, thread_id)
    read: list[Request] = []

    def note(requests: Sequence[Request]) -> None:
        if own := [request for request in requests if request.messages[-1:] == (text,)]:
            read[:] = own

    try:
        turn = member.company.engine.respond(text, memory, replace(context, on_read=note))
    except NeedsSourceError:
        return _shown("fetch") | _reading(text, read, (), books)
    if Refusal(TOO_INVOLVED) in turn.replies:
        return _shown("long")
    return _of_turn(member, text, within_role(member, turn), read, books) | {"as_of": _as_of(member)}


def _as_of(member: Member) -> str | None:
    """When the books were last read from QuickBooks. A sent message catches up first, and a preview doesn't."""
    moment = member.company.mirror.books_time
    return moment.isoformat(timespec="seconds") if moment else None


def _shown(outcome: str, text: str = "") -> Record:
    empty = {"title": "", "said": [], "fields": [], "needs": [], "choices": [], "cards": [], "more_cards": 0}
    return {"outcome": outcome, "text": text, "as_of": None} | empty


def _of_turn(member: Member, text: str, turn: Turn, read: Sequence[Request], books: Books) -> Record:
    staged = [reply for reply in turn.replies if isinstance(reply, Staged)]
    # With an older question still open, every turn ends by asking it again.
    told = next((reply for reply in turn.replies if not isinstance(reply, Staged)), None)
    shown = _said_back(told) | _reading(text, read, staged, books)
    if staged:
        cards = [_card(one, books) for one in staged[:_MOST_CARDS]]
        return shown | {"outcome": "card", "cards": cards, "more_cards": len(staged) - len(cards)}
    if not isinstance(told, Question):
        return shown
    pending = next(iter(MEMORY.validate_python(turn.memory).pending), None)
    if not (read or told.choices) and len(text.split()) <= _FIRST_WORDS:
        return _shown("nothing")
    if member.company.model and (not read or any(request.unread for request in read)):
        shown |= {"outcome": "model", "text": "", "choices": []}
    return shown | {"needs": _needs(read, pending)}


def _said_back(reply: Reply | None) -> Record:
    match reply:
        case Question():
            return _shown("question", reply.text) | {"choices": reply.choices}
        case Refusal() | Failure():
            return _shown("refusal", reply.text)
        case Answer():
            return _shown("answer", reply.text.partition("\n")[0])
        case Discarded():
            return _shown("action", "discards the waiting card" + "s" * (len(reply.drafts) > 1))
        case UndoWanted():
            return _shown("action", "stages a card that undoes what this thread last posted")
        case RuleChange():
            verb, rules = ("saves", reply.save) if reply.save else ("forgets", reply.forget)
            return _shown("action", f"{verb}: {' '.join(rule.text for rule in rules)}")
    return _shown("nothing")


def _reading(text: str, read: Sequence[Request], staged: Sequence[Staged], books: Books) -> Record:
    return {
        "title": capitalized(MENU[read[-1].intent].label) if read else "",
        "said": marked(text, read, staged),
        "fields": described(read[-1], books) if read and not staged else [],
    }


def _needs(read: Sequence[Request], pending: Pending | None) -> list[str]:
    if not read:
        return []
    is_own = pending is not None and pending.about is None and read[-1] in pending.requests
    return missing(read[-1], pending.slot if pending and is_own else None)


def _card(staged: Staged, books: Books) -> Record:
    """With no ID and no digest, so nothing can confirm it."""
    plan = staged.plan
    sections = draw_card(plan, books, staged.said)["sections"] if len(plan.writes) <= _MOST_WRITES else []
    warnings = [*filter(None, [plan.irreversible]), *plan.warnings]
    return {"title": plan.title, "revises": staged.replaces is not None, "sections": sections, "warnings": warnings}
