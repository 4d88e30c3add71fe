"""Characters built in the game's words, with no database."""

import json
from dataclasses import replace
from pathlib import Path

from rules.mastery.all_actions import action_named
from rules.mastery.attributes.dice_sets import suggested_sets
from rules.mastery.attributes.points import GRANTS
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.dice.roll import resolve
from rules.mastery.equipment.catalog import GEAR, WEAPONS
from rules.mastery.equipment.kit import Item, Kit, Weapon
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.options import why_not
from rules.mastery.rulebook import HouseRules, Pool
from rules.mastery.spells.spell import SAMPLES
from rules.mastery.vitals.pools import POOLS

EXAMPLES = Path(__file__).parent / "examples"


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text())


def ledger(levels):
    """From {level: "Swords, Axes"}. A range of levels repeats its masteries."""
    return frozenset(
        (level, name)
        for at, names in (levels or {}).items()
        for level in (at if isinstance(at, range) else [at])
        for name in names.split(", ")
    )


def through(first, last):
    return range(first, last + 1)


def choices(class_name, level=1, levels=None, adjustments=(), **rest):
    adjusted = tuple(Adjustment(at, Pool(pool), points) for at, pool, points in adjustments)
    return Choices(class_name, level, ledger(levels), adjustments=adjusted, **rest)


def play(*args, house_rules=None, **kwargs):
    rulebook = replace(bundled_rulebook(), house_rules=HouseRules.of(house_rules or {}))
    return evaluate(rulebook, choices(*args, **kwargs))


def faults(problems):
    return [(problem.code, problem.level, problem.mastery) for problem in problems]


def rank(evaluation, name, level=None):
    return evaluation.standing(name, level or evaluation.choices.level).rank.name


def left(evaluation, pool, level=None):
    return evaluation.totals(Pool(pool), level or evaluation.choices.level).left


def filled(class_name, level, **rest):
    """Choices with every point spent that has a legal place."""
    rulebook, made = bundled_rulebook(), choices(class_name, level, **rest)
    for at in through(1, level):
        for key in rulebook.masteries:
            if not why_not(evaluate(rulebook, made), at, key):
                made = made.adding([(at, key)])
    return made


def action(evaluation, action_id):
    return action_named(evaluation, evaluation.choices.level, action_id)


def dice(evaluation, action_id):
    return str(resolve(action(evaluation, action_id).roll))


def listed_weapon(name, grip=None, style="", **rest):
    return Weapon(WEAPONS[name].type, grip or WEAPONS[name].grips[0], style, name=name, **rest)


def complete(class_name="Gray Elf", level=30):
    """With every point spent, every die rolled and every pick made, and plenty of equipment and spells."""
    rulebook = bundled_rulebook()
    character_class = rulebook.classes[class_name]
    sets = suggested_sets(class_name)
    weapons = (
        listed_weapon("Longsword", style="Weapon and Shield"),
        listed_weapon("Seax", style="Single Weapon"),
        listed_weapon("Hornbow", style="Ranged"),
    )
    made = filled(
        class_name,
        level,
        entropic_forms=tuple(
            rulebook.in_order(character_class.entropic_forms[: character_class.entropic_count])
        ),
        attribute_dice=sets,
        attribute_rolls={name: sides + 6 for name, sides in sets.items()},
        attribute_points=frozenset(
            (at, ATTRIBUTES[(at + side * 3) % 8], (GRANTS[at] + side) // 2)
            for at in through(1, level)
            for side in (0, 1)
        ),
        pool_dice=dict.fromkeys(POOLS, (2, 3, 1, 4, 5, 7, 9)),
        alignment="Lawful",
        kit=Kit(weapons, armor_name="Byrnie", shield_name="Heater", gear=tuple(map(Item, list(GEAR)[::9]))),
        spells=tuple(each.spell for each in SAMPLES.values())[:48:3] if character_class.casts else (),
    )
    while True:
        picks = evaluate(rulebook, made).picks(level)
        allowed = (
            (list_name, name)
            for list_name, position in empty_places(picks)
            for name, ability in picks.earned[list_name].list.entries.items()
            if not (picks.earned[list_name].list.borrows and ability in picks.abilities)
            if not picks.why_not(list_name, position, name)
        )
        list_name, name = next(allowed, ("", ""))
        if not name:
            return made
        made = replace(made, picks={**made.picks, list_name: (*made.picks.get(list_name, ()), name)})


def empty_places(picks):
    return [
        (name, position)
        for name, earned in picks.earned.items()
        for position in earned.open_positions
        if not earned.places[position].name
    ]


class Loaded:
    """Dice that show the given faces, in order."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)


# What the creature editor sends for a foe that is only figures.
FOE = {
    "save": 1,
    "as_typed": "True",
    "size": "Average",
    "health": 22,
    "defense": "d6",
    "trial": "d4",
    "ap": 2,
    **dict.fromkeys(("Cutting", "Crushing", "Cleaving", "Piercing", "Puncturing"), 3),
    "attack": "attack-1",
    "attack-1-as_typed": "True",
    "attack-1-name": "Attack",
    "attack-1-dice": "d6 + d6",
    "attack-1-damage": "Cutting",
}
