"""A GM's own creatures, and making or adjusting one wherever it is."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters import models
from characters.accounts.decorators import require_form
from characters.core import access
from characters.core.addresses import address
from characters.core.games.values import Json, Link
from characters.core.playing import encounters, foes
from characters.core.questions import Question, ask
from characters.core.shelves import Shelf
from characters.games.mastery.creatures import storage
from characters.games.mastery.creatures.editor import Editor
from characters.games.mastery.encounters import offers
from characters.games.mastery.encounters.pages import address_on, shelf_for, shelf_page
from characters.web.form_handling import agreed, back, read_only, reporting, request_id
from rules.mastery.creatures.creature import Creature


@read_only
def creature_list(request: HttpRequest, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    return shelf_page(request, shelf, "Creatures", "creatures", offers.picker(request, shelf))


def _editing(
    request: HttpRequest,
    shelf: Shelf,
    start: Creature | None,
    save: Callable[[str, Json], object],
    leave: Link,
    title: str,
    *,
    is_new: bool = False,
) -> HttpResponse:
    """`leave` is the tab that the editor is under, and the page that it returns to."""
    editor = Editor(request.POST or None, start)
    if editor.is_saving and editor.creature:
        if not is_new:
            editor.ask_before_overwriting(agreed(request))
        with reporting(request), transaction.atomic():
            save(editor.creature.name, storage.to_json(editor.creature))
            messages.success(request, f"Saved {editor.creature.name}.")
            return redirect(leave.url)
    context = {"editor": editor, "title": title, "back": leave.url, "follows_changes": False}
    return shelf_page(request, shelf, leave.label, "edit", context, status=422 if editor.is_saving else 200)


@require_form
def new_creature(request: HttpRequest, campaign: str = "") -> HttpResponse:
    """The address may name a creature to start from, and an encounter or the Table for it to join."""
    shelf = shelf_for(request, campaign)
    start = offers.chosen(shelf, request.GET["from"]) if "from" in request.GET else None
    into = request.GET.get("into", "").replace("\0", "")
    gm = shelf.gm if into == "table" else None
    if gm:
        leave = Link("Table", address("campaigns:table", campaign))
    elif into:
        leave = Link("Encounters", address_on(shelf, "encounter", shelf.one(models.Encounter, into).slug))
    else:
        leave = Link("Creatures", address_on(shelf, "creatures"))

    def save(name: str, stats: Json) -> None:
        encounters.add_creature(shelf, name, stats)
        if gm:
            foes.add(gm, [models.Group(name=name, stats=stats)], request_id(request))
        elif into:
            encounters.add_group(shelf, into, name, stats)

    title = f"A copy of {start.name}" if start else "A new creature"
    return _editing(request, shelf, start, save, leave, title, is_new=True)


@require_form
def edit_creature(request: HttpRequest, creature: str, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    row = shelf.one(models.Creature, creature)
    return _editing(
        request,
        shelf,
        storage.from_json(row.name, row.stats),
        lambda name, stats: encounters.change_creature(shelf, creature, name, stats),
        Link("Creatures", address_on(shelf, "creatures")),
        f"{row.name}, in {shelf.name}",
    )


@require_form
def edit_group(request: HttpRequest, group: str, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    row = encounters.group(shelf, group)
    return _editing(
        request,
        shelf,
        storage.from_json(row.name, row.stats),
        lambda name, stats: encounters.change_group(shelf, group, name=name, stats=stats),
        Link("Encounters", address_on(shelf, "encounter", row.encounter.slug)),
        f"{row.name}, in {row.encounter.name}",
    )


@require_form
def edit_foe(request: HttpRequest, campaign: str, foe: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, "mastery")
    row = foes.one_of(gm, foe)
    return _editing(
        request,
        access.shelf_of(gm),
        storage.from_json(row.name, row.stats),
        lambda name, stats: foes.change(gm, foe, name=name, stats=stats),
        Link("Table", address("campaigns:table", campaign)),
        f"{row.name}, on the Table",
    )


@require_POST
def copy_creature(request: HttpRequest, creature: str, campaign: str) -> HttpResponse:
    """One of the campaign's goes to the library, and one of the library's comes to the campaign."""
    shelf = shelf_for(request, campaign)
    source, target = shelf.direction(models.Creature, creature)
    row = source.one(models.Creature, creature)
    with reporting(request, f"{row.name} is in {target.name} now, as a copy."):
        encounters.add_creature(target, row.name, row.stats)
        shelf.announce_change()  # The campaign's page lists the library's creatures too.
    return back(request, address_on(shelf, "creatures"))


@require_POST
def remove_creature(request: HttpRequest, creature: str, campaign: str = "") -> HttpResponse:
    shelf = shelf_for(request, campaign)
    name = shelf.one(models.Creature, creature).name
    note = "Its copies in encounters and on the Table stay."
    ask(Question(f"Remove {name} from {shelf.name} for good?", "Remove", note=note), agreed(request))
    encounters.remove(shelf, models.Creature, creature)
    messages.success(request, f"Removed {name}.")
    return back(request, address_on(shelf, "creatures"))
