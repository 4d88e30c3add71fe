from characters.models import JsonBuild


class CompetenciesBuild(JsonBuild):
    pass
