"""A whole installation in a temporary folder, on either database, for the benchmark and the faults."""

import sqlite3
import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tests.postgres import Postgres, postgres
from tests.server import POINTWRIGHT, serving

DATABASES = ("sqlite", "postgres")


@dataclass
class Site:
    folder: Path
    postgres: Postgres | None

    @property
    def file(self):
        return self.folder / "pointwright.sqlite3"

    def serving(self, command=POINTWRIGHT, *flags, **settings):
        """With the rate limits widened: they are still counted, but a script outruns any player."""
        database = {"DATABASE_URL": self.postgres.url} if self.postgres else {}
        return serving(
            command,
            self.folder,
            *flags,
            POINTWRIGHT_RATE_FACTOR="1000",
            PYTHONPATH=str(Path(__file__).parents[1]),
            **database,
            **settings,
        )

    def connect(self):
        if self.postgres:
            return closing(psycopg.connect(self.postgres.url, autocommit=True))
        return closing(sqlite3.connect(self.file, isolation_level=None, check_same_thread=False))

    def rows(self, query):
        with self.connect() as database:
            return database.execute(query).fetchall()


@contextmanager
def site(database, inside=None):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=inside)))
        yield Site(folder / "data", stack.enter_context(postgres(inside)) if database == "postgres" else None)
