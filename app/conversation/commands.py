"""The few messages that are an order to Ledgerhand itself: `cancel`, `undo`, `help`, `remember that`."""

from app.conversation.answering import plain_words
from app.conversation.desk import Desk
from app.conversation.turn import Discarded, Refusal, UndoWanted
from intents.menu import MENU
from intents.vocabulary import english, revising
from payload_builders.plan import Answer, RuleChange


def obey(desk: Desk) -> bool:
    said = plain_words(desk.text)
    undoing = [one for one in desk.context.drafts if "undoes" in one.request]
    drafts = tuple(dict.fromkeys(one.id for one in (*desk.open_cards(), *undoing)))
    if said in english.REMEMBER and (rule := desk.memory.offered):
        desk.memory.offered = None
        desk.replies.append(RuleChange(f"Saved: {rule.text}", save=(rule,)))
    elif desk.memory.was_refused and said in english.CANCEL:
        desk.memory.was_refused = False
        desk.replies.append(Answer("Dropped. Nothing was staged for it."))
    elif drafts and (said in english.UNDO | english.DISCARD or _retracts(said) or _holds_off(desk.text)):
        desk.replies.append(Discarded("Discarded. Nothing was posted.", drafts))
    elif said in english.UNDO:
        desk.replies.append(UndoWanted())
    elif said in english.CANCEL:
        desk.replies.append(Refusal("Nothing is waiting. To take back what was posted, type `undo`."))
    elif _is_approval(desk.text) and (drafts or not desk.memory.pending):
        desk.replies.append(Refusal("Nothing typed here confirms a card. Use its Confirm button, or press Ctrl+Enter."))
    elif said in english.HELP:
        examples = [f"`{intent.examples[0]}`" for intent in MENU.values()]
        desk.replies.append(Answer("Type what happened, in any order. For example:\n" + "\n".join(examples)))
    else:
        return False
    return True


def _is_approval(text: str) -> bool:
    known = {word for phrase in english.APPROVALS for word in phrase.split()}
    words = plain_words(text).split()
    return bool(known.intersection(words) - english.FILLER or words == ["ok"]) and set(words) <= known | english.FILLER


def _holds_off(text: str) -> bool:
    """Whether it is "hold off" and then what stands in the way, as in "the check isn't signed"."""
    opening, _, reason = text.partition(",")
    words = plain_words(reason).split()
    is_a_change = any(map(str.isdigit, reason)) or not english.REVISION_FILLER.isdisjoint(words)
    return plain_words(opening) in revising.HOLDING and not (is_a_change or english.NEGATIONS.isdisjoint(words))


def _retracts(said: str) -> bool:
    """Whether it is nothing but ways to take something back, as "nvm scrap that" is."""
    known = sorted(
        (*english.CANCEL, *english.DISCARD, *revising.RETRACTIONS, *revising.HESITATIONS), key=len, reverse=True
    )
    found = set()
    while phrase := next((one for one in known if f"{said} ".startswith(f"{one} ")), None):
        found.add(phrase)
        said = said[len(phrase) + 1 :]
    return not said and not found.issubset(revising.HESITATIONS)
