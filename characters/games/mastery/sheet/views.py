from django.http import HttpRequest, HttpResponse

from characters.core.addresses import address
from characters.core.games.values import Link
from characters.games.mastery.masteries.builder import missing_steps, names_by_level
from characters.games.mastery.own_characters import level_asked, own
from characters.games.mastery.sheet.layout import sheet_context
from characters.web.form_handling import read_only
from characters.web.pages import character_page, flags
from rules.mastery.unfinished import unfinished


@read_only
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    level = level_asked(request, state.evaluation)
    new_dice = [
        Link(each.message.rstrip("."), address("mastery:attributes", slug, fragment="vitals"))
        for each in unfinished(state.evaluation)
        if each.code == "pool_die"
    ]
    context = sheet_context(state.evaluation, level) | {
        "problems": flags(state, [each for each in state.faults if (each.level or 0) <= level]),
        "unconfirmed": names_by_level(state.rulebook, state.choices.waiting),
        "editable": True,
        "missing_steps": [*missing_steps(state), *new_dice],
    }
    return character_page(request, state, "Play", "mastery/sheet.html", context)
