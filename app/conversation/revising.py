"""Takes a message as a revision of the open draft."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from app.conversation.desk import Desk
from app.conversation.doubts import CANCEL
from app.conversation.memory import ORIGIN, Job, Option, Pending
from app.conversation.requests import job_of, whole_of
from app.conversation.settling import possible_readings, settle
from app.conversation.turn import Discarded
from intents import revision
from intents.declaration import Intent
from intents.fences.judging import with_chatter
from intents.menu import LEXICON, MENU
from intents.request import VERB, Kind, Request
from intents.revision.clauses import clauses, gives_an_order, only
from intents.revision.draft import Revision, is_only_filler, spotted, tokens_of
from intents.revision.lines import pointers
from intents.scan.marks import Scan
from intents.shorthand import costs
from intents.shorthand.clauses import is_party, read_message
from intents.shorthand.steps import is_hard
from intents.stance import ends_in_question_mark, hesitation
from intents.vocabulary import english, revising

_MOST_OPTIONS = 8
_MOST_TRIES = 2
_CARDS = {
    f"{place} {noun}": at for place, at in revising.PLACES.items() for noun in ("one", "card", *english.DOCUMENTS)
}

Drafts = Sequence[tuple[Request, str | None]]
Reader = Callable[[Request, Intent, Scan], list[Revision]]


def open_drafts(desk: Desk) -> list[tuple[Request, str | None]]:
    """The requests and IDs of the open cards."""
    origins = [(ORIGIN.validate_python(one.request), one.id) for one in desk.open_cards()]
    return [(origin.request, draft_id) for origin, draft_id in origins if origin.request]


def follow_up(desk: Desk, *, allows_unknown: bool) -> bool:
    """Revises the drafts that the message is about. With none, the last request may still be repeated."""
    drafts, last = _drafts_meant(desk), desk.memory.last
    if _discard_one(desk, drafts) or (len(drafts) > 1 and _revise_some(desk, drafts)):
        return True
    if drafts or last is None:
        return revise(desk, drafts, allows_unknown=allows_unknown)
    return _offer(desk, _meanings(desk, [(last, None)], partial(revision.repetitions, allows_unknown=allows_unknown)))


def revise(
    desk: Desk,
    drafts: Drafts,
    *,
    allows_unknown: bool = False,
    chatter: frozenset[int] = frozenset(),
    used: frozenset[int] = frozenset(),
) -> bool:
    """`chatter` are the tokens that a model set aside, and `used` those that answered a question."""

    def read(request: Request, intent: Intent, whole: Scan) -> list[Revision]:
        scan = revision.without(whole, used)
        turned = revision.as_another_kind(request, scan, LEXICON)
        return turned or revision.revisions(request, intent, scan, allows_unknown=allows_unknown)

    return _offer(desk, _meanings(desk, drafts, read, chatter))


def revise_amid_talk(desk: Desk) -> bool:
    """Takes the values as a revision, and asks about the other words."""
    drafts = _drafts_meant(desk)
    return len(drafts) == 1 and _offer(desk, _meanings(desk, drafts, revision.partial_revisions))


def revise_with_a_reason(desk: Desk) -> bool:
    """Reads "the bill came, so use 2,087". A reason with no figure, date or name in it is shown as not used."""
    scan, drafts = desk.scan(), _drafts_meant(desk)
    links = spotted(scan, ("so", "because"))
    if len(drafts) != 1 or len(links) != 1 or not links[0].first:
        return False
    reason = range(links[0].first) if links[0].text == "so" else range(links[0].first, len(scan.tokens))
    firm = [one for one in scan.marks if is_hard(one) or is_party(one) or (one.whole_in and not one.is_weak)]
    firm += [one for one in scan.of_kind(Kind.PERIOD) if scan.word(one.first) not in ("this", "last", "next")]
    if any(one.first in reason and one.value.quote.lower() not in english.MODIFIERS for one in firm):
        return False
    return revise(desk, drafts, chatter=frozenset(reason))


def revise_in_passing(desk: Desk) -> bool:
    """Reads a request that ends in a change to itself: "inv acme 70 design, and make it net 45"."""
    scan = desk.scan()
    corrections = {one.first for one in scan.phrases if one.text in english.CORRECTIONS - {"no"}}
    changes = [one for one in clauses(scan)[1:] if one.start in corrections or gives_an_order(only(scan, one))]
    for clause in changes[:_MOST_TRIES]:
        parts = read_message(replace(whole_of(scan), stop=clause.start), LEXICON)
        if len(parts) != 1 or parts[0].fault >= costs.MISSING:
            continue
        requests = [one for one in possible_readings(desk, job_of(desk, parts[0].readings)) if one.of(VERB)]
        if len(requests) == 1 and not (MENU[requests[0].intent].reads or MENU[requests[0].intent].edits):
            return revise(desk, [(replace(requests[0], messages=()), None)], used=frozenset(range(clause.start)))
    return False


def names_an_open_line(desk: Desk) -> bool:
    return any(found.is_name for one, _ in open_drafts(desk) for found in pointers(one, MENU[one.intent], desk.scan()))


def _drafts_meant(desk: Desk) -> Drafts:
    """The one that a change names by its party ("add 2 pumps to acme"), or a refused request, or the open drafts."""
    scan, drafts = desk.scan(), open_drafts(desk)
    if not {"add", "change"}.isdisjoint(scan.words):
        for draft in reversed(desk.context.drafts[-_MOST_OPTIONS:]):
            request = ORIGIN.validate_python(draft.request).request
            if request and revision.names_party_of(request, MENU[request.intent], scan):
                return [(request, draft.id)]
    if desk.memory.was_refused and desk.memory.last:
        return [(desk.memory.last, None)]
    by_party = [one for one in drafts if revision.names_party_of(one[0], MENU[one[0].intent], scan)]
    by_line = [one for one in drafts if any(found.is_name for found in pointers(one[0], MENU[one[0].intent], scan))]
    return by_party or (by_line if "add" not in scan.words else []) or drafts


def _discard_one(desk: Desk, drafts: Drafts) -> bool:
    """Of several cards, "drop the second one" or "cancel acme"."""
    scan = desk.scan()
    orders, places = spotted(scan, revising.DISCARDS), spotted(scan, _CARDS)
    names = {at for mark in scan.marks if is_party(mark) for at in range(mark.first, mark.stop)}
    if not orders or len(desk.open_cards()) < 2 or not is_only_filler(scan, tokens_of([*orders, *places]) | names):
        return False
    meant = [drafts[at] for one in places if (at := _CARDS[one.text]) < len(drafts)] or (drafts if names else [])
    if len(meant) != 1 or not meant[0][1]:
        return False
    desk.replies.append(Discarded("Discarded that one. The others are still waiting.", (meant[0][1],)))
    return True


def _revise_some(desk: Desk, drafts: Drafts) -> bool:
    """Of several cards, "the second one" or "both"."""
    scan = desk.scan()
    said, meant = spotted(scan, revising.EVERY_ONE)[:1], drafts
    if len(places := spotted(scan, _CARDS)) == 1 and (at := _CARDS[places[0].text]) < len(drafts):
        said, meant = places, [drafts[at]]

    def without_pointer(request: Request, intent: Intent, whole: Scan) -> list[Revision]:
        return revision.revisions(request, intent, revision.without(whole, tokens_of(said)))

    each = [_meanings(desk, [draft], without_pointer) for draft in meant] if said else []
    if len(each) == 1:
        return _offer(desk, each[0])
    if not each or any(len(meanings) != 1 or meanings[0][1] for meanings in each):
        return False
    return _offer(desk, [(Option("Change them all", tuple(meanings[0][0].jobs[0] for meanings in each)), False)])


def _meanings(
    desk: Desk, drafts: Drafts, read: Reader, chatter: frozenset[int] = frozenset()
) -> list[tuple[Option, bool]]:
    """Each with whether it is only a guess."""
    meanings: dict[tuple[str, str | None, bool], list[Request]] = {}
    for request, draft_id in drafts:
        scan = revision.in_plain_words(desk.scan(len(request.messages)), request)
        whose = [value.quote for value in request.values if value.kind is Kind.NAME][:1] if len(drafts) > 1 else []
        for one in read(request, MENU[request.intent], revision.without(scan, chatter)):
            if hesitation(scan, [one.request], english.FILLER | revision.FILLER):
                return []
            revised = with_chatter(scan, one.request, set(chatter))
            if chatter and desk.context.model:
                revised = replace(revised, read_by=desk.context.model.name)
            label = ": ".join(filter(None, (*whose, one.label))) or f"Change the card to “{desk.text.strip()}”"
            meanings.setdefault((label, None if one.is_new else draft_id, one.is_guess), []).append(revised)
    return [
        (Option(label, (Job((tuple(tied),), replaces),)), is_guess)
        for (label, replaces, is_guess), tied in meanings.items()
    ]


def _offer(desk: Desk, meanings: Sequence[tuple[Option, bool]]) -> bool:
    options = [option for option, _ in meanings]
    if len(meanings) == 1 and not meanings[0][1] and not ends_in_question_mark(desk.scan()):
        settle(desk, options[0].jobs)
    elif options:
        preselected = 0 if len(options) == 1 else None
        desk.asked.append(Pending("Which change do you mean?", (*options[:_MOST_OPTIONS], CANCEL), preselected))
    return bool(options)
