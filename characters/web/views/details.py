from django.http import HttpRequest, HttpResponse

from characters.core import access
from characters.core.state import load
from characters.web.form_handling import read_only
from characters.web.pages import character_page


@read_only
def details(request: HttpRequest, slug: str) -> HttpResponse:
    """The menu as a page. Release 0.2 had all of its pages at this address."""
    state = load(access.own_character(request.user, slug))
    return character_page(request, state, "Details", "characters/details.html", {})
