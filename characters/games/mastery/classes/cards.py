"""What choosing a class means, ready for a page."""

from typing import NamedTuple

from characters.core.games.looks import Look
from characters.games.mastery.looks import ICONS, icon_of, look_of
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import class_line, mastery_line
from rules.mastery.masteries.access import entropic_forms, why_no_more_forms
from rules.mastery.masteries.budget import carries_on
from rules.mastery.masteries.ranks import Rank, rank_for
from rules.mastery.picks.catalog import CLASS_SOURCES, NO_SOURCE
from rules.mastery.quick.concepts import Concept, concepts_on_offer
from rules.mastery.rulebook import (
    LAST_PRINTED_LEVEL,
    MAGAN_BASES,
    CharacterClass,
    Mastery,
    Pool,
    Progression,
    Rulebook,
)
from rules.words import listed

POOL_TITLES = {Pool.WEAPON: "Weapons", Pool.SPELL: "Spells", Pool.SKILL: "Skills"}


class PoolGrowth(NamedTuple):
    pool: Pool
    title: str
    progression: Progression | None
    points: int  # By the level that was asked about.
    most: int  # The same for the rulebook's most generous progression.


class ClassCard(NamedTuple):
    character_class: CharacterClass
    pools: list[PoolGrowth]
    granted: str
    barred: str
    forms: str
    look: Look
    line: str
    health: int  # What the class adds by the level that was asked about.
    armor: str
    best_weapon_rank: Rank
    magan_base: str
    page: str  # The game's own, for an official class.


def card(rulebook: Rulebook, character_class: CharacterClass, level: int = LAST_PRINTED_LEVEL) -> ClassCard:
    most = max(1, *(each.total_by(level) for each in rulebook.progressions.values()))
    pools = []
    for pool, title in POOL_TITLES.items():
        progression = rulebook.progression(character_class, pool)
        pools.append(
            PoolGrowth(pool, title, progression, progression.total_by(level) if progression else 0, most)
        )
    names = rulebook.names(character_class.entropic_forms)
    if not character_class.chooses_forms:
        forms = listed(names)
    elif character_class.entropic_count == 1:
        forms = listed(names, "or")
    else:
        forms = f"any {character_class.entropic_count} of {listed(names)}"
    granted = rulebook.names(character_class.granted_skills)
    barred = rulebook.names(character_class.barred_skills)
    barred += [f"{grip.lower()} weapons" for grip in character_class.barred_grips]
    return ClassCard(
        character_class,
        pools,
        listed(granted),
        listed(barred),
        forms,
        look_of(character_class),
        class_line(character_class),
        character_class.health_per_3_levels * (level // 3),
        _armor(character_class),
        _best_weapon_rank(rulebook, character_class, level),
        MAGAN_BASES[character_class.magan_base],
        CLASS_SOURCES.get(character_class.key, NO_SOURCE).page,
    )


def _armor(character_class: CharacterClass) -> str:
    heaviest = character_class.heaviest_armor
    armor = {"None": "No armor", "Heavy": "Any armor"}.get(heaviest, f"Up to {heaviest.lower()} armor")
    return f"{armor}, and {'a' if character_class.shield else 'no'} shield"


def _best_weapon_rank(rulebook: Rulebook, character_class: CharacterClass, level: int) -> Rank:
    """A mastery takes one point a level, and each level needs a point in hand."""
    progression = rulebook.progression(character_class, Pool.WEAPON)
    points = in_hand = 0
    for at, grant in enumerate(progression.grants[1 : level + 1] if progression else (), 1):
        in_hand += grant
        points += in_hand > 0
        in_hand = max(0, in_hand - 1) if carries_on(rulebook, at) else 0
    return rank_for(min(points, character_class.cap.points))


def all_cards(rulebook: Rulebook, level: int = LAST_PRINTED_LEVEL) -> list[ClassCard]:
    return [card(rulebook, each, level) for each in rulebook.classes_on_offer]


class ConceptCard(NamedTuple):
    concept: Concept
    class_name: str
    look: Look
    focus: list[tuple[Mastery, str]]  # Each with its icon.


def concept_cards(rulebook: Rulebook, class_key: str = "") -> list[ConceptCard]:
    return [
        ConceptCard(
            each,
            rulebook.classes[each.class_key].name,
            look_of(rulebook.classes[each.class_key]),
            [(rulebook.masteries[key], icon_of(rulebook.masteries[key])) for key in each.focus[:3]],
        )
        for each in concepts_on_offer(rulebook)
        if class_key in ("", each.class_key)
    ]


class FormChoice(NamedTuple):
    key: str
    name: str
    chosen: bool
    allowed: bool
    off: str = ""
    line: str = ""
    icon: str = ICONS["Spellcraft"]


def form_choices(evaluation: Evaluation) -> list[FormChoice]:
    """The entropic forms to choose among, and any chosen ones that the class does not offer."""
    character_class = evaluation.character_class
    choices = evaluation.choices
    offered = character_class.entropic_forms if character_class.chooses_forms else ()
    strays = [key for key in choices.entropic_forms if key not in character_class.entropic_forms]
    held = entropic_forms(character_class, choices)
    name_of = evaluation.rulebook.name_of
    full = why_no_more_forms(evaluation.rulebook, choices) if offered else ""
    found = []
    for key in offered:
        form = evaluation.rulebook.masteries[key]
        off = "" if key in held else full
        found.append(FormChoice(key, form.name, key in held, True, off, mastery_line(form), icon_of(form)))
    return found + [FormChoice(key, name_of(key), True, False) for key in strays]
