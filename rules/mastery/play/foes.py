"""A creature in play, which the rules of play treat as they would a character."""

from dataclasses import replace

from rules.mastery.actions import Action
from rules.mastery.affected import affected
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.creatures.creature import Creature
from rules.mastery.creatures.rolls import fighting_roll, trial_roll
from rules.mastery.dice.roll import RollKind
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.play import gauges
from rules.mastery.play.state import Play
from rules.mastery.rulebook import HouseRules


def stand_in(house_rules: HouseRules, creature: Creature) -> Evaluation:
    """A character with the creature's health and armor, and with nothing else that would change them."""
    choices = Choices("Fighter", attributes={"Endurance": 1}, pool_dice={"health": (creature.health,)})
    return replace(evaluate(replace(bundled_rulebook(), house_rules=house_rules), choices), creature=creature)


def creature_action(evaluation: Evaluation, play: Play, action_id: str) -> Action | None:
    """An attribute's trial, or an attack: "attack:2" is its third. `evaluation` is a stand-in, in play."""
    creature = evaluation.creature
    assert creature is not None
    kind, _, subject = action_id.partition(":")
    attacks = {f"attack:{number}": each for number, each in enumerate(creature.attacks)}
    action = None
    if kind == "attribute":
        action = Action(action_id, f"{subject} trial", subject, trial_roll(creature, subject))
    elif attack := attacks.get(action_id):
        heads = gauges.health(evaluation, play).left or 0
        action = Action(
            action_id, attack.name, "", fighting_roll(creature, RollKind.ATTACK, attack.dice, heads)
        )
    return action and affected(evaluation, action)
