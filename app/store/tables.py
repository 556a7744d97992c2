"""The schema. A change here needs a migration. Every row of a company's data names its company."""

from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from app.store.columns import Instant, Json, Serial

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def _company(*, primary_key: bool = False) -> Column[str]:
    return Column("company_id", String, ForeignKey("companies.id"), primary_key=primary_key, nullable=False)


companies = Table(
    "companies",
    metadata,
    Column("id", String, primary_key=True),
    Column("realm", String, nullable=False),
    Column("created_at", Instant, nullable=False),
    UniqueConstraint("realm"),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("secret_hash", String, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant, nullable=False),
    UniqueConstraint("secret_hash"),
)

leases = Table(
    "leases",
    metadata,
    _company(primary_key=True),
    Column("job", String, primary_key=True),
    Column("fence", BigInteger, nullable=False),
    Column("held_until", BigInteger, nullable=False),
)

threads = Table(
    "threads",
    metadata,
    Column("id", String, primary_key=True),
    _company(),
    Column("title", Text, nullable=False),
    Column("memory", Json, nullable=False),
    Column("last_posted", Json, nullable=False),
    Column("updated_at", Instant, nullable=False),
    Index("ix_threads_recent", "company_id", "updated_at"),
)

messages = Table(
    "messages",
    metadata,
    Column("id", Serial, primary_key=True),
    _company(),
    Column("thread_id", String, ForeignKey("threads.id"), nullable=False),
    Column("text", Text),
    Column("replies", Json),
    Column("usage", Json),
    Column("sent_by", String),
    Column("created_at", Instant, nullable=False),
    Index("ix_messages_thread", "thread_id", "id"),
)

cards = Table(
    "cards",
    metadata,
    Column("id", String, primary_key=True),
    _company(),
    Column("thread_id", String, ForeignKey("threads.id"), nullable=False),
    Column("status", String, nullable=False),
    Column("title", Text, nullable=False),
    Column("writes", Json, nullable=False),
    Column("digest", String, nullable=False),
    Column("versions", Json, nullable=False),
    Column("request", Json, nullable=False),
    Column("today", Date, nullable=False),
    Column("last_posted", Json, nullable=False),
    Column("view", Json, nullable=False),
    Column("warnings", Json, nullable=False),
    Column("irreversible", Text),
    Column("read_by", String, nullable=False),
    Column("replaces", String),
    Column("undoes", String),
    Column("fresh_id", String),
    Column("outcome", Text),
    Column("differences", Json),
    Column("created_at", Instant, nullable=False),
    Column("confirmed_at", Instant),
    Column("confirmed_by", String),
    # When the poster should next take the card up. Empty when nothing more happens without a person.
    Column("due_at", Instant),
    Index("ix_cards_thread", "thread_id", "status", "id"),
    Index("ix_cards_status", "company_id", "status"),
    Index("ix_cards_due", "company_id", "due_at"),
    Index("ix_cards_undoes", "undoes"),
)

# Holds a card only while it may still post.
card_totals = Table(
    "card_totals",
    metadata,
    _company(primary_key=True),
    Column("total", String, primary_key=True),
    Column("card_id", String, ForeignKey("cards.id"), primary_key=True),
    Index("ix_card_totals_card", "card_id"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("card_id", String, ForeignKey("cards.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    _company(),
    Column("entity", String, nullable=False),
    Column("operation", String, nullable=False),
    Column("status", String, nullable=False),
    Column("payload", Json, nullable=False),
    Column("target", Json),
    Column("request_id", String),
    Column("sent_at", Instant),
    Column("books_time", Instant),
    Column("record_id", String),
    Column("before", Json),
    Column("after", Json),
    Column("error", Text),
    Index("ix_outbox_record", "company_id", "entity", "record_id"),
)

rules = Table(
    "rules",
    metadata,
    _company(primary_key=True),
    Column("kind", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("value", Json, nullable=False),
    Column("text", Text, nullable=False),
)

mirrors = Table(
    "mirrors",
    metadata,
    _company(primary_key=True),
    Column("books_time", Instant, nullable=False),
    Column("listed_at", Instant, nullable=False),
    Column("tracked", Json, nullable=False),
)

mirror_records = Table(
    "mirror_records",
    metadata,
    _company(primary_key=True),
    Column("entity", String, primary_key=True),
    Column("record_id", String, primary_key=True),
    Column("record", Json, nullable=False),
)
