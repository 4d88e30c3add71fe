from django.apps import AppConfig


class CompetenciesConfig(AppConfig):
    name = "characters.competencies"

    def ready(self) -> None:
        from characters.competencies.game import CompetenciesGame
        from characters.games import register

        register(CompetenciesGame())
