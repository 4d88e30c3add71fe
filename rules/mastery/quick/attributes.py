"""Building attributes for what a character rolls, and rolling its health and magan."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from statistics import mean

from rules.mastery import actions
from rules.mastery.attributes.dice_sets import BUDGET, COSTS, DICE_IN_A_SET, cost_of, suggested_sets
from rules.mastery.attributes.points import attribute_ledger
from rules.mastery.attributes.scores import Attribute
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.choices import Choices, Spending
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES
from rules.mastery.evaluation import Evaluation
from rules.mastery.planning.attributes import AttributePlanner, adding
from rules.mastery.quick.concepts import Wishes
from rules.mastery.rulebook import Pool, Rulebook
from rules.mastery.vitals.figures import pools_of

_IN_FOCUS = (10, 6, 4, 3)  # What the first few attributes that its rolls use are worth.
_BESIDES = (2, 1.5, 1)
_TO_STAY_ALIVE = {"Endurance": 5.5, "Agility": 2.0, "Strength": 1.0, "Perception": 0.5}
_PATIENCE = 10  # Added to every cost, so that a cheap die of little use does not always win.
_FRAIL = 0.75  # Endurance below this share of the mean is made up first.
_MOST_TRIES = 200


def with_pairings(evaluation: Evaluation, weapon_attribute: str) -> Choices:
    """A skill that goes with either Strength or Physique follows the weapon."""
    choices = evaluation.choices
    either = (
        each
        for each in evaluation.rulebook.masteries.values()
        if set(DEFENSE_ATTRIBUTES) <= set(each.attributes)
    )
    paired = {each.key: weapon_attribute for each in either if weapon_attribute in each.attributes[1:]}
    return replace(choices, kit=replace(choices.kit, pairings={**paired, **choices.kit.pairings}))


def worth_of_attributes(evaluation: Evaluation, wishes: Wishes, weapon_attribute: str) -> dict[str, float]:
    """The most valuable first. A caster's own is at least the second."""
    level = evaluation.choices.level
    character_class = evaluation.character_class
    worth = {name: _TO_STAY_ALIVE.get(name, 0) + 0.5 for name in ATTRIBUTES}
    rolled: dict[str, str] = {}  # Each attribute, with the first mastery that uses it.
    for key in wishes.order:
        standing = evaluation.standing(key, level)
        if standing.points and standing.mastery.pool == Pool.WEAPON and weapon_attribute:
            rolled.setdefault(weapon_attribute, key)
        elif standing.points and actions.has_a_trial(standing.mastery):
            rolled.setdefault(actions.paired_attribute(evaluation, level, standing.mastery), key)
    focus = wishes.order[: max(len(wishes.focus), 3)][: len(_IN_FOCUS) + 2]
    for values, is_in_focus in ((_IN_FOCUS, True), (_BESIDES, False)):
        names = (name for name, key in rolled.items() if (key in focus) == is_in_focus)
        for name, value in zip(names, values, strict=False):
            worth[name] += value
    if character_class.casts:
        casting = character_class.casting_attribute
        worth[casting] = max(worth[casting] + 2, sorted(worth.values())[-2] + 2)
    return dict(sorted(worth.items(), key=lambda each: -each[1]))


def _sets(choices: Choices, worth: Mapping[str, float]) -> dict[str, int]:
    """The class's spread with its largest sets where they matter most, within what is left to spend."""
    suggested = suggested_sets(choices.class_key)
    by_worth = sorted(ATTRIBUTES, key=lambda name: (-worth[name], -suggested[name]))
    sets = dict(zip(by_worth, sorted(suggested.values(), reverse=True), strict=True)) | dict(
        choices.attribute_dice
    )
    sides = list(COSTS)
    while cost_of(sets) > BUDGET:
        ours = [name for name in reversed(by_worth) if name not in choices.attribute_dice and name in sets]
        largest = max(ours, key=sets.__getitem__)
        if sets[largest] == sides[0]:
            del sets[largest]
        else:
            sets[largest] = sides[sides.index(sets[largest]) - 1]
    return sets


def with_rolls(choices: Choices, worth: Mapping[str, float], seed: str) -> Choices:
    """One with typed attributes is from paper, and keeps them. Only the dice that it bought are rolled."""
    is_typed = choices.attributes or choices.attribute_scores
    sets = dict(choices.attribute_dice) if is_typed else _sets(choices, worth)
    typed = {**choices.attributes, **choices.attribute_scores}
    names = [
        name
        for name in ATTRIBUTES
        if name in sets and name not in choices.attribute_rolls and name not in typed
    ]
    random = Random(f"{seed}:attributes")
    best = list(worth)[:2]
    for _ in range(_MOST_TRIES):
        rolls = {name: sum(random.randint(1, sets[name]) for _ in range(DICE_IN_A_SET)) for name in names}
        # Only a whole new set is rolled again, and only until it is in the right order, however low it is.
        if len(names) < len(ATTRIBUTES) or all(rolls[each] >= sorted(rolls.values())[-2] for each in best):
            break
    return replace(choices, attribute_dice=sets, attribute_rolls={**choices.attribute_rolls, **rolls})


def _in_order_of_worth(
    held: Mapping[str, int], points: int, worth: Mapping[str, float], casting: str
) -> Iterator[str]:
    """An attribute for each point. Whole dice come first, by what each adds for its cost."""

    def merit(attribute: Attribute) -> float:
        gain = attribute.next_tier.sides - attribute.tier.sides if attribute.next_tier else 0
        lags = attribute.name == "Endurance" and now["Endurance"] < mean(now.values()) * _FRAIL
        return worth[attribute.name] * gain * (3 if lags else 1) / (attribute.to_next_tier + _PATIENCE)

    now = Counter(held)
    while points:
        attributes = {name: Attribute.built(name, now[name]) for name in held}
        open_ones = [each for each in attributes.values() if each.next_tier]
        if (own := attributes.get(casting)) and any(each.score > own.score for each in attributes.values()):
            # One attribute may lead a caster's own, but no second may pass it.
            leader = max(attributes.values(), key=lambda each: each.score)
            open_ones = [
                each for each in open_ones if each in (own, leader) or each.tier.number < own.tier.number
            ]
        if not open_ones:
            return
        best = max([each for each in open_ones if each.to_next_tier <= points] or open_ones, key=merit)
        number = min(points, best.to_next_tier)
        now[best.name] += number
        points -= number
        yield from [best.name] * number


def toward_goals(rulebook: Rulebook, choices: Choices) -> Choices:
    """Spends today's and earlier points on the attribute goals that can be met."""
    planner = AttributePlanner(rulebook, choices)
    dropped = planner.remedy(choices.attribute_goals)
    goals = [goal for position, goal in enumerate(choices.attribute_goals) if position not in dropped]
    added = planner.schedule(goals) or Spending()
    return adding(choices, added.at(range(choices.level + 1)))


def with_attribute_points(choices: Choices, worth: Mapping[str, float], casting: str) -> Choices:
    """Each at the first level that has one to spare. The plan keeps those that it needs."""
    ledger = attribute_ledger(choices)
    last = max([choices.level, *(level for level, _, _ in choices.attribute_points)])
    last = choices.level if ledger.problems else last
    spare = [0, *(min(map(ledger.left, range(level, last + 1))) for level in range(1, choices.level + 1))]
    levels = [level for level in range(1, choices.level + 1) for _ in range(spare[level] - spare[level - 1])]
    names = _in_order_of_worth(
        {name: points[last] for name, points in ledger.held.items()}, len(levels), worth, casting
    )
    spent = Counter({(level, name): points for level, name, points in choices.attribute_points})
    spent.update(zip(levels, names, strict=False))
    return replace(choices, attribute_points=frozenset((*place, points) for place, points in spent.items()))


def with_pool_dice(evaluation: Evaluation, seed: str) -> Choices:
    """Each die has its own seed, so that it shows the same whatever else is chosen."""
    dice = dict(evaluation.choices.pool_dice)
    for pool in pools_of(evaluation, evaluation.choices.level):
        rolled = (Random(f"{seed}:{pool.name}:{tier}").randint(1, TIERS[tier].sides) for tier in pool.missing)
        dice[pool.name] = (*pool.stored, *rolled)
    return replace(evaluation.choices, pool_dice=dice)
