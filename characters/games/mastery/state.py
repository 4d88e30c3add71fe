from characters.core.choices.state import State
from rules.mastery.choices import Choices
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Rulebook

MasteryState = State[Rulebook, Choices, Evaluation]
