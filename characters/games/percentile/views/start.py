from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.guests import user_or_new_guest
from characters.core import access, lifecycle
from characters.core.games.registry import GAMES
from characters.games.percentile.forms import NewCharacterForm
from characters.games.percentile.views.shared import GAME
from characters.models import Membership
from characters.web.form_handling import checked, request_key
from characters.web.pages import rules_page
from rules.percentile.choices import Choices
from rules.percentile.evaluation import COMPETENCE
from rules.percentile.rulebook import ATTRIBUTES, bundled_rulebook


@login_not_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    return _start(request, None)


@require_POST
def start_in_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    return _start(request, access.member(request.user, campaign, GAME))


def _start(request: HttpRequest, me: Membership | None) -> HttpResponse:
    name = checked(NewCharacterForm(request.POST)).cleaned_data["name"]
    owner = user_or_new_guest(request)
    character = lifecycle.start(
        owner,
        GAMES[GAME],
        name,
        Choices(),
        "Started",
        me,
        hidden="hidden" in request.POST,
        request_key=request_key(request),
    )
    return redirect("percentile:build", character.slug)


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    context = {
        "attributes": ATTRIBUTES.values(),
        "skills": bundled_rulebook().skills.values(),
        "competence": COMPETENCE,
    }
    return rules_page(request, GAME, context)
