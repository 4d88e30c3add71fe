from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters import lifecycle
from characters.accounts.guests import user_or_new_guest
from characters.games import GAMES
from characters.mastery import class_cards
from characters.mastery.forms import NewCharacterForm
from characters.pages import require_form
from rules.mastery.choices import Choices
from rules.store import mastery_rulebook, official_rulebook
from rules.words import a


@login_not_required
@require_form
def start(request: HttpRequest, class_name: str) -> HttpResponse:
    rulebook = mastery_rulebook(official_rulebook("mastery"))
    character_class = rulebook.class_named(class_name)
    if character_class is None:
        raise Http404
    form = NewCharacterForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "card": class_cards.card(rulebook, character_class)}
        return render(request, "mastery/start.html", context, status=422 if form.is_bound else 200)
    level = form.cleaned_data["level"]
    character = lifecycle.create(
        user_or_new_guest(request),
        GAMES["mastery"],
        form.cleaned_data["name"] or "Unnamed",
        Choices(character_class.key, level),
        f"Started as {a(character_class.name)} at level {level}",
    )
    return redirect("mastery:build", character.slug, 1)
