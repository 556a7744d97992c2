"""The schema, SQLite's settings and the lease."""

from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.data_folder import FolderUnavailable
from app.store import companies, leases
from app.store.database import Database
from app.store.tables import metadata


@pytest.fixture
def database(tmp_path):
    with closing(Database.in_folder(tmp_path)) as database:
        yield database


@pytest.fixture
def company_id(database):
    with database.writing() as db:
        return companies.register(db, "9100")


def test_the_migrations_build_the_declared_tables(database):
    with database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_sqlite_is_durable_and_private(database, tmp_path):
    with database.reading() as db:
        settings = [db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("ledgerhand.db*")} == {0o600}


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "ledgerhand.db").write_text("notes " * 100)
    with pytest.raises(FolderUnavailable, match="damaged"):
        Database.in_folder(tmp_path)
    assert (tmp_path / "ledgerhand.db").read_text() == "notes " * 100


def test_a_transaction_that_fails_leaves_nothing(database):
    def register_and_fail():
        with database.writing() as db:
            companies.register(db, "9100")
            raise RuntimeError

    with pytest.raises(RuntimeError):
        register_and_fail()
    with database.reading() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM companies").scalar() == 0


def test_a_lease_has_one_holder_across_processes(database, company_id, tmp_path):
    with closing(Database.in_folder(tmp_path)) as other:
        held = leases.acquire(database, company_id, leases.POSTING)
        assert leases.acquire(other, company_id, leases.POSTING) is None
        held.release()
        assert leases.acquire(other, company_id, leases.POSTING)


def test_a_holder_whose_lease_ran_out_is_shut_out(database, company_id, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(leases, "_SECONDS", -5)
        overtaken = leases.acquire(database, company_id, leases.POSTING)
    assert leases.acquire(database, company_id, leases.POSTING)
    with pytest.raises(leases.LeaseLost), overtaken.writing():
        pass
    overtaken.release()
    assert leases.acquire(database, company_id, leases.POSTING) is None
