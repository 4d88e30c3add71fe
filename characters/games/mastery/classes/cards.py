"""What choosing a class means, ready for a page."""

from typing import NamedTuple

from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.access import entropic_forms, why_no_more_forms
from rules.mastery.rulebook import CharacterClass, Pool, Progression, Rulebook
from rules.words import listed

POOL_TITLES = {Pool.WEAPON: "Weapons", Pool.SPELL: "Spells", Pool.SKILL: "Skills"}


class PoolGrowth(NamedTuple):
    pool: Pool
    title: str
    progression: Progression | None
    share: int  # Its total, as a percentage of the rulebook's highest.


class ClassCard(NamedTuple):
    character_class: CharacterClass
    pools: list[PoolGrowth]
    granted: str
    barred: str
    forms: str


def card(rulebook: Rulebook, character_class: CharacterClass) -> ClassCard:
    most = max(1, *(each.total for each in rulebook.progressions.values()))
    pools = []
    for pool, title in POOL_TITLES.items():
        progression = rulebook.progression(character_class, pool)
        pools.append(
            PoolGrowth(pool, title, progression, 100 * progression.total // most if progression else 0)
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
    return ClassCard(character_class, pools, listed(granted), listed(barred), forms)


def all_cards(rulebook: Rulebook) -> list[ClassCard]:
    return [card(rulebook, each) for each in rulebook.classes_on_offer]


class FormChoice(NamedTuple):
    key: str
    name: str
    chosen: bool
    allowed: bool
    off: str = ""


def form_choices(evaluation: Evaluation) -> list[FormChoice]:
    """The entropic forms to choose among, and any chosen ones that the class does not offer."""
    character_class, choices = evaluation.character_class, evaluation.choices
    offered = character_class.entropic_forms if character_class.chooses_forms else ()
    strays = [key for key in choices.entropic_forms if key not in character_class.entropic_forms]
    held = entropic_forms(character_class, choices)
    name_of = evaluation.rulebook.name_of
    full = why_no_more_forms(evaluation.rulebook, choices) if offered else ""
    return [
        FormChoice(key, name_of(key), key in held, True, "" if key in held else full) for key in offered
    ] + [FormChoice(key, name_of(key), True, False) for key in strays]
