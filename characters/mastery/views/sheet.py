from django.http import HttpRequest, HttpResponse

from characters.mastery.builder import unconfirmed
from characters.mastery.sheet import sheet_context
from characters.mastery.views.shared import level_asked, own
from characters.pages import character_page, flags
from characters.posting import read_only


@read_only
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    level = level_asked(request, state.evaluation)
    context = sheet_context(state.evaluation, level) | {
        "problems": flags(state, [each for each in state.faults if (each.level or 0) <= level]),
        "unconfirmed": unconfirmed(state.evaluation),
        "editable": True,
    }
    return character_page(request, state, "Sheet", "mastery/sheet.html", context)
