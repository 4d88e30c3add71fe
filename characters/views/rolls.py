from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from characters import access, rolls
from characters.pages import character_page
from characters.posting import read_only
from characters.state import load


@read_only
def roll_log(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request, slug)
    page = Paginator(access.rolls_of(request, character), rolls.ON_A_PAGE).get_page(request.GET.get("page"))
    return character_page(request, load(character), "Sheet", "characters/roll_log.html", {"page": page})
