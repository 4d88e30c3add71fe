"""Addresses from release 0.2 that people may have kept."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from characters.core.addresses import address

_PARTS = {"class": "classes", "background": "backgrounds"}
_PARAMETERS = {"skill": "key", "entry": "key"}


@require_safe
def homebrew_editor(request: HttpRequest, campaign: str, part: str = "skills") -> HttpResponse:
    """Each game had its own."""
    query = urlencode({_PARAMETERS.get(name, name): value for name, value in request.GET.dict().items()})
    return redirect(
        f"{address('campaigns:homebrew', campaign, _PARTS.get(part, part))}?{query}".removesuffix("?")
    )
