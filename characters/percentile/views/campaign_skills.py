"""A GM's page for the campaign's own skills."""

from dataclasses import asdict, replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access, limits, pulse
from characters.accounts.decorators import require_form
from characters.impact import impact_of
from characters.models import Character, Membership
from characters.pages import campaign_page
from characters.percentile.forms import SkillForm
from characters.percentile.views.shared import GAME
from characters.posting import writing
from characters.state import AnyState, load_all, rules_of
from rules.percentile.rulebook import Skill
from rules.percentile_store import save_overlay, skills_in
from rules.words import new_key


def _save(request: HttpRequest, gm: Membership, key: str, skill: Skill | None, news: str) -> HttpResponse:
    skills = {**skills_in(gm.campaign.rulebook), key: skill}
    save_overlay(gm.campaign.rulebook, filter(None, skills.values()))
    pulse.beat(gm.campaign_id)
    messages.success(request, news)
    return redirect("campaigns:rules", gm.campaign.slug)


def _withdraw(request: HttpRequest, gm: Membership, skill: Skill) -> HttpResponse:
    if request.POST["withdraw"] == "undo":
        return _save(
            request, gm, skill.key, replace(skill, archived=False), f"{skill.name} is on offer again."
        )
    everyone = load_all(Character.objects.filter(seat__campaign=gm.campaign))
    if any(skill.key in state.choices.skills for state in everyone):
        return _save(
            request,
            gm,
            skill.key,
            replace(skill, archived=True),
            f"Archived {skill.name}. Whoever has it keeps it.",
        )
    return _save(request, gm, skill.key, None, f"Deleted {skill.name}.")


@require_form
@writing
def edit(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request, campaign, GAME)
    added, rulebook = skills_in(gm.campaign.rulebook), rules_of(gm.campaign)
    old = added.get(request.GET.get("skill", ""))
    if "skill" in request.GET and old is None:
        raise Http404
    if old and "withdraw" in request.POST:
        return _withdraw(request, gm, old)
    shown = {**asdict(old), "primary": old.attributes[0], "others": old.attributes[1:]} if old else None
    form, impact = SkillForm(request.POST if request.method == "POST" else None, initial=shown), None
    if form.is_valid() and rulebook.skill_named(form.cleaned_data["name"]) not in (None, old):
        form.add_error("name", "That name is in use.")
    if form.is_valid() and old is None and len(added) >= limits.HOMEBREW_ENTRIES:
        form.add_error(None, f"A campaign can add at most {limits.HOMEBREW_ENTRIES} skills.")
    if form.is_valid():
        name = form.cleaned_data["name"]
        key = old.key if old else new_key(name, rulebook.skills)
        skill = Skill(
            key, name, form.attributes, form.cleaned_data["multiple"], "campaign", bool(old and old.archived)
        )

        def with_skill(state: AnyState) -> AnyState:
            return replace(
                state, rulebook=replace(state.rulebook, skills={**state.rulebook.skills, key: skill})
            )

        impact = impact_of(gm, with_skill)
        if impact.is_accepted(request):
            return _save(request, gm, key, skill, f"Saved {name}.")
    context = {"form": form, "skill": old, "impact": impact}
    return campaign_page(
        request, gm, "Rules", "percentile/campaign_skill.html", context, status=422 if form.errors else 200
    )
