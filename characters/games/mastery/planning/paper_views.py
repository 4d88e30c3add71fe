"""Bringing in a character from a paper sheet."""

from contextlib import nullcontext
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest
from characters.core import lifecycle, limits, rate_limits
from characters.core.games.registry import GAMES
from characters.games.mastery.classes.cards import POOL_TITLES
from characters.games.mastery.forms import level_field
from characters.web.form_handling import request_key
from characters.web.slow_work import slow_work
from rules.mastery.choices import Choices
from rules.mastery.masteries.ranks import MOST_POINTS, RANK_NAMED, RANKS, Rank
from rules.mastery.planning import solver
from rules.mastery.planning.goals import rank_named
from rules.mastery.planning.paper import CannotBeLegal, with_history
from rules.mastery.rulebook import Rulebook
from rules.store import official_rulebook
from rules.words import did_you_mean


class TotalField(forms.CharField):
    """A rank's name or a number of points. Nothing, or a dash, leaves the mastery out."""

    def clean(self, value: Any) -> Rank | int | None:
        text = super().clean(value)
        if not text.strip("-–—"):
            return None
        if text.isdecimal() and int(text) <= MOST_POINTS:
            return int(text)
        if rank := rank_named(text):
            return rank
        raise forms.ValidationError(
            f"Enter a rank, or 0 to {MOST_POINTS} points.{did_you_mean(text, RANK_NAMED)}"
        )


class PaperForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, required=False)

    def __init__(self, rulebook: Rulebook, data: dict[str, str] | None) -> None:
        super().__init__(data)
        self.rulebook = rulebook
        classes = [("", "Choose a class"), *((each.key, each.name) for each in rulebook.classes_on_offer)]
        self.fields["class_key"] = forms.ChoiceField(label="Class", choices=classes)
        self.fields["level"] = level_field(rulebook.house_rules.max_level)
        for key, mastery in rulebook.masteries.items():
            widget = forms.TextInput({"list": "ranks", "autocomplete": "off"})
            self.fields[slugify(key)] = TotalField(
                label=mastery.name, required=False, max_length=30, widget=widget
            )

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        totals = {
            key: data[slugify(key)] for key in self.rulebook.masteries if data[slugify(key)] is not None
        }
        try:
            self.choices = with_history(self.rulebook, Choices(data["class_key"], data["level"]), totals)
        except CannotBeLegal as refusal:
            self.add_error(None, f"This sheet cannot be legal. {refusal}")
            for key in refusal.keys:
                self.add_error(slugify(key), "See the reason above.")
        except solver.Undecided:
            self.add_error(None, f"Could not decide within {solver.SECONDS:g} seconds. Try again.")


@login_not_required
@require_form
def paper(request: HttpRequest) -> HttpResponse:
    game = GAMES["mastery"]
    rulebook = game.rulebook(official_rulebook(game.id), {})
    form = PaperForm(rulebook, request.POST.dict() if request.method == "POST" else None)
    with slow_work(request, rate_limits.PLANS) if form.is_bound else nullcontext():
        is_legal = form.is_valid()
    if not is_legal:
        pools = {
            title: [form[slugify(key)] for key, each in rulebook.masteries.items() if each.pool == pool]
            for pool, title in POOL_TITLES.items()
        }
        context = {"form": form, "pools": pools, "ranks": RANKS[1:]}
        return render(request, "mastery/paper.html", context, status=422 if form.is_bound else 200)
    name = form.cleaned_data["name"] or "Unnamed"
    character = lifecycle.start(
        user_or_new_guest(request),
        game,
        name,
        form.choices,
        "Brought in from paper",
        None,
        request_key=request_key(request),
    )
    messages.success(
        request, "Here is a legal history with exactly those totals. Attribute tiers are under Details."
    )
    return redirect("mastery:plan", character.slug)
