"""Build by ranks: a character from its totals, such as those of a paper sheet."""

from contextlib import nullcontext
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.text import slugify
from django_htmx.http import replace_url

from characters.accounts.decorators import require_form
from characters.accounts.rate_limits import RateLimit
from characters.core import limits, rate_limits
from characters.games.mastery.classes.cards import POOL_TITLES
from characters.games.mastery.forms import level_field
from characters.games.mastery.levels.starting import starting_play
from characters.web.fields import WholeNumber
from characters.web.pages import is_live
from characters.web.slow_work import slow_work
from characters.web.starters import start_character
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
from rules.store import official_rules

TALLIES = RateLimit("counts of points", 1500)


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

    def __init__(
        self, rulebook: Rulebook, data: dict[str, str] | None, initial: dict[str, str] | None = None
    ) -> None:
        super().__init__(data, initial=initial)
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
            widget = forms.TextInput({"list": "ranks"})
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

    def tallies(self) -> dict[str, Any]:
        """For each pool, what the character would have left or why it cannot be legal."""
        data = self.cleaned_data
        tallies: dict[Pool, Tally] = {}
        refusals: dict[Pool, str] = {}
        for pool in Pool if "class_key" in data and "level" in data else ():
            try:
                tallies[pool] = tally(
                    self.rulebook, Choices(data["class_key"], data["level"]), pool, self.totals
                )
            except CannotBeLegal as refusal:
                refusals[pool] = str(refusal)
            except Undecided:
                refusals[pool] = "These took too long to count."
        return {"tallies": tallies, "refusals": refusals, "unread": self.unread()}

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
    rulebook = official_rules("mastery")
    is_sent = request.method == "POST"
    typed = (request.POST if is_sent else request.GET).dict()
    form = PaperForm(rulebook, typed if is_sent else None, initial=typed)
    only_counts = is_live(request) or "count" in request.POST
    if form.is_valid() and not only_counts:
        with slow_work(request, rate_limits.PLANS):
            choices = form.solve()
        if choices:
            name = form.cleaned_data["name"]
            play = starting_play(rulebook, choices)
            character = start_character(request, None, "mastery", name, choices, "Built by ranks", play=play)
            messages.success(
                request, "Here is your character, with a legal history behind exactly those ranks."
            )
            return redirect("mastery:sheet", character.slug)
    # The tally has a form of its own, because an error from solving takes fields out of the cleaned data.
    counter = PaperForm(rulebook, typed)
    counter.is_valid()
    with slow_work(request, TALLIES) if typed else nullcontext():
        counted = counter.tallies()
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
        # The address holds what was typed, so that Back and a reload bring it back.
        kept = {
            name: text[: limits.NAME_LENGTH] for name, text in typed.items() if text and name in form.fields
        }
        return replace_url(
            render(request, "mastery/tally.html", context), f"{request.path}?{urlencode(kept)}"
        )
    return render(
        request, "mastery/paper.html", context, status=422 if form.is_bound and not only_counts else 200
    )
