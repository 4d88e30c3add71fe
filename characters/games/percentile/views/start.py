from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core import access
from characters.core.games.values import Json
from characters.games.percentile.forms import NewCharacterForm
from characters.games.percentile.views.shared import GAME
from characters.models import Membership
from characters.web.form_handling import checked
from characters.web.starters import start_character
from rules.percentile.choices import Choices
from rules.percentile.evaluation import COMPETENCE
from rules.percentile.rulebook import ATTRIBUTES, Rulebook


@login_not_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    return _start(request, None)


@require_POST
def start_in_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    return _start(request, access.member(request.user, campaign, GAME))


def _start(request: HttpRequest, me: Membership | None) -> HttpResponse:
    name = checked(NewCharacterForm(request.POST)).cleaned_data["name"]
    character = start_character(request, me, GAME, name, Choices(), "Started")
    return redirect("percentile:build", character.slug)


def reference_context(rulebook: Rulebook) -> Json:
    return {
        "rulebook": rulebook,
        "attributes": ATTRIBUTES.values(),
        "skills": [each for each in rulebook.skills.values() if not each.archived],
        "competence": COMPETENCE,
    }
