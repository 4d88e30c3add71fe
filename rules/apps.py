from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS
from django.db.models.signals import post_migrate


def install_bundled_rulebooks(using: str, **_: object) -> None:
    from rules import store

    if using == DEFAULT_DB_ALIAS:  # A backup gets its rows by being copied.
        store.install()


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        post_migrate.connect(install_bundled_rulebooks, sender=self)
