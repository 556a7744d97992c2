"""The schema, the leases, and what the database itself refuses, on SQLite and on PostgreSQL."""

from contextlib import closing
from dataclasses import replace
from decimal import Decimal

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError, ProgrammingError

from app.store import cards, companies, leases, people, threads
from app.store.columns import new_id
from app.store.database import EVERY_COMPANY, Database, DatabaseUnavailable
from app.store.leases import Busy, Lease, LeaseLost
from app.store.tables import metadata
from tests.app.firm.office import office_in
from tests.app.scripted import post


@pytest.fixture(scope="module")
def office(tmp_path_factory, server_url, new_database):
    with new_database(server_url) as url, office_in(tmp_path_factory.mktemp("data"), url) as office:
        post(office.books, "invoice")
        office.admin.http.post(f"{office.there}/messages", json={"text": "invoice"}).raise_for_status()
        yield office


@pytest.fixture
def database(office):
    return office.database.within(office.first)


@pytest.fixture
def on_postgresql(office):
    if office.database.is_sqlite:
        pytest.skip("SQLite has no row-level security")


def test_the_migrations_build_the_declared_tables(database):
    with database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_sqlite_is_durable_and_private(tmp_path):
    with closing(Database.in_folder(tmp_path)) as database, database.reading() as db:
        settings = [db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
        assert settings == ["wal", 2]
        assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("ledgerhand.db*")} == {0o600}


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "ledgerhand.db").write_text("notes " * 100)
    with pytest.raises(DatabaseUnavailable, match="damaged"):
        Database.in_folder(tmp_path)
    assert (tmp_path / "ledgerhand.db").read_text() == "notes " * 100


def test_a_transaction_that_fails_leaves_nothing(office):
    everywhere = office.database.within(EVERY_COMPANY)

    def register_and_fail():
        with everywhere.writing() as db:
            companies.register(db, "9300", "Cedar")
            raise RuntimeError

    with pytest.raises(RuntimeError):
        register_and_fail()
    with everywhere.reading() as db:
        assert companies.by_realm(db, "9300") is None


def test_a_lease_has_one_holder(office, database):
    held, other = (Lease(database, office.first, "held") for _ in range(2))
    held.take()
    with pytest.raises(Busy):
        other.take()
    held.release()
    other.take()


def test_a_holder_whose_lease_ran_out_is_shut_out(office, database, monkeypatch):
    overtaken, successor, third = (Lease(database, office.first, "overtaken") for _ in range(3))
    with monkeypatch.context() as patch:
        patch.setattr(leases, "SECONDS", -5)
        overtaken.take()
    successor.take()
    for transaction in (overtaken.writing, overtaken.finishing):
        with pytest.raises(LeaseLost), transaction():
            pass
    overtaken.release()
    with pytest.raises(Busy):
        third.take()


def test_a_live_holders_lease_is_renewed_for_it(office, database, monkeypatch):
    monkeypatch.setattr(leases, "_RENEW_EVERY_SECONDS", 0.01)

    def until():
        with database.reading() as db:
            return db.exec_driver_sql("SELECT held_until FROM leases WHERE job = 'kept'").scalar()

    with closing(leases.Leases(database)) as keeper, keeper.on(database, office.first, "kept") as lease:
        lease.take()
        first = until()
        monkeypatch.setattr(leases, "SECONDS", 1000)
        assert any(until() > first + 900 for _ in range(20_000))
    assert until() is None


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE activity SET person = 'Someone else'",
        "DELETE FROM activity",
        {"sqlite": "INSERT OR REPLACE INTO activity SELECT * FROM activity", "postgresql": "TRUNCATE activity"},
        "UPDATE cards SET writes = '[]'",
        "UPDATE cards SET amount = '0'",
    ],
)
def test_the_log_and_a_cards_writes_cant_be_rewritten(database, statement):
    with pytest.raises(IntegrityError, match=r"append-only|cannot be changed"), database.writing() as db:
        db.exec_driver_sql(statement if isinstance(statement, str) else statement[db.dialect.name])


def lines(*amounts):
    """Credits are negative."""
    sides = [("Credit" if one[0] == "-" else "Debit", abs(Decimal(one))) for one in amounts]
    return {"Line": [{"Amount": amount, "JournalEntryLineDetail": {"PostingType": side}} for side, amount in sides]}


NOTE = {"DetailType": "DescriptionOnly", "Description": "A note"}


@pytest.mark.parametrize(
    ("entity", "operation", "payload", "is_taken"),
    [
        ("JournalEntry", "create", lines("0.1", "0.2", "-0.3"), True),
        ("JournalEntry", "create", lines("99999999999.98", "0.01", "-99999999999.99"), True),
        ("JournalEntry", "create", {"Line": [*lines("5", "-5")["Line"], NOTE]}, True),
        ("JournalEntry", "update", {"sparse": True, "PrivateNote": "x"}, True),
        ("JournalEntry", "delete", {"Id": "1"}, True),
        ("RecurringTransaction", "create", {"JournalEntry": lines("5", "-5")}, True),
        ("Invoice", "create", {"Line": [{"Amount": 5}]}, True),
        ("JournalEntry", "create", lines("100", "-99.99"), False),
        ("JournalEntry", "create", lines("99999999999.98", "-99999999999.99"), False),
        ("JournalEntry", "create", lines("5", "5"), False),
        ("JournalEntry", "create", {"Line": [*lines("0")["Line"], NOTE]}, False),
        ("JournalEntry", "create", {}, False),
        ("JournalEntry", "update", {"sparse": True, **lines("5", "-4")}, False),
        ("JournalEntry", "update", {"PrivateNote": "a full update would wipe the lines"}, False),
        ("RecurringTransaction", "create", {"JournalEntry": lines("5", "-4")}, False),
    ],
)
def test_the_database_takes_only_balanced_journals(office, database, entity, operation, payload, is_taken):
    sound = {"entity": "JournalEntry", "operation": "create", "payload": lines("1", "-1")}
    writes = [sound, {"entity": entity, "operation": operation, "payload": payload}]
    staged = office.admin.stage("invoice")
    try:
        with database.writing() as db:
            cards.add(db, replace(cards.get(db, staged["id"]), id=new_id(), writes=writes), ())
        refusal = ""
    except IntegrityError as error:
        refusal = str(error)
    assert ("debits that equal its credits" in refusal, not refusal) == (not is_taken, is_taken)


def companies_seen(database):
    with database.reading() as db:
        return {
            found
            for table in metadata.sorted_tables
            if "company_id" in table.c and table.name != "memberships"
            for found in db.scalars(table.select().with_only_columns(table.c.company_id))
        } | {company.id for company in companies.listing(db)}


def test_every_table_of_a_company_is_under_row_level_security(database, on_postgresql):
    with database.reading() as db:
        unguarded = {
            table.name
            for table in metadata.sorted_tables
            if not db.exec_driver_sql(f"SELECT row_security_active('{table.name}')").scalar()
        }
    assert unguarded == {"people", "memberships", "credentials", "attempts"}


def test_a_query_with_no_filter_sees_only_what_the_person_may(office, on_postgresql):
    person_id, within = office.hire("admin").person.id, office.database.within
    assert companies_seen(within(EVERY_COMPANY)) == {office.first, office.second}
    assert companies_seen(within(office.second)) == {office.second}
    assert companies_seen(within(EVERY_COMPANY, person_id)) == {office.first}
    assert companies_seen(within(office.second, person_id)) == companies_seen(office.database) == set()
    with pytest.raises(ProgrammingError, match="row-level security"), within(office.second, person_id).writing() as db:
        threads.start(db, office.second, new_id(), person_id, "not mine")


def test_if_the_service_forgot_to_check_membership_the_database_still_would(office, on_postgresql, monkeypatch):
    outsider, card = office.hire(there="admin"), office.admin.stage("invoice")
    with_seats = people.with_seats

    def seated_everywhere(db, person_id):
        person, seats = with_seats(db, person_id)
        return person, seats | {office.first: people.Seat("admin", "Alder Studio")}

    monkeypatch.setattr(people, "with_seats", seated_everywhere)
    assert outsider.act(card, "confirm").status_code == 404
    assert outsider.get(f"{office.here}/activity")["entries"] == []
    assert {one["company"]["id"] for one in outsider.get("/api/review")["cards"]} == {office.second}
