"""Freezes a plan into a card."""

import hashlib
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from app import exact_json
from app.cards.drawing import draw_card
from app.cards.weighing import amount_of
from app.conversation.memory import ORIGIN
from app.conversation.turn import Context, Staged
from app.store import activity, cards, marks
from app.store.activity import Actor
from app.store.cards import Card, Status
from app.store.columns import new_id, now
from intents.request import Request
from payload_builders.books import Books
from payload_builders.plan import Plan, Record
from payload_builders.records import dig


@dataclass(frozen=True)
class Asked:
    """Who asked for a card, and with which message. A card that `from_document` marks is never auto-approved."""

    person_id: str
    name: str
    text: str
    from_document: bool = False


def frozen_writes(plan: Plan) -> list[Record]:
    """The writes as they come back from the store, so that a stored plan and a rebuilt one compare alike."""
    writes = [
        {"entity": write.entity, "operation": write.operation, "payload": write.payload}
        | ({} if write.target is None else {"target": write.target})
        for write in plan.writes
    ]
    return list(exact_json.loads(exact_json.dumps(writes)))


def target_versions(plan: Plan, books: Books) -> list[str | None]:
    """The `SyncToken` of each record that the plan acts on. A send has no payload that would show a change."""
    targets = [books.get(write.entity, write.target) for write in plan.writes if isinstance(write.target, str)]
    return [dig(record, "SyncToken") for record in targets]


def new_card(
    company_id: str, thread_id: str, staged: Staged, context: Context, asked: Asked, undoes: str | None = None
) -> Card:
    plan = staged.plan
    if not plan.writes:
        raise ValueError("A card needs at least one write.")
    writes = frozen_writes(plan)
    return Card(
        id=new_id(),
        company_id=company_id,
        thread_id=thread_id,
        status=Status.STAGED,
        title=plan.title,
        writes=writes,
        digest=hashlib.sha256(exact_json.dumps([company_id, writes]).encode()).hexdigest(),
        versions=target_versions(plan, context.books),
        request=staged.request,
        today=context.today,
        last_posted=context.last_posted,
        view=draw_card(plan, context.books, staged.said, _request_of(staged)),
        warnings=plan.warnings,
        irreversible=plan.irreversible,
        read_by=staged.read_by,
        asked_by=asked.person_id,
        asker_name=asked.name,
        words=_words(staged, asked.text),
        from_document=asked.from_document or plan.from_document,
        amount=amount_of(plan.writes, context.books),
        replaces=staged.replaces,
        undoes=undoes,
        created_at=now(),
    )


def _request_of(staged: Staged) -> Request | None:
    return ORIGIN.validate_python(staged.request).request if "request" in staged.request else None


def add_card(db: Connection, card: Card, staged: Staged, actor: Actor) -> None:
    cards.add(db, card, staged.totals)
    marks.add(db, card, staged.plan.marks)
    activity.record(db, card, "staged", actor, words=card.words, read_by=card.read_by, replaces=card.replaces)


def add_revision(db: Connection, card: Card, staged: Staged, actor: Actor, replaced: set[str]) -> Card | None:
    """Adds a card in place of the one that it `replaces`, if any. None if that one no longer waits.

    `replaced` gathers those of one message, where several cards may take one's place.
    """
    if draft := card.replaces:
        # Staging the revision of a card that has just been confirmed would invite posting both.
        if draft not in replaced and not cards.move(db, draft, [Status.STAGED], Status.SUPERSEDED):
            return None
        replaced.add(draft)
        card = replace(card, from_document=card.from_document or cards.get(db, draft).from_document)
    add_card(db, card, staged, actor)
    return card


def _words(staged: Staged, last_message: str) -> str:
    """Every message that went into the card."""
    messages = ["".join(segment.text for segment in row) for row in staged.said]
    is_among_them = any(last_message.strip() in message for message in messages)
    return "\n".join(messages if is_among_them else [*messages, last_message])
