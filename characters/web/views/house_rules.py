from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.core import access
from characters.core.addresses import address
from characters.core.choices import operations
from characters.core.choices.state import load
from characters.core.games.house_rules import HouseRule
from characters.core.games.registry import GAMES
from characters.web.fields import house_rule_field
from characters.web.form_handling import back, checked, perform, read_only
from characters.web.pages import character_page


@read_only
def house_rules(request: HttpRequest, slug: str) -> HttpResponse:
    state = load(access.own_character(request.user, slug))
    return character_page(request, state, "House rules", "characters/house_rules.html", {})


class HouseRuleForm(forms.Form):
    def __init__(self, rule: HouseRule, data: dict[str, str]) -> None:
        super().__init__(data)
        self.fields["value"] = house_rule_field(rule)


@require_POST
def set_house_rule(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    rule = next((rule for rule in GAMES[character.game].rules.house_rules if rule.key == key), None)
    if rule is None:
        raise Http404
    value = checked(HouseRuleForm(rule, request.POST.dict())).cleaned_data["value"]
    perform(request, slug, lambda state: operations.set_house_rule(state, rule, value))
    return back(request, address("house_rules", slug))
