"""What the database itself enforces: an append-only log, frozen writes, balanced journals, and row-level security."""

from alembic import op

revision = "0002"
down_revision = "0001"

_APPEND_ONLY = "The activity log is append-only."
_FROZEN = "The writes of a card cannot be changed."
_UNBALANCED = "A journal entry needs at least two lines, and debits that equal its credits."

# A journal is a write's payload, or sits inside a recurring template's. A sparse update may leave its lines alone.
# SQLite reads fractions as floats, so each amount becomes whole thousandths before anything is added.
_SQLITE = (
    f"CREATE TRIGGER activity_no_update BEFORE UPDATE ON activity BEGIN SELECT RAISE(ABORT, '{_APPEND_ONLY}'); END",
    f"CREATE TRIGGER activity_no_delete BEFORE DELETE ON activity BEGIN SELECT RAISE(ABORT, '{_APPEND_ONLY}'); END",
    f"""CREATE TRIGGER activity_no_replace BEFORE INSERT ON activity
    WHEN EXISTS (SELECT 1 FROM activity WHERE id = NEW.id) BEGIN SELECT RAISE(ABORT, '{_APPEND_ONLY}'); END""",
    f"""CREATE TRIGGER cards_frozen BEFORE UPDATE OF writes, digest, company_id, amount, asked_by, words, read_by
    ON cards BEGIN SELECT RAISE(ABORT, '{_FROZEN}'); END""",
    f"""CREATE TRIGGER cards_balanced BEFORE INSERT ON cards WHEN EXISTS (
        SELECT 1 FROM (
            SELECT json_extract(value, '$.operation') AS operation, json_extract(value, iif(
                json_extract(value, '$.entity') = 'JournalEntry', '$.payload', '$.payload.JournalEntry'
            )) AS journal
            FROM json_each(NEW.writes)
        )
        WHERE journal IS NOT NULL AND operation IN ('create', 'update')
        AND NOT (operation = 'update' AND json_type(journal, '$.sparse') IS 'true'
            AND json_type(journal, '$.Line') IS NULL)
        AND (
            SELECT count(*) < 2 OR sum(iif(side = 'Debit', thousandths, -thousandths)) <> 0
            FROM (
                SELECT json_extract(value, '$.JournalEntryLineDetail.PostingType') AS side,
                    CAST(round(1000 * ifnull(json_extract(value, '$.Amount'), 0)) AS INTEGER)
                    + CAST(round(1000 * ifnull(json_extract(value, '$.JournalEntryLineDetail.TaxAmount'), 0))
                        AS INTEGER) AS thousandths
                FROM json_each(journal, '$.Line')
            )
            WHERE side IN ('Debit', 'Credit')
        )
    ) BEGIN SELECT RAISE(ABORT, '{_UNBALANCED}'); END""",
)

_POSTGRESQL = (
    """CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE check_violation USING MESSAGE = TG_ARGV[0]; END $$""",
    f"""CREATE TRIGGER activity_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON activity
    FOR EACH STATEMENT EXECUTE FUNCTION refuse('{_APPEND_ONLY}')""",
    f"""CREATE TRIGGER cards_frozen BEFORE UPDATE OF writes, digest, company_id, amount, asked_by, words, read_by
    ON cards FOR EACH STATEMENT EXECUTE FUNCTION refuse('{_FROZEN}')""",
    """CREATE FUNCTION has_unbalanced_journal(writes text) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT EXISTS (
        SELECT 1 FROM (
            SELECT one ->> 'operation' AS operation, CASE one ->> 'entity'
                WHEN 'JournalEntry' THEN one -> 'payload' ELSE one -> 'payload' -> 'JournalEntry' END AS journal
            FROM json_array_elements(CAST(writes AS json)) AS one
        ) AS journals
        WHERE journal IS NOT NULL AND operation IN ('create', 'update')
        AND NOT (operation = 'update' AND journal ->> 'sparse' IS NOT DISTINCT FROM 'true'
            AND journal -> 'Line' IS NULL)
        AND (
            SELECT count(*) < 2 OR sum(CASE side WHEN 'Debit' THEN amount ELSE -amount END) <> 0
            FROM (
                SELECT line -> 'JournalEntryLineDetail' ->> 'PostingType' AS side,
                    coalesce(CAST(line ->> 'Amount' AS numeric), 0)
                    + coalesce(CAST(line -> 'JournalEntryLineDetail' ->> 'TaxAmount' AS numeric), 0) AS amount
                FROM json_array_elements(journal -> 'Line') AS line
            ) AS lines
            WHERE side IN ('Debit', 'Credit')
        )
    ) $$""",
    f"""CREATE TRIGGER cards_balanced BEFORE INSERT ON cards FOR EACH ROW
    WHEN (has_unbalanced_journal(NEW.writes)) EXECUTE FUNCTION refuse('{_UNBALANCED}')""",
)

_OF_A_COMPANY = (
    *("activity", "card_totals", "cards", "leases", "messages"),
    *("mirror_records", "mirrors", "outbox", "rules", "threads"),
)
# With neither setting made, no row shows. The service's own work names a company and no person.
_POLICY = """CREATE POLICY members_only ON {table} USING (
    current_setting('ledgerhand.company', true) IN ({key}, '*')
    AND (current_setting('ledgerhand.person', true) = '' OR {key} IN (
        SELECT company_id FROM memberships WHERE person_id = current_setting('ledgerhand.person', true)
    ))
)"""


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        for statement in _SQLITE:
            op.execute(statement)
        return
    for statement in _POSTGRESQL:
        op.execute(statement)
    for table, key in (("companies", "id"), *((table, "company_id") for table in _OF_A_COMPANY)):
        op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
        op.execute(_POLICY.format(table=table, key=key))
