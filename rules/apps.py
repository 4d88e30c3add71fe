from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


def install_bundled_rulebooks(using: str, **_: object) -> None:
    from rules import store

    if using != DEFAULT_DB_ALIAS:
        return  # A backup gets its rows by being copied.
    executor = MigrationExecutor(connections[using])
    # After a partial `migrate`, the tables may not match the models yet.
    if not executor.migration_plan(executor.loader.graph.leaf_nodes("rules")):
        store.install()


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        post_migrate.connect(install_bundled_rulebooks, sender=self)
