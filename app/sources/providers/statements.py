"""The facts behind statements, documents and the month's close."""

import json
from datetime import date
from decimal import Decimal

from app.sources.provider import Provider, Reach
from app.statements import recognizing, seeing
from app.statements.files import NoText, read_statement
from app.store import cards, closing
from app.store.cards import Status
from connectors import pdf
from connectors.cells import Unreadable
from payload_builders.closing.sign_offs import SignOff, Snapshot
from payload_builders.documents.document import Document
from payload_builders.outcomes import Refuse
from payload_builders.records import TRANSACTIONS, dig
from payload_builders.statements.register import Register, foreign_register, kept_in, registers_in
from payload_builders.statements.statement import Reading, Statement, Unsettled
from payload_builders.uploads import Upload


def statement_file(reach: Reach, id: str, told: str) -> Reading | Unsettled:  # noqa: A002
    file = reach.upload(id)
    try:
        try:
            return read_statement(file.content, json.loads(told))
        except NoText:
            if reach.model is None:
                raise
            return seeing.read_scan(file.content, reach.model, json.loads(told))
    except Unsettled as doubt:
        return doubt
    except Refuse as refusal:
        raise Refuse(f"{file.name} wasn't imported. {refusal}") from None


def is_statement(reach: Reach, id: str) -> bool:  # noqa: A002
    return recognizing.is_statement(reach.upload(id).content)


def document(reach: Reach, id: str) -> Document:  # noqa: A002
    file = reach.upload(id)
    try:
        return seeing.read_document(file.content, reach.model)
    except Refuse as refusal:
        raise Refuse(f"{file.name}: {refusal}") from None


def pages(reach: Reach, id: str) -> tuple[str | None, int]:  # noqa: A002
    content = reach.upload(id).content
    try:
        return pdf.media_type(content), pdf.count_pages(content)
    except Unreadable as fault:
        raise Refuse(str(fault)) from None


def statements(reach: Reach) -> list[Statement]:
    with reach.database.reading() as db:
        return closing.statements_of(db, reach.company_id)


def registers(reach: Reach, accounts: str, first: str, last: str) -> dict[str, Register]:
    books = reach.books
    at_home = [one for one in accounts.split(",") if kept_in(books, one) == books.home_currency]
    params = {"account": ",".join(at_home), "start_date": first, "end_date": last, "accounting_method": "Accrual"}
    found = registers_in(reach.quickbooks.report("GeneralLedger", **params), books, at_home) if at_home else {}
    return found | {one: foreign_register(books, one) for one in accounts.split(",") if one not in found}


def sign_offs(reach: Reach) -> list[SignOff]:
    with reach.database.reading() as db:
        return closing.sign_offs_of(db, reach.company_id)


def sign_off_snapshot(reach: Reach, last: str) -> Snapshot:
    with reach.database.reading() as db:
        return closing.snapshot_of(db, reach.company_id, date.fromisoformat(last))


def waiting_cards(reach: Reach, last: str) -> tuple[list[tuple[date, str, Decimal | None]], list[str]]:
    """Of the cards that would write on or before that day: those that wait, and the titles of those half posted."""
    with reach.database.reading() as db:
        found = closing.cards_not_done(db, reach.company_id)
    waiting, unfinished = [], []
    for card in found:
        if (day := _earliest_day(reach, card)) and day <= last:
            if card.status in (Status.STAGED, Status.FAILED, Status.POSTING):
                waiting.append((date.fromisoformat(day), card.title, card.amount))
            else:
                unfinished.append(card.title)
    return waiting, unfinished


def _earliest_day(reach: Reach, card: cards.Card) -> str | None:
    records = [
        record
        for write in card.writes
        if write["entity"] in TRANSACTIONS
        for record in (write["payload"], reach.books.get(write["entity"], str(write.get("target"))))
    ]
    return min(filter(None, (dig(record, "TxnDate") for record in records)), default=None)


def _words_for(upload: Upload) -> str | None:
    if recognizing.is_statement(upload.content):
        return "import statement"
    return "read attached document" if pdf.media_type(upload.content) else None


_FACTS = (
    statement_file,
    is_statement,
    document,
    pages,
    statements,
    registers,
    sign_offs,
    sign_off_snapshot,
    waiting_cards,
)
PROVIDER = Provider({fetch.__name__: fetch for fetch in _FACTS}, words_for=_words_for)
