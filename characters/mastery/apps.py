from django.apps import AppConfig


class MasteryConfig(AppConfig):
    name = "characters.mastery"

    def ready(self) -> None:
        from characters.games import register
        from characters.mastery.game import MasteryGame

        register(MasteryGame())
