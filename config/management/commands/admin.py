from argparse import ArgumentParser
from typing import Any

from characters.accounts.models import User
from config.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Make an account one of the host's, who can open /admin/."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="NAME")
        parser.add_argument("--remove", action="store_true", help="make it an ordinary account again")

    def handle(self, *args: str, username: str, remove: bool, **options: Any) -> None:
        user = self.account(username)
        row = User.objects.filter(pk=user.pk)
        if remove:
            row.update(is_staff=False)
            self.stdout.write(f"{user} is now an ordinary account.")
        else:
            row.update(is_staff=True, is_active=True)
            self.stdout.write(f"{user} can now sign in as usual, and then open {self.site()}/admin/")
