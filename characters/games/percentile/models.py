from characters.models import JsonBuild


class PercentileBuild(JsonBuild):
    pass
