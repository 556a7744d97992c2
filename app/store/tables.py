"""The schema. A change here needs a migration. Every row of a company's data names its company."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from app.store.columns import Instant, Json, Money, Serial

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
    Column("name", Text, nullable=False),
    Column("currency", String),
    Column("policy", Text, nullable=False),
    Column("state", String, nullable=False),
    Column("sealed_grant", Text),
    Column("state_since", Instant, nullable=False),
    UniqueConstraint("realm"),
)

people = Table(
    "people",
    metadata,
    Column("id", String, primary_key=True),
    Column("email", String, nullable=False),
    Column("name", Text, nullable=False),
    Column("password_hash", String),
    Column("is_firm_admin", Boolean, nullable=False),
    Column("is_active", Boolean, nullable=False),
    UniqueConstraint("email"),
)

memberships = Table(
    "memberships",
    metadata,
    Column("person_id", String, ForeignKey("people.id"), primary_key=True),
    _company(primary_key=True),
    Column("role", String, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("person_id", String, ForeignKey("people.id")),
    Column("label", Text, nullable=False),
    Column("ceiling", String),
    Column("secret_hash", String, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant, nullable=False),
    UniqueConstraint("secret_hash"),
)

attempts = Table(
    "attempts",
    metadata,
    Column("key", String, primary_key=True),
    Column("attempt_id", String, primary_key=True),
    Column("at", Instant, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    _company(primary_key=True),
    Column("job", String, primary_key=True),
    Column("token", String, nullable=False),
    Column("held_until", BigInteger, nullable=False),
)

threads = Table(
    "threads",
    metadata,
    Column("id", String, primary_key=True),
    _company(),
    Column("started_by", String, ForeignKey("people.id"), nullable=False),
    Column("title", Text, nullable=False),
    Column("memory", Json, nullable=False),
    Column("last_posted", Json, nullable=False),
    Column("updated_at", Instant, nullable=False),
    Index("ix_threads_recent", "company_id", "started_by", "updated_at"),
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
    Column("files", Json),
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
    Column("asked_by", String, ForeignKey("people.id"), nullable=False),
    Column("asker_name", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("from_document", Boolean, nullable=False),
    Column("amount", Money),
    Column("replaces", String),
    Column("undoes", String),
    Column("fresh_id", String),
    Column("outcome", Text),
    Column("differences", Json),
    Column("created_at", Instant, nullable=False),
    Column("confirmed_at", Instant),
    Column("confirmed_by", Text),
    # When the poster should next take the card up. Empty when nothing more happens without a person.
    Column("due_at", Instant),
    Index("ix_cards_thread", "thread_id", "status", "id"),
    Index("ix_cards_status", "company_id", "status", "id"),
    Index("ix_cards_due", "due_at", "company_id"),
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
    Column("revision", BigInteger, nullable=False),
    Column("first_revision", BigInteger, nullable=False),
    Column("books_time", Instant, nullable=False),
    Column("listed_at", Instant, nullable=False),
    Column("fresh_until", Instant, nullable=False),
    Column("tracked", Json, nullable=False),
)

mirror_records = Table(
    "mirror_records",
    metadata,
    _company(primary_key=True),
    Column("entity", String, primary_key=True),
    Column("record_id", String, primary_key=True),
    # Empty once the record has been deleted, so that other replicas hear of it.
    Column("record", Json),
    Column("revision", BigInteger, nullable=False),
    Index("ix_mirror_records_revision", "company_id", "revision"),
)

activity = Table(
    "activity",
    metadata,
    Column("id", Serial, primary_key=True),
    _company(),
    Column("at", Instant, nullable=False),
    Column("event", String, nullable=False),
    Column("card_id", String, ForeignKey("cards.id")),
    Column("person_id", String),
    Column("person", Text, nullable=False),
    Column("email", String, nullable=False),
    Column("via", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("detail", Json, nullable=False),
    Index("ix_activity_company", "company_id", "id"),
    Index("ix_activity_card", "card_id"),
)

sources = Table(
    "sources",
    metadata,
    _company(primary_key=True),
    Column("name", String, primary_key=True),
    Column("sealed", Text, nullable=False),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", String, primary_key=True),
    _company(),
    Column("name", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Column("sent_by", String, ForeignKey("people.id"), nullable=False),
    Column("created_at", Instant, nullable=False),
)

marks = Table(
    "marks",
    metadata,
    _company(primary_key=True),
    Column("kind", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("card_id", String, ForeignKey("cards.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
)

statements = Table(
    "statements",
    metadata,
    _company(primary_key=True),
    Column("id", String, primary_key=True),
    Column("account", String, nullable=False),
    Column("first_day", Date, nullable=False),
    Column("last_day", Date, nullable=False),
    Column("record", Json, nullable=False),
)

# Holds a month only while it is signed off. The activity log has its history.
sign_offs = Table(
    "sign_offs",
    metadata,
    _company(primary_key=True),
    Column("last_day", Date, primary_key=True),
    Column("signed_by", Text, nullable=False),
    Column("signed_on", Date, nullable=False),
    Column("snapshot", Json, nullable=False),
)
