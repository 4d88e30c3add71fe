"""A campaign's house rules, above the game's own list of homebrew."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access
from characters.accounts.decorators import require_form
from characters.campaigns import operations
from characters.campaigns.forms import HouseRulesForm
from characters.games import GAMES
from characters.impact import impact_of
from characters.pages import campaign_page
from characters.posting import writing
from characters.state import rules_of
from rules.store import mark_revised


@require_form
@writing
def rules(request: HttpRequest, campaign: str) -> HttpResponse:
    saving = request.method == "POST"
    me = access.gm(request, campaign) if saving else access.member(request, campaign)
    table, game = me.campaign, GAMES[me.campaign.game]
    form = HouseRulesForm(game.house_rules, table.house_rules, request.POST if saving else None)
    impact = impact_of(me, lambda state: state.under(form.values)) if form.is_valid() else None
    if impact and impact.is_accepted(request):
        if form.values != table.house_rules:
            operations.change(table, house_rules=form.values)
            mark_revised(table.rulebook)
        messages.success(request, "House rules saved.")
        return redirect("campaigns:rules", campaign)
    context = {
        "form": form,
        "impact": impact,
        **game.homebrew_context(rules_of(table)),
    }
    return campaign_page(
        request, me, "Rules", "campaigns/rules.html", context, status=422 if form.errors else 200
    )
