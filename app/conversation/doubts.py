"""The questions that come from reading rather than building: words left unread, and readings that tie."""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation.memory import Job, Option, Pending
from intents.menu import LEXICON, MENU
from intents.request import VERB, Kind, Request, Value
from intents.scan.lexicon import standard
from intents.tokens import words_of
from intents.vocabulary import english
from payload_builders.wording import capitalized, listed

CANCEL = Option("Cancel")


def about_unread(job: Job, held: Sequence[Job] = ()) -> Pending:
    tied = job.rounds[0]
    request = tied[0]
    quotes = [request.quote(span) for span in request.unread]
    said = listed([f"“{quote}”" for quote in quotes])
    same = [one for one in tied if one.unread == request.unread]

    def option(label: str, slot: str | None) -> Option:
        return Option(label, (replace(job, rounds=(tuple(_placing_unread(one, slot) for one in same),)),))

    if MENU[request.intent].reads and not english.SUPPOSITIONS.isdisjoint(words_of(quotes[0])[:1]):
        return Pending(
            "I answer about the books as they are, and can't suppose. Ask or type it without that.",
            (CANCEL,),
            held=tuple(held),
        )
    if MENU[request.intent].reads:
        question = f"I can't tell what {said} asks for. Ask it another way, or shall I answer without that?"
        return Pending(question, (option("Answer without it", None), CANCEL), held=tuple(held))
    meanings = {
        phrase.text for quote in quotes for phrase in LEXICON.find([standard(word) for word in words_of(quote)])
    }
    if not meanings.isdisjoint(english.EXCLUSIONS):
        return Pending(
            f"I can't work out {said}. Type it again with only what should be booked.", (CANCEL,), held=tuple(held)
        )
    slots = MENU[request.intent].slot
    options = [option("Leave it out", None)]
    if "memo" in slots:
        options.append(option("Put it in the private note", "memo"))
    has_one_line = len({value.line for value in request.values} - {None}) == 1
    if "description" in slots and len(quotes) == 1 and has_one_line and not request.of("description"):
        options.append(option("Use it as the description", "description"))
    what = "a change to the card" if job.replaces else MENU[request.intent].label
    question = f"I read this as {what}, but couldn't place {said}. Choose, or type it again another way."
    return Pending(question, (*options, CANCEL), None, () if held else (request,), job.replaces, held=tuple(held))


def _placing_unread(request: Request, slot: str | None) -> Request:
    if slot is None or slot not in MENU[request.intent].slot:
        return replace(request, unread=(), unused=(*request.unused, *request.unread))
    texts = [Value(Kind.TEXT, request.quote(span), span, slot) for span in request.unread]
    return replace(request, unread=(), values=(*request.values, *texts))


def about_tie(requests: Sequence[Request], job: Job) -> Pending:
    replaces = job.replaces
    by_intent: dict[str, list[Request]] = {}
    for request in requests:
        by_intent.setdefault(request.intent, []).append(request)
    if len(by_intent) > 1:
        options = [
            Option(capitalized(MENU[name].label), (Job((tuple(tied),), replaces),)) for name, tied in by_intent.items()
        ]
    else:
        told = [set(_roles(request)) for request in requests]
        common = set.intersection(*told)
        labels = [
            "; ".join(role for role in _roles(request) if role not in common) or "Neither" for request in requests
        ]
        options = [
            Option(capitalized(label), (Job.of(one, replaces),)) for label, one in zip(labels, requests, strict=True)
        ]
    favoured = (
        at for at, option in enumerate(options) if any(_is_like(job.favourite, one) for one in option.jobs[0].rounds[0])
    )
    return Pending(
        "That can be read in more than one way. Which do you mean?", (*options, CANCEL), next(favoured, None)
    )


def _is_like(favourite: Request | None, request: Request) -> bool:
    return favourite is not None and favourite.intent == request.intent and _roles(favourite) == _roles(request)


def _roles(request: Request) -> list[str]:
    slots = MENU[request.intent].slot
    values = [value for value in request.values if value.slot != VERB]
    anchors = {value.line: value.quote for value in values if slots[value.slot].anchor}
    roles = []
    for value in values:
        slot = slots[value.slot]
        role = f"“{value.quote}” is the {slot.label}"
        if slot.line and not slot.anchor and len(anchors) > 1:
            role += f" of “{anchors[value.line]}”" if value.line in anchors else " of every line"
        roles.append(role)
    return roles
