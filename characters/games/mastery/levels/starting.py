"""The state of play of a new character."""

from dataclasses import replace

from characters.core.games.values import Json
from characters.games.mastery.play.storage import from_json, to_json
from rules.mastery.choices import Choices
from rules.mastery.equipment.kit import Kit
from rules.mastery.play.state import Play
from rules.mastery.rulebook import Rulebook
from rules.mastery.trade.wealth import after_outfitting
from rules.mastery.vitals.experience import experience_for


def starting_play(rulebook: Rulebook, choices: Choices) -> Json:
    """A character that starts above level 1 has the experience that its level needs."""
    return to_json(Play(xp=experience_for(rulebook.classes[choices.class_key], choices.level)))


def built_play(rulebook: Rulebook, built: Choices) -> Json:
    """Of a character that a quick build made, which keeps what it did not spend of its starting wealth."""
    play = from_json(starting_play(rulebook, built))
    return to_json(after_outfitting(play, replace(built, kit=Kit()), built)[0])
