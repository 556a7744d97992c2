"""The facts that Ledgerhand's own store answers: attached files, and what earlier cards booked."""

from app.sources.provider import Provider, Reach
from app.store import marks
from connectors.cells import Tab, Unreadable, read_tabs
from payload_builders.marks import Marked
from payload_builders.outcomes import Refuse
from payload_builders.uploads import Upload


def file(reach: Reach, id: str) -> Upload:  # noqa: A002
    return reach.upload(id)


def tabs(reach: Reach, id: str) -> list[Tab]:  # noqa: A002
    return tabs_of(reach.upload(id))


def tabs_of(upload: Upload) -> list[Tab]:
    try:
        return read_tabs(upload.content)
    except Unreadable as fault:
        raise Refuse(f"{upload.name} can't be read. {fault}") from None


def marked(reach: Reach, of: str) -> Marked:
    with reach.database.reading() as db:
        return marks.sent(db, reach.company_id, of, except_card=reach.rebuilding)


PROVIDER = Provider({"file": file, "tabs": tabs, "marked": marked})
