"""The game's part of the pages that all games share."""

from functools import partial

from characters.core.addresses import address
from characters.core.games.looks import Look
from characters.core.games.parts import EditablePart, Pages
from characters.core.games.values import Json, Link
from characters.games.percentile import forms
from characters.games.percentile.glossary import GLOSSARY
from characters.games.percentile.starters import STARTERS
from characters.models import Character
from characters.web.pages import links
from rules.percentile.evaluation import Evaluation, index_of
from rules.percentile.rulebook import ATTRIBUTES, Rulebook
from rules.problem import Problem


def where_to_fix(character: Character, problem: Problem) -> Link:
    return Link("Skills", address("percentile:build", character.slug, fragment="skills"))


def sheet_context(evaluation: Evaluation) -> Json:
    scores = evaluation.choices.attributes
    mls = {name: evaluation.attribute_ml(name) for name in ATTRIBUTES}
    attributes = [(name, scores.get(name), ml, index_of(ml)) for name, ml in mls.items()]
    return {"attributes": attributes, "standings": evaluation.standings.values(), "editable": False}


PAGES = Pages[Rulebook, Evaluation](
    tabs=partial(links, {"Play": "percentile:sheet", "Build": "percentile:build"}),
    usual_look=lambda _: Look("chess-knight", "teal"),
    glossary=GLOSSARY,
    pitch="No classes or levels. Attributes set where each skill opens and stops, and skills grow by use.",
    where_to_fix=where_to_fix,
    starters=STARTERS,
    welcome_template="percentile/welcome.html",
    sheet_template="percentile/sheet_body.html",
    sheet_context=sheet_context,
    homebrew_parts={"skills": EditablePart(forms.CampaignSkillForm, changes_official=False)},
    reference_route="percentile:reference",
    campaign_reference_route="percentile:campaign_reference",
)
