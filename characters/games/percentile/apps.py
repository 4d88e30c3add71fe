from django.apps import AppConfig


class PercentileConfig(AppConfig):
    name = "characters.games.percentile"

    def ready(self) -> None:
        from characters.core.games.registry import register
        from characters.games.percentile.game import GAME

        register(GAME)
