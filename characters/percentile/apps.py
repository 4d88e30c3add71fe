from django.apps import AppConfig


class PercentileConfig(AppConfig):
    name = "characters.percentile"

    def ready(self) -> None:
        from characters.games import register
        from characters.percentile.game import PercentileGame

        register(PercentileGame())
