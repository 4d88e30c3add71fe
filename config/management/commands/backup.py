import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from characters.models import Character
from config import backups, database
from rules.words import count


class Command(BaseCommand):
    help = "Copy the whole database into one file. It is safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "where",
            nargs="?",
            default="",
            metavar="PATH",
            help="a new file, or a folder (default: in the data folder)",
        )

    def handle(self, *args: str, where: str, **options: Any) -> None:
        with database.explained():
            database.must_exist()
            path = Path(where) if where else backups.new_path()
            if path.is_dir() or where.endswith(("/", os.sep)):
                path /= backups.new_path().name
            if path.exists() or not path.parent.is_dir():
                cause = "is there already" if path.exists() else "is in a folder that does not exist"
                raise CommandError(f"{path} {cause}.", returncode=2)
            if connection.vendor != "sqlite" and database.is_behind():
                advice = "Back it up with that one, or with pg_dump"
                raise CommandError(f"The database is of an older release. {advice}.", returncode=2)
            backups.make(path)
            self.stderr.write(
                f"Backed up {count(Character.objects.count(), 'character')} from {database.name()}.",
                style_func=str,
            )
            self.stdout.write(str(path))
