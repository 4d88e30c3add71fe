from characters.web.own_characters import OwnCharacters
from rules.competencies.choices import Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.rulebook import Rulebook

GAME = "competencies"
own = OwnCharacters[Rulebook, Choices, Evaluation](GAME)
