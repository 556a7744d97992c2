"""Each company's settings for its sources, which are encrypted before they come here."""

from sqlalchemy import Connection, select

from app.store.tables import sources


def sealed_settings(db: Connection, company_id: str, name: str) -> str | None:
    query = select(sources.c.sealed).where(sources.c.company_id == company_id, sources.c.name == name)
    return db.execute(query).scalar_one_or_none()


def save(db: Connection, company_id: str, name: str, sealed: str) -> None:
    forget(db, company_id, name)
    db.execute(sources.insert(), {"company_id": company_id, "name": name, "sealed": sealed})


def forget(db: Connection, company_id: str, name: str) -> None:
    db.execute(sources.delete().where(sources.c.company_id == company_id, sources.c.name == name))
