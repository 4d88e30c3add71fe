"""A character without anything that only later levels will use."""

from dataclasses import replace

from rules.mastery.choices import Choices
from rules.mastery.evaluation import evaluate
from rules.mastery.rulebook import Rulebook
from rules.mastery.vitals.figures import pools_of


def as_played(rulebook: Rulebook, choices: Choices) -> Choices:
    """Picks beyond its places and dice beyond its tiers wait, like the plan."""
    played = choices.as_played()
    if not (choices.picks or choices.pool_dice):
        return played
    evaluation = evaluate(rulebook, played)
    earned = evaluation.picks(choices.level).earned
    return replace(
        played,
        picks={
            name: tuple(place.name for place in earned[name].places if place.name)
            for name in choices.picks
            if name in earned
        },
        pool_dice={each.name: each.results for each in pools_of(evaluation, choices.level) if each.results},
    )
