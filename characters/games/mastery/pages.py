"""Mastery's part of the pages that all games share."""

from functools import partial

from characters.core.addresses import address
from characters.core.games.parts import Pages
from characters.core.games.values import Link
from characters.games.mastery.attributes.views import FIXED_HERE
from characters.games.mastery.classes import cards
from characters.games.mastery.glossary import GLOSSARY
from characters.games.mastery.homebrew.forms import PARTS
from characters.games.mastery.looks import look_of
from characters.games.mastery.sheet.layout import sheet_context
from characters.models import Character
from characters.web.pages import links
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Rulebook
from rules.problem import Problem

_PARTS = {"picks": "picks"} | dict.fromkeys(
    ["attribute_points", "attribute_over_budget", "attribute_over_cap", "pool_die"], "attributes"
)


def where_to_fix(character: Character, problem: Problem) -> Link:
    if problem.code == "foreign_class":
        return Link("Class", address("mastery:class", character.slug))
    if problem.code in FIXED_HERE:
        return Link("Attributes and health", address("mastery:attributes", character.slug))
    if problem.code == "bad_pick":
        return Link("Picks", address("mastery:picks", character.slug))
    if problem.level is None:
        return Link("Entropic forms", address("mastery:open", character.slug) + "?part=spell")
    part = f"?part={_PARTS[problem.code]}" if problem.code in _PARTS else ""
    return Link(f"Level {problem.level}", address("mastery:build", character.slug, problem.level) + part)


PAGES = Pages[Rulebook, Evaluation](
    tabs=partial(links, {"Play": "mastery:sheet", "Build": "mastery:open", "Plan": "mastery:plan"}),
    menu=partial(
        links,
        {
            "Attributes and health": "mastery:attributes",
            "Equipment": "mastery:equipment",
            "Picks and abilities": "mastery:picks",
            "Spells": "mastery:spells",
            "Compare": "mastery:side_by_side",
            "Class and level": "mastery:class",
            "Adjustments": "mastery:adjustments",
        },
    ),
    usual_look=lambda evaluation: look_of(evaluation.character_class),
    glossary=GLOSSARY,
    pitch="Eighteen classes and thirty levels. Each rank that you earn puts a larger die in your hand.",
    where_to_fix=where_to_fix,
    welcome_template="mastery/classes.html",
    welcome_context=lambda rulebook: {
        "cards": cards.all_cards(rulebook),
        "concepts": cards.concept_cards(rulebook),
    },
    sheet_template="mastery/sheet/body.html",
    sheet_context=lambda evaluation: (
        sheet_context(evaluation, evaluation.choices.level) | {"editable": False}
    ),
    roll_template="mastery/rolling/result.html",
    homebrew_parts=PARTS,
    reference_route="mastery:reference",
    campaign_reference_route="mastery:campaign_reference",
    site_links=(("Dice", "mastery:dice"),),
)
