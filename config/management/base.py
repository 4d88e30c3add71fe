from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.urls import reverse

from config import database


class DatabaseCommand(BaseCommand):
    """Works on a database that is migrated, as `serve` would have it."""

    may_create = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        with database.explained():
            if not self.may_create:
                database.must_exist()
            database.migrate()
            return super().execute(*args, **options)

    def link(self, route: str, *args: str) -> str:
        return f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{reverse(route, args=args)}"
