"""Mastery's part of the pages that all games share."""

from collections.abc import Sequence

from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.games.parts import Pages
from characters.core.games.values import Json, Link
from characters.games.mastery.adjustments.forms import AdjustmentForm
from characters.games.mastery.classes import cards
from characters.games.mastery.homebrew.forms import PARTS
from characters.games.mastery.sheet.layout import sheet_context
from characters.models import Character
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.difference import describe_adjustment
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool, Rulebook
from rules.problem import Problem


def details_context(evaluation: Evaluation) -> Json:
    choices, rulebook = evaluation.choices, evaluation.rulebook
    max_level = rulebook.house_rules.max_level
    return {
        "card": cards.card(rulebook, evaluation.character_class),
        "classes": dict.fromkeys([*rulebook.classes_on_offer, evaluation.character_class]),
        "levels": range(1, max(max_level, choices.level) + 1),
        "attributes": [(name, choices.tier(name)) for name in ATTRIBUTES],
        "tiers": TIERS.values(),
        "form_choices": cards.form_choices(evaluation),
        "adjustments": [(describe_adjustment(each), fingerprint(each)) for each in choices.adjustments],
        "adjustment_form": AdjustmentForm(
            last_level=max_level,
            initial={"level": min(choices.level, max_level), "pool": Pool.SKILL, "points": 1},
        ),
    }


def tabs(character: Character) -> Sequence[Link]:
    return [
        Link("Build", address("mastery:open", character.slug)),
        Link("Plan", address("mastery:plan", character.slug)),
        Link("Sheet", address("mastery:sheet", character.slug)),
    ]


def where_to_fix(character: Character, problem: Problem) -> Link:
    if problem.code == "foreign_class":
        return Link("Class", address("details", character.slug, fragment="class"))
    if problem.level is None:
        return Link("Entropic forms", address("mastery:open", character.slug, fragment="form-choices"))
    return Link(f"Level {problem.level}", address("mastery:build", character.slug, problem.level))


PAGES = Pages[Rulebook, Evaluation](
    tabs=tabs,
    where_to_fix=where_to_fix,
    welcome_template="mastery/classes.html",
    welcome_context=lambda rulebook: {"cards": cards.all_cards(rulebook)},
    sheet_template="mastery/sheet/body.html",
    sheet_context=lambda evaluation: (
        sheet_context(evaluation, evaluation.choices.level) | {"editable": False}
    ),
    details_template="mastery/details.html",
    details_context=details_context,
    roll_template="mastery/rolling/result.html",
    homebrew_parts=PARTS,
    reference_route="mastery:reference",
    campaign_reference_route="mastery:campaign_reference",
    site_links=(("Dice", "mastery:dice"),),
)
