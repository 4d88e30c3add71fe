from characters.core.games.registry import Game
from characters.games.mastery.adjustments.awards import AWARDS
from characters.games.mastery.files import FILES
from characters.games.mastery.pack.giving import GIVING
from characters.games.mastery.pages import PAGES
from characters.games.mastery.party import PARTY, REVIEW
from characters.games.mastery.party_rows import PARTY_ROWS
from characters.games.mastery.play.part import PLAYING
from characters.games.mastery.rules import LEVELS, RULES
from characters.games.mastery.scene.part import SCENE
from characters.games.mastery.storage import STORAGE
from rules.mastery.choices import Choices
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Rulebook

GAME = Game[Rulebook, Choices, Evaluation](
    id="mastery",
    name="Mastery",
    credit="Mastery is a game by DungeonBrew.",
    rules=RULES,
    storage=STORAGE,
    files=FILES,
    review=REVIEW,
    party=PARTY,
    pages=PAGES,
    levels=LEVELS,
    awards=AWARDS,
    playing=PLAYING,
    giving=GIVING,
    scene=SCENE,
    party_rows=PARTY_ROWS,
)
