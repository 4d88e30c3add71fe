from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.mastery.class_cards import POOL_TITLES
from characters.mastery.views.shared import own
from characters.pages import character_page, flags
from rules.mastery.attributes import ATTRIBUTES


@require_safe
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    state = own(request, slug)
    standings = state.evaluation.standings(state.choices.level)
    context = {
        "attributes": [(name, state.choices.tier(name)) for name in ATTRIBUTES],
        "pools": [
            (pool, title, [each for each in standings if each.mastery.pool == pool])
            for pool, title in POOL_TITLES.items()
        ],
        "problems": flags(state, state.evaluation.problems),
    }
    return character_page(request, state, "Sheet", "mastery/sheet.html", context)
