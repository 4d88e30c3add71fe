"""Mastery's part of the pages that all games share."""

from functools import partial

from characters.core.addresses import address
from characters.core.games.parts import Pages
from characters.core.games.values import Link
from characters.games.mastery.building.path import PLACES, step_url, with_part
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


def where_to_fix(character: Character, problem: Problem) -> Link:
    slug = character.slug
    if problem.code == "foreign_class":
        return Link("Class", address("mastery:class", slug))
    if problem.code in PLACES:
        step, part = PLACES[problem.code]
        url = step_url(slug, step, problem.level) if problem.level else address(f"mastery:{step}", slug)
        return Link(step.title(), with_part(url, part))
    if problem.level is None:
        return Link("Entropic forms", with_part(address("mastery:open", slug), "spell"))
    return Link(f"Level {problem.level}", address("mastery:build", slug, problem.level))


PAGES = Pages[Rulebook, Evaluation](
    tabs=partial(
        links,
        {"Play": "mastery:sheet", "Build": "mastery:open", "Pack": "mastery:pack", "Plan": "mastery:plan"},
    ),
    menu=partial(
        links,
        {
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
