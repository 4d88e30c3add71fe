import os
import secrets

import psycopg
import pytest


@pytest.fixture
def empty_database():
    """Makes the settings for a new database of the kind that the tests are running on."""
    url, made = os.environ.get("DATABASE_URL"), []

    def make():
        if not url:
            return {}
        made.append(f"pointwright_{secrets.token_hex(4)}")
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {made[-1]}")
        return {"DATABASE_URL": f"{url.rpartition('/')[0]}/{made[-1]}"}

    yield make
    for name in made:
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
