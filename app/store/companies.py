"""The companies that have been connected."""

from sqlalchemy import Connection, select

from app.store import leases
from app.store.columns import new_id, now
from app.store.tables import companies


def register(db: Connection, realm: str) -> str:
    """The ID that our URLs use for the company, which lasts across restarts."""
    if known := db.scalar(select(companies.c.id).where(companies.c.realm == realm)):
        return str(known)
    company_id = new_id()
    db.execute(companies.insert(), {"id": company_id, "realm": realm, "created_at": now()})
    leases.create(db, company_id, leases.POSTING)
    return company_id
