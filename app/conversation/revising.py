"""Takes a message as a revision of the open draft."""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation.desk import Desk
from app.conversation.doubts import CANCEL
from app.conversation.memory import ORIGIN, Job, Option, Pending
from app.conversation.settling import settle
from intents import revision
from intents.fences.judging import with_chatter
from intents.menu import LEXICON, MENU
from intents.request import Kind, Request
from intents.stance import ends_in_question_mark, hesitation
from intents.vocabulary import english

_MOST_OPTIONS = 8


def open_drafts(desk: Desk) -> list[tuple[Request, str | None]]:
    """The requests and IDs of the open cards."""
    origins = [(ORIGIN.validate_python(one.request), one.id) for one in desk.open_cards()]
    return [(origin.request, draft_id) for origin, draft_id in origins if origin.request]


def drafts_meant(desk: Desk) -> list[tuple[Request, str | None]]:
    """The open drafts, or an earlier one that a change names by its party: "add 2 pumps to acme"."""
    scan = desk.scan()
    if not {"add", "change"}.isdisjoint(scan.words):
        for draft in reversed(desk.context.drafts[-_MOST_OPTIONS:]):
            request = ORIGIN.validate_python(draft.request).request
            if request and revision.names_party_of(request, MENU[request.intent], scan):
                return [(request, draft.id)]
    return open_drafts(desk)


def revise(
    desk: Desk,
    drafts: Sequence[tuple[Request, str | None]],
    *,
    allows_unknown: bool = False,
    chatter: frozenset[int] = frozenset(),
) -> bool:
    """`chatter` are the tokens that a model set aside."""
    meanings: dict[tuple[str, str | None], list[Request]] = {}
    for request, draft_id in drafts:
        scan = desk.scan(len(request.messages))
        whose = [value.quote for value in request.values if value.kind is Kind.NAME][:1] if len(drafts) > 1 else []
        intent = MENU[request.intent]
        found = revision.revisions(request, intent, scan, allows_unknown=allows_unknown, ignored=chatter)
        for one in revision.as_another_kind(request, scan, LEXICON) or found:
            if hesitation(scan, [one.request], english.FILLER | revision.FILLER):
                return False
            revised = with_chatter(scan, one.request, set(chatter))
            if chatter and desk.context.model:
                revised = replace(revised, read_by=desk.context.model.name)
            label = ": ".join(filter(None, (*whose, one.label))) or f"Change the card to “{desk.text.strip()}”"
            meanings.setdefault((label, None if one.is_new else draft_id), []).append(revised)
    options = [Option(label, (Job((tuple(tied),), replaces),)) for (label, replaces), tied in meanings.items()]
    if len(options) == 1 and not ends_in_question_mark(desk.scan()):
        settle(desk, options[0].jobs)
    elif options:
        desk.asked.append(Pending("Which change do you mean?", (*options[:_MOST_OPTIONS], CANCEL)))
    return bool(options)
