from django.apps import AppConfig


class CompetenciesConfig(AppConfig):
    name = "characters.games.competencies"

    def ready(self) -> None:
        from characters.core.games.registry import register
        from characters.games.competencies.game import GAME

        register(GAME)
