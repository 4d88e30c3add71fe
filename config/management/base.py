from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from characters.accounts.models import User
from config import database, network, running


class DatabaseCommand(BaseCommand):
    """Works on a database that is migrated, as `serve` would have it."""

    may_create = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        with database.explained():
            if not self.may_create:
                database.must_exist()
            if database.is_empty() or database.is_behind():
                database.migrate()
            database.use_stored_key()
            return super().execute(*args, **options)

    def site(self) -> str:
        """The running server's address or, with none running, the one that a plain `serve` will have."""
        if settings.PUBLIC_URL:
            return str(settings.PUBLIC_URL)
        if server := running.read():
            return network.lan_url(server.lan_port) if server.lan_port else server.url
        return "http://127.0.0.1:8000"

    def link(self, route: str, *args: str) -> str:
        return self.site() + reverse(route, args=args)

    def account(self, username: str) -> User:
        try:
            return User.objects.get_by_natural_key(username)
        except User.DoesNotExist as error:
            raise CommandError(f"There is no user called {username}.", returncode=2) from error
