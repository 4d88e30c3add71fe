from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        from rules import competencies_store, mastery_store, percentile_store

        for store in (mastery_store, percentile_store, competencies_store):
            post_migrate.connect(store.install_bundled_rulebook, sender=self)
