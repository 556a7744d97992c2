"""Imported statements, and signed-off months."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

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
    op.create_table(
        "statements",
        _company("statements"),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("company_id", "id", name="pk_statements"),
    )
    op.create_table(
        "sign_offs",
        _company("sign_offs"),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("signed_by", sa.Text(), nullable=False),
        sa.Column("signed_on", sa.Date(), nullable=False),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("company_id", "last_day", name="pk_sign_offs"),
    )
    if op.get_bind().dialect.name != "sqlite":
        for table in ("statements", "sign_offs"):
            op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
            op.execute(_POLICY.format(table=table))
