from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.core.addresses import address
from characters.games.mastery.attributes import operations
from characters.games.mastery.own_characters import own
from characters.web.form_handling import back, checked
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS


class TierForm(forms.Form):
    attribute = forms.ChoiceField(choices=[(name, name) for name in ATTRIBUTES])
    tier = forms.IntegerField(min_value=min(TIERS), max_value=max(TIERS))


@require_POST
def set_tier(request: HttpRequest, slug: str) -> HttpResponse:
    wanted = checked(TierForm(request.POST)).cleaned_data
    own.perform(request, slug, lambda state: operations.set_tier(state, **wanted))
    return back(request, address("mastery:open", slug) + "?part=attributes")
