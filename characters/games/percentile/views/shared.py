from characters.web.own_characters import OwnCharacters
from rules.percentile.choices import Choices
from rules.percentile.evaluation import Evaluation
from rules.percentile.rulebook import Rulebook

GAME = "percentile"
own = OwnCharacters[Rulebook, Choices, Evaluation](GAME)
