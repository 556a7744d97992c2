"""A change to a waiting card's fields, which stages a new card in its place."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from app.cards.drawing.changes import changes_between
from app.cards.drawing.offers import target_of
from app.cards.showing import card_json
from app.cards.staging import Asked, add_revision, frozen_writes, new_card
from app.chat.admission import PATIENCE_SECONDS, failure_of, storable, turn_in
from app.chat.replies import reply_json
from app.conversation.fields import Answered, Change, Doubt, Unfit, change_fields, with_successor
from app.conversation.turn import Draft, Refusal, Staged
from app.firm.callers import Member
from app.problems import Conflict
from app.store import threads
from app.store.cards import Card, Status
from payload_builders.plan import Record
from payload_builders.records import TRANSACTIONS

_MOST_CHANGES_SHOWN = 12
_NOT_WAITING = "This card was confirmed, replaced or withdrawn meanwhile, so it was left as it is."
_NO_SUCH_FIELD = "This card has no such field that can be changed. Its `view.edits` lists them."
_BOOKS_MOVED = "The books have changed since the card that this one replaces, so more than the edit may differ."


def handle_edit(member: Member, card: Card, typed: Mapping[str, str], answers: Sequence[Answered]) -> Record:
    """`typed` has the new words for some of the fields that the card offers. Only a new card is kept."""
    member.require("bookkeeper")
    if card.status != Status.STAGED:
        raise Conflict(_NOT_WAITING)
    offers = card.view.get("edits", {})
    if unknown := [field for field in typed if field not in offers]:
        return {"kind": "refusal", "field": unknown[0], "text": _NO_SUCH_FIELD}
    changes = [Change(field, target_of(offers[field]), storable(text).strip()) for field, text in typed.items()]
    try:
        made = _rebuilt(member, card, changes, [Answered(one.question, storable(one.text)) for one in answers])
    except Exception as error:
        return reply_json(failure_of(error))
    if isinstance(made, Doubt):
        return {"kind": "question", **vars(made)}
    if isinstance(made, Unfit):
        return {"kind": "refusal", **vars(made)}
    return reply_json(made) if isinstance(made, Refusal) else _keep(member, card, *made)


def _rebuilt(
    member: Member, card: Card, changes: Sequence[Change], answers: Sequence[Answered]
) -> tuple[Card, Staged] | Doubt | Unfit | Refusal:
    company = member.company
    then = company.context(company.mirror.recent(), card.thread_id, card.last_posted, rebuilding=card)
    now = replace(then, today=company.today())
    # A date that was today by default stays the day that the card shows.
    built_in = now if any(change.target.slot == "date" for change in changes) else then
    staged = change_fields(Draft(card.id, card.request, ()), changes, answers, now, built_in)
    if not isinstance(staged, Staged):
        return staged
    if frozen_writes(staged.plan) == card.writes:
        return Refusal("That would leave the card as it is.")
    warnings = (*staged.plan.warnings, *_surprises(card, staged, company.engine.rebuild(card.request, then)))
    staged = replace(staged, plan=replace(staged.plan, warnings=warnings))

    words = "; ".join(f"{card.view['edits'][one.field]['label']}: {one.text or 'cleared'}" for one in changes)
    new = new_card(company.id, card.thread_id, staged, built_in, Asked(member.person_id, member.actor.name, words))
    differences = changes_between(card.view, new.view)
    new.view["changed"] = {
        "by": member.actor.name,
        "values": differences[:_MOST_CHANGES_SHOWN],
        "more": max(0, len(differences) - _MOST_CHANGES_SHOWN),
    }
    return replace(new, words=f"{card.words}\n{words}"), staged


def _surprises(card: Card, edited: Staged, unedited: Staged | Refusal) -> Iterator[str]:
    if not isinstance(unedited, Staged) or frozen_writes(unedited.plan) != card.writes:
        yield _BOOKS_MOVED
    # "paid acme" is an expense or a bill payment, according to the amount.
    was, now = (
        [one["entity"] for one in writes if one["entity"] in TRANSACTIONS]
        for writes in (card.writes, frozen_writes(edited.plan))
    )
    if was and now and was[0] != now[0]:
        yield f"The edit changed the kind of record, from {TRANSACTIONS[was[0]]} to {TRANSACTIONS[now[0]]}."


def _keep(member: Member, old: Card, new: Card, staged: Staged) -> Record:
    with turn_in(member, old.thread_id) as lease:
        lease.take(PATIENCE_SECONDS)
        with lease.finishing() as db:
            thread = threads.find(db, old.company_id, old.thread_id)
            added = add_revision(db, new, staged, member.actor, set())
            if added is None or thread is None:
                raise Conflict(_NOT_WAITING)
            is_own = thread.started_by == member.person_id
            threads.change(db, thread.id, memory=with_successor(thread.memory, old.request, new.request, is_own=is_own))
            reply = card_json(db, added)
            threads.announce(db, old.company_id, thread.id, reply)
        return reply
