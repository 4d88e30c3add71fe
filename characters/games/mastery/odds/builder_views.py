"""The builder's "Against": choosing the creature, and the chance to win alone."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.core.addresses import address
from characters.core.db.locks import consistent_read
from characters.core.games.values import Json
from characters.games.mastery.odds.against import Against, foes_by_tier, remember
from characters.games.mastery.odds.simulating import simulation
from characters.games.mastery.own_characters import own
from characters.web.form_handling import back, checked
from rules.mastery.odds.builds import rested
from rules.mastery.odds.fight import fight_odds


class FoeForm(forms.Form):
    foe = forms.ChoiceField(choices=foes_by_tier, required=False)


@require_POST
def choose_foe(request: HttpRequest, slug: str) -> HttpResponse:
    own.load(request, slug)
    remember(request, slug, checked(FoeForm(request.POST)).cleaned_data["foe"])
    return back(request, address("mastery:open", slug))


@simulation("Your chance to win alone", "alone")
def alone(request: HttpRequest, slug: str, level: int) -> Json:
    with consistent_read():
        state = own.load(request, slug)
    if not 1 <= level <= state.evaluation.last_level:
        raise Http404
    against = Against(state, level, checked(FoeForm(request.GET)).cleaned_data["foe"])
    return {
        "odds": fight_odds([rested(against.character, level)], [against.yardstick.foe]),
        "level": level,
        "gains": against.gains() if level > 1 else [],
    }
