"""A character's place in its campaign, as its owner sees it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.core import access
from characters.core.addresses import address
from characters.core.choices.state import load
from characters.core.seating import clashes
from characters.web.form_handling import agreed, announce, back, pressed, read_only, reporting
from characters.web.pages import character_page


@read_only
def seat(request: HttpRequest, slug: str) -> HttpResponse:
    state = load(access.own_character(request.user, slug))
    return character_page(request, state, "Campaign", "characters/seat.html", {})


@require_POST
def settle_clash(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    (choice, clash) = pressed(request, ("keep", "use"))
    with reporting(request):
        if choice == "keep":
            announce(request, clashes.keep_own(character, clash))
        else:
            announce(request, clashes.use_campaigns(character, clash, agreed(request)))
    return back(request, address("seat", slug))
