from characters.core.games.json_storage import json_storage
from characters.core.games.registry import Game
from characters.games.percentile.files import FILES
from characters.games.percentile.models import PercentileBuild
from characters.games.percentile.pages import PAGES
from characters.games.percentile.party import PARTY, REVIEW
from characters.games.percentile.party_rows import PARTY_ROWS
from characters.games.percentile.rules import RULES
from characters.web.tracker.giving import GIVING
from characters.web.tracker.part import TRACKER
from rules.percentile.choices import Choices
from rules.percentile.evaluation import Evaluation
from rules.percentile.rulebook import Rulebook

GAME = Game[Rulebook, Choices, Evaluation](
    id="percentile",
    name="Mastery Level (d100)",
    credit="Mastery Level (d100) is compatible with Song of Heroic Lands by Tom Rodriguez, CC BY-SA 4.0.",
    rules=RULES,
    storage=json_storage(PercentileBuild, Choices),
    files=FILES,
    party_rows=PARTY_ROWS,
    review=REVIEW,
    party=PARTY,
    pages=PAGES,
    playing=TRACKER,
    giving=GIVING,
)
