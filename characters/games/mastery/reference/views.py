from dataclasses import replace

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.core import access
from characters.core.state import rules_of
from characters.games.mastery.classes import cards
from characters.models import Campaign
from characters.web.form_handling import read_only
from characters.web.pages import rules_page
from rules.mastery.attributes import dice_sets
from rules.mastery.attributes.scores import POINTS_FOR
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.data_files import GAME_PAGES
from rules.mastery.dice import trials
from rules.mastery.dice.chart import CHART
from rules.mastery.equipment import catalog
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.rulebook import PRINTINGS, HouseRules, Kind, Rulebook
from rules.mastery.spells import spell
from rules.words import matching


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    printing = matching(request.GET.get("printing", "")[:20], PRINTINGS) or PRINTINGS[0]
    return reference_page(
        request, replace(bundled_rulebook(), house_rules=HouseRules.of({"printing": printing}))
    )


@read_only
def campaign_reference(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.member(request.user, campaign, "mastery").campaign
    return reference_page(request, rules_of(table), table)


def reference_page(
    request: HttpRequest, rulebook: Rulebook, campaign: Campaign | None = None
) -> HttpResponse:
    highest_dc = trials.mastery_dc(RANKS[-1], TIERS[max(TIERS)])
    context = {
        "rulebook": rulebook,
        "campaign": campaign,
        "cards": cards.all_cards(rulebook),
        "masteries": {
            kind: [each for each in rulebook.masteries.values() if each.kind == kind and not each.archived]
            for kind in Kind
        },
        "ranks": RANKS,
        "attributes": ATTRIBUTES,
        "tiers": TIERS.values(),
        "die_chart": CHART,
        "grips": [each for each in GRIPS.values() if each.unskilled],
        "set_costs": dice_sets.COSTS,
        "dice_budget": dice_sets.BUDGET,
        "points_for": POINTS_FOR,
        "catalog": catalog,
        "spell": spell,
        "conditions": CONDITIONS.values(),
        "game_pages": GAME_PAGES,
        "difficulties": trials.TARGETS[rulebook.house_rules.printing],
        "hallmark_levels": trials.HALLMARK_TIER_LEVELS,
        "highest_dc": highest_dc,
        "resisting": [(dc, trials.resisting(dc)) for dc in range(2, highest_dc + 1)],
    }
    return rules_page(request, "mastery", context)
