from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access, rolls
from characters.pages import character_page
from characters.state import load


@require_safe
def roll_log(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request, slug)
    page = Paginator(access.rolls_of(request, character), rolls.ON_A_PAGE).get_page(request.GET.get("page"))
    return character_page(request, load(character), "Sheet", "characters/roll_log.html", {"page": page})
