"""Takes a message as a revision of the open draft."""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation.desk import Desk
from app.conversation.doubts import CANCEL
from app.conversation.memory import ORIGIN, Job, Option, Pending
from app.conversation.settling import settle
from intents.fences.judging import with_chatter
from intents.menu import MENU
from intents.request import Kind, Request
from intents.shorthand import revision
from intents.stance import ends_in_question_mark, hesitation
from intents.vocabulary import english

_MOST_OPTIONS = 8


def open_drafts(desk: Desk) -> list[tuple[Request, str | None]]:
    """The requests and IDs of the cards that the thread staged last, if they still wait."""
    origins = [
        (ORIGIN.validate_python(one.request), one.id)
        for one in desk.context.drafts
        if one.request.get("key") in desk.memory.open
    ]
    return [(origin.request, draft_id) for origin, draft_id in origins if origin.request]


def revise(
    desk: Desk,
    drafts: Sequence[tuple[Request, str | None]],
    *,
    allows_unknown: bool = False,
    chatter: frozenset[int] = frozenset(),
) -> bool:
    """`chatter` are the tokens that a model set aside."""
    options = []
    for request, draft_id in drafts:
        scan = desk.scan(len(request.messages))
        for found in revision.revisions(
            request, MENU[request.intent], scan, allows_unknown=allows_unknown, ignored=chatter
        ):
            if hesitation(scan, [found.request], english.FILLER | revision.FILLER):
                return False
            whose = [value.quote for value in request.values if value.kind is Kind.NAME][:1] if len(drafts) > 1 else []
            label = ": ".join(filter(None, (*whose, found.label))) or f"Change the card to “{desk.text.strip()}”"
            revised = with_chatter(scan, found.request, set(chatter))
            if chatter and desk.context.model:
                revised = replace(revised, read_by=desk.context.model.name)
            options.append(Option(label, (Job.of(revised, None if found.is_new else draft_id),)))
    if len(options) == 1 and not ends_in_question_mark(desk.scan()):
        settle(desk, options[0].jobs)
    elif options:
        desk.asked.append(Pending("Which change do you mean?", (*options[:_MOST_OPTIONS], CANCEL)))
    return bool(options)
