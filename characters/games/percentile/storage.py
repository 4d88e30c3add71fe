from characters.core.json_storage import json_storage
from characters.games.percentile.models import PercentileBuild
from rules.percentile.choices import Choices

STORAGE = json_storage(PercentileBuild, Choices)
