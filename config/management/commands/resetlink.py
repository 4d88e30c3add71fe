from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from characters.accounts.passwords import reset_path
from config.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print a link with which someone can choose a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: str, username: str, **options: Any) -> None:
        user = self.account(username)
        if not user.is_active:
            raise CommandError(f"{user} is suspended. Lift that first, in the admin.", returncode=2)
        self.stdout.write(self.site() + reset_path(user))
