from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from characters.core import access, rolls
from characters.core.choices.state import load
from characters.web.form_handling import read_only
from characters.web.pages import character_page


@read_only
def roll_log(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    page = Paginator(access.rolls_of(request.user, character), rolls.ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    return character_page(request, load(character), "Roll log", "characters/roll_log.html", {"page": page})
