"""The game's part of the pages that all games share."""

from collections.abc import Sequence

from characters.core.addresses import address
from characters.core.games.parts import EditablePart, Pages
from characters.core.games.values import Link
from characters.games.competencies import forms, sheet
from characters.models import Character
from rules.competencies.evaluation import Evaluation
from rules.competencies.rulebook import Rulebook, on_offer
from rules.problem import Problem


def tabs(character: Character) -> Sequence[Link]:
    routes = (("Build", "open"), ("Sheet", "sheet"))
    return [Link(label, address(f"competencies:{route}", character.slug)) for label, route in routes]


def where_to_fix(character: Character, problem: Problem) -> Link:
    if problem.code == "foreign_class":
        return Link("Class", address("details", character.slug, fragment="class"))
    if problem.level is None:
        return Link("Weapons", address("competencies:open", character.slug, fragment="weapons"))
    return Link(f"Level {problem.level}", address("competencies:build", character.slug, problem.level))


PAGES = Pages[Rulebook, Evaluation](
    tabs=tabs,
    where_to_fix=where_to_fix,
    welcome_template="competencies/welcome.html",
    welcome_context=lambda rulebook: {"classes": on_offer(rulebook.classes)},
    sheet_template="competencies/sheet_body.html",
    sheet_context=sheet.sheet_context,
    details_template="competencies/details.html",
    details_context=forms.details_context,
    # Nothing is deleted, so every step of a character's history finds the entries that it names.
    homebrew_parts={
        "classes": EditablePart(forms.CampaignClassForm, can_delete=False),
        "backgrounds": EditablePart(forms.CampaignBackgroundForm, can_delete=False),
    },
    reference_route="competencies:reference",
)
