from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from characters.core import access
from characters.core.choices.state import rules_of
from characters.games.mastery.classes import cards
from characters.games.mastery.creatures.forms import FilterForm
from characters.games.mastery.reference import entries
from characters.models import Campaign
from characters.web.form_handling import read_only
from characters.web.pages import rules_page
from rules.mastery.attributes import dice_sets
from rules.mastery.attributes.scores import POINTS_FOR
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.creatures.bestiary import bestiary, prices
from rules.mastery.creatures.creature import EXPERIENCE
from rules.mastery.creatures.formulas import PARTY_LEVELS
from rules.mastery.data_files import GAME_PAGES
from rules.mastery.dice import trials
from rules.mastery.dice.chart import CHART
from rules.mastery.equipment import catalog
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.items.lines import line_of
from rules.mastery.lines.lines import class_line, mastery_line
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.play.catalog import RESTS
from rules.mastery.rulebook import PRINTINGS, CharacterClass, HouseRules, Rulebook
from rules.mastery.spells import spell
from rules.mastery.vitals.experience import experience_for
from rules.store import official_rules
from rules.words import matching


class Chapter(NamedTuple):
    title: str
    prose: tuple[str, ...] = ()  # Templates in mastery/reference/. Its entries are in `entries.py`.


CHAPTERS = {
    "": Chapter("Basics", ("building", "rolling", "rulings")),
    "classes": Chapter("Classes"),
    "attributes": Chapter("Attributes", ("attributes",)),
    "weapons": Chapter("Weapons", ("attacks",)),
    "spells": Chapter("Spells", ("spells",)),
    "skills": Chapter("Skills"),
    "equipment": Chapter("Equipment", ("equipment",)),
    "conditions": Chapter("Conditions", ("conditions",)),
    "play": Chapter("In play", ("play",)),
    "bestiary": Chapter("Bestiary", ("bestiary",)),
    "odds": Chapter("Odds", ("odds",)),
}
MOST_HITS = 50
_LISTED_TYPES = {each.type for each in catalog.WEAPONS.values()}


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    printing = matching(request.GET.get("printing", "")[:20], PRINTINGS) or PRINTINGS[0]
    return reference_page(
        request, replace(official_rules("mastery"), house_rules=HouseRules.of({"printing": printing}))
    )


@read_only
def campaign_reference(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.member(request.user, campaign, "mastery").campaign
    return reference_page(request, rules_of(table), table)


def reference_page(
    request: HttpRequest, rulebook: Rulebook, campaign: Campaign | None = None
) -> HttpResponse:
    def link(**query: str) -> str:
        """To a page of this same Rulebook, in the rules version that is being read."""
        if campaign is None and rulebook.house_rules.printing != PRINTINGS[0]:
            query["printing"] = rulebook.house_rules.printing
        filled = {name: value for name, value in query.items() if value}
        return f"{request.path}?{urlencode(filled)}" if filled else request.path

    search = request.GET.get("search", "")[:100].strip()
    context = {
        "rulebook": rulebook,
        "campaign": campaign,
        "chapters": {key: each.title for key, each in CHAPTERS.items()},
        "link": link,
        "search_address": link(),
    }
    page = _results(rulebook, search) if search else _page(rulebook, request.GET)
    return rules_page(request, "mastery", context | page | _tables(rulebook))


def _results(rulebook: Rulebook, search: str) -> dict[str, Any]:
    hits = entries.found(rulebook, CHAPTERS, search)
    prose = [name for each in CHAPTERS.values() for name in each.prose]
    return {"chapter": "", "groups": (), "prose": prose, "hits": hits[:MOST_HITS], "hits_found": len(hits)}


def _page(rulebook: Rulebook, query: QueryDict) -> dict[str, Any]:
    page: dict[str, Any] = {"prose": (), "hides_words": True}
    if query.get("class") in rulebook.classes:
        character_class = rulebook.played_class(query.get("class", ""))
        return page | {
            "chapter": "classes",
            "subject": character_class,
            "subject_line": class_line(character_class),
            "card": cards.card(rulebook, character_class),
            "groups": entries.class_groups(character_class),
        }
    if mastery := rulebook.masteries.get(query.get("mastery", "")):
        return page | {
            "chapter": f"{mastery.pool}s",
            "subject": mastery,
            "subject_line": mastery_line(mastery),
            "groups": entries.mastery_groups(mastery),
        }
    if "creature" in query and (creature := bestiary().get(query.get("creature", ""))):
        price = prices().get(query.get("creature", ""))
        return page | {"chapter": "bestiary", "groups": (), "creature": creature, "price": price}
    chapter = query.get("chapter", "")
    if chapter not in CHAPTERS or query.keys() & {"class", "mastery", "creature"}:
        raise Http404
    if chapter == "bestiary":
        filters = FilterForm(query)
        creatures = {key: each for key, each in bestiary().items() if filters.keeps(each)}
        page |= {"filters": filters, "creatures": creatures}
    groups = entries.chapter_groups(rulebook, chapter)
    return page | {
        "chapter": chapter,
        "groups": groups,
        "prose": CHAPTERS[chapter].prose,
        "hides_words": bool(chapter),
    }


def _tables(rulebook: Rulebook) -> dict[str, Any]:
    """What the chapters' prose draws its numbers from."""
    highest_dc = trials.mastery_dc(RANKS[-1], TIERS[max(TIERS)])
    by_pace: dict[int, list[CharacterClass]] = {}
    for each in sorted(rulebook.classes_on_offer, key=lambda each: each.xp_step):
        by_pace.setdefault(each.xp_step, []).append(each)
    return {
        "ranks": RANKS,
        "tiers": TIERS.values(),
        "die_chart": CHART,
        "grips": [each for each in GRIPS.values() if each.unskilled],
        "weapon_types": [each for each in rulebook.masteries.values() if each.key in _LISTED_TYPES],
        "set_costs": dice_sets.COSTS,
        "dice_budget": dice_sets.BUDGET,
        "points_for": POINTS_FOR,
        "catalog": catalog,
        "line_of": line_of,
        "spell": spell,
        "rests": RESTS.values(),
        "classes_by_pace": {pace: [each.name for each in classes] for pace, classes in by_pace.items()},
        "experience": [
            (level, [experience_for(classes[0], level) for classes in by_pace.values()])
            for level in range(2, rulebook.house_rules.max_level + 1)
        ],
        "party_levels": PARTY_LEVELS,
        "creature_experience": EXPERIENCE,
        "game_pages": GAME_PAGES,
        "difficulties": trials.TARGETS[rulebook.house_rules.printing],
        "hallmark_levels": trials.HALLMARK_TIER_LEVELS,
        "highest_dc": highest_dc,
        "resisting": ((dc, trials.resisting(dc)) for dc in range(2, highest_dc + 1)),
    }
