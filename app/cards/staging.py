"""Freezes a plan into a card."""

import hashlib

from app import exact_json
from app.cards.drawing import draw_card
from app.conversation.turn import Context, Staged
from app.store.cards import Card, Status
from app.store.columns import new_id, now
from payload_builders.books import Books
from payload_builders.plan import Plan, Record
from payload_builders.records import dig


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


def new_card(company_id: str, thread_id: str, staged: Staged, context: Context, undoes: str | None = None) -> Card:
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
        view=draw_card(plan, context.books, staged.said),
        warnings=plan.warnings,
        irreversible=plan.irreversible,
        read_by=staged.read_by,
        replaces=staged.replaces,
        undoes=undoes,
        created_at=now(),
    )
