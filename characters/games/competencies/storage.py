from characters.core.json_storage import json_storage
from characters.games.competencies.models import CompetenciesBuild
from rules.competencies.choices import Choices

STORAGE = json_storage(CompetenciesBuild, Choices)
