"""Preparing encounters, and putting them or single creatures on the Table."""

from dataclasses import dataclass, replace

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core import access, limits
from characters.core.choices.state import load_all
from characters.core.playing import encounters, foes
from characters.core.questions import Question, ask
from characters.core.shelves import Shelf
from characters.games.mastery.creatures import storage
from characters.games.mastery.encounters import offers
from characters.games.mastery.encounters.pages import address_on, shelf_for, shelf_page
from characters.games.mastery.odds.gm_views import SuggestForm
from characters.models import Encounter, Group
from characters.web.fields import OneLine, WholeNumber
from characters.web.form_handling import (
    agreed,
    back,
    checked,
    pressed,
    read_only,
    reporting,
    request_id,
    request_key,
)
from characters.web.notes_forms import TextForm
from characters.web.play_forms import mistake_in
from rules.mastery.creatures import encounters as encounter_rules
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.creatures.creature import MOST_HEADS, Creature
from rules.mastery.odds.suggestions import AIMS, Band, Bands, name_of
from rules.problem import Refused

TEXTS = ("encounter_name", "encounter_notes")
UNNAMED = "New encounter"


@dataclass(frozen=True)
class Prepared:
    encounter: Encounter
    groups: list[tuple[Group, Creature]]
    experience: int
    warnings: list[str]

    def has(self, creature: Creature) -> bool:
        """A group of minions is the same creature whatever its number of heads."""
        return any(
            creature == (replace(each, health=creature.health) if each.is_group else each)
            for _, each in self.groups
        )


def _party_levels(shelf: Shelf) -> list[int]:
    party = access.labelled(shelf.gm, access.in_the_party(shelf.gm)) if shelf.gm else []
    return [each.choices.level for each in load_all(party)]


def _prepared(encounter: Encounter, levels: list[int]) -> Prepared:
    groups = [(each, storage.from_json(each.name, each.stats)) for each in encounter.groups.all()]
    creatures = [creature for _, creature in groups]
    warnings = list(encounter_rules.warnings(creatures, levels))
    return Prepared(encounter, groups, encounter_rules.experience(creatures), warnings)


def _all_on(shelf: Shelf, levels: list[int]) -> list[Prepared]:
    return [
        _prepared(each, levels) for each in shelf.rows(Encounter).defer("notes").prefetch_related("groups")
    ]


@read_only
def encounter_list(request: HttpRequest, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    context = {
        "prepared": _all_on(shelf, _party_levels(shelf)),
        "in_library": _all_on(shelf.library, []) if shelf.gm else [],
        "name_length": limits.NAME_LENGTH,
    }
    return shelf_page(request, shelf, "Encounters", "list", context)


class NameForm(forms.Form):
    name = OneLine(max_length=limits.NAME_LENGTH, required=False, label="The name")


@require_POST
def new_encounter(request: HttpRequest, campaign: str = "") -> HttpResponse:
    shelf, form = shelf_for(request, campaign), NameForm(request.POST)
    with reporting(request):
        if mistake := mistake_in(form, ["name"]):
            raise Refused(mistake)
        made = encounters.add_encounter(shelf, form.cleaned_data["name"] or UNNAMED, request_id(request))
        page = address_on(shelf, "encounter", made.slug)
        return redirect(f"{page}?suggest=Fair" if "suggest" in request.POST else page)
    return redirect(address_on(shelf, "encounters"))


def _page(
    request: HttpRequest, shelf: Shelf, found: Encounter, failed: TextForm | None = None
) -> HttpResponse:
    texts = {name: TextForm(found, name) for name in TEXTS} | ({failed.name: failed} if failed else {})
    context = {
        "each": _prepared(found, _party_levels(shelf)),
        "texts": texts,
        "counts": range(1, limits.COPIES + 1),
        "heads": range(1, MOST_HEADS + 1),
        "difficulties": list(AIMS),
        "suggesting": SuggestForm(request.GET).asked,
    }
    path = address_on(shelf, "encounter", found.slug)
    context |= offers.picker(request, shelf, path)
    options = {"status": 422, "here": path} if failed else {}
    return shelf_page(request, shelf, "Encounters", "one", context, **options)


@read_only
def encounter_page(request: HttpRequest, encounter: str, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    return _page(request, shelf, shelf.one(Encounter, encounter))


@require_POST
def save_text(request: HttpRequest, encounter: str, name: str, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    found = shelf.one(Encounter, encounter)
    if name not in TEXTS:
        raise Http404
    form = TextForm(found, name, request.POST)
    if not form.save(shelf.rows(Encounter).filter(pk=found.pk)):
        return _page(request, shelf, found, form)
    shelf.announce_change()
    return back(request, address_on(shelf, "encounter", encounter))


@require_POST
def copy_encounter(request: HttpRequest, encounter: str, campaign: str) -> HttpResponse:
    """One of the campaign's goes to the library, and one of the library's comes to the campaign."""
    shelf = shelf_for(request, campaign)
    source, target = shelf.direction(Encounter, encounter)
    found = source.one(Encounter, encounter)
    with reporting(request, f"{found.name} is in {target.name} now, as a copy."):
        encounters.copy(found, target)
        shelf.announce_change()  # The campaign's page lists the library's encounters too.
    return back(request, address_on(shelf, "encounters"))


@require_POST
def remove_encounter(request: HttpRequest, encounter: str, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    name = shelf.one(Encounter, encounter).name
    note = "Its notes go with it. Copies elsewhere, and creatures on the Table, stay."
    ask(Question(f"Remove {name} from {shelf.name} for good?", "Remove", note=note), agreed(request))
    encounters.remove(shelf, Encounter, encounter)
    messages.success(request, f"Removed {name}.")
    return redirect(address_on(shelf, "encounters"))


@require_POST
def add_group(request: HttpRequest, encounter: str, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    creature = offers.chosen(shelf, pressed(request, ["creature"])[1])
    with reporting(request):
        encounters.add_group(shelf, encounter, creature.name, storage.to_json(creature))
    return back(request, address_on(shelf, "encounter", encounter))


class BandsForm(forms.Form):
    bands = forms.RegexField(r"^[a-z-]+:[1-9][0-9]?(,[a-z-]+:[1-9][0-9]?)?\Z", max_length=100)

    def clean_bands(self) -> Bands:
        pairs = (each.split(":") for each in self.cleaned_data["bands"].split(","))
        bands = tuple(Band(key, int(number)) for key, number in pairs)
        if any(key not in bestiary() or number > limits.COPIES for key, number in bands):
            raise forms.ValidationError(
                f"It must name creatures of the bestiary, up to {limits.COPIES} of each."
            )
        return bands


@require_POST
def use_suggestion(request: HttpRequest, encounter: str, campaign: str) -> HttpResponse:
    shelf = shelf_for(request, campaign)
    found, bands = shelf.one(Encounter, encounter), checked(BandsForm(request.POST)).cleaned_data["bands"]
    groups = [
        {
            "name": each.creature.name,
            "stats": storage.to_json(each.creature),
            "count": each.copies,
            "play": {},
        }
        for each in bands
    ]
    old = encounters.contents(found)[1]
    if old and old != groups:
        lines = tuple(f"{each['count']} × {each['name']}" for each in old)
        question = Question(
            f"Replace the creatures of {found.name}?", "Replace", lines, "These are taken out."
        )
        ask(question, agreed(request))
    encounters.replace_groups(shelf, encounter, name_of(bands) if found.name == UNNAMED else "", groups)
    return redirect(address_on(shelf, "encounter", encounter))


class NumbersForm(forms.Form):
    count = WholeNumber(1, limits.COPIES)
    heads = WholeNumber(1, MOST_HEADS)


@require_POST
def change_group(request: HttpRequest, group: str, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    row, numbers = encounters.group(shelf, group), checked(NumbersForm(request.POST)).cleaned_data
    creature = storage.from_json(row.name, row.stats)
    if "remove" in request.POST:
        encounters.remove_group(shelf, group)
    elif "heal" in request.POST:
        encounters.change_group(shelf, group, play={})
    elif numbers["count"]:
        encounters.change_group(shelf, group, count=numbers["count"])
    elif numbers["heads"] and creature.is_group:
        encounters.change_group(
            shelf, group, stats=storage.to_json(replace(creature, health=numbers["heads"]))
        )
    return back(request, address_on(shelf, "encounter", row.encounter.slug))


@require_POST
def start(request: HttpRequest, encounter: str, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    hidden = pressed(request, ["hidden", "shown"])[0] == "hidden"
    with reporting(request):
        started = foes.start(gm, encounter, request_id(request), agreed(request), hidden=hidden)
        messages.success(request, f"{started.name} is on the Table, {'hidden' if hidden else 'and shown'}.")
        return redirect("campaigns:table", campaign)
    return back(request, address_on(access.shelf_of(gm), "encounters"))


@read_only
def choose_foes(request: HttpRequest, campaign: str) -> HttpResponse:
    shelf = shelf_for(request, campaign)
    context = {"prepared": _all_on(shelf, _party_levels(shelf))} | offers.picker(request, shelf)
    return shelf_page(request, shelf, "Table", "add_foes", context)


@require_POST
def add_foe(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    creature = offers.chosen(access.shelf_of(gm), pressed(request, ["creature"])[1])
    with reporting(request, f"{creature.name} is on the Table, hidden."):
        foes.add(
            gm,
            [Group(name=creature.name, stats=storage.to_json(creature))],
            request_key(request) or request_id(request),
        )
    return redirect("campaigns:table", campaign)
