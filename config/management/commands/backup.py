from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from config import backups, database


class Command(BaseCommand):
    help = "Copy the whole database into one file. It is safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path", nargs="?", type=Path, help="a new file, or a folder (default: in the data folder)"
        )

    def handle(self, *args: str, path: Path | None, **options: Any) -> None:
        with database.explained():
            if path is None or path.is_dir():
                named = backups.new_path()
                path = path / named.name if path else named
            if path.exists() or not path.parent.is_dir():
                cause = "is there already" if path.exists() else "is in a folder that does not exist"
                raise CommandError(f"{path} {cause}.", returncode=2)
            if "characters_character" not in connection.introspection.table_names():
                raise CommandError(f"There is nothing to back up in {database.name()}.", returncode=2)
            if connection.vendor != "sqlite" and database.is_behind():
                raise CommandError(
                    "The database is of an older release. Back it up with that one, or with pg_dump.",
                    returncode=2,
                )
            self.stdout.write(str(backups.make(path)))
