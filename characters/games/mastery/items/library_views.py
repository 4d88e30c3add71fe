"""The Items tab of a user's library."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_of
from characters.core.questions import Question, ask
from characters.games.mastery.items import library
from characters.games.mastery.items.forms import ItemForm
from characters.games.mastery.items.layout import own_facts
from characters.games.mastery.items.storage import read_entry
from characters.web.form_handling import agreed, read_only, reporting
from characters.web.pages import library_page
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.equipment.kit import Entry
from rules.mastery.items.lines import line_of
from rules.mastery.trade.holdings import described


@read_only
def saved_items(request: HttpRequest) -> HttpResponse:
    rows = [
        (slug, described(entry), " · ".join(own_facts(entry)), line_of(entry))
        for slug, entry in library.library_items(user_of(request)).items()
    ]
    return library_page(request, "Items", "mastery/items/library.html", {"rows": rows})


def _editing(request: HttpRequest, edited: Entry | None, save: Callable[[Entry], None]) -> HttpResponse:
    form = ItemForm(request.POST or None, bundled_rulebook(), edited)
    if form.entry:
        with reporting(request, f"Saved {described(form.entry)}."):
            save(form.entry)
            return redirect("mastery:saved_items")
    status = 422 if form.is_bound else 200
    return library_page(request, "Items", "mastery/items/library_edit.html", {"form": form}, status=status)


@require_form
def new_saved_item(request: HttpRequest) -> HttpResponse:
    return _editing(request, None, lambda entry: library.add(user_of(request), entry))


@require_form
def edit_saved_item(request: HttpRequest, item: str) -> HttpResponse:
    user = user_of(request)
    edited = read_entry(library.one(user, item).kit)
    return _editing(request, edited, lambda entry: library.change(user, item, entry))


@require_POST
def remove_saved_item(request: HttpRequest, item: str) -> HttpResponse:
    row = library.one(user_of(request), item)
    note = "Copies that you have given away stay with their owners."
    ask(Question(f"Remove {row.name} from your library for good?", "Remove", note=note), agreed(request))
    row.delete()
    messages.success(request, f"Removed {row.name}.")
    return redirect("mastery:saved_items")
