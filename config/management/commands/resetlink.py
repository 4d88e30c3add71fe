from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError
from django.utils.http import urlsafe_base64_encode

from characters.accounts.models import User
from config.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print a link with which someone can choose a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: str, username: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist as error:
            raise CommandError(f"There is no user called {username}.", returncode=2) from error
        token = default_token_generator.make_token(user)
        self.stdout.write(self.link("reset_password", urlsafe_base64_encode(str(user.pk).encode()), token))
