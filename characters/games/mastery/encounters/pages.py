"""What the pages of encounters and creatures share. Each is the same in a campaign and in the library."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from characters.core import access
from characters.core.addresses import address
from characters.core.shelves import Shelf
from characters.web.pages import campaign_page, library_page


def shelf_for(request: HttpRequest, campaign: str) -> Shelf:
    return access.shelf(request.user, "mastery", campaign)


def address_on(shelf: Shelf, route: str, *args: object) -> str:
    return address(f"mastery:{route}", *([shelf.gm.campaign.slug] if shelf.gm else []), *args)


def shelf_page(
    request: HttpRequest, shelf: Shelf, tab: str, template: str, context: dict[str, Any], **options: Any
) -> HttpResponse:
    """In a campaign, creatures are a part of the Encounters tab."""
    context = context | {"shelf": shelf, "on_shelf": partial(address_on, shelf)}
    template = f"mastery/encounters/{template}.html"
    if shelf.gm:
        return campaign_page(
            request, shelf.gm, tab.replace("Creatures", "Encounters"), template, context, **options
        )
    return library_page(request, tab, template, context, **options)
