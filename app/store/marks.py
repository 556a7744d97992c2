"""Which row of a source, or period of a contract, each write of a card stands for."""

from collections.abc import Iterable

from sqlalchemy import Connection, and_, or_, select

from app.store.cards import Card, Status
from app.store.outbox import Progress
from app.store.tables import cards, marks, outbox
from payload_builders.marks import Marked
from payload_builders.plan import Mark


def add(db: Connection, card: Card, made: Iterable[Mark]) -> None:
    of_card = {"company_id": card.company_id, "card_id": card.id}
    if rows := [of_card | {"kind": one.kind, "key": one.key, "position": one.write} for one in made]:
        db.execute(marks.insert(), rows)


def sent(db: Connection, company_id: str, kind: str, except_card: str | None) -> Marked:
    """A card that has begun posting is resumed with no new check, so all of its writes count until it is undone."""
    other = outbox.alias()
    has_begun = select(other.c.card_id).where(
        other.c.company_id == company_id, other.c.status.in_([Progress.POSTED, Progress.UNKNOWN])
    )
    is_unfinished = and_(
        cards.c.status.in_([Status.POSTING, Status.UNKNOWN, Status.PARTIAL]), cards.c.id.in_(has_begun)
    )
    query = (
        select(marks.c.key, outbox.c.entity, outbox.c.record_id)
        .join(outbox, and_(outbox.c.card_id == marks.c.card_id, outbox.c.position == marks.c.position))
        .join(cards, cards.c.id == marks.c.card_id)
        .where(marks.c.company_id == company_id, marks.c.kind == kind, marks.c.card_id != (except_card or ""))
        .where(or_(outbox.c.status == Progress.POSTED, is_unfinished))
        # A record that a card only took over is still there after the undo.
        .where(or_(cards.c.status != Status.UNDONE, outbox.c.operation == "create"))
    )
    found: dict[str, list[tuple[str, str | None]]] = {}
    for key, entity, record_id in db.execute(query):
        found.setdefault(key, []).append((entity, record_id))
    return found


def key_of(db: Connection, card_id: str, position: int, kind: str) -> str:
    query = select(marks.c.key).where(marks.c.card_id == card_id, marks.c.position == position, marks.c.kind == kind)
    return str(db.execute(query).scalar_one())
