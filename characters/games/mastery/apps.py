from django.apps import AppConfig


class MasteryConfig(AppConfig):
    name = "characters.games.mastery"

    def ready(self) -> None:
        from characters.core.games import register
        from characters.games.mastery.game import MasteryGame

        register(MasteryGame())
