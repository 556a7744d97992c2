"""A PostgreSQL schema that lasts for one run or one test."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from sqlalchemy import make_url


@contextmanager
def scratch_schema(url: str) -> Iterator[str]:
    """Yields a URL that sees only a new, empty schema of the same database."""
    schema, server = f"scratch_{secrets.token_hex(6)}", make_url(url).set(drivername="postgresql")
    with psycopg.connect(server.render_as_string(hide_password=False), autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}".encode())
        try:
            scoped = server.update_query_dict({"options": f"-csearch_path={schema}"})
            yield scoped.render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP SCHEMA {schema} CASCADE".encode())
