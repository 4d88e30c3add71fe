"""Each field of each game's `Choices` is stored, exported, imported and shown in a difference.

A new field fails here until both of its game's samples give it a value.
"""

from contextlib import suppress
from dataclasses import fields, is_dataclass, replace

import pytest
from hypothesis import Phase, find, settings
from hypothesis.errors import NoSuchExample

from characters.core.choices import operations, snapshots
from characters.core.games.registry import GAMES
from characters.files import character_file
from rules.competencies import choices as competencies
from rules.competencies.rulebook import Background, CharacterClass
from rules.mastery import choices as mastery
from rules.mastery.equipment.kit import Details, Item, Kit, Weapon
from rules.mastery.items.bonuses import ItemBonus
from rules.mastery.items.scrolls import Scroll
from rules.mastery.picks.catalog import OwnAbility
from rules.mastery.rulebook import Pool
from rules.mastery.spells.spell import Spell
from rules.percentile import choices as percentile
from rules.percentile.rulebook import Skill
from tests.factories import CHARACTER_FACTORIES
from tests.strategies import BY_GAME
from tests.visitor import stored

FIERY = Details("Emberfang", "It is warm.", (ItemBonus("attack", die="1d4", type="Fire"),), 960)
QUIET = Details("Hush", "It hums.", (ItemBonus("trial:Stealth", modifier="dominance"),), 0)
SAMPLES = {
    "mastery": (
        mastery.Choices(
            class_key="Magus",
            level=4,
            ledger=frozenset([(1, "Fire")]),
            attributes={"Wisdom": 4},
            entropic_forms=("Void",),
            adjustments=(mastery.Adjustment(2, Pool.SKILL, 1, "A tutor", "road", "first", "Formation"),),
            kit=Kit(
                (
                    Weapon(
                        "Swords", "Two-handed", "Ranged", "Agility", "Thorn", 2, 1, "3d4", 0, FIERY, "Dart"
                    ),
                ),
                {"Lore": "Charisma"},
                "Wisdom",
                "Strength",
                1,
                2,
                "Byrnie",
                "Kite",
                (Item("Odd idol", 2, False, 1, FIERY, 1, Scroll("Spark", 2, 5, ("1d4",), False)),),
                FIERY,
                FIERY,
            ),
            unconfirmed=frozenset([(2, "Lore")]),
            goals=(mastery.Goal("Fire", "Expert", 12),),
            attribute_goals=(mastery.AttributeGoal("Strength", 15, 6),),
            attribute_scores={"Charisma": 12},
            attribute_dice={"Strength": 10},
            attribute_rolls={"Strength": 17},
            second_chance="swap",
            attribute_points=frozenset([(1, "Strength", 2)]),
            unconfirmed_attribute_points=frozenset([(2, "Strength", 1)]),
            pool_dice={"health": (2, 1)},
            alignment="Lawful",
            picks={"Familiar size": ("Small",)},
            own_abilities=(OwnAbility("Juggler", "Three knives", (ItemBonus("speed", 1),)),),
            spells=(Spell("Dawn", "Sacred", "Enchant", "Close", "Small", "Short", 2, 2, ("Verbal",)),),
        ),
        mastery.Choices(
            class_key="Druid",
            level=5,
            ledger=frozenset([(1, "Sky")]),
            attributes={"Wisdom": 5},
            entropic_forms=("Primal",),
            adjustments=(mastery.Adjustment(3, Pool.SPELL, 2, "A dream", "marsh", "second", "Screening"),),
            kit=Kit(
                (
                    Weapon(
                        "Axes",
                        "Heavy thrown",
                        "Two-Weapon",
                        "Wisdom",
                        "Biter",
                        3,
                        2,
                        "3d6",
                        1,
                        QUIET,
                        "Wrapped",
                    ),
                ),
                {"Lore": "Agility"},
                "Charisma",
                "Physique",
                3,
                4,
                "Aketon",
                "Targe",
                (Item("Old boot", 3, True, 0, QUIET, 2, Scroll("Balm", 3, 6, ("1d6", "1d8"), True)),),
                QUIET,
                QUIET,
            ),
            unconfirmed=frozenset([(3, "Lore")]),
            goals=(mastery.Goal("Sky", "Master", 20),),
            attribute_goals=(mastery.AttributeGoal("Wisdom", 20),),
            attribute_scores={"Charisma": 13},
            attribute_dice={"Strength": 12},
            attribute_rolls={"Strength": 18},
            second_chance="reroll",
            attribute_points=frozenset([(1, "Strength", 3)]),
            unconfirmed_attribute_points=frozenset([(3, "Strength", 1)]),
            pool_dice={"health": (2, 2)},
            alignment="Chaotic",
            picks={"Familiar size": ("Average",)},
            own_abilities=(OwnAbility("Dancer", "Jigs", (ItemBonus("defense", -1),)),),
            spells=(Spell("Dusk", "Void", "Evoke", "Far", "Huge", "Long", 3, 3, ("Focus",)),),
        ),
    ),
    "percentile": (
        percentile.Choices(
            {"Strength": 12},
            {"Climbing": 40, "Kites": None},
            {"Kites": Skill("Kites", "Kites", ("Agility",), 2)},
            frozenset(["Climbing"]),
        ),
        percentile.Choices(
            {"Strength": 13},
            {"Climbing": None, "Kites": 30},
            {"Kites": Skill("Kites", "Kites", ("Will",), 3)},
            frozenset(["Kites"]),
        ),
    ),
    "competencies": (
        competencies.Choices(
            character_class="Fighter",
            level=3,
            proficiencies=("Axe",),
            backgrounds=(Background("Sailor", "Sailor", ("Hook",)),),
            points={1: {"Axe": 3}, 2: {"Block": 1}, 3: {"Block": 1}},
            weapons=("Axe", "Sling"),
            abilities={"STR": 1},
            shield=1,
            unconfirmed=frozenset([2]),
        ),
        competencies.Choices(
            character_class=CharacterClass("Monk", "Monk", "Priest", "Familiar"),
            level=4,
            proficiencies=("Sling",),
            backgrounds=(Background("Smith", "Smith", ("Hammer",)),),
            points={1: {"Axe": 4}, 2: {"Block": 2}},
            weapons=("Axe", "Sling", "Whip"),
            abilities={"STR": 2},
            shield=2,
            unconfirmed=frozenset([3]),
        ),
    ),
}


def leaves(value, path=()):
    """Each field by its path, down through parts and the first of a list.

    A rulebook's entry is one value, and so is a bonus, whose fields exclude each other.
    """
    inner = value[0] if isinstance(value, tuple) and value else value
    if is_dataclass(inner) and not type(inner).__module__.endswith(("rulebook", "bonuses")):
        for field in fields(inner):
            yield from leaves(getattr(inner, field.name), (*path, field.name))
    else:
        yield path, value


def with_leaf(value, path, leaf):
    if not path:
        return leaf
    if isinstance(value, tuple):
        return (with_leaf(value[0], path, leaf), *value[1:])
    return replace(value, **{path[0]: with_leaf(getattr(value, path[0]), path[1:], leaf)})


@pytest.mark.parametrize(
    ("game", "path"),
    [
        pytest.param(game, path, id=".".join([game.id, *path]))
        for game in GAMES.values()
        for path, _ in leaves(SAMPLES[game.id][0])
    ],
)
def test_a_choice_is_stored_exported_imported_and_shown(db, game, path):
    first, second = SAMPLES[game.id]
    changed = with_leaf(first, path, dict(leaves(second))[path])
    assert changed != first, "The samples must differ in every field."
    state = stored(CHARACTER_FACTORIES[game.id](choices=changed))
    assert state.choices == changed
    assert snapshots.choices_in(game, state.character.cursor) == changed
    for step in (first, changed):
        operations.apply_to(
            stored(state.character), state.character.owner, lambda _, to=step: operations.Change(to, "")
        )
        assert snapshots.choices_in(game, stored(state.character).character.cursor) == step
    file = character_file.as_text(character_file.write(state, private=True))
    assert character_file.read(file.encode()).content.choices == changed
    assert list(game.rules.differences(state.rulebook, first, changed))


@pytest.mark.parametrize("game", GAMES)
def test_only_sets_at_the_top_need_sorting_for_the_history(game):
    assert [
        path for path, value in leaves(SAMPLES[game][0]) if isinstance(value, frozenset) and path[1:]
    ] == []


@pytest.mark.parametrize("game", GAMES)
def test_random_characters_vary_in_every_field(game):
    seen = {path: set() for path, _ in leaves(SAMPLES[game][0])}

    def unvaried():
        return [path for path, values in seen.items() if len(values) < 2]

    def completes_the_variety(made):
        for path, value in leaves(made[1]):
            seen.get(path, set()).add(repr(value))
        return not unvaried()

    # A field deep in the kit is seldom drawn, so a fixed few characters would vary it only by luck.
    many = settings(max_examples=2000, phases=[Phase.generate])
    with suppress(NoSuchExample):
        find(BY_GAME[game](), completes_the_variety, settings=many)
    assert unvaried() == []
