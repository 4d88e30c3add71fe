"""Random characters of each game, with homebrew and plans, as arguments for `lifecycle.create`."""

from dataclasses import replace

from hypothesis import strategies as st

from characters.core.games.looks import COLOURS, EMBLEMS, Identity
from characters.core.games.registry import GAMES
from rules.competencies import choices as competencies
from rules.competencies import rulebook as matrix
from rules.competencies.maneuvers import MANEUVERS
from rules.competencies.names import distinct
from rules.mastery import choices as mastery
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.equipment.catalog import ARMOR, SHIELDS
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES, PLAIN, Details, Item, Kit, Weapon
from rules.mastery.items.bonuses import FIGURES, ItemBonus
from rules.mastery.items.scrolls import Scroll
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.picks.catalog import ALIGNMENTS, LISTS, OwnAbility
from rules.mastery.rulebook import Kind, Mastery, Pool, Progression
from rules.mastery.spells import spell
from rules.mastery.vitals.pools import POOLS
from rules.percentile import choices as percentile
from rules.percentile import rulebook as d100

WORDS = ["Żeglarstwo", "Ярость", "轻功", "رماية", "=1+1", "O’Neill <b>"]
TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=40)
NAME = st.sampled_from(WORDS) | TEXT.map(lambda text: " ".join(text.split()) or "x")
BONUSES = st.lists(
    st.builds(ItemBonus, st.sampled_from([*FIGURES, "resistance:Fire", "trial:Lore"]), st.integers(-9, 9))
    | st.just(ItemBonus("attack", die="1d4", type="Fire"))
    | st.just(ItemBonus("defense", modifier="dominance")),
    max_size=2,
).map(tuple)
_WORD = st.sampled_from(["", *WORDS])
DETAILS = st.builds(Details, _WORD, _WORD, BONUSES, st.none() | st.integers(0, 999))


def some(values, most=4):
    return st.lists(st.sampled_from(list(values)), max_size=most, unique=True)


def one(values):
    return st.sampled_from(list(values))


@st.composite
def rest_of_a_mastery_character(draw, level):
    """The first three attributes may be built, and the fourth has a score."""
    sets = draw(st.dictionaries(one(ATTRIBUTES[:3]), one([2, 6, 12])))

    def points(last):
        one_entry = st.tuples(st.integers(1, last), one(ATTRIBUTES), st.integers(1, 60))
        return frozenset(draw(st.lists(one_entry, max_size=3, unique_by=lambda each: each[:2])))

    own_spells = st.builds(
        spell.Spell,
        one(WORDS),
        one(["Fire", "Void"]),
        *map(
            one,
            (spell.COMMANDS, spell.REACHES, spell.SCALES, spell.DURATIONS, spell.CONDITION_TIERS, [1, 2, 5]),
        ),
        one([(), ("Focus",), ("Verbal", "Somatic")]),
    )
    samples = some((each.spell for each in spell.SAMPLES.values()), 1)
    own = st.builds(OwnAbility, one(WORDS), one(["", *WORDS]), BONUSES)
    return {
        "attribute_scores": draw(st.dictionaries(st.just(ATTRIBUTES[3]), st.integers(1, 30))),
        "attribute_dice": sets,
        "attribute_rolls": {name: draw(st.integers(0, 40)) for name in sets if draw(st.booleans())},
        "second_chance": draw(one(["", "swap", "reroll"])),
        "attribute_points": points(30),
        "unconfirmed_attribute_points": points(level),
        "pool_dice": draw(st.dictionaries(one(POOLS), one([(1,), (2, 9, 4), (1,) * 7]))),
        "alignment": draw(one(["", *ALIGNMENTS])),
        "picks": {
            name: (draw(one([*LISTS[name].entries, *WORDS])), draw(one(LISTS[name].entries)))
            for name in draw(some(LISTS))
        },
        "own_abilities": tuple(draw(st.lists(own, max_size=2, unique_by=lambda each: each.name))),
        "spells": (*draw(st.lists(own_spells, max_size=1)), *draw(samples)),
    }


@st.composite
def mastery_character(draw):
    rulebook, class_key = bundled_rulebook(), draw(one(bundled_rulebook().classes))
    added = {
        word: Mastery(word, word, draw(one(Kind)), ("Wisdom",), draw(st.booleans()))
        for word in draw(some(WORDS))
    }
    rulebook = replace(rulebook, masteries={**rulebook.masteries, **added})
    if draw(st.booleans()):
        progression = Progression(
            "Własna", "Własna", draw(st.integers(0, 9)), ((2, draw(st.integers(0, 5))),)
        )
        own = replace(
            rulebook.classes[class_key], key="own", name=draw(one(WORDS)), skill_progression="Własna"
        )
        progressions = {**rulebook.progressions, "Własna": progression}
        rulebook, class_key = (
            replace(rulebook, progressions=progressions, classes={**rulebook.classes, "own": own}),
            "own",
        )
    keys, level, levels = one([*rulebook.masteries, "Basketry"]), draw(st.integers(1, 30)), st.integers(1, 30)
    goals = st.builds(mastery.Goal, keys, one(RANK_NAMED), st.none() | levels)
    scores = st.builds(mastery.AttributeGoal, one(ATTRIBUTES), st.integers(1, 30), st.none() | levels)
    terms = (levels, one(Pool), st.integers(-9, 9), one(WORDS))
    adjustments = st.builds(mastery.Adjustment, *terms) | st.builds(
        mastery.Adjustment, *terms, one(WORDS), one(WORDS), one(["Formation", ""])
    )
    counts, loads = st.integers(1, 12), st.none() | st.integers(0, 5)
    weapons = st.builds(
        Weapon,
        one(["Swords", "Axes"]),
        one([each for each in GRIPS if each != "Unarmed"]),
        one(["", "Ranged"]),
        one(["", *ATTRIBUTES]),
        one(["", "Longsword", *WORDS]),
        counts,
        loads,
        one(["", "3d6"]),
        st.integers(0, 1),
        DETAILS,
        one(["", "Dart"]),
    )
    scrolls = st.builds(Scroll, one(WORDS), counts, counts, one([(), ("1d4", "1d6")]), st.booleans())
    items = st.builds(
        replace,
        st.builds(Item.named, one(["Torch", "Byrnie", *WORDS]), counts, st.booleans(), loads),
        details=DETAILS,
        wear=st.integers(0, 4),
        scroll=scrolls | st.none(),
    )
    armor, shield = draw(one([*ARMOR, ""])), draw(one([*SHIELDS, ""]))
    kit = Kit(
        tuple(draw(st.lists(weapons, max_size=1))),
        draw(st.dictionaries(one(["Lore", "Stealth"]), one(ATTRIBUTES))),
        draw(one(["", *ATTRIBUTES])),
        draw(one(["", *DEFENSE_ATTRIBUTES])),
        draw(st.integers(0, 9)),
        draw(st.integers(0, 9)),
        armor,
        shield,
        tuple(draw(st.lists(items, max_size=2, unique_by=lambda item: item.name))),
        draw(DETAILS) if armor else PLAIN,
        draw(DETAILS) if shield else PLAIN,
    )
    return rulebook, mastery.Choices(
        class_key,
        level,
        draw(st.frozensets(st.tuples(levels, keys), max_size=30)),
        draw(st.dictionaries(one(ATTRIBUTES[4:]), one([1, 3, 7]))),
        tuple(rulebook.in_order(draw(some(["Void", "Primal"])))),
        tuple(draw(st.lists(adjustments, max_size=3))),
        kit,
        draw(st.frozensets(st.tuples(st.integers(1, level), keys), max_size=2)),
        tuple(draw(st.lists(goals, max_size=3, unique_by=lambda goal: goal.key))),
        attribute_goals=tuple(draw(st.lists(scores, max_size=2, unique_by=lambda goal: goal.key))),
        **draw(rest_of_a_mastery_character(level)),
    )


@st.composite
def percentile_character(draw):
    formulas = st.lists(one(d100.ATTRIBUTES), max_size=3, unique=True).map(tuple)
    own = {
        word: d100.Skill(word, word, draw(formulas), draw(st.integers(0, 7))) for word in draw(some(WORDS))
    }
    skills = {
        key: draw(st.none() | st.integers(0, 150))
        for key in [*own, *draw(some(d100.bundled_rulebook().skills))]
    }
    attributes = draw(st.dictionaries(one(d100.ATTRIBUTES), st.integers(0, 25)))
    return None, percentile.Choices(
        attributes, skills, own, frozenset(key for key in skills if draw(st.booleans()))
    )


@st.composite
def competencies_character(draw):
    weapons, name = [*WORDS, "Longsword", "Axe"], draw(one(WORDS))
    own = matrix.CharacterClass(name, name, draw(one(matrix.GROUPS)), draw(one(matrix.COLUMN_NAMED)))
    choices = competencies.Choices(
        draw(one(["Fighter", own])),
        draw(st.integers(1, 20)),
        distinct(draw(some(weapons))),
        tuple(matrix.Background(word, word, distinct(draw(some(weapons)))) for word in draw(some(WORDS, 2))),
        weapons=distinct(draw(some(weapons))),
        abilities=draw(st.dictionaries(one(matrix.ABILITIES), one([-2, 1, 3]))),
        shield=draw(st.integers(0, 3)),
    )
    for click in draw(
        st.lists(st.tuples(st.integers(1, 20), one([*weapons, *MANEUVERS, ""]), st.integers(1, 30)))
    ):
        choices = choices.with_points(*click)
    waiting = frozenset(level for level in choices.points if level <= choices.level and draw(st.booleans()))
    return None, replace(choices, unconfirmed=waiting)


BY_GAME = {
    "mastery": mastery_character,
    "percentile": percentile_character,
    "competencies": competencies_character,
}


@st.composite
def any_character(draw):
    game = GAMES[draw(one(BY_GAME))]
    rulebook, choices = draw(BY_GAME[game.id]())
    house_rules = {}
    for rule in game.rules.house_rules:
        house_rules = rule.set_in(house_rules, draw(one(rule.options)))
    texts = {"name": draw(NAME), "notes": draw(TEXT), "private_notes": draw(TEXT)}
    texts["identity"] = Identity(
        draw(one(["", *EMBLEMS])), draw(one(["", *COLOURS])), draw(one(["", *WORDS]))
    )
    return {"game": game, "choices": choices, "rulebook": rulebook, "house_rules": house_rules, **texts}
