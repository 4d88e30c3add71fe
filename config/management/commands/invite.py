from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from characters.accounts.models import Invitation
from config.management.base import DatabaseCommand

DAYS = 14


class Command(DatabaseCommand):
    help = f"Print links that each let one person sign up within {DAYS} days, where sign-up is by invitation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("count", nargs="?", type=int, default=1, help="how many (default 1)")

    def handle(self, *args: str, count: int, **options: Any) -> None:
        if not 1 <= count <= 1000:
            raise CommandError("The count must be from 1 to 1000.", returncode=2)
        for _ in range(count):
            invitation = Invitation.objects.create(expires=timezone.now() + timedelta(days=DAYS))
            self.stdout.write(self.link("invited", invitation.token))
