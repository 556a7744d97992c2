"""Attached files. They are kept, since cards link to them and are built from them again before posting."""

from hashlib import sha256

from sqlalchemy import Connection, select

from app.store.columns import now
from app.store.tables import uploads
from payload_builders.uploads import Upload


def add(db: Connection, company_id: str, person_id: str, name: str, content: bytes) -> Upload:
    """The same file sent twice is kept once."""
    upload_id = sha256(f"{company_id}/{name}/".encode() + content).hexdigest()[:32]
    if not db.scalar(select(uploads.c.id).where(uploads.c.id == upload_id)):
        row = {"id": upload_id, "company_id": company_id, "name": name, "content": content}
        db.execute(uploads.insert(), row | {"sent_by": person_id, "created_at": now()})
    return Upload(upload_id, name, content, _link(company_id, upload_id))


def find(db: Connection, company_id: str, upload_id: str) -> Upload | None:
    query = select(uploads.c.name, uploads.c.content).where(uploads.c.company_id == company_id)
    row = db.execute(query.where(uploads.c.id == upload_id)).first()
    return Upload(upload_id, row.name, row.content, _link(company_id, upload_id)) if row else None


def _link(company_id: str, upload_id: str) -> str:
    return f"api/companies/{company_id}/uploads/{upload_id}"
