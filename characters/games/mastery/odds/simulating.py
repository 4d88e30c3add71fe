"""What the views that simulate share. Their addresses end in "/odds/", which gives them their own thread."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.core import rate_limits
from characters.core.db.locks import Gone
from characters.core.games.values import Json
from characters.web.pages import is_live
from rules.problem import Refused

Figures = Callable[Concatenate[HttpRequest, ...], Json]


def simulation(title: str, template: str) -> Callable[[Figures], Callable[..., HttpResponse]]:
    """Makes a view of a function that gives the template's context, or raises `Refused`.

    The function must end its reading before it simulates. Without JavaScript, the answer is a whole page.
    """

    def decorate(figures: Figures) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(figures)
        def view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            rate_limits.SIMULATIONS.spend(request.user.pk)
            try:
                context = figures(request, **kwargs) | {"answer": f"mastery/odds/{template}.html"}
            except Gone:
                raise  # It is a refusal too, but its answer is "not found".
            except Refused as refusal:
                context = {"answer": "mastery/odds/refused.html", "refusal": str(refusal)}
            page = context["answer"] if is_live(request) else "mastery/odds/page.html"
            return render(request, page, context | {"title": title})

        return view

    return decorate
