"""Build by ranks: a character from its totals, such as those of a paper sheet."""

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
from characters.web.fields import WholeNumber
from characters.web.form_handling import request_key
from characters.web.pages import is_live
from characters.web.slow_work import slow_work
from rules.mastery.attributes.scores import HIGHEST_SCORE
from rules.mastery.attributes.tiers import ATTRIBUTES, DEFAULT_TIER, TIERS
from rules.mastery.choices import Choices
from rules.mastery.masteries.ranks import MOST_POINTS, RANKS, Rank
from rules.mastery.masteries.typed import total_meant
from rules.mastery.planning import solver
from rules.mastery.planning.paper import CannotBeLegal, with_history
from rules.mastery.planning.program import Undecided
from rules.mastery.planning.tally import Tally, tally
from rules.mastery.rulebook import Pool, Rulebook
from rules.problem import Refused
from rules.store import official_rulebook


class TotalField(forms.CharField):
    """A rank, its die or a number of points. Nothing, or a dash, leaves the mastery out."""

    def clean(self, value: Any) -> Rank | int | None:
        text = super().clean(value)
        if not text.strip("-–—"):
            return None
        try:
            total = total_meant(text)
        except Refused as refusal:
            raise forms.ValidationError(f"“{text}” {refusal}") from refusal
        if isinstance(total, int) and total > MOST_POINTS:
            raise forms.ValidationError(f"Enter a rank, or 0 to {MOST_POINTS} points.")
        return total


class PaperForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, required=False)

    def __init__(self, rulebook: Rulebook, data: dict[str, str] | None) -> None:
        super().__init__(data)
        self.rulebook = rulebook
        classes = [("", "Choose one"), *((each.key, each.name) for each in rulebook.classes_on_offer)]
        self.fields["class_key"] = forms.ChoiceField(label="Class", choices=classes)
        self.fields["level"] = level_field(rulebook.house_rules.max_level)
        tiers = [
            (each.number, f"Tier {each.number}, d{each.sides} ({each.scores})") for each in TIERS.values()
        ]
        for name in ATTRIBUTES:
            self.fields[name] = forms.TypedChoiceField(
                choices=tiers, coerce=int, required=False, initial=DEFAULT_TIER
            )
            self.fields[f"{name}_score"] = WholeNumber(1, HIGHEST_SCORE, label=f"{name} score")
        for key, mastery in rulebook.masteries.items():
            widget = forms.TextInput({"list": "ranks", "autocomplete": "off"})
            self.fields[slugify(key)] = TotalField(
                label=mastery.name, required=False, max_length=30, widget=widget
            )

    @property
    def totals(self) -> dict[str, Rank | int]:
        """Those that could be read."""
        typed = {key: self.cleaned_data.get(slugify(key)) for key in self.rulebook.masteries}
        return {key: total for key, total in typed.items() if total is not None}

    def unread(self) -> list[str]:
        return [each.name for key, each in self.rulebook.masteries.items() if slugify(key) in self.errors]

    def tallies(self) -> dict[Pool, Tally]:
        data = self.cleaned_data
        if "class_key" not in data or "level" not in data:
            return {}
        points = {key: each.points if isinstance(each, Rank) else each for key, each in self.totals.items()}
        character_class = self.rulebook.classes[data["class_key"]]
        return {pool: tally(self.rulebook, character_class, data["level"], pool, points) for pool in Pool}

    def solve(self) -> Choices | None:
        """For a valid form. With no legal history, it gains the reason as an error."""
        data = self.cleaned_data
        scores = {name: score for name in ATTRIBUTES if (score := data[f"{name}_score"])}
        tiers = {
            name: data[name]
            for name in ATTRIBUTES
            if name not in scores and data[name] not in ("", DEFAULT_TIER)
        }
        sheet = Choices(data["class_key"], data["level"], attributes=tiers, attribute_scores=scores)
        try:
            return with_history(self.rulebook, sheet, self.totals)
        except CannotBeLegal as refusal:
            self.add_error(None, f"This sheet cannot be legal. {refusal}")
            for key in refusal.keys:
                self.add_error(slugify(key), "See the reason above.")
        except Undecided:
            self.add_error(None, f"Could not decide within {solver.SECONDS:g} seconds. Try again.")
        return None


@login_not_required
@require_form
def paper(request: HttpRequest) -> HttpResponse:
    game = GAMES["mastery"]
    rulebook = game.rulebook(official_rulebook(game.id), {})
    form = PaperForm(rulebook, request.POST.dict() if request.method == "POST" else None)
    only_counts = is_live(request) or "count" in request.POST
    # Before solving, whose errors take fields out of the cleaned data.
    counted = {"unread": form.unread(), "tallies": form.tallies() if form.is_bound else {}}
    if form.is_valid() and not only_counts:
        with slow_work(request, rate_limits.PLANS):
            choices = form.solve()
        if choices:
            name = form.cleaned_data["name"] or "Unnamed"
            owner = user_or_new_guest(request)
            character = lifecycle.start(
                owner, game, name, choices, "Built by ranks", None, request_key=request_key(request)
            )
            messages.success(
                request, "Here is your character, with a legal history behind exactly those ranks."
            )
            return redirect("mastery:sheet", character.slug)
    context = counted | {
        "form": form,
        "titles": POOL_TITLES,
        "pools": {
            pool: [form[slugify(key)] for key, each in rulebook.masteries.items() if each.pool == pool]
            for pool in Pool
        },
        "attributes": [form[name] for name in ATTRIBUTES],
        "scores": [form[f"{name}_score"] for name in ATTRIBUTES],
        "ranks": RANKS[1:],
    }
    if is_live(request):
        return render(request, "mastery/tally.html", context)
    return render(
        request, "mastery/paper.html", context, status=422 if form.is_bound and not only_counts else 200
    )
