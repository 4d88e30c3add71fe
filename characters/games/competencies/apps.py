from django.apps import AppConfig


class CompetenciesConfig(AppConfig):
    name = "characters.games.competencies"

    def ready(self) -> None:
        from characters.core.games import register
        from characters.games.competencies.game import CompetenciesGame

        register(CompetenciesGame())
