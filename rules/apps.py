from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        from rules.store import install_bundled_rulebooks

        post_migrate.connect(install_bundled_rulebooks, sender=self)
