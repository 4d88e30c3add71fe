from django.apps import AppConfig


class MasteryConfig(AppConfig):
    name = "characters.games.mastery"

    def ready(self) -> None:
        from characters.core.games.registry import register
        from characters.games.mastery.game import GAME

        register(GAME)
