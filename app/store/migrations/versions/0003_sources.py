"""Sources of entries: their settings, attached files, and what each write was booked from."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_POLICY = """CREATE POLICY members_only ON {table} USING (
    current_setting('ledgerhand.company', true) IN (company_id, '*')
    AND (current_setting('ledgerhand.person', true) = '' OR company_id IN (
        SELECT company_id FROM memberships WHERE person_id = current_setting('ledgerhand.person', true)
    ))
)"""


def _company(table: str) -> sa.Column[str]:
    key = sa.ForeignKey("companies.id", name=f"fk_{table}_company_id")
    return sa.Column("company_id", sa.String(), key, nullable=False)


def upgrade() -> None:
    op.add_column("messages", sa.Column("files", sa.Text()))
    op.create_table(
        "sources",
        _company("sources"),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("sealed", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("company_id", "name", name="pk_sources"),
    )
    op.create_table(
        "uploads",
        sa.Column("id", sa.String(), nullable=False),
        _company("uploads"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("sent_by", sa.String(), sa.ForeignKey("people.id", name="fk_uploads_sent_by"), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_uploads"),
    )
    op.create_table(
        "marks",
        _company("marks"),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("card_id", sa.String(), sa.ForeignKey("cards.id", name="fk_marks_card_id"), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("company_id", "kind", "key", "card_id", "position", name="pk_marks"),
    )
    if op.get_bind().dialect.name != "sqlite":
        for table in ("sources", "uploads", "marks"):
            op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
            op.execute(_POLICY.format(table=table))
