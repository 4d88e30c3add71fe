from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from characters.accounts.models import User
from characters.models import Character
from config import backups, database
from rules.words import count


class Command(BaseCommand):
    help = (
        "Make the database what it was in a backup, of this release or an earlier one. Stop the server first."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="also when the database has users; it is backed up first"
        )

    def handle(self, *args: str, path: Path, replace: bool, **options: Any) -> None:
        with database.explained(), backups.opened(path):
            database.is_behind(backups.FILE, "backup")
            call_command("migrate", database=backups.FILE, verbosity=0)
            self.set_aside_if_damaged(replace)
            if database.is_in_use():
                raise CommandError("A server is using the database. Stop it first.", returncode=2)
            database.migrate()
            if users := User.objects.count():
                if not replace:
                    raise CommandError(
                        f"The database has {count(users, 'user')}. To replace them, add --replace.",
                        returncode=2,
                    )
                self.stdout.write(
                    f"What was there is now in {backups.make(backups.new_path('before-restore'))}"
                )
            backups.copy_rows(backups.FILE, "default")
            database.migrate()  # The official rules may have been corrected since the backup.
            self.stdout.write(
                f"Restored {count(Character.objects.count(), 'character')} to {database.name()}."
            )

    def set_aside_if_damaged(self, replace: bool) -> None:
        file = database.sqlite_file()
        if file is None or not file.exists() or backups.is_sound(file):
            return
        if not replace:
            raise CommandError(
                f"{file} is damaged. To set it aside and restore, add --replace.", returncode=2
            )
        aside = backups.new_path("damaged")
        for suffix in ("", "-wal", "-shm"):
            if (part := file.with_name(file.name + suffix)).exists():
                part.rename(f"{aside}{suffix}")
        self.stdout.write(f"The database was damaged, and is now at {aside}")
