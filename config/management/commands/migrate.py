from typing import Any

from django.core.management.commands import migrate

from config import database


class Command(migrate.Command):
    """Django's command, which here refuses to change the tables under a running server."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_reads = options["plan"] or options["check_unapplied"]
        if options["database"] == "default" and not only_reads and database.is_behind():
            database.must_be_unused()
        super().handle(*args, **options)
