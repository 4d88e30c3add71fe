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
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the last N in that folder"
        )

    def handle(self, *args: str, where: str, keep: int | None, **options: Any) -> None:
        is_folder = not where or Path(where).is_dir() or where.endswith(("/", os.sep))
        if keep is not None and (keep < 1 or not is_folder):
            raise CommandError("--keep needs a number from 1, and a folder rather than a file.", returncode=2)
        with database.explained():
            database.must_exist()
            path = Path(where) if where else backups.new_path()
            if where and is_folder:
                path /= backups.new_path().name
            if path.exists() or not path.parent.is_dir():
                cause = "is there already" if path.exists() else "is in a folder that does not exist"
                raise CommandError(f"{path} {cause}.", returncode=2)
            if connection.vendor != "sqlite":
                database.is_behind()  # This refuses a newer database, whose tables it could not copy.
            backups.make(path)
            self.stderr.write(
                f"Backed up {count(Character.objects.count(), 'character')} from {database.name()}.",
                style_func=str,
            )
            self.stdout.write(str(path))
            if keep:
                backups.delete_older(path, keep)
