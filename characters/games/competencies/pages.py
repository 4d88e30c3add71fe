"""The game's part of the pages that all games share."""

from functools import partial

from characters.core.addresses import address
from characters.core.games.looks import Look
from characters.core.games.parts import EditablePart, Pages
from characters.core.games.values import Link
from characters.games.competencies import forms, sheet
from characters.games.competencies.glossary import GLOSSARY
from characters.games.competencies.starters import STARTERS
from characters.models import Character
from characters.web.pages import links
from rules.competencies.evaluation import Evaluation
from rules.competencies.rulebook import Rulebook, on_offer
from rules.problem import Problem


def where_to_fix(character: Character, problem: Problem) -> Link:
    if problem.code == "foreign_class":
        return Link("Class", address("competencies:class", character.slug))
    if problem.level is None:
        return Link("Weapons", address("competencies:open", character.slug, fragment="weapons"))
    return Link(f"Level {problem.level}", address("competencies:build", character.slug, problem.level))


PAGES = Pages[Rulebook, Evaluation](
    tabs=partial(links, {"Play": "competencies:sheet", "Build": "competencies:open"}),
    menu=partial(
        links, {"Class and level": "competencies:class", "Abilities and backgrounds": "competencies:traits"}
    ),
    usual_look=lambda _: Look("crossed-swords", "wine"),
    glossary=GLOSSARY,
    pitch="Twenty levels of points that make you better with each weapon and each combat maneuver.",
    where_to_fix=where_to_fix,
    starters=STARTERS,
    welcome_template="competencies/welcome.html",
    welcome_context=lambda rulebook: {"classes": on_offer(rulebook.classes)},
    sheet_template="competencies/sheet_body.html",
    sheet_context=sheet.sheet_context,
    # Nothing is deleted, so every step of a character's history finds the entries that it names.
    homebrew_parts={
        "classes": EditablePart(forms.CampaignClassForm, can_delete=False),
        "backgrounds": EditablePart(forms.CampaignBackgroundForm, can_delete=False),
    },
    reference_route="competencies:reference",
    campaign_reference_route="competencies:campaign_reference",
)
