from characters.core.games.json_storage import json_storage
from characters.core.games.registry import Game
from characters.games.competencies.files import FILES
from characters.games.competencies.models import CompetenciesBuild
from characters.games.competencies.pages import PAGES
from characters.games.competencies.party import PARTY, REVIEW
from characters.games.competencies.party_rows import PARTY_ROWS
from characters.games.competencies.rules import LEVELS, RULES
from characters.web.tracker.giving import GIVING
from characters.web.tracker.part import TRACKER
from rules.competencies.choices import Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.rulebook import Rulebook

GAME = Game[Rulebook, Choices, Evaluation](
    id="competencies",
    name="Weapon Competencies",
    credit="Weapon Competencies is from “A Heartbreaker of My Very Own” (talesnewkingdoms.blogspot.com).",
    rules=RULES,
    storage=json_storage(CompetenciesBuild, Choices),
    files=FILES,
    party_rows=PARTY_ROWS,
    review=REVIEW,
    party=PARTY,
    pages=PAGES,
    playing=TRACKER,
    giving=GIVING,
    levels=LEVELS,
)
