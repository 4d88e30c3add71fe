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
